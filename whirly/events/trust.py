"""What lets an audience trust a result: a fingerprint, a seed from their phrase, and marks."""

import hashlib
import json
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from whirly.errors import WhirlyError
from whirly.events.former_tracks import FORMER_TRACKS
from whirly.formats.advice import AdviceError
from whirly.formats.records import ENGINE_VERSION, Record
from whirly.racing.field import Field
from whirly.racing.record import RaceRecord
from whirly.seeds import DRAWN_SEED_LIMIT, SEED_LIMIT, settle_seed
from whirly.track.catalog import shipped_tracks
from whirly.track.load import load_track, track_from_record
from whirly.track.model import Track, track_record

CHOSEN_SEED = "Chosen seed"
LISTED_ORDER = "Listed order"
CHANGED_TRACK = "Changed track"
OWN_TRACK = "Own track"
REPLAY = "Replay"

LONGEST_PHRASE = 200
# 96 bits, so that a host cannot prepare two lists with one fingerprint.
_FINGERPRINT_DIGITS = 24


@dataclass(frozen=True)
class Seeding:
    """An event's seed and where it came from: a phrase, the host's choice, or chance.

    Only the program that drew a seed knows that it was `drawn`. No record can prove it.
    """

    seed: int
    phrase: str | None = None
    chosen: bool = False
    drawn: bool = False


def settle_seeding(fingerprint: str, *, phrase: str | None, seed: int | None) -> Seeding:
    if phrase is None:
        return Seeding(settle_seed(seed), chosen=seed is not None, drawn=seed is None)
    if seed is not None:
        raise AdviceError(
            "a phrase decides the seed, so there cannot be both",
            command="give --phrase or --seed",
            window="clear one of them",
        )
    if not isinstance(phrase, str) or not phrase.strip():
        raise WhirlyError(f"the phrase needs at least one character, not {phrase!r}")
    phrase = " ".join(phrase.split())
    if len(phrase) > LONGEST_PHRASE:
        raise WhirlyError(f"a phrase may have {LONGEST_PHRASE} characters at most")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in phrase):
        raise WhirlyError(f"{phrase!r} cannot be a phrase: use visible characters")
    return Seeding(phrase_seed(fingerprint, phrase), phrase)


def phrase_seed(fingerprint: str, phrase: str) -> int:
    """Capitals and spacing do not count, or whoever types a spoken phrase would have a choice."""
    plain = "".join(unicodedata.normalize("NFKC", phrase).casefold().split())
    digest = hashlib.sha256(f"{fingerprint}:{plain}".encode(errors="replace")).hexdigest()
    return int(digest, 16) % SEED_LIMIT


def fingerprint_of(terms: Record) -> str:
    """Of everything but the seed that decides a result."""
    text = json.dumps(terms, sort_keys=True, separators=(",", ":"))
    digits = hashlib.sha256(text.encode()).hexdigest()[:_FINGERPRINT_DIGITS].upper()
    return "-".join(digits[i : i + 4] for i in range(0, len(digits), 4))


@lru_cache(maxsize=128)
def track_terms(track: Track) -> Record:
    """As a record holds it, less the defaults: a key that a later format adds changes nothing."""
    return track_from_record(track_record(track)).model_dump(mode="json", exclude_defaults=True)


def track_hash(track: Track) -> str:
    return fingerprint_of(track_terms(track))


def track_marks(
    track: Track, *, overridden: bool = False, engine_version: int | None = None
) -> tuple[str, ...]:
    """None for a track as it is shipped, or as that engine shipped it.

    It goes by content, so a copy cannot pass for a shipped track.
    """
    shipped = FORMER_TRACKS.get(engine_version or 0) or _shipped_as(track.name)
    if track_hash(track) in shipped:
        return ()
    namesake = track.name in shipped.values()
    return (CHANGED_TRACK if overridden or namesake else OWN_TRACK,)


def race_marks(
    track: Track, field: Field, *, chosen: bool, overridden: bool = False
) -> tuple[str, ...]:
    """All that a host has set by hand in a single race."""
    return (
        *[CHOSEN_SEED] * chosen,
        *[LISTED_ORDER] * (field.load == "listed"),
        *track_marks(track, overridden=overridden),
    )


def missing_marks(
    marks: Collection[str], tracks: Sequence[Track], engine_version: int, seeding: Seeding
) -> list[str]:
    """The marks that a record's own seed and tracks show that it should have, and it lacks."""
    missing = set()
    if seeding.phrase is None and seeding.seed >= DRAWN_SEED_LIMIT:
        missing.add(CHOSEN_SEED)
    if engine_version <= ENGINE_VERSION:  # a later version may ship any track
        for track in tracks:
            missing.update(track_marks(track, engine_version=engine_version))
    if CHANGED_TRACK in marks:  # `--set` gives this to the user's own track too
        missing.discard(OWN_TRACK)
    return sorted(missing.difference(marks))


def stored_race_marks(race: RaceRecord, record: Record) -> tuple[str, ...]:
    """The marks that a race's record holds, and any others that it shows to be due."""
    engine = record.get("engine")
    version = engine.get("version") if isinstance(engine, dict) else None
    version = version if isinstance(version, int) else ENGINE_VERSION
    due = missing_marks(race.marks, [race.track], version, Seeding(race.result.seed))
    return tuple(
        dict.fromkeys([*race.marks, *due, *[LISTED_ORDER] * (race.field.load == "listed")])
    )


@lru_cache(maxsize=128)
def _shipped_as(name: str) -> dict[str, str]:
    """By hash. Loading every shipped track would hold up a window, so their text is tried first."""
    paths = (entry.path for entry in shipped_tracks())
    likely = (load_track(path) for path in paths if name in path.read_text(encoding="utf-8"))
    return {track_hash(track): name for track in likely if track.name == name}

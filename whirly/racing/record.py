"""Reading a race's record back: all that is needed to run it again, and what it came to."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Literal

import pydantic

from whirly.errors import WhirlyError
from whirly.formats.faults import quoted
from whirly.formats.json_files import damage_in, validate_record
from whirly.formats.records import Record
from whirly.formats.text import Source
from whirly.racing.build import can_race, engine
from whirly.racing.field import Entrant, Field, Load, stored_field, with_local_picture
from whirly.racing.result import Ending, MarbleResult, RaceResult
from whirly.seeds import SEED_LIMIT, Stream, generator
from whirly.track.load import track_from_record
from whirly.track.model import Track

# Kept motion is matched by these, so the list must never change.
_DIGESTED = ("seed", "options", "track", "ending", "duration", "taps", "lead_changes", "marbles")
_Count = Annotated[int, pydantic.Field(ge=0, lt=SEED_LIMIT)]
_LONGEST_RACE = 3600.0

# What ran a race: this very engine, an earlier or a later version, or a build of this version that
# rounds differently. A record is "edited" if its check has failed.
Origin = Literal["here", "earlier", "later", "elsewhere", "edited"]


@dataclass(frozen=True)
class RaceRecord:
    """`result` is the truth, even where this machine would compute another."""

    track: Track
    field: Field
    result: RaceResult
    origin: Origin = "elsewhere"
    digest: str = ""
    path: Path | None = None
    marks: tuple[str, ...] = ()

    @property
    def places(self) -> int | None:
        """How many marbles were out when the race was stopped, if it was."""
        placed = sum(marble.place is not None for marble in self.result.marbles)
        return max(placed, 1) if self.result.ending == "decided" else None


class _Options(pydantic.BaseModel):
    marbles: tuple[Entrant, ...]
    thunderball: bool
    load: Load


class _Result(pydantic.BaseModel):
    seed: _Count
    ending: Ending
    duration: Annotated[float, pydantic.Field(ge=0, le=_LONGEST_RACE)]
    taps: _Count
    lead_changes: _Count
    marbles: tuple[MarbleResult, ...]


class _Terms(pydantic.BaseModel):
    options: _Options
    track: Record
    marks: tuple[Literal["Chosen seed", "Listed order", "Changed track", "Own track"], ...] = ()


def race_from_record(record: Record, path: Source) -> RaceRecord:
    """The race as recorded, unchecked: history/opening.py checks it. `path` is its file."""
    name = os.fspath(path)
    terms = validate_record(record, _Terms, name)
    with damage_in(name):
        field, track = _field(terms.options), track_from_record(terms.track)
    result, origin = result_from_record(record, field, name), origin_of(record.get("engine"))
    return RaceRecord(track, field, result, origin, race_digest(record), Path(name), terms.marks)


def result_from_record(record: Record, field: Field, name: str) -> RaceResult:
    """The result in the record of a race or of a heat. `name` is its file's, for messages."""
    stored = validate_record(record, _Result, name)
    with damage_in(name):
        _check_marbles(stored, field)
    marbles = sorted(stored.marbles, key=lambda marble: (marble.place is None, marble.place))
    return RaceResult(
        stored.seed, stored.ending, stored.duration, stored.taps, stored.lead_changes, (*marbles,)
    )


def contradictions(field: Field, result: RaceResult) -> Iterator[str]:
    """What no engine could have written, found without racing."""
    loaded = enumerate(_loading_order(field, result.seed), 1)
    expected = {entrant.name: (slot, entrant.team) for slot, entrant in loaded}
    for marble in result.marbles:
        if expected.get(marble.name) != (marble.slot, marble.team):
            yield f"{quoted(marble.name)} is not in the slot and team that the seed and list give"
    times = [marble.time for marble in result.marbles if marble.time is not None]
    if times != sorted(times):
        yield "the marbles' places do not follow their times"
    left = [m.slot for m in result.marbles if m.outcome in ("stopped", "stuck", "racing")]
    if left != sorted(left):
        yield "the marbles that are not out are not in the order of their slots"


def _loading_order(field: Field, seed: int) -> list[Entrant]:
    """As every engine has loaded its launcher. Stored records depend on it, so it never changes."""
    order = list(range(len(field.entrants) + field.thunderball))
    if field.load == "shuffled":
        chance = generator(seed, Stream.LAUNCHER)
        chance.standard_normal(len(order))  # the launch speeds are drawn first
        chance.shuffle(order)
    return [field.entrants[index] for index in order if index < len(field.entrants)]


def origin_of(ran_on: object) -> Origin:
    """`ran_on` is a record's `engine`."""
    ours = engine()
    version = ran_on.get("version") if isinstance(ran_on, dict) else None
    if not isinstance(version, int) or version == ours["version"]:
        return "here" if isinstance(ran_on, dict) and can_race(ran_on) else "elsewhere"
    return "earlier" if version < ours["version"] else "later"


def race_digest(record: Record) -> str:
    """Of what was raced and what it came to, however the file is laid out or encoded."""
    told = [record.get(key) for key in _DIGESTED]
    return hashlib.sha256(json.dumps(told, sort_keys=True).encode()).hexdigest()


def _field(options: _Options) -> Field:
    field = checked_field(options.marbles)
    return replace(field, thunderball=options.thunderball, load=options.load)


def checked_field(stored: Sequence[Entrant]) -> Field:
    names = [entrant.name for entrant in stored]
    # These refuse what no field may hold: too many marbles, none, or a name that cannot be shown.
    stored_field(names)
    stored_field([entrant.team for entrant in stored])
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise WhirlyError(f"options.marbles lists {quoted(name)} more than once")
    return Field(tuple(map(with_local_picture, stored)))


def _check_marbles(stored: _Result, field: Field) -> None:
    marbles = stored.marbles
    if sorted(m.name for m in marbles) != sorted(entrant.name for entrant in field.entrants):
        raise WhirlyError("its results do not name the same marbles as options.marbles")
    if not {marble.team for marble in marbles} <= field.teams.keys():
        raise WhirlyError("its results name a team that is not in options.marbles")
    if sorted(marble.slot for marble in marbles) != list(range(1, len(marbles) + 1)):
        raise WhirlyError("the marbles' slots must count from 1, with none repeated or left out")
    for marble in marbles:
        finished = marble.outcome == "finished"
        if (marble.place is not None, marble.time is not None) != (finished, finished):
            raise WhirlyError(
                f"{quoted(marble.name)} must have a place and a time if it finished, "
                "and neither if not"
            )
        if marble.time is not None and not 0 <= marble.time <= _LONGEST_RACE:
            raise WhirlyError(f"{quoted(marble.name)} has a time that no race can take")
    places = sorted(marble.place for marble in marbles if marble.place is not None)
    if places != list(range(1, len(places) + 1)):
        raise WhirlyError("the marbles' places must count from 1, with none repeated or left out")
    left = {marble.outcome for marble in marbles} - {"finished", "knocked_out"}
    allowed = {"all_finished": set(), "blocked": {"stopped"}, "time_limit": {"stuck"}}
    if not left <= allowed.get(stored.ending, {"racing"}):
        raise WhirlyError(f"a race that ended as {stored.ending} leaves no marble {max(left)}")

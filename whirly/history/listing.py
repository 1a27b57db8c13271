"""What each kept file says of itself, for a line in a list. Nothing here races or loads a track."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.events.show_records import with_journal
from whirly.formats.json_files import read_record
from whirly.formats.records import Record
from whirly.formats.tables import Cell, csv_bytes
from whirly.games.records import seats_of
from whirly.racing.build import engine
from whirly.store.journal import journal_bytes
from whirly.store.kept import SHELVES, Listed, kept_files
from whirly.store.verification import UNCHECKED_RECORD, Verification, note_key, read_note


@dataclass(frozen=True)
class Summary:
    """A file that cannot be read has no `kind`. `entries` counts tickets, marbles or players.

    `winners` are only what the file claims, until `verification` says that they can be believed.
    """

    path: Path
    when: datetime
    kind: str = ""
    finished: bool = True
    winners: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    entries: int = 0
    races: int = 0
    tracks: tuple[str, ...] = ()
    fingerprint: str = ""
    phrase: str = ""
    seed: int = 0
    own_marks: tuple[str, ...] = ()
    verification: Verification | None = None

    @property
    def marks(self) -> tuple[str, ...]:
        found = (UNCHECKED_RECORD,) if self.verification is None else self.verification.marks
        return tuple(dict.fromkeys((*found, *self.own_marks)))


def summaries(shelf: str, limit: int | None = None) -> list[Summary]:
    """The latest first, none of them checked."""
    return [summary_of(file) for file in kept_files(shelf)[:limit]]


@lru_cache(maxsize=4096)
def summary_of(file: Listed) -> Summary:
    kinds = [kind for kind, shelf in SHELVES.items() if shelf == file.path.parent.name]
    with suppress(WhirlyError, LookupError, TypeError, ValueError, OverflowError, AttributeError):
        record = with_journal(read_record(file.path, kinds), file.path)
        return summarise(record, file.path, file.when)
    return Summary(file.path, file.when)


def with_noted_check(summary: Summary) -> Summary:
    """Its `verification` stays None unless this build has checked the file as it is now."""
    key = key_of(summary.path)
    return replace(summary, verification=read_note(summary.path, key) if key else None)


def key_of(path: Path) -> str | None:
    try:
        return note_key(path.read_bytes() + journal_bytes(path), engine())
    except (OSError, WhirlyError):
        return None


def summarise(record: Record, path: Path, when: datetime) -> Summary:
    kind, options = record["kind"], record["options"]
    players: list[str] = []
    match kind:
        case "race":
            winners = [marble["name"] for marble in record["marbles"] if marble["place"] == 1]
            entries = len(record["marbles"])
        case "draw":
            winners, entries = record["winners"], int(record["entries"])
        case "season":
            winners, entries = [record["standings"][0]["name"]], len(options["marbles"])
        case "show":
            winners = [standing["name"] for standing in record["standings"][:1]]
            entries = len(record["standings"])
        case _:
            players = [seat.name for seat in seats_of(record)]
            winners = [players[seat - 1] for seat in record.get("winners", ())]
            entries = len(players)
    return Summary(
        path,
        when,
        kind,
        finished=kind in ("race", "draw") or record["finished"] is True,
        winners=tuple(map(str, winners)),
        players=tuple(players),
        entries=entries,
        races=len(record.get("races", ())),
        tracks=tuple(dict.fromkeys(str(track["name"]) for track in tracks_of(record))),
        fingerprint=str(record.get("fingerprint", "")),
        phrase=str(options.get("phrase") or ""),
        seed=int(record["seed"]),
        own_marks=tuple(map(str, record.get("marks", ()))),
    )


def tracks_of(record: Record) -> list[Record]:
    if record["kind"] == "polar":
        return []
    return list(record["tracks"]) if record["kind"] in ("season", "show") else [record["track"]]


def winners_csv(draws: Sequence[Summary]) -> bytes:
    """One row for each winner of each draw."""
    rows: list[Sequence[Cell]] = [
        ["drawn", "prize", "name", "entries", "track", "fingerprint", "phrase", "seed", "marks"]
    ]
    for draw in draws:
        track = ", ".join(draw.tracks)
        terms: list[Cell] = [draw.entries, track, draw.fingerprint, draw.phrase, draw.seed]
        for prize, name in enumerate(draw.winners, 1):
            rows.append([draw.when, prize, name, *terms, ", ".join(draw.marks)])
    return csv_bytes(rows)

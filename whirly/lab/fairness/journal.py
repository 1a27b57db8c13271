"""The journal's format: a line of JSON for the plan, then a checked line for each race.

With several fields, each one's races follow those of the one before. A sequential batch adds a last
line once it is complete.
"""

import json
import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import IO, Any

from whirly.errors import WhirlyError
from whirly.formats.json_files import RECORD_LIMIT
from whirly.formats.records import RECORD_FORMAT, Record
from whirly.formats.yaml.validation import newer_format
from whirly.lab.fairness.groups import read_grain
from whirly.lab.fairness.plan import FairnessPlan
from whirly.lab.questions import read_judge
from whirly.lab.story import RaceStory
from whirly.lab.tally import Trial
from whirly.racing.field import Entrant, Field
from whirly.racing.result import MarbleResult, Opening, RaceResult
from whirly.track.load import track_from_record
from whirly.track.model import Track, track_record

END_LINE = b"complete\n"

_KIND = "fairness-journal"
_COMPACT = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_DIFFERENCES_SHOWN = 4
_CHANGE_NO_RESULT = ("format", "theme")


@dataclass(frozen=True)
class JournalHeader:
    plans: tuple[FairnessPlan, ...]
    engine: Record


class JournalLines:
    """One field's races. They are numbered through the whole journal, from 1."""

    def __init__(self, field: Field) -> None:
        self._entrants = field.entrants
        self._numbers = {entrant.name: n for n, entrant in enumerate(field.entrants)}

    def line(self, number: int, trial: Trial) -> bytes:
        race = trial.result
        marbles = [
            (self._numbers[m.name], m.slot, m.outcome, m.place, m.time, m.mass, m.radius, m.laps)
            for m in race.marbles
        ]
        row = (race.seed, race.ending, race.duration, race.taps, race.lead_changes, marbles)
        more = [list(map(astuple, trial.openings)), trial.story] * any(trial[1:])
        return _checked(number, _COMPACT.encode([*row, *more]).encode())

    def read(self, number: int, file: IO[bytes]) -> Trial | None:
        """None at a line that is torn, damaged or out of turn, where `file` is left."""
        line = file.readline(RECORD_LIMIT)
        text = line.partition(b" ")[2][:-1]
        if line != _checked(number, text):
            file.seek(-len(line), 1)
            return None
        seed, ending, duration, taps, lead_changes, rows, *more = json.loads(text)
        openings, story = [*more, (), ()][:2]
        entrants = self._entrants
        marbles = (MarbleResult(entrants[n].name, entrants[n].team, *row) for n, *row in rows)
        race = RaceResult(seed, ending, duration, taps, lead_changes, tuple(marbles))
        return Trial(
            race, tuple(Opening(*row) for row in openings), RaceStory(*story) if story else None
        )


def header_line(plans: Sequence[FairnessPlan]) -> bytes:
    header = plans[-1].record(_KIND)
    if len(plans) > 1:
        header["fields"] = [plan.options for plan in plans]
    return _COMPACT.encode(header).encode() + b"\n"


def read_header(path: Path) -> JournalHeader:
    with path.open("rb") as file:
        line = file.readline(RECORD_LIMIT)
    newer = None
    try:
        header: Record = json.loads(line)
        if header["kind"] == _KIND and header["format"] > RECORD_FORMAT:
            newer = newer_format(header["format"], RECORD_FORMAT)
        elif header["kind"] == _KIND and line.endswith(b"\n"):
            track = track_from_record(header["track"])
            fields = header.get("fields") or [header["options"]]
            plans = tuple(_stored_plan(track, header["seed"], options) for options in fields)
            engine = {key: header["engine"][key] for key in ("version", *header["engine"])}
            return JournalHeader(plans, engine)
    except (ValueError, TypeError, LookupError, RecursionError, WhirlyError):
        pass
    if newer:
        raise WhirlyError(f"{path}: {newer}")
    raise WhirlyError(
        f"{path} is damaged, or is not a journal; run without --resume to start again"
    )


def check_same_batch(path: Path, plans: Sequence[FairnessPlan]) -> None:
    if changes := batch_changes(read_header(path).plans, plans):
        raise WhirlyError(
            f"cannot resume from {path}, because the batch has changed: {changes}. "
            "Put that back, or run without --resume to start again"
        )


def batch_changes(
    then: Sequence[FairnessPlan], now: Sequence[FairnessPlan], ignored: Collection[str] = ()
) -> str:
    """Both are loaded and settled, so a key that a later version adds is no change.

    `ignored` may hold flags, and "track".
    """
    if len(then) != len(now) and "--marbles" not in ignored:
        return "--marbles is different"
    found = (
        change
        for old, new in zip(map(_settled, then), map(_settled, now), strict=False)
        for key in {**old, **new}
        if key not in ignored
        for change in _differences(old.get(key), new.get(key), (key,))
    )
    return "; ".join(list(dict.fromkeys(found))[:_DIFFERENCES_SHOWN])


def _differences(then: Any, now: Any, keys: tuple[str, ...]) -> Iterator[str]:
    if then == now:
        return
    if isinstance(then, dict) and isinstance(now, dict):
        for key in {**then, **now}:
            yield from _differences(then.get(key), now.get(key), (*keys, key))
    elif any(isinstance(value, list | dict) for value in (then, now)):
        yield f"{'.'.join(keys)} is different"
    else:
        yield f"{'.'.join(keys)} was {json.dumps(then)} and is now {json.dumps(now)}"


def _stored_plan(track: Track, seed: int, options: Record) -> FairnessPlan:
    races, tolerance = options["races"], float(options["tolerance"])
    entrants = tuple(Entrant(each["name"], each["team"]) for each in options["marbles"])
    if {type(seed), type(races)} != {int} or races < 1 or not entrants or not 0 < tolerance <= 1:
        raise ValueError
    field = Field(entrants, options["thunderball"], options["load"])
    sequential, by = options.get("sequential", False), read_grain(options.get("by", "slot"))
    judged = read_judge(options.get("judge")) or ("win",)
    return FairnessPlan(
        track, field, seed, races, tolerance, sequential, by, every_row=True, judged=judged
    )


def _settled(plan: FairnessPlan) -> Record:
    options = {"seed": plan.seed, **plan.options}
    options["judge"] = ",".join(plan.judged)
    if options.pop("sequential"):
        options["max-races"], options["races"] = options["races"], None
    track = {k: v for k, v in track_record(plan.track).items() if k not in _CHANGE_NO_RESULT}
    return {**{f"--{name}": value for name, value in options.items()}, "track": track}


def _checked(number: int, text: bytes) -> bytes:
    return b"%08x %s\n" % (zlib.crc32(text, number), text)

"""The journal's format: a line of JSON for the plan, then a checked line for each race."""

import json
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from whirly.errors import WhirlyError
from whirly.files.records import RECORD_FORMAT, Record
from whirly.files.stored import RECORD_LIMIT
from whirly.files.validation import newer_format
from whirly.lab.fairness.plan import FairnessPlan
from whirly.racing.result import MarbleResult, RaceResult

_KIND = "fairness-journal"
_COMPACT = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_DIFFERENCES_SHOWN = 4


class JournalLines:
    def __init__(self, plan: FairnessPlan) -> None:
        self._plan = plan
        self._numbers = {entrant.name: n for n, entrant in enumerate(plan.field.entrants)}

    def header(self) -> bytes:
        return _COMPACT.encode(self._plan.record(_KIND)).encode() + b"\n"

    def line(self, number: int, race: RaceResult) -> bytes:
        marbles = [
            (self._numbers[m.name], m.slot, m.outcome, m.place, m.time, m.mass, m.radius, m.laps)
            for m in race.marbles
        ]
        row = (race.seed, race.ending, race.duration, race.taps, race.lead_changes, marbles)
        return _checked(number, _COMPACT.encode(row).encode())

    def races(self, file: IO[bytes]) -> Iterator[RaceResult]:
        """Up to the first line that is torn, damaged or out of turn, where `file` is left."""
        entrants = self._plan.field.entrants
        file.seek(0)
        file.readline()
        for number in range(1, self._plan.races + 1):
            line = file.readline(RECORD_LIMIT)
            text = line.partition(b" ")[2][:-1]
            if line != _checked(number, text):
                file.seek(-len(line), 1)
                return
            seed, ending, duration, taps, lead_changes, rows = json.loads(text)
            marbles = (MarbleResult(entrants[n].name, entrants[n].team, *row) for n, *row in rows)
            yield RaceResult(seed, ending, duration, taps, lead_changes, tuple(marbles))


def read_header(path: Path) -> Record:
    with path.open("rb") as file:
        line = file.readline(RECORD_LIMIT)
    try:
        header: Record = json.loads(line)
        if header["kind"] == _KIND and header["format"] > RECORD_FORMAT:
            raise WhirlyError(f"{path}: {newer_format(header['format'], RECORD_FORMAT)}")
        numbers = header["format"], header["seed"], header["options"]["races"]
        if header["kind"] == _KIND and line.endswith(b"\n") and {*map(type, numbers)} == {int}:
            return header
    except (ValueError, TypeError, LookupError, RecursionError):
        pass
    raise WhirlyError(
        f"{path} is damaged, or is not a journal; run without --resume to start again"
    )


def check_same_batch(path: Path, plan: FairnessPlan) -> None:
    changes = list(_differences(read_header(path), plan.record(_KIND), ()))
    if changes:
        raise WhirlyError(
            f"cannot resume from {path}, because the batch has changed: "
            f"{'; '.join(changes[:_DIFFERENCES_SHOWN])}. "
            "Put that back, or run without --resume to start again"
        )


def _checked(number: int, text: bytes) -> bytes:
    return b"%08x %s\n" % (zlib.crc32(text, number), text)


def _differences(then: Any, now: Any, keys: tuple[str, ...]) -> Iterator[str]:
    if then == now:
        return
    if isinstance(then, dict) and isinstance(now, dict):
        for key in {**then, **now}:
            yield from _differences(then.get(key), now.get(key), (*keys, key))
        return
    name = f"--{keys[-1]}" if keys[0] in ("options", "seed") else ".".join(keys)
    if any(isinstance(value, list | dict) for value in (then, now)):
        yield f"{name} is different"
    else:
        yield f"{name} was {json.dumps(then)} and is now {json.dumps(now)}"

"""A race's result in words and as a table."""

from collections.abc import Sequence

from whirly.formats.tables import Cell, text_cell
from whirly.racing.result import MarbleResult, RaceResult
from whirly.store.verification import UNCHECKED_RECORD
from whirly.words import plural

KNOCKED_OUT = "out"


def seconds(time: float) -> str:
    return f"{time:.2f} s"


def margin(time: float) -> str:
    return f"{time:.3f} s" if time >= 0.001 else "under 0.001 s"


def fate(marble: MarbleResult) -> str:
    if marble.outcome == "knocked_out":
        return KNOCKED_OUT
    return marble.outcome if marble.time is None else seconds(marble.time)


def verdict(result: RaceResult) -> str:
    """One line on how it was won, and on whoever was left behind."""
    times = [marble.time for marble in result.marbles if marble.time is not None]
    out = sum(marble.outcome == "knocked_out" for marble in result.marbles)
    left = plural(len(result.marbles) - len(times) - out, "marble")
    parts = [f"By {margin(times[1] - times[0])}"] if len(times) > 1 else []
    if result.ending == "blocked":
        parts.append(f"The Thunderball stopped {left}")
    elif result.ending == "time_limit":
        parts.append(f"Time ran out with {left} stuck")
    if out:
        parts.append(f"{out} knocked out")
    if result.taps:
        parts.append(plural(result.taps, "tap"))
    return "  ·  ".join(parts)


def results_text(track_name: str, result: RaceResult, marks: Sequence[str] = ()) -> str:
    """Columns are split by tabs, so that it pastes into a spreadsheet as well as a message."""
    heading = ", ".join([text_cell(track_name), f"seed {result.seed}", *marks])
    rows = [f"{m.place or '-'}\t{text_cell(m.name)}\t{fate(m)}" for m in result.marbles]
    return "\n".join([heading, *rows]) + "\n"


def results_table(result: RaceResult, marks: Sequence[str] = ()) -> list[list[Cell]]:
    """The results of a record that is not checked say so, in a further column."""
    doubt = [UNCHECKED_RECORD] * (UNCHECKED_RECORD in marks)
    rows: list[list[Cell]] = [
        [m.place, m.name, m.team, m.time, m.outcome, *doubt] for m in result.marbles
    ]
    return [["place", "name", "team", "time", "outcome", *["marks"] * len(doubt)], *rows]

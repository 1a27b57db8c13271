"""A race's result as a table in the terminal."""

from rich import box
from rich.table import Column, Table

from whirly.cli import output
from whirly.lab.wording import NO_VALUE
from whirly.racing.result import RaceResult
from whirly.track.model import Track
from whirly.words import plural


def print_result(track: Track, result: RaceResult) -> None:
    output.say(f"{track.name}, {plural(len(result.marbles), 'marble')}, seed {result.seed}")
    # A marble's `laps` are its turns round bowls, which a track's own laps must not be taken for.
    turns = "Turns" if track.laps > 1 else "Laps"
    titles = ["Slot", "Time", "Behind", turns][: 3 + any(m.laps for m in result.marbles)]
    figures = (Column(title, justify="right") for title in titles)
    names = Column("Marble", overflow="fold")
    table = Table(Column("Place", justify="right"), names, *figures, box=box.SIMPLE_HEAD)
    winning_time = result.marbles[0].time or 0.0
    for marble in result.marbles:
        time = gap = NO_VALUE
        if marble.time is not None:
            time = f"{marble.time:.3f} s"
            gap = f"+{marble.time - winning_time:.3f}" if marble.place != 1 else ""
        place = str(marble.place or marble.outcome).replace("_", " ")
        cells = str(marble.slot), time, gap, f"{marble.laps:.1f}"
        table.add_row(place, marble.name, *cells[: len(titles)])
    output.out.print(table)
    tally = f"{plural(result.lead_changes, 'lead change')}, {plural(result.taps, 'tap')}."
    output.say(f"{_ending(result)} {tally}")


def _ending(result: RaceResult) -> str:
    left = [marble.name for marble in result.marbles if marble.outcome in ("stopped", "stuck")]
    after = f"{result.duration:.2f} s"
    if result.ending == "blocked":
        return f"The Thunderball plugged the hole after {after} and stopped {len(left)}."
    if result.ending == "time_limit":
        return f"The time limit ended the race at {after}. Stuck: {', '.join(left)}."
    if out := sum(marble.outcome == "knocked_out" for marble in result.marbles):
        return f"{plural(out, 'marble')} went out on the way, and the rest finished in {after}."
    return f"Every marble had finished after {after}."

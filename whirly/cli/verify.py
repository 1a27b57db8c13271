"""`whirly verify`: race a record again, and say whether it holds."""

from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import events, output
from whirly.cli.progress import ProgressBar
from whirly.events.records import KINDS, restore
from whirly.events.trust import race_marks
from whirly.events.verify import Verification, heats_in, verify
from whirly.formats.json_files import read_record
from whirly.formats.records import Record
from whirly.racing.record import race_from_record
from whirly.words import plural

_DOES_NOT_HOLD, _CANNOT_RUN = 1, 3

_File = Annotated[
    Path, typer.Argument(metavar="FILE", help="The record of a race, a draw or a season.")
]


def command(file: _File) -> None:
    """Race a record again. Exits with 1 if it does not hold, or 3 if this engine cannot run it."""
    record = read_record(file, ("race", *KINDS))
    found = verified(record, file)
    if found.outcome == "changed":
        output.say(f"{file} does not hold. It was changed: {found.reason}.")
        raise typer.Exit(_DOES_NOT_HOLD)
    if found.outcome == "unknown":
        output.say(f"{file} cannot be checked here: {found.reason}.")
        raise typer.Exit(_CANNOT_RUN)
    output.say(f"{file} holds: racing it again gives the same result.\n")
    if record["kind"] == "race":
        _print_race(record, file)
    else:
        _print_event(record, file)


def verified(record: Record, file: Path) -> Verification:
    with ProgressBar(heats_in(record)) as bar:
        return verify(record, str(file), bar.advance)


def _print_race(record: Record, file: Path) -> None:
    race = race_from_record(record, file)
    marbles = race.result.marbles
    outcome = f"{marbles[0].name} won" if marbles[0].place else "nobody got out"
    field = plural(len(marbles), "marble")
    output.say(f"Race on {race.track.name}, {field}, seed {race.result.seed}: {outcome}.")
    if marks := race_marks(race.track, race.field, chosen=False):
        output.say(f"Marked: {', '.join(marks)}")


def _print_event(record: Record, file: Path) -> None:
    event = restore(record, str(file))
    events.print_event(event)
    if event.seeding.phrase is None:
        output.say("\nIt had no phrase, so nothing shows that the host did not try several seeds.")
    else:
        output.say("\nCompare the fingerprint and the phrase with those that were announced.")

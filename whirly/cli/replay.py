"""`whirly replay`: watch a record again, or continue a saved game."""

from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import table
from whirly.files.stored import read_record
from whirly.games.records import KINDS
from whirly.games.saves import load_game

FileArgument = Annotated[
    Path, typer.Argument(metavar="FILE", help="A record printed by --json or kept by the window.")
]


def command(file: FileArgument) -> None:
    """Watch a race's or a game's record, or continue a saved game."""
    record = read_record(file, ("race", *KINDS))
    if record["kind"] in KINDS:
        table.play_in_window(load_game(file, record), file)
        return
    from whirly.racing.record import race_from_record

    race = race_from_record(record, file)
    from whirly.view.race.watch import watch_record

    watch_record(race)

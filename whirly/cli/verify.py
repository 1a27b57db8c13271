"""`whirly verify`: check a record, racing it again if this build can, and say what that proves."""

from pathlib import Path
from typing import Annotated

import typer

from whirly.cli import board_games, events, output
from whirly.cli.checking import checking
from whirly.events.event import Event
from whirly.events.show import Show
from whirly.history.opening import Subject, Unopened
from whirly.racing.record import RaceRecord
from whirly.words import plural

_DOES_NOT_HOLD, _CANNOT_RUN = 1, 3

_File = Annotated[
    Path, typer.Argument(metavar="FILE", help="A race, a draw, a season, a show or a game.")
]


def command(file: _File) -> None:
    """Race a record again. Exits with 1 if it does not hold, or 3 if this engine cannot run it."""
    unopened = Unopened(file)
    with checking() as progress:
        found = unopened.verify(progress)
    if found.outcome == "changed":
        output.say(f"{file} does not hold. It was changed: {found.reason}.")
        raise typer.Exit(_DOES_NOT_HOLD)
    if found.outcome == "unknown":
        output.say(f"{file} cannot be checked here: {found.reason}.")
        output.say(
            "Nothing that could be checked without racing is wrong, but its results are not proved."
        )
        raise typer.Exit(_CANNOT_RUN)
    output.say(f"{file} holds: running it again gives the same result.\n")
    output.say(f"\n{_print_with_caveat(unopened.open().subject)}")


def _print_with_caveat(subject: Subject) -> str:
    """Print the result, and return what the record does not prove."""
    if isinstance(subject, RaceRecord):
        _print_race(subject)
        return (
            "A race has no fingerprint and no phrase, so nothing shows that its seed was not "
            "chosen, or that its names were not exchanged afterwards. Use a draw for a prize."
        )
    if isinstance(subject, Show):
        events.print_show(subject)
        return "Nothing shows who stood behind each name, or that the seed was not chosen."
    if not isinstance(subject, Event):
        board_games.print_game(subject)
        return "Nothing shows who played in each seat, or that the seed was not chosen."
    events.print_event(subject)
    if subject.seeding.phrase is None:
        return "It had no phrase, so nothing shows that the host did not try several seeds."
    return "Compare the fingerprint and the phrase with those that were announced."


def _print_race(race: RaceRecord) -> None:
    marbles = race.result.marbles
    outcome = f"{marbles[0].name} won" if marbles[0].place else "nobody finished"
    field = plural(len(marbles), "marble")
    output.say(f"Race on {race.track.name}, {field}, seed {race.result.seed}: {outcome}.")
    if race.marks:
        output.say(f"Marked: {', '.join(race.marks)}")

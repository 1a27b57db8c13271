"""What `whirly derby` and `whirly polar` share: seating the players, and playing."""

from pathlib import Path

from whirly.cli import output
from whirly.cli.repeat import command_line
from whirly.errors import WhirlyError
from whirly.games.game import AnyGame, StalledError
from whirly.games.records import AnySession, engine_note, game_record
from whirly.games.saves import SaveFile
from whirly.games.seats import FOUR_CASUAL_BOTS, USUAL_PLAYERS, Seat, make_seats, require_bots
from whirly.games.session import Session


def seat_players(players: str | None, *, window: bool) -> tuple[Seat, ...]:
    if players is None:
        players = USUAL_PLAYERS if window else FOUR_CASUAL_BOTS
    seats = make_seats(players)
    if not window:
        require_bots(seats)
    return seats


def play(
    game: AnyGame, seats: tuple[Seat, ...], *, seed: int | None, window: bool, as_json: bool
) -> None:
    session = Session(game, seats, seed)
    if window:
        play_in_window(session)
        return
    try:
        session.play_out()
    except StalledError as stall:
        raise WhirlyError(f"{stall}\n{_keep(session)}") from None
    if as_json:
        output.print_json(game_record(session))
    else:
        print_game(session)


def play_in_window(session: AnySession, source: Path | None = None) -> None:
    """`source` is the file that the game came from."""
    from whirly.view.games.launch import open_game

    output.note(f"{session.game.title}, seed {session.seed}")
    if note := engine_note(session):
        output.note(note)
    replaying = session.is_over
    saved = open_game(session, source)
    if saved and not replaying:
        purpose = "Watch it again" if session.is_over else "Continue it"
        output.note(f"{purpose} with: {command_line(['whirly', 'replay', saved])}")


def _keep(session: AnySession) -> str:
    try:
        return f"The game, seed {session.seed}, is saved in {SaveFile().write(session)}"
    except WhirlyError as error:
        return f"The game, seed {session.seed}, could not be saved: {error}"


def print_game(session: AnySession) -> None:
    output.say(f"{session.game.title}, seed {session.seed}")
    if not session.is_over:
        output.say("The game is not over.")
        return
    result = session.result()
    for line in session.game.story(result, [seat.name for seat in session.seats]):
        output.say(line)
    width = max(len(seat.name) for seat in session.seats)
    for number, (seat, score) in enumerate(zip(session.seats, result.scores, strict=True), 1):
        verdict = "wins" if len(result.winners) == 1 else "shares the win"
        mark = f"  {verdict}" if number in result.winners else ""
        output.say(f"  seat {number}  {seat.name:{width}}  {score:4}{mark}")

"""`whirly derby`: play Whirly Derby."""

from functools import partial
from typing import Annotated

import typer

from whirly.cli import board_games, join_options, options, output
from whirly.errors import WhirlyError
from whirly.seeds import settle_seed

AdvancedOption = Annotated[
    bool, typer.Option("--advanced", help="Play with the hidden tokens and the Thunderball.")
]


def command(
    track: options.TrackArgument = options.DEFAULT_TRACK,
    players: options.PlayersOption = None,
    rules: options.RulesOption = None,
    seed: options.SeedOption = None,
    advanced: AdvancedOption = False,
    phones: join_options.PhonesOption = False,
    host: join_options.HostOption = None,
    port: join_options.PortOption = None,
    headless: options.HeadlessOption = False,
    as_json: options.JsonOption = False,
) -> None:
    """Play Whirly Derby: enter marbles in eight races, and collect the best trophies."""
    from whirly.games.derby.game import make_derby
    from whirly.track.warnings import thunderball_warning

    window = not (headless or as_json)
    ways = join_options.read_join_options(phones, host, port)
    if phones and not window:
        raise WhirlyError("--phones needs the window, where the game is played")
    make_game = partial(make_derby, track=track, rules=rules, advanced=advanced)
    seats = board_games.seat_players(players, window=window)
    game = make_game(len(seats))
    if advanced and (warning := thunderball_warning(game.track)):
        output.warn(str(warning))
    if not phones:
        board_games.play(game, seats, seed=seed, window=window, as_json=as_json)
        return
    from whirly.view.audience.derby_seats import DerbySeats
    from whirly.view.kit import require_display, show

    require_display()
    screen = DerbySeats(make_game, seats if players else (), ways, seed and settle_seed(seed))
    with screen.doors:
        join_options.announce(screen.doors)
        show(screen)

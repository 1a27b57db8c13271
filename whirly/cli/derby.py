"""`whirly derby`: play Whirly Derby."""

from typing import Annotated

import typer

from whirly.cli import board_games, options, output

AdvancedOption = Annotated[
    bool, typer.Option("--advanced", help="Play with the hidden tokens and the Thunderball.")
]


def command(
    track: options.TrackArgument = options.DEFAULT_TRACK,
    players: options.PlayersOption = None,
    rules: options.RulesOption = None,
    seed: options.SeedOption = None,
    advanced: AdvancedOption = False,
    headless: options.HeadlessOption = False,
    as_json: options.JsonOption = False,
) -> None:
    """Play Whirly Derby: enter marbles in eight races, and collect the best trophies."""
    from whirly.games.derby.game import make_derby
    from whirly.track.warnings import thunderball_warning

    window = not (headless or as_json)
    seats = board_games.seat_players(players, window=window)
    game = make_derby(len(seats), track=track, rules=rules, advanced=advanced)
    if advanced and (warning := thunderball_warning(game.track)):
        output.warn(str(warning))
    board_games.play(game, seats, seed=seed, window=window, as_json=as_json)

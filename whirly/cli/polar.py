"""`whirly polar`: play Polar Derby."""

from typing import Annotated

import typer

from whirly.cli import board_games
from whirly.cli.options import HeadlessOption, JsonOption, PlayersOption, RulesOption, SeedOption

KidsOption = Annotated[bool, typer.Option("--kids", help="Every bear is worth 1.")]
NoRiskOption = Annotated[
    bool, typer.Option("--no-risk", help="Pulled bears are safe at once, so a bust loses nothing.")
]
MatchOption = Annotated[
    bool, typer.Option("--match", help="Play as many games as players, and add up the scores.")
]


def command(
    players: PlayersOption = None,
    rules: RulesOption = None,
    seed: SeedOption = None,
    kids: KidsOption = False,
    no_risk: NoRiskOption = False,
    match: MatchOption = False,
    headless: HeadlessOption = False,
    as_json: JsonOption = False,
) -> None:
    """Play Polar Derby: roll two dice, pull bears off the rink, and stop before you bust."""
    from whirly.games.polar.game import make_polar

    window = not (headless or as_json)
    seats = board_games.seat_players(players, window=window)
    game = make_polar(len(seats), rules=rules, kids=kids, no_risk=no_risk, match=match)
    board_games.play(game, seats, seed=seed, window=window, as_json=as_json)

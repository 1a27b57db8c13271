"""Refuse dice that refill the middle faster than players can empty it."""

from whirly.errors import WhirlyError
from whirly.games.bots import choose_at_random
from whirly.games.polar.actions import Action
from whirly.games.polar.rules import apply, legal_moves, start, throw
from whirly.games.polar.state import Phase, Rules
from whirly.seeds import Stream, generator

TRIALS, MOST_ROLLS = 2, 1500


def check_middle_empties(rules: Rules) -> None:
    """Such a game could end in theory and yet take years, so it is tried rather than proved."""
    if not rules.bust_to_middle or rules.no_risk:
        return
    if not all(_first_game_ends(rules, seed) for seed in range(TRIALS)):
        raise WhirlyError(
            f"the game might never end: a trial was still going after {MOST_ROLLS:,} rolls."
            " With bust_to_middle, these dice refill the middle about as fast as they empty it;"
            " give them fewer doubles, or turn that option off"
        )


def _first_game_ends(rules: Rules, seed: int) -> bool:
    position, whim = start(rules), generator(seed, Stream.BOTS)
    while position.phase is not Phase.OVER and not position.earlier:
        if position.rolls > MOST_ROLLS:
            return False
        moves = legal_moves(position)
        action: Action = choose_at_random(position, moves, whim) if moves else throw(position, seed)
        position, _ = apply(position, action)
    return True

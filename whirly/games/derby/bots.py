"""The casual bot, and the habits that the expert expects of other players."""

from collections.abc import Sequence

import numpy as np

from whirly.games.derby.actions import DerbyMove, Enter, Pick, Reload
from whirly.games.derby.state import DerbyView


def casual(view: DerbyView, moves: Sequence[DerbyMove], rng: np.random.Generator) -> DerbyMove:
    """Spread the marbles evenly, reload only when forced to, and take the highest number."""
    if picks := [move for move in moves if isinstance(move, Pick)]:
        return max(picks, key=lambda pick: pick.card.points)
    if isinstance(moves[0], Reload):
        return moves[0]
    own, races_left = view.players[view.seat], view.rules.races - view.race + 1
    marbles = even_share(own.paddock, own.reloads * view.rules.marbles, races_left)
    return Enter(marbles, thunderball=view.holder == view.seat)


def even_share(paddock: int, to_reload: int, races_left: int) -> int:
    """The marbles still to come, shared over the races left, as far as the paddock allows."""
    share = int((paddock + to_reload) / races_left + 0.5)
    return min(max(share, 1), paddock)

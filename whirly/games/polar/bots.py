"""The casual and expert bots."""

from collections.abc import Sequence

import numpy as np

from whirly.games.bots import choose_at_random
from whirly.games.polar.actions import Move, Roll, Stop, Take
from whirly.games.polar.search import Search
from whirly.games.polar.state import Phase, Position, points
from whirly.games.polar.takes import bust_chance

CASUAL_COLORS = 3
# With some dice, two bots could rob each other for ever. After this many rolls they clear the rink.
PATIENCE = 1000


def casual(position: Position, moves: Sequence[Move], rng: np.random.Generator) -> Move:
    if position.rolls > PATIENCE:
        return _hurry(position, moves)
    if position.phase is Phase.DECIDING:
        enough = min(CASUAL_COLORS, len(position.rules.colors))
        return Stop() if len(position.closed) >= enough or bust_chance(position) == 1 else Roll()
    takes = _takes(moves)
    most = max(points(take.bears) for take in takes)
    return choose_at_random(position, [t for t in takes if points(t.bears) == most], rng)


def expert(position: Position, moves: Sequence[Move], rng: np.random.Generator) -> Move:
    if position.rolls > PATIENCE:
        return _hurry(position, moves)
    if position.phase is Phase.TAKING and position.dice:
        return Search(position).best_take(position.dice)
    return Roll() if Search(position).should_roll() else Stop()


def _hurry(position: Position, moves: Sequence[Move]) -> Move:
    middle = set(position.middle)
    return max(_takes(moves), key=lambda take: len(middle.intersection(take.bears)), default=Stop())


def _takes(moves: Sequence[Move]) -> list[Take]:
    return [move for move in moves if isinstance(move, Take)]

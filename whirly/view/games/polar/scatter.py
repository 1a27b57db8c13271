"""Where the bears stand on the rink: at random, and never overlapping."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whirly.seeds import Stream, generator
from whirly.view.games.polar.bear import ASPECT
from whirly.view.kit import Point

# Bears are scattered once, on ice of this size, so that resizing the window never moves them.
ICE_WIDTH, ICE_HEIGHT, ICE_CORNER = 510, 344, 62
_FILL, _TALLEST = 0.56, 92
_ELBOW_ROOM = 2
_NUDGES = 80

_Places = NDArray[np.float64]


class Scatter(NamedTuple):
    """Each bear's centre, from the centre of the ice, and the height of them all."""

    centres: tuple[Point, ...]
    height: float


@lru_cache(maxsize=8)
def scatter(count: int, seed: int, game: int) -> Scatter:
    """Start from a grid, which always fits, and nudge the bears until no grid can be seen."""
    height = min(math.sqrt(_FILL * ICE_WIDTH * ICE_HEIGHT / count / ASPECT), _TALLEST)
    while len(grid := _grid(_room(height))) < count:
        height *= 0.97
    luck, room = generator(seed, Stream.LOTS, game), _room(height)
    places = luck.permutation(grid)[:count]
    for turn, nudge in enumerate(luck.normal(0, height / 6, (_NUDGES * count, 2))):
        moved = places[turn % count] + nudge
        touching = (np.abs(places - moved) < room).all(axis=1)
        touching[turn % count] = False
        if not touching.any() and _on_ice(moved, room):
            places[turn % count] = moved
    return Scatter(tuple((x, y) for x, y in places.tolist()), height)


def _room(height: float) -> _Places:
    return np.array([height * ASPECT + _ELBOW_ROOM, height + _ELBOW_ROOM])


def _grid(room: _Places) -> _Places:
    xs, ys = (
        (np.arange(cells) + 0.5) * side / cells - side / 2
        for side, cells in ((ICE_WIDTH, ICE_WIDTH // room[0]), (ICE_HEIGHT, ICE_HEIGHT // room[1]))
    )
    return np.array([(x, y) for x in xs for y in ys if _on_ice(np.array([x, y]), room)])


def _on_ice(centre: _Places, room: _Places) -> bool:
    across = abs(centre[0]) + room[0] / 2 - (ICE_WIDTH / 2 - ICE_CORNER)
    down = abs(centre[1]) + room[1] / 2 - (ICE_HEIGHT / 2 - ICE_CORNER)
    return math.hypot(max(across, 0), max(down, 0)) <= ICE_CORNER

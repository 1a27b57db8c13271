"""A theme's colours as arrays, and the patterns that several painters make with them."""

from functools import cache

import numpy as np

from whirly.track.themes import Palette
from whirly.view.race.picture.shading import Plane, paint, ramp, soft

PIT, WHITE, BLACK = paint((5, 6, 10)), paint((250, 250, 246)), paint((22, 22, 28))
_CELLS, _STRAY = 64, 0.3


@cache
def ink(colour: str) -> Plane:
    return paint(tuple(bytes.fromhex(colour[1:])))


def blend(start: Plane, end: Plane, share: Plane | float) -> Plane:
    return np.asarray(start + (end - start) * share)


def floor_colour(palette: Palette, tone: Plane) -> Plane:
    return blend(ink(palette.floor_shade), ink(palette.floor), tone)


def inside(depth: Plane, scale: float) -> Plane:
    """How much of a pixel is covered, this far inside an edge."""
    return ramp(depth * scale + 0.5)


def line(offset: Plane, reach: Plane | float, scale: float) -> Plane:
    """The same for a line. One that is thinner than a pixel fades instead of breaking up."""
    return np.minimum(inside(reach - np.abs(offset), scale), np.float32(2 * scale) * reach)


def halo(offset: Plane, reach: float) -> Plane:
    """The light that a bright line sheds."""
    return np.asarray(soft(1 - np.abs(offset) / reach) ** 2)


def length(x: Plane, y: Plane) -> Plane:
    """Several times as quick as numpy's hypot."""
    return np.asarray(np.sqrt(x * x + y * y))


def repeat(along: Plane, period: float) -> Plane:
    """The offset from the nearest multiple of `period`."""
    return np.asarray(along - period * np.rint(along / period))


def resolved(pitch: float, scale: float) -> float:
    """From 0 for a pattern too fine for the pixels to hold, to 1."""
    return min(max(pitch * scale - 0.5, 0.0), 1.0)


def chequers(across: Plane, along: Plane, scale: float) -> Plane:
    """Black and white squares of side 1."""
    first, second = (inside(0.5 - np.abs(repeat(v - 0.5, 2)), scale) for v in (across, along))
    return blend(BLACK, WHITE, first + second - 2 * first * second)


def cells(x: Plane, y: Plane) -> tuple[Plane, Plane]:
    """Crazy paving with stones about 1 wide, over a row of x values and a column of y values.

    Returns roughly the distance to the nearest joint, and a value from -1 to 1 for each stone.
    """
    squares, tints = [], []
    # Stones lie in staggered rows. The nearest are two of an even row and two of an odd one.
    for odd in (0, 1):
        row, first = 2 * np.rint((y - odd) / 2) + odd, np.floor(x - odd / 2)
        rows = row[:, 0].astype(np.intp) % _CELLS
        for column in (first, first + 1):
            dx, dy = _stones().take(column[0].astype(np.intp) % _CELLS, axis=2).take(rows, axis=1)
            tints.append(dy / _STRAY)
            dx += column + odd / 2 - x
            dy += row - y
            squares.append(dx * dx + dy * dy)
    nearest, second, stone = squares[0], np.maximum(squares[0], squares[1]), tints[0]
    for squared, tint in zip(squares[1:], tints[1:], strict=True):
        stone += (tint - stone) * (squared < nearest)
        second = np.minimum(second, np.maximum(squared, nearest))
        nearest = np.minimum(nearest, squared)
    return (np.sqrt(second) - np.sqrt(nearest)) / 2, stone


@cache
def _stones() -> Plane:
    return np.random.default_rng(2).uniform(-_STRAY, _STRAY, (2, _CELLS, _CELLS)).astype(np.float32)

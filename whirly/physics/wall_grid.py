"""A grid over a stage, which tells the step at a glance whether a ball is near a wall."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whirly.track.geometry import Floats, lengths, nearest_on
from whirly.track.stages.floor import Bounds

Indices = NDArray[np.int64]

_MOST_CELLS = 40_000
# Pairs of a segment and a cell. A track of very many or very long walls gets a coarser grid.
_MOST_PAIRS = 3_000_000


class WallGrid(NamedTuple):
    """Cell `i` is in row `i // columns`. Its segments are `near[firsts[i] : firsts[i + 1]]`."""

    left: float
    bottom: float
    cell: float
    columns: int
    rows: int
    sight: float
    room: Floats
    firsts: Indices
    near: Indices


def wall_grid(
    starts: Floats, ends: Floats, reaches: Floats, bounds: Bounds, smallest: float, largest: float
) -> WallGrid:
    """`smallest` and `largest` are radii of balls."""
    sight, margin = 1.01 * largest, 2.5 * largest
    corner = np.array([bounds.left, bounds.bottom]) - margin
    size = np.array([bounds.right, bounds.top]) + margin - corner
    cell = max(smallest / 2, math.sqrt(size[0] * size[1] / _MOST_CELLS))
    # The track's limit on segments is far below that on pairs, so a coarse enough grid always fits.
    while (
        windows := _windows(starts - corner, ends - corner, reaches + sight, size, cell)
    ) is None:
        cell *= 2
    shape, owners, lows, spans = windows
    window, place = _each_of(spans[:, 0] * spans[:, 1])
    column = lows[window, 0] + place % spans[window, 0]
    row = lows[window, 1] + place // spans[window, 0]
    cells, segments = np.divmod(
        np.unique((row * shape[0] + column) * len(starts) + owners[window]), len(starts)
    )

    middles = corner + cell * (np.column_stack([cells % shape[0], cells // shape[0]]) + 0.5)
    gaps = lengths(nearest_on(starts[segments], ends[segments], middles) - middles)
    gaps -= reaches[segments]
    # No point of a cell is further than this from its middle.
    slack = 0.7072 * cell
    nearest = np.full(shape.prod(), sight + slack)
    np.minimum.at(nearest, cells, gaps)
    listed = (gaps <= nearest[cells] + 2 * slack) & (gaps < sight + slack)
    firsts = np.searchsorted(cells[listed], np.arange(len(nearest) + 1))
    left, bottom = corner.tolist()
    columns, rows = shape.tolist()
    return WallGrid(
        left, bottom, cell, columns, rows, sight, nearest - slack, firsts, segments[listed]
    )


def _windows(
    starts: Floats, ends: Floats, reaches: Floats, size: Floats, cell: float
) -> tuple[Indices, Indices, Indices, Indices] | None:
    """The grid's shape. Then for short pieces of segments: whose, and their blocks of cells."""
    shape = np.ceil(size / cell).astype(np.int64)
    counts = np.maximum(np.ceil(lengths(ends - starts) / (4 * cell)), 1).astype(np.int64)
    if counts.sum() > _MOST_PAIRS:
        return None
    owners, place = _each_of(counts)
    steps = ((ends - starts) / counts[:, None])[owners]
    first = starts[owners] + steps * place[:, None]
    pad = reaches[owners, None] + cell
    lows = np.floor((np.minimum(first, first + steps) - pad) / cell).clip(0, shape)
    highs = np.ceil((np.maximum(first, first + steps) + pad) / cell).clip(0, shape)
    spans = (highs - lows).astype(np.int64)
    fits = (spans[:, 0] * spans[:, 1]).sum() <= _MOST_PAIRS
    return (shape, owners, lows.astype(np.int64), spans) if fits else None


def _each_of(counts: Indices) -> tuple[Indices, Indices]:
    """For [2, 3], the owners [0, 0, 1, 1, 1] and the places [0, 1, 0, 1, 2]."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]

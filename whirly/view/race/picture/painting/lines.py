"""Each pixel's distance from the nearest of many segments, without measuring them all."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whirly.track.geometry import Floats, lengths
from whirly.view.race.picture.shading import Plane, ramp

# Pixels are taken in square blocks, and each block is measured against only a few segments.
BLOCK = 4
_CANDIDATES = 3
# Rows of a table of segments. TRAVELLED is the length of its line before each.
X, Y, DX, DY, REACH, TRAVELLED = range(6)


class Nearest(NamedTuple):
    every_gap: Plane  # of all the pixels, near enough or not
    where: tuple[NDArray[np.intp], NDArray[np.intp]]
    gap: Plane  # from its edge
    right: Plane  # the way from its middle line
    up: Plane
    segment: Plane


class Blocks(NamedTuple):
    """The pixels of a picture that lie near some segments, indexed by pixel and block."""

    x: Plane
    y: Plane
    candidates: Plane
    rows: NDArray[np.intp]
    columns: NDArray[np.intp]

    def take(self, picture: Plane) -> Plane:
        return _blocks(picture)[..., self.rows, self.columns].reshape(3, BLOCK * BLOCK, -1)

    def put(self, picture: Plane, pixels: Plane) -> None:
        _blocks(picture)[..., self.rows, self.columns] = pixels.reshape(3, BLOCK, BLOCK, -1)

    def gap(self, right: float = 0, up: float = 0) -> Plane:
        """To the segments moved by so much."""
        return np.asarray(_measure(self.candidates, self.x - right, self.y - up)[0].min(axis=0))

    def nearest(self, within: float) -> Nearest:
        """For those pixels that are so near, as one row."""
        gaps, right, up = _measure(self.candidates, self.x, self.y)
        gap = gaps.min(axis=0)
        pixels, blocks = np.nonzero(gap < within)
        which = gaps[:, pixels, blocks].argmin(axis=0)
        gaps, right, up = (plane[which, pixels, blocks][None] for plane in (gaps, right, up))
        return Nearest(gap, (pixels, blocks), gaps, right, up, self.candidates[:, which, 0, blocks])


def segment_table(points: Floats, reach: float, scale: float) -> Plane:
    """Segments much shorter than a block are merged, or a few candidates would not cover it."""
    travelled = np.cumsum(lengths(np.diff(points, axis=0, prepend=points[:1])))
    steps = np.floor(travelled[:-1] * min(scale, 1e6) / (1.5 * BLOCK))
    inner = np.flatnonzero(np.diff(steps) > 0) + 1
    kept = np.r_[0, inner, len(points) - 1]
    starts, spans = points[kept[:-1]], np.diff(points[kept], axis=0)
    rows = starts.T, spans.T, np.full(len(starts), reach), travelled[kept[:-1]]
    return np.vstack(rows).astype(np.float32)


def blocks_near(segments: Plane, x: Plane, y: Plane, scale: float, within: float) -> Blocks | None:
    """`x` is a row and `y` a column, each a multiple of BLOCK long."""
    within += BLOCK / scale
    left, right, top, bottom = x[0, 0], x[0, -1], y[0, 0], y[-1, 0]
    gaps = _measure(segments, (left + right) / 2, (top + bottom) / 2)[0]
    segments = segments[:, gaps < np.hypot(right - left, top - bottom) / 2 + within]
    if not segments.size:
        return None
    block_x, block_y = x.reshape(-1, BLOCK), y.reshape(-1, BLOCK)
    middles = block_x.mean(axis=1)[None, :, None], block_y.mean(axis=1)[:, None, None]
    gaps = _measure(segments, *middles)[0]
    rows, columns = np.nonzero(gaps.min(axis=2) < within)
    if not rows.size:
        return None
    count = min(_CANDIDATES, segments.shape[1])
    nearest = np.argpartition(gaps[rows, columns], count - 1, axis=1)[:, :count]
    pixel_x = np.tile(block_x[columns].T, (BLOCK, 1))
    pixel_y = np.repeat(block_y[rows].T, BLOCK, axis=0)
    return Blocks(pixel_x, pixel_y, segments[:, nearest.T][:, :, None, :], rows, columns)


def _blocks(picture: Plane) -> Plane:
    return picture.reshape(3, -1, BLOCK, picture.shape[2] // BLOCK, BLOCK).transpose(0, 2, 4, 1, 3)


def _measure(segments: Plane, x: Plane, y: Plane) -> tuple[Plane, Plane, Plane]:
    right, up, dx, dy = x - segments[X], y - segments[Y], segments[DX], segments[DY]
    along = ramp((right * dx + up * dy) / (dx * dx + dy * dy + 1e-12))
    right, up = right - along * dx, up - along * dy
    return np.sqrt(right * right + up * up) - segments[REACH], right, up

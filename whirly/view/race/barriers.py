"""Walls, spirals and pegs, shaded by each pixel's distance from the nearest of them."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from whirly.track.course import compile_course
from whirly.track.model import Track
from whirly.track.primitives import Barrier
from whirly.view.race.shading import SHADOW, Plane, glossy, paint, ramp, soft

# Pixels are taken in square blocks, and each block is measured against only a few segments.
BLOCK = 4
_CANDIDATES = 3
_WALL, _PIN, _SLEEVE = (paint(c)[:, 0] for c in ((255, 200, 64), (250, 250, 255), (255, 186, 48)))
# Columns of the table of segments.
_X, _Y, _DX, _DY, _REACH, _IS_PEG = range(6)


def shadow_reach(track: Track) -> float:
    """How far past its edge a barrier darkens the floor, in millimetres."""
    return 1.3 * track.marble.radius


def shade_barriers(picture: Plane, track: Track, x: Plane, y: Plane, scale: float) -> None:
    """Paint them over the floor. The picture's sides are multiples of BLOCK."""
    influence = shadow_reach(track) + BLOCK / scale
    segments = _within(_segments(track, scale), x, y, influence)
    if not segments.size:
        return
    block_x, block_y = x.reshape(-1, BLOCK), y.reshape(-1, BLOCK)
    middles = block_x.mean(axis=1)[None, :, None], block_y.mean(axis=1)[:, None, None]
    gaps = _measure(segments, *middles)[0]
    rows, columns = np.nonzero(gaps.min(axis=2) < influence)
    if not rows.size:
        return
    count = min(_CANDIDATES, segments.shape[1])
    nearest = np.argpartition(gaps[rows, columns], count - 1, axis=1)[:, :count]
    pixel_x = np.tile(block_x[columns].T, (BLOCK, 1))
    pixel_y = np.repeat(block_y[rows].T, BLOCK, axis=0)
    blocks = picture.reshape(3, -1, BLOCK, len(block_x), BLOCK).transpose(0, 2, 4, 1, 3)
    floor = blocks[..., rows, columns].reshape(3, BLOCK * BLOCK, -1)
    near = segments[:, nearest.T][:, :, None, :]
    floor *= _shadows(near, pixel_x, pixel_y, track)
    shaded = _bodies(floor, near, pixel_x, pixel_y, scale)
    blocks[..., rows, columns] = shaded.reshape(3, BLOCK, BLOCK, -1)


def _shadows(near: Plane, x: Plane, y: Plane, track: Track) -> Plane:
    """How much light is left. None is taken from the rim, which stands as high as any wall."""
    length = shadow_reach(track)
    throw = 0.36 * length
    cast = _measure(near, x - throw * SHADOW[0], y - throw * SHADOW[1])[0].min(axis=0)
    gap = _measure(near, x, y)[0].min(axis=0)
    light = 1 - 0.42 * soft(1 - (cast + 0.1 * length) / (0.6 * length))
    light *= 1 - 0.36 * soft(1 - gap / (0.3 * length))
    return np.where(x * x + y * y < track.surface.radius**2, light, np.float32(1))


def _bodies(floor: Plane, near: Plane, x: Plane, y: Plane, scale: float) -> Plane:
    gaps, out_x, out_y = _measure(near, x, y)
    rows, columns = np.nonzero(gaps.min(axis=0) * scale < 1)
    which = gaps[:, rows, columns].argmin(axis=0)
    gap, right, up = (plane[which, rows, columns] for plane in (gaps, out_x, out_y))
    reach, is_peg = near[_REACH, which, 0, columns], near[_IS_PEG, which, 0, columns]
    # A hair's breadth more than the truth, so that a thin wall never vanishes.
    distance = np.hypot(right, up) + 1e-6
    outward = ramp(distance / (reach + 0.4 / scale))
    # A peg is a steel pin in a rubber sleeve, flat on top so that nobody takes it for a marble.
    sleeve = ramp((outward - 0.5) * reach * scale + 0.5)
    peg = _PIN + (_SLEEVE - _PIN) * sleeve
    lean = np.where(is_peg, sleeve * (3.4 * outward - 2.45), 0.95 * outward) / distance
    body = glossy(np.where(is_peg, peg, _WALL), right * lean, up * lean)
    floor[:, rows, columns] += (body - floor[:, rows, columns]) * ramp(0.9 - gap * scale)
    return floor


def _measure(segments: Plane, x: Plane, y: Plane) -> tuple[Plane, Plane, Plane]:
    """The gap from each segment's edge to each point, and the way there from its middle line."""
    right, up, dx, dy = x - segments[_X], y - segments[_Y], segments[_DX], segments[_DY]
    along = ramp((right * dx + up * dy) / (dx * dx + dy * dy + 1e-12))
    right, up = right - along * dx, up - along * dy
    return np.sqrt(right * right + up * up) - segments[_REACH], right, up


def _within(segments: Plane, x: Plane, y: Plane, influence: float) -> Plane:
    middle = x.mean(keepdims=True)[0], y.mean(keepdims=True)[0]
    corner = float(np.hypot(np.ptp(x), np.ptp(y))) / 2
    return segments[:, _measure(segments, *middle)[0] < corner + influence]


@lru_cache(maxsize=16)
def _segments(track: Track, scale: float) -> Plane:
    tables = [_table(barrier, scale) for barrier in compile_course(track).stages[0].solids]
    return np.concatenate([np.empty((6, 0)), *tables], axis=1).astype(np.float32)


def _table(barrier: Barrier, scale: float) -> NDArray[np.float64]:
    """Segments much shorter than a block are merged, or a few candidates would not cover it."""
    points = barrier.points
    if len(points) == 1:
        return np.array([*points[0], 0, 0, barrier.reach, 1])[:, None]
    travelled = np.cumsum(np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T))
    keep = np.diff(np.floor(travelled * scale / (1.5 * BLOCK)), prepend=-1) > 0
    keep[-1] = True
    points = points[keep]
    ones = np.ones(len(points) - 1)
    return np.vstack([points[:-1].T, np.diff(points, axis=0).T, barrier.reach * ones, 0 * ones])

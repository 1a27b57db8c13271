"""The narrowest gap between each pair of barriers that come close, and between a curve's turns."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whirly.track.geometry import Floats, Point, closest_points, lengths
from whirly.track.primitives import Barrier, Rail, all_segments
from whirly.track.warnings.warning import TooIntricateError

_CHUNK = 64
# Pairs of segments. A real track needs thousands; one at the size limits could need billions.
_BUDGET = 400_000


@dataclass(frozen=True)
class Gap:
    one: Barrier
    other: Barrier
    width: float  # negative where they overlap
    middle: Point


def narrow_gaps(found: tuple[Barrier, ...], widest: float) -> Iterator[Gap]:
    if not found:
        return
    starts, ends, reaches, owners = all_segments(found)
    margins = (reaches + widest / 2)[:, None]
    boxes = np.minimum(starts, ends) - margins, np.maximum(starts, ends) + margins
    # A segment is held against other barriers, and against its own curve once that has gone far
    # enough to turn back.
    rivals = np.searchsorted(owners, owners, side="right")
    along = lengths(ends - starts).cumsum()
    turned = np.searchsorted(along, along + 4 * margins[:, 0]) + 2
    curls = np.array([_is_open_curve(barrier) for barrier in found])[owners]
    i, j = _neighbours(*boxes, np.where(curls, np.minimum(rivals, turned), rivals))

    here, there = closest_points(starts[i], ends[i], starts[j], ends[j])
    distances = np.hypot(*(there - here).T)
    widths = distances - reaches[i] - reaches[j]
    share = ((reaches[i] + widths / 2) / np.maximum(distances, 1e-9)).clip(0, 1)
    middles = here + (there - here) * share[:, None]

    order = np.argsort(widths, kind="stable")[: np.count_nonzero(widths < widest)]
    _, narrowest = np.unique((owners[i] * len(found) + owners[j])[order], return_index=True)
    for k in order[narrowest]:
        one, other = found[owners[i[k]]], found[owners[j[k]]]
        yield Gap(one, other, float(widths[k]), tuple(middles[k].tolist()))


def _is_open_curve(barrier: Barrier) -> bool:
    ends_apart = math.dist(barrier.points[0], barrier.points[-1]) > barrier.reach
    return isinstance(barrier, Rail) and barrier.curved and ends_apart


def _neighbours(
    lows: Floats, highs: Floats, rivals: NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Segments whose boxes meet. Each is held against those from its entry in `rivals` on."""
    firsts, seconds, spent = [], [], 0
    for start in range(0, len(lows), _CHUNK):
        low, high = lows[start : start + _CHUNK], highs[start : start + _CHUNK]
        later = int(rivals[start : start + _CHUNK].min())
        meets = (lows[later:] <= high.max(axis=0)) & (highs[later:] >= low.min(axis=0))
        nearby = later + np.flatnonzero(meets[:, 0] & meets[:, 1])
        meets = (lows[nearby] <= high[:, None]) & (highs[nearby] >= low[:, None])
        distinct = rivals[start : start + _CHUNK, None] <= nearby
        rows, columns = np.nonzero(meets[..., 0] & meets[..., 1] & distinct)
        firsts.append(start + rows)
        seconds.append(nearby[columns])
        spent += len(rows) + distinct.size // 200
        if spent > _BUDGET:
            raise TooIntricateError
    return np.concatenate(firsts), np.concatenate(seconds)

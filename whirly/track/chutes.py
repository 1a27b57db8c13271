"""Where each stage lies on the table, and the chute that leads to it. No result hangs on this."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from whirly.track.geometry import Floats, Point, lengths
from whirly.track.stages.floor import Floor

# Every chute takes this long, however it is drawn.
CHUTE_SECONDS = 1.0
# In marbles' radii: the table left bare between two stages, and the radius of a chute's bends.
_GAP, _BEND = 12, 7


@dataclass(frozen=True, eq=False)
class Chute:
    """A middle line, in the table's coordinates, from under one stage to over the next."""

    points: Floats
    reach: float  # half its width

    @property
    def length(self) -> float:
        return float(self._travelled[-1])

    def at(self, distance: ArrayLike) -> Floats:
        """The points at these distances along it."""
        along = np.asarray(distance, dtype=float)
        return np.stack([np.interp(along, self._travelled, axis) for axis in self.points.T], -1)

    @cached_property
    def _travelled(self) -> Floats:
        return np.concatenate([[0.0], lengths(np.diff(self.points, axis=0)).cumsum()])


def next_origin(before: Floor, origin: Point, floor: Floor, inlet: Point, size: float) -> Point:
    """To the right of the stage before, with its inlet a little below that one's way out.

    Ramps in a row stand side by side instead, or they would make a tall, thin staircase.
    """
    x = origin[0] + before.bounds.right + _GAP * size - floor.bounds.left
    if _is_open_ended(before) and _is_open_ended(floor):
        return x, origin[1] + before.bounds.top - floor.bounds.top
    return x, origin[1] + _leaving(before, size)[-1][1] - _BEND * size - inlet[1]


def chute_between(before: Floor, origin: Point, end: Point, heading: Point, size: float) -> Chute:
    """Out to the right, then a Bézier curve that ends as the balls set off."""
    lead = np.array(_leaving(before, size)) + origin
    start, stop, bend = lead[-1], np.array(end), _BEND * size
    if stop[1] > start[1]:  # up the gap between two ramps, and over the top of the second
        half, top = _GAP * size / 2, origin[1] + before.bounds.top
        turn = np.linspace(0, np.pi / 2, 12)[1:]
        corner = start + half * np.column_stack([np.sin(turn), 1 - np.cos(turn)])
        lead = np.vstack([lead, corner, (corner[-1, 0], max(top, corner[-1, 1] + size))])
        pull, run_in = np.array([0, 1.8 * bend]), 2.2 * bend
    else:
        pull, run_in = np.array([max(0.6 * (stop[0] - start[0]), bend), 0]), 1.2 * bend
    curve = _bezier(lead[-1], lead[-1] + pull, stop - run_in * np.array(heading), stop)
    return Chute(np.vstack([lead, curve]), 1.5 * size)


def _bezier(start: Floats, a: Floats, b: Floats, stop: Floats) -> Floats:
    """Without its first point."""
    t = np.linspace(0, 1, 48)[1:, None]
    return (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * a + t * b) + t**3 * stop


def _leaving(floor: Floor, size: float) -> list[Point]:
    """From the way out to the floor's right side. An open end has a gutter along it."""
    x, y = floor.exit
    if _is_open_ended(floor):
        y -= 1.5 * size
    return [(x, y), (floor.bounds.right, y)]


def _is_open_ended(floor: Floor) -> bool:
    return floor.exit[1] <= floor.bounds.bottom

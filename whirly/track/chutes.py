"""Where each stage lies on the table, and the chute that leads to it. No result hangs on this."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from whirly.track.geometry import Floats, Point, lengths, polar_point
from whirly.track.stages.floor import Floor

# Every chute takes this long, however it is drawn, and so does every lift.
CHUTE_SECONDS, LIFT_SECONDS = 1.0, 2.5
# In marbles' radii: the table left bare between two stages, and the radius of a chute's bends.
_GAP, _BEND = 12, 7
_RUN_IN_DEGREES = 45


@dataclass(frozen=True, eq=False)
class Chute:
    """A middle line, in the table's coordinates, from under one stage to over the next."""

    points: Floats
    reach: float  # half its width
    seconds: float = CHUTE_SECONDS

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


def lift_between(
    last: Floor, origin: Point, first: Floor, end: Point, heading: Point, top: float, size: float
) -> Chute:
    """Up the right side, back above `top`, and down onto the first stage, at the table's origin."""
    lead, half = np.array(_leaving(last, size)) + origin, _GAP * size / 2
    (x, y), high, stop = lead[-1].tolist(), top + half, np.array(end)
    line = [lead, _arc((x, y + half), half, -90, 0), _arc((x, high - half), half, 0, 90)]
    if _is_open_ended(first):
        line.append(np.array([(min(end[0] + half, x - size), high)]))
        onward, run_in = np.array([-0.6 * half, 0]), 0.6 * half
    else:  # It rounds the bowl the way that balls go, until it is just short of the launcher.
        ring = first.bounds.right + half
        degrees = 90 + (math.degrees(math.atan2(end[1], end[0])) - _RUN_IN_DEGREES - 90) % 360
        line.append(_arc((0, high - ring), ring, 90, min(degrees, 180)))
        if degrees > 180:
            line.append(_arc((0, 0), ring, 180, degrees))
        run_in = ring / 4
        onward = np.array(polar_point(run_in, degrees + 90))
    start = line[-1][-1]
    curve = _bezier(start, start + onward, stop - run_in * np.array(heading), stop)
    points = np.vstack([*line, curve])
    distinct = np.r_[True, lengths(np.diff(points, axis=0)) > 1e-6]
    return Chute(points[distinct], 1.5 * size, LIFT_SECONDS)


def _arc(centre: Point, radius: float, start: float, end: float) -> Floats:
    angles = np.linspace(start, end, 2 + int((end - start) / 4)).tolist()
    return np.asarray(np.array([polar_point(radius, angle) for angle in angles]) + centre)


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

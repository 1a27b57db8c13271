"""Pinches, where a gap can trap a ball, and overlaps."""

import math
from collections.abc import Iterator

import numpy as np

from whirly.track.course import compile_course
from whirly.track.geometry import Floats, nearest_on, polar_point
from whirly.track.model import Point, Track
from whirly.track.primitives import Barrier
from whirly.track.warnings.gaps import Gap, narrow_gaps
from whirly.track.warnings.warning import TrackWarning, near

# A wall this close to another, as a share of a marble's radius, is meant to meet it.
_SEAM = 0.25
_ROUNDING = 1e-6


def crowding_warnings(track: Track) -> Iterator[TrackWarning]:
    yield from _between_turns(track)
    yield from _beside_the_rim(track)
    widest = 2 * max(track.marble.largest_radius, track.thunderball.largest_radius)
    for gap in narrow_gaps(compile_course(track).stages[0].solids, widest):
        if not _is_joint(gap, _SEAM * track.marble.radius):
            yield from _judged(track, gap.one.key, gap.other.key, gap.width, gap.middle)


def _between_turns(track: Track) -> Iterator[TrackWarning]:
    for i, spiral in enumerate(track.spirals):
        if abs(spiral.turns) > 1:
            pitch = (spiral.end_radius - spiral.start_radius) / abs(spiral.turns)
            at = polar_point(spiral.start_radius + pitch / 2, spiral.start_angle)
            width = abs(pitch) - spiral.thickness
            yield from _judged(track, f"spirals.{i}", "its own next turn", width, at)


def _beside_the_rim(track: Track) -> Iterator[TrackWarning]:
    for barrier in compile_course(track).stages[0].solids:
        x, y = barrier.points[np.hypot(*barrier.points.T).argmax()]
        width = track.surface.radius - math.hypot(x, y) - barrier.reach
        # A wall that reaches the rim is joined to it; a peg in the rim is a matter of placement.
        if width >= (0 if _is_peg(barrier) else _SEAM * track.marble.radius):
            at = polar_point(track.surface.radius - width / 2, math.degrees(math.atan2(y, x)))
            yield from _judged(track, barrier.key, "the rim", width, at)


def _judged(track: Track, key: str, other: str, width: float, at: Point) -> Iterator[TrackWarning]:
    if width < -_ROUNDING:
        message = f"overlaps {other} {near(at)}; move them apart, or remove one"
        yield TrackWarning("overlap", key, message, at)
        return
    for ball, name in ((track.marble, "a marble"), (track.thunderball, "the Thunderball")):
        if width < 2 * ball.largest_radius - _ROUNDING:
            message = (
                f"pinch {near(at)}: the gap to {other} is {max(width, 0):.1f} mm and can trap "
                f"{name}, which is {2 * ball.largest_radius:g} mm wide; widen it"
            )
            yield TrackWarning("pinch", key, message, at)
            return


def _is_joint(gap: Gap, seam: float) -> bool:
    """Whether one wall ends on the other, as opposed to crossing it or doubling it."""
    if gap.width >= seam or _is_peg(gap.one) or _is_peg(gap.other):
        return False
    pairs = ((gap.one, gap.other), (gap.other, gap.one))
    return any(_ends_on(wall, other, seam) for wall, other in pairs)


def _ends_on(wall: Barrier, other: Barrier, seam: float) -> bool:
    def touches(point: Floats) -> bool:
        distance = np.hypot(*(nearest_on(*other.segments, point) - point).T).min()
        return bool(distance < wall.reach + other.reach + seam)

    first, last = touches(wall.points[0]), touches(wall.points[-1])
    halfway = (len(wall.points) - 1) // 2
    doubled = first and last and touches(wall.points[halfway : halfway + 2].mean(axis=0))
    return (first or last) and not doubled


def _is_peg(barrier: Barrier) -> bool:
    return len(barrier.points) == 1

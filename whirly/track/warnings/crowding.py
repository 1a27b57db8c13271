"""Pinches, where a gap can trap a ball, and overlaps."""

from collections.abc import Iterator

import numpy as np

from whirly.track.geometry import Floats, Point, nearest_on
from whirly.track.primitives import Barrier, Post, Rail
from whirly.track.sweeps import tight_sweeps
from whirly.track.warnings.gaps import Gap, narrow_gaps
from whirly.track.warnings.ground import Ground
from whirly.track.warnings.placement import is_bumper
from whirly.track.warnings.warning import ROUNDING, TrackWarning, near

# A wall this close to another, as a share of a marble's radius, is meant to meet it.
_SEAM = 0.25


def crowding_warnings(ground: Ground) -> Iterator[TrackWarning]:
    """A gate lets go of whatever it traps, so it pinches nothing."""
    yield from _beside_the_edge(ground)
    name, ball = max(ground.balls.items(), key=lambda named: named[1].largest_radius)
    widest = 2 * ball.largest_radius
    for squeeze in tight_sweeps(ground.stage, widest):
        message = squeeze.message(name, widest)
        yield TrackWarning("pinch", squeeze.wheel.key, message, squeeze.middle)
    for gap in narrow_gaps(ground.stage.solids, widest):
        if gap.one is gap.other:
            yield from _judged(ground, gap.one.key, "its own next turn", gap.width, gap.middle)
        elif not _is_joint(gap, _SEAM * ground.size):
            yield from _judged(ground, gap.one.key, gap.other.key, gap.width, gap.middle)


def _beside_the_edge(ground: Ground) -> Iterator[TrackWarning]:
    floor = ground.floor
    for barrier in ground.stage.solids:
        widths = floor.room(*barrier.points.T) - barrier.reach
        padded = np.pad(widths, 1, constant_values=np.inf)
        # Any corner may be a narrow place, but along a curve only its closest approaches are.
        closest = (widths <= padded[:-2]) & (widths <= padded[2:])
        closest |= not (isinstance(barrier, Rail) and barrier.curved)
        # A wall that reaches the edge is joined to it; a peg in it is a matter of placement.
        closest &= widths >= (0 if isinstance(barrier, Post) else _SEAM * ground.size)
        if closest.any() and not is_bumper(ground, barrier):
            i = np.flatnonzero(closest)[widths[closest].argmin()]
            at = floor.toward_edge(tuple(barrier.points[i]), barrier.reach + widths[i] / 2)
            yield from _judged(ground, barrier.key, floor.edge_noun, float(widths[i]), at)


def _judged(
    ground: Ground, key: str, other: str, width: float, at: Point
) -> Iterator[TrackWarning]:
    if width < -ROUNDING:
        message = f"overlaps {other} {near(at)}; move them apart, or remove one"
        yield TrackWarning("overlap", key, message, at)
        return
    for name, ball in ground.balls.items():
        if width < 2 * ball.largest_radius - ROUNDING:
            message = (
                f"pinch {near(at)}: the gap to {other} is {max(width, 0):.1f} mm and can trap "
                f"{name}, which is {2 * ball.largest_radius:g} mm wide; widen it"
            )
            yield TrackWarning("pinch", key, message, at)
            return


def _is_joint(gap: Gap, seam: float) -> bool:
    """Whether one wall ends on the other, as opposed to crossing it or doubling it."""
    if gap.width >= seam or isinstance(gap.one, Post) or isinstance(gap.other, Post):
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

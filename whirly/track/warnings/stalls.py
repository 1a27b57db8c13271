"""Places where a marble that has lost its speed stays for good."""

import math
from collections.abc import Iterator

import numpy as np

from whirly.track.geometry import Barrier, barriers, clearance, polar_point, spiral_points
from whirly.track.model import Point, Spiral, Track, rolling_resistance
from whirly.track.profile import Floats, surface_profile
from whirly.track.warnings.gaps import TooIntricateError, nearest_on, segments
from whirly.track.warnings.reach import Reach
from whirly.track.warnings.warning import TrackWarning, near

_FLOOR_SAMPLES = 2000
_ROUNDING = 1e-6


def stall_warnings(track: Track) -> Iterator[TrackWarning]:
    yield from _on_the_floor(track)
    if not barriers(track):
        return
    for i, spiral in enumerate(track.spirals):
        yield from _along_a_spiral(track, spiral, f"spirals.{i}")
    try:
        reach = Reach(track)
    except TooIntricateError:
        message = "the walls are too intricate to check for places where marbles stall"
        yield TrackWarning("unchecked", "walls", message, radius=track.surface.radius)
        return
    if not reach.comes_within(track.hole.radius - track.marble.smallest_radius):
        message = (
            "is walled off: no way from the launcher is wide enough for a marble, so every race "
            "will stall; open a gap"
        )
        yield TrackWarning("stall", "hole", message, radius=track.hole.radius)
    for wall in barriers(track)[len(track.spirals) :][: len(track.walls)]:
        yield from _behind_a_wall(track, wall, reach)


def _on_the_floor(track: Track) -> Iterator[TrackWarning]:
    resistance = rolling_resistance(track, track.marble)
    if resistance == 0:
        message = "is 0, so marbles lose speed only in knocks and may circle for ever; raise it"
        key = "surface" if track.marble.rolling_resistance is None else "marble"
        yield TrackWarning(
            "stall", f"{key}.rolling_resistance", message, radius=track.launcher.radius
        )
    outmost = max(track.surface.radius - track.marble.radius, track.hole.radius)
    radii = np.linspace(track.hole.radius, outmost, _FLOOR_SAMPLES)
    slopes = surface_profile(track.surface).slope(radii)
    edges = np.diff(slopes / np.hypot(1, slopes) <= resistance, prepend=False, append=False)
    for first, end in np.flatnonzero(edges).reshape(-1, 2):
        inner, outer = radii[first], radii[end - 1]
        cause = (
            "the floor rises toward the hole"
            if slopes[first:end].min() < -_ROUNDING
            else f"the slope is too gentle for a rolling resistance of {resistance:g}"
        )
        message = (
            f"marbles can stall between {inner:.0f} and {outer:.0f} mm from the centre, where "
            f"{cause}; make it fall more steeply"
        )
        key = "surface.slope" if track.surface.profile is None else "surface.profile"
        yield TrackWarning("stall", key, message, radius=float(inner + outer) / 2)


def _along_a_spiral(track: Track, spiral: Spiral, key: str) -> Iterator[TrackWarning]:
    """A slow marble leans on the wall's outer face, and feels only the fall along it."""
    points = spiral_points(spiral)
    walls = np.hypot(*points.T)
    radii = walls + spiral.thickness / 2 + track.marble.radius
    pitch = abs(spiral.end_radius - spiral.start_radius) / max(abs(spiral.turns), _ROUNDING)
    falls = surface_profile(track.surface).slope(radii) * pitch / (2 * math.pi * radii)
    resistance = rolling_resistance(track, track.marble)
    passed = (walls <= _first_leaned_on(track, spiral) + _ROUNDING) & (radii > track.hole.radius)
    stalls = np.flatnonzero(passed & (radii <= track.launcher.radius) & (falls < resistance))
    if len(stalls):
        worst = stalls[falls[stalls].argmin()]
        at = polar_point(radii[worst], math.degrees(math.atan2(*points[worst, ::-1])))
        message = (
            f"marbles can stall {near(at)}: the fall along the wall, {falls[worst]:.2g}, is below "
            f"the rolling resistance, {resistance:g}, so only launch speed carries them; "
            "use fewer turns or a steeper slope"
        )
        yield TrackWarning("stall", key, message, at)


def _first_leaned_on(track: Track, spiral: Spiral) -> float:
    """The radius of the turn just inside a cup. Marbles leave the wall before that behind."""
    launcher = track.launcher
    inward_as_marbles_go = (spiral.start_radius - spiral.end_radius) * spiral.turns > 0
    if launcher.kind == "ring" or not inward_as_marbles_go or abs(spiral.turns) < 1:
        return launcher.radius
    per_turn = (spiral.end_radius - spiral.start_radius) / spiral.turns
    level = spiral.start_radius + per_turn * (launcher.angle - spiral.start_angle) / 360
    return launcher.radius - (launcher.radius - level) % abs(per_turn)


def _behind_a_wall(track: Track, wall: Barrier, reach: Reach) -> Iterator[TrackWarning]:
    """A marble rolls along a wall to its lowest point, and is caught unless that is an end."""
    for low in _low_points(wall)[:20]:
        if (at := _resting_place(track, wall, low)) and reach.includes(at):
            message = (
                f"marbles can stall {near(at)}, where the wall lies across the way down; "
                "angle it so that one end is its nearest point to the hole"
            )
            yield TrackWarning("stall", wall.key, message, at)
            return


def _low_points(wall: Barrier) -> Floats:
    starts, ends = segments(wall)
    lows = nearest_on(starts, ends, np.zeros(2))
    at_start = np.hypot(*(lows - starts).T) < _ROUNDING
    at_end = np.hypot(*(lows - ends).T) < _ROUNDING
    closed = math.dist(wall.points[0], wall.points[-1]) < _ROUNDING
    in_corner = at_end & ~at_start & np.append(at_start[1:], closed and at_start[0])
    return lows[in_corner | ~(at_start | at_end)]


def _resting_place(track: Track, wall: Barrier, low: Floats) -> Point | None:
    """Straight uphill from the low point, where a marble first fits. A corner holds it off."""
    radius, degrees = math.hypot(*low), math.degrees(math.atan2(low[1], low[0]))
    size = track.marble.radius
    for stretch in (1, 1.5, 2.5, 4):
        at = polar_point(radius + (wall.reach + size) * stretch, degrees)
        if radius > track.hole.radius and clearance(track, at)[0] >= size - _ROUNDING:
            return at
    return None

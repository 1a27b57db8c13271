"""Places where a marble that has lost its speed stays for good."""

import math
from collections import Counter
from collections.abc import Iterator

import numpy as np

from whirly.track.course import compile_course
from whirly.track.geometry import nearest_on, polar_point
from whirly.track.model import Point, Track, rolling_resistance
from whirly.track.parts.spirals import Spiral
from whirly.track.primitives import Barrier
from whirly.track.profile import Profile
from whirly.track.stages.bowl import surface_profile
from whirly.track.warnings.reach import Reach
from whirly.track.warnings.warning import TooIntricateError, TrackWarning, near

_FLOOR_SAMPLES = 2000
_MOST_PROBES = 300
_ROUNDING = 1e-6


def stall_warnings(track: Track) -> Iterator[TrackWarning]:
    profile = surface_profile(track.surface)
    yield from _on_the_floor(track, profile)
    if not compile_course(track).stages[0].solids:
        return
    for i, spiral in enumerate(track.spirals):
        yield from _along_a_spiral(track, profile, spiral, f"spirals.{i}")
    reach = Reach(track)
    if not reach.comes_within(track.hole.radius - track.marble.smallest_radius):
        message = (
            "is walled off: no way from the launcher is wide enough for a marble, so every race "
            "will stall; open a gap"
        )
        yield TrackWarning("stall", "hole", message, radius=track.hole.radius)
    yield from _behind_walls(track, reach)


def _on_the_floor(track: Track, profile: Profile) -> Iterator[TrackWarning]:
    resistance = rolling_resistance(track, track.marble)
    if resistance == 0:
        message = "is 0, so marbles lose speed only in knocks and may circle for ever; raise it"
        key = "surface" if track.marble.rolling_resistance is None else "marble"
        yield TrackWarning(
            "stall", f"{key}.rolling_resistance", message, radius=track.launcher.radius
        )
    outmost = max(track.surface.radius - track.marble.radius, track.hole.radius)
    radii = np.linspace(track.hole.radius, outmost, _FLOOR_SAMPLES)
    slopes = profile.slope(radii)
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


def _along_a_spiral(
    track: Track, profile: Profile, spiral: Spiral, key: str
) -> Iterator[TrackWarning]:
    """A slow marble leans on the wall's outer face, and feels only the fall along it."""
    points = spiral.line()
    walls = np.hypot(*points.T)
    radii = walls + spiral.thickness / 2 + track.marble.radius
    pitch = abs(spiral.end_radius - spiral.start_radius) / max(abs(spiral.turns), _ROUNDING)
    falls = profile.slope(radii) * pitch / (2 * math.pi * radii)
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


def _behind_walls(track: Track, reach: Reach) -> Iterator[TrackWarning]:
    """A marble rolls along a wall to its lowest point, and is caught unless that is a free end."""
    walls = [
        barrier
        for barrier in compile_course(track).stages[0].solids
        if barrier.key.startswith("walls")
    ]
    feet = Counter(foot for wall in walls for foot in _feet(wall))
    probes = 0
    for wall in walls:
        shared_feet = [foot for foot in _feet(wall) if feet[foot] > 1]
        places = (at for low in (*_dips(wall), *shared_feet) for at in _uphill(track, wall, low))
        for at in filter(reach.includes, places):
            if (probes := probes + 1) > _MOST_PROBES:
                raise TooIntricateError
            if compile_course(track).stages[0].clearance(at)[0] >= track.marble.radius - _ROUNDING:
                message = (
                    f"marbles can stall {near(at)}, where the wall lies across the way down; "
                    "angle it so that a free end is its nearest point to the hole"
                )
                yield TrackWarning("stall", wall.key, message, at)
                for foot in shared_feet:
                    del feet[foot]
                break


def _feet(wall: Barrier) -> list[Point]:
    """The ends that the wall runs down to. Two that meet make a corner."""
    ends = ((wall.points[0], wall.points[1]), (wall.points[-1], wall.points[-2]))
    return [tuple(end.round(1).tolist()) for end, inner in ends if end @ (inner - end) > 0]


def _dips(wall: Barrier) -> list[Point]:
    """Points between the ends that are nearer the hole than the wall on either side."""
    starts, ends = wall.segments
    lows = nearest_on(starts, ends, np.zeros(2))
    at_start = np.hypot(*(lows - starts).T) < _ROUNDING
    at_end = np.hypot(*(lows - ends).T) < _ROUNDING
    in_corner = at_end & ~at_start & np.append(at_start[1:], False)
    return [(x, y) for x, y in lows[in_corner | ~(at_start | at_end)].tolist()]


def _uphill(track: Track, wall: Barrier, low: Point) -> list[Point]:
    """Where a marble caught at `low` might rest. The sharper a corner, the further off."""
    radius, degrees = math.hypot(*low), math.degrees(math.atan2(low[1], low[0]))
    if radius <= track.hole.radius:
        return []
    contact = wall.reach + track.marble.radius
    return [polar_point(radius + contact * stretch, degrees) for stretch in (1, 1.5, 2.5)]

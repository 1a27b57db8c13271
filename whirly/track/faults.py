"""Faults that lie between a track's keys: parts that cannot fit together."""

from collections.abc import Iterator
from itertools import pairwise

from whirly.files.faults import Fault, KeyPath, key_path
from whirly.track.geometry import clearance, lane_radii, polar_point
from whirly.track.limits import size_faults
from whirly.track.model import MAX_SLOPE, Point, Surface, Track
from whirly.track.pace import MAX_STEP_RATE, step_rate, top_speed

_RIM, _HOLE = ("surface", "radius"), ("hole", "radius")
_SLOPE, _PROFILE = ("surface", "slope"), ("surface", "profile")
_LAUNCHER, _LANES = ("launcher", "radius"), ("launcher", "lanes")
_MARBLE = (("marble", "radius"), ("marble", "radius_tolerance"))
_TOUCHING = 1e-9
# Closer than this, two points of a profile make a cubic that overflows.
_LEAST_STEP = 0.001


def track_faults(track: Track) -> Iterator[Fault]:
    too_large = list(size_faults(track))
    misshapen = list(_surface_faults(track.surface))
    yield from (*too_large, *misshapen, *_hole_faults(track), *_barrier_faults(track))
    if not too_large:
        yield from _launcher_faults(track)
    if not misshapen:
        yield from _pace_faults(track)


def _surface_faults(surface: Surface) -> Iterator[Fault]:
    if surface.slope is None and surface.profile is None:
        message = "is missing; add `slope: 0.2` for a cone, or a `profile` of points"
        yield Fault(_SLOPE, message, (_PROFILE,))
    elif surface.slope is not None and surface.profile is not None:
        message = "a surface has a slope or a profile, never both; remove one, or set it to null"
        yield Fault(_PROFILE, message, (_SLOPE,))
    elif surface.profile is not None:
        yield from _profile_faults(surface.profile)


def _profile_faults(points: tuple[Point, ...]) -> Iterator[Fault]:
    outward = 1 if points[-1][0] >= points[0][0] else -1
    for i, ((before, low), (radius, high)) in enumerate(pairwise(points), start=1):
        step = (radius - before) * outward
        if abs(step) < _LEAST_STEP:
            message = f"two points share the radius {radius:g}; give each a radius of its own"
        elif step < 0:
            message = f"the radius {radius:g} is out of order after {before:g}; sort the points"
        elif (slope := abs(high - low) / step) > MAX_SLOPE:
            message = (
                f"the slope from the point before is {slope:g}, over the limit of {MAX_SLOPE}; "
                "make it gentler"
            )
        else:
            continue
        yield Fault((*_PROFILE, i), message, (_PROFILE,))


def _hole_faults(track: Track) -> Iterator[Fault]:
    hole, marble = track.hole.radius, track.marble
    if hole >= track.surface.radius:
        message = (
            f"the hole (radius {hole:g}) is as wide as the bowl ({track.surface.radius:g}); "
            "lower it, or raise surface.radius"
        )
        yield Fault(_HOLE, message, (_RIM,), (0, 0))
    if marble.largest_radius >= hole:
        tolerance = " with its tolerance" if marble.radius_tolerance else ""
        relation = "wider than" if marble.largest_radius > hole else "as wide as"
        message = (
            f"the marble (radius {marble.largest_radius:g}{tolerance}) is {relation} the hole "
            f"({hole:g}) and could never finish; lower it, or raise hole.radius"
        )
        yield Fault(_MARBLE[0], message, (_MARBLE[1], _HOLE), (0, 0))


def _barrier_faults(track: Track) -> Iterator[Fault]:
    for i, spiral in enumerate(track.spirals):
        if spiral.turns == 0:
            at = polar_point(spiral.start_radius, spiral.start_angle)
            message = "cannot be 0; give it some turns, or use a wall for a straight line"
            yield Fault(("spirals", i, "turns"), message, position=at)
    for i, wall in enumerate(track.walls):
        if len(set(wall.points)) == 1:
            message = "the points are all in one place; move one, or use a peg"
            yield Fault(("walls", i, "points"), message, position=wall.points[0])


def _launcher_faults(track: Track) -> Iterator[Fault]:
    """The first lane that has no room. The lanes inside it would only repeat the fault."""
    launcher, size = track.launcher, track.marble.largest_radius
    for lane, radius in enumerate(lane_radii(track)):
        at = polar_point(radius, launcher.angle)
        room, obstacle = clearance(track, at)
        subject = f"lane {lane + 1} of the launcher" if lane else "the launcher"
        fewer = f"use at most {lane} lane{'s' * (lane > 1)}, or " if lane else ""
        involves: tuple[KeyPath, ...]
        if radius + size > track.surface.radius + _TOUCHING:
            involves, message = (_RIM, *_MARBLE), _outside_the_rim(track)
        elif radius < track.hole.radius:
            involves = (_HOLE, _LAUNCHER, *_MARBLE) if lane else (_HOLE,)
            message = f"{subject} is over the hole; {fewer}raise launcher.radius"
        elif room < size - _TOUCHING:
            involves = (key_path(obstacle), _LAUNCHER, ("launcher", "angle"), *_MARBLE)
            kind = "peg" if obstacle.startswith("pegs") else "wall"
            message = (
                f"{subject} starts a marble in a {kind}, {obstacle}; {fewer}move the {kind}, "
                "or change launcher.radius or launcher.angle"
            )
        else:
            continue
        if lane:
            involves += (("launcher", "kind"),)
        yield Fault(_LANES if lane else _LAUNCHER, message, involves, at)
        return


def _outside_the_rim(track: Track) -> str:
    rim, size = track.surface.radius, track.marble.largest_radius
    cure = f"lower it to {rim - size:.10g} or less, or " if rim > size else ""
    return (
        f"the launcher (radius {track.launcher.radius:g}) starts a marble (radius {size:g}) "
        f"outside the rim ({rim:g}); {cure}raise surface.radius"
    )


def _pace_faults(track: Track) -> Iterator[Fault]:
    if step_rate(track) <= MAX_STEP_RATE:
        return
    smaller = track.marble.smallest_radius <= track.thunderball.smallest_radius
    ball = "marble" if smaller else "thunderball"
    message = (
        f"balls could reach {top_speed(track):,.0f} mm/s, too fast for ones so small to be kept "
        f"inside the walls; lower the speed, make the bowl shallower, or raise {ball}.radius"
    )
    involves = ((ball,), ("surface",), _HOLE, ("launcher", "speed_jitter"))
    at = polar_point(track.launcher.radius, track.launcher.angle)
    yield Fault(("launcher", "speed"), message, involves, at)

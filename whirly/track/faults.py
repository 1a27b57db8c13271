"""Faults that lie between a track's keys: parts that cannot fit together."""

from collections.abc import Iterator

from whirly.formats.faults import Fault, KeyPath, dotted, key_path
from whirly.track.course import TOUCHING, Stage, compile_course
from whirly.track.geometry import polar_point
from whirly.track.limits import size_faults
from whirly.track.model import Track, grid_row, lane_radii, stage_keys
from whirly.track.pace import MAX_STEP_RATE, step_rate, top_speed
from whirly.track.parts import PART_KINDS
from whirly.track.stages.bowl import Bowl
from whirly.track.sweeps import tight_sweeps

_RIM, _HOLE = ("surface", "radius"), ("hole", "radius")
_LAUNCHER, _LANES = ("launcher", "radius"), ("launcher", "lanes")
_MARBLE = (("marble", "radius"), ("marble", "radius_tolerance"))


def track_faults(track: Track) -> Iterator[Fault]:
    """A fault's position is in the coordinates of the stage that its path leads into."""
    yield from _grid_faults(track)
    too_large = list(size_faults(track))
    misshapen = [fault for path, keys in stage_keys(track) for fault in keys.floor_faults(path)]
    yield from (*too_large, *misshapen)
    for path, keys in stage_keys(track):
        if isinstance(floor := keys.floor(path), Bowl):
            yield from _hole_faults(track, floor, path)
        for place, part in keys.parts(path):
            yield from part.faults(place)
    if too_large:
        return
    stages = compile_course(track).stages
    yield from (_grid_room_faults if track.on_grid else _launcher_faults)(track, stages[0])
    for stage in stages:
        if stage.path and stage.arrival:
            yield from _inlet_faults(track, stage)
    for stage in stages:
        yield from _crushing_faults(track, stage)
    if not misshapen:
        yield from _pace_faults(track)


def _grid_faults(track: Track) -> Iterator[Fault]:
    for name in ("surface", "hole", *PART_KINDS) if track.on_grid else ():
        if getattr(track, name):
            cure = "move them under stages.0" if name in PART_KINDS else "remove it"
            message = (
                f"a track that starts on a grid has no first bowl; {cure}, or use another launcher"
            )
            yield Fault((name,), message, (("launcher", "kind"),))


def _grid_room_faults(track: Track, ramp: Stage) -> Iterator[Fault]:
    size = track.marble.largest_radius
    if ramp.first_clear(grid_row(track), size) is None:
        message = (
            "the grid has no room for a marble at the top of this ramp; make the ramp larger, or "
            "move its parts further down"
        )
        yield Fault(ramp.path, message, _MARBLE, (0, -size))


def _hole_faults(track: Track, bowl: Bowl, path: KeyPath) -> Iterator[Fault]:
    marble, hole = track.marble, (*path, *_HOLE)
    if marble.largest_radius >= bowl.hole_radius:
        tolerance = " with its tolerance" if marble.radius_tolerance else ""
        relation = "wider than" if marble.largest_radius > bowl.hole_radius else "as wide as"
        message = (
            f"the marble (radius {marble.largest_radius:g}{tolerance}) is {relation} the hole "
            f"({bowl.hole_radius:g}) and could never finish; lower it, or raise {dotted(hole)}"
        )
        yield Fault(_MARBLE[0], message, (_MARBLE[1], hole), (0, 0))


def _noun(key: str) -> str:
    return PART_KINDS[key.split(".")[-2]].noun


def _crushing_faults(track: Track, stage: Stage) -> Iterator[Fault]:
    width = 2 * track.marble.largest_radius
    for squeeze in tight_sweeps(stage, width):
        message = squeeze.message("a marble", width)
        involves = (key_path(squeeze.other), *_MARBLE)
        yield Fault(key_path(squeeze.wheel.key), message, involves, squeeze.middle)


def _inlet_faults(track: Track, stage: Stage) -> Iterator[Fault]:
    assert stage.arrival
    at, size = stage.arrival.at, track.marble.largest_radius
    room, obstacle = stage.clearance(at)
    if stage.floor.way_to_go(*at) <= 0:
        message = "is past the stage's way out; move it onto the floor"
    elif stage.floor.room(*at) < size - TOUCHING:
        message = (
            f"has no room for a marble on the floor; move it in, or raise {stage.floor.edge_key}"
        )
    elif room < size - TOUCHING:
        message = f"sets a marble down in a {_noun(obstacle)}, {obstacle}; move one of the two"
    else:
        return
    floor = key_path(stage.floor.edge_key)
    involves = (key_path(obstacle), floor, (*stage.path, "length"), (*stage.path, "hole"), *_MARBLE)
    yield Fault((*stage.path, "inlet", "at"), message, involves, at)


def _launcher_faults(track: Track, stage: Stage) -> Iterator[Fault]:
    """The first lane that has no room. The lanes inside it would only repeat the fault."""
    launcher, size = track.launcher, track.marble.largest_radius
    for lane, radius in enumerate(lane_radii(track)):
        at = polar_point(radius, launcher.angle)
        room, obstacle = stage.clearance(at)
        subject = f"lane {lane + 1} of the launcher" if lane else "the launcher"
        fewer = f"use at most {lane} lane{'s' * (lane > 1)}, or " if lane else ""
        involves: tuple[KeyPath, ...]
        if radius + size > track.bowl.surface.radius + TOUCHING:
            involves, message = (_RIM, *_MARBLE), _outside_the_rim(track)
        elif radius < track.bowl.hole.radius:
            involves = (_HOLE, _LAUNCHER, *_MARBLE) if lane else (_HOLE,)
            message = f"{subject} is over the hole; {fewer}raise launcher.radius"
        elif room < size - TOUCHING:
            involves = (key_path(obstacle), _LAUNCHER, ("launcher", "angle"), *_MARBLE)
            kind = _noun(obstacle)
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
    rim, size = track.bowl.surface.radius, track.marble.largest_radius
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
    speed, key = top_speed(track)
    message = (
        f"balls could reach {speed:,.0f} mm/s, too fast for ones so small to be kept "
        f"inside the walls; lower the speed, make the floor shallower, or raise {ball}.radius"
    )
    involves = ((ball,), ("surface",), _HOLE, ("launcher",), ("stages",), ("tilt",))
    at = polar_point(track.launcher.radius, track.launcher.angle)
    yield Fault(key, message, involves, at if key[0] == "launcher" else None)

"""Each part of a track as a line in the plan, to point at and to draw round. Faults or not."""

import math
from functools import lru_cache

import numpy as np

from whirly.files.faults import KeyPath, key_path
from whirly.track.course import compile_course
from whirly.track.geometry import Floats, polar_point
from whirly.track.model import Point, Track
from whirly.view.editor.edits import BARRIERS
from whirly.view.editor.version import Version

_CIRCLE = np.array([polar_point(1, degrees) for degrees in range(0, 361, 2)])


def circle(radius: float, centre: Point = (0, 0)) -> Floats:
    return np.asarray(_CIRCLE * radius + centre)


@lru_cache(maxsize=2)
def drawable(version: Version) -> tuple[Track, dict[str, list[int]]]:
    """The sketch less the barriers that cannot be drawn, and the numbers of those that are left."""
    assert version.sketch
    kept = {
        kind: [
            i for i in range(len(getattr(version.sketch, kind))) if _is_known(version, (kind, i))
        ]
        for kind in BARRIERS
    }
    if version.track:
        return version.track, kept
    barriers = {kind: tuple(getattr(version.sketch, kind)[i] for i in kept[kind]) for kind in kept}
    return version.sketch.model_copy(update=barriers), kept


@lru_cache(maxsize=16)
def outline(version: Version, part: KeyPath) -> Floats | None:
    track = version.sketch
    if track is None or not part:
        return None
    if part[0] in ("hole", "surface"):
        return circle(track.hole.radius if part[0] == "hole" else track.surface.radius)
    if part[0] == "launcher":
        return circle(track.marble.radius, polar_point(track.launcher.radius, track.launcher.angle))
    if len(part) != 2 or part[1] not in drawable(version)[1][str(part[0])]:
        return None
    barrier = getattr(track, str(part[0]))[part[1]]
    if part[0] == "pegs":
        return circle(barrier.radius, barrier.at)
    return np.array(barrier.points) if part[0] == "walls" else barrier.line()


def part_at(version: Version, point: Point, reach: float) -> KeyPath | None:
    """The barrier, the hole or the rim within `reach` millimetres of a point."""
    track, kept = drawable(version)
    room, key = compile_course(track).stages[0].nearest_obstacle(point)
    if room <= reach:
        kind, index = key_path(key)
        return kind, kept[str(kind)][int(index)]
    radius = math.hypot(*point)
    if radius <= track.hole.radius + reach:
        return ("hole",)
    return ("surface",) if -reach <= radius - track.surface.radius <= 2 * reach else None


def _is_known(version: Version, part: KeyPath) -> bool:
    if not version.faults:
        return True
    is_outsize = any(fault.path == part[:1] for fault in version.faults)
    shape = ("at", "points", "start_radius", "end_radius", "turns")
    return not is_outsize and not any(version.is_guessed((*part, name)) for name in shape)

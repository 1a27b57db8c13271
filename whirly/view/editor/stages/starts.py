"""Dragging the place where balls come onto a stage: the launcher, or a later stage's inlet."""

import math
from collections.abc import Iterator

from whirly.formats.faults import KeyPath
from whirly.track.course import Arrival
from whirly.track.geometry import Point, polar_point
from whirly.track.model import Track
from whirly.view.editor.edits import Edit, changing
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import ARROW_SECONDS, Handle, beside
from whirly.view.editor.motion import bearing

# In marbles' radii: the length of the arrow at no speed.
_STUB = 2


def launcher_handles(track: Track) -> Iterator[Handle]:
    block, launcher, size = ("launcher",), track.launcher, track.marble.radius
    x, y = at = polar_point(launcher.radius, launcher.angle)
    degrees = launcher.angle + 90
    heading = polar_point(1, degrees)

    def place(to: Point, grid: Grid) -> Edit:
        return changing(block, radius=grid.size(math.hypot(*to)), angle=grid.angle(bearing(to)))

    def hurry(to: Point, grid: Grid) -> Edit:
        length = (to[0] - x) * heading[0] + (to[1] - y) * heading[1] - _STUB * size
        return changing(block, speed=grid.speed(length / ARROW_SECONDS))

    tip = beside(at, _STUB * size + launcher.speed * ARROW_SECONDS, degrees)
    yield Handle(block, "Launcher", at, place)
    yield Handle(block, "Launch speed", tip, hurry, "size", tail=beside(at, size, degrees))


def inlet_handles(path: KeyPath, arrival: Arrival, size: float) -> Iterator[Handle]:
    block, at, degrees = (*path, "inlet"), arrival.at, bearing(arrival.heading)

    def aim(to: Point, grid: Grid) -> Edit:
        speed = grid.speed((math.dist(to, at) - _STUB * size) / ARROW_SECONDS)
        return changing(block, speed=speed, direction=grid.angle(bearing(to, at)))

    tip = beside(at, _STUB * size + arrival.speed * ARROW_SECONDS, degrees)
    yield Handle(block, "Inlet", at, lambda to, grid: changing(block, at=grid.point(to)))
    yield Handle(block, "Speed and direction", tip, aim, "size", tail=beside(at, size, degrees))


def inlet_defaults(path: KeyPath, arrival: Arrival) -> dict[KeyPath, float]:
    """What the keys that the file leaves out come to."""
    block = (*path, "inlet")
    return {
        (*block, "at", 0): round(arrival.at[0], 1) + 0.0,
        (*block, "at", 1): round(arrival.at[1], 1) + 0.0,
        (*block, "speed"): round(arrival.speed),
        (*block, "direction"): round(bearing(arrival.heading), 1),
    }

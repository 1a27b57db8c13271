"""What can be dragged in the plan, and the edit that each drag makes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from whirly.files.faults import KeyPath
from whirly.track.geometry import polar_point
from whirly.track.model import Point, Track
from whirly.view.editor.edits import Edit, adding, setting
from whirly.view.editor.grid import Grid, to_multiple

Move = Callable[[Point, Grid], Edit]

# The launcher's arrow shows how far a marble goes in this many seconds.
_ARROW_SECONDS = 0.1
_RIM_DEGREES, _HOLE_DEGREES = 135, 45
_MOST_WALL_HANDLES = 300


@dataclass(frozen=True)
class Handle:
    """`move` gives the edit, from the text as it was when the drag began."""

    part: KeyPath
    name: str
    at: Point
    move: Move
    shape: Literal["place", "size", "add", "body"] = "place"
    point: KeyPath = ()  # the point of a wall or of the profile that it stands for


def plan_handles(track: Track, selected: KeyPath, gap: float) -> list[Handle]:
    """Those that are always there, and those of the selected barrier.

    A small part's size handle stands `gap` millimetres clear of it, so as not to hide it.
    """
    handles = [
        _radius_handle(("hole",), "Hole size", track.hole.radius, _HOLE_DEGREES, gap),
        _radius_handle(("surface",), "Bowl size", track.surface.radius, _RIM_DEGREES),
        *_launcher_handles(track),
    ]
    if len(selected) == 2 and int(selected[1]) < len(getattr(track, str(selected[0]))):
        kind, index = selected[0], int(selected[1])
        if kind == "pegs":
            return handles + _peg_handles(track, index, gap)
        return handles + (_wall_handles if kind == "walls" else _spiral_handles)(track, index)
    return handles


def body_handle(track: Track, part: KeyPath, grabbed: Point) -> Handle:
    """A whole part, held at some point of it. A spiral turns about the hole."""
    if part[0] in ("hole", "surface"):
        radius = track.hole.radius if part[0] == "hole" else track.surface.radius
        return _radius_handle(part, "", radius, _degrees(grabbed))
    index = int(part[1])
    if part[0] == "pegs":
        at = track.pegs[index].at
        return Handle(part, "", at, lambda to, grid: setting({(*part, "at"): grid.point(to)}))
    if part[0] == "walls":
        points = track.walls[index].points

        def slide(to: Point, grid: Grid) -> Edit:
            across, up = (new - old for new, old in zip(grid.point(to), points[0], strict=True))
            moved = [(round(x + across, 6), round(y + up, 6)) for x, y in points]
            return setting({(*part, "points"): moved})

        return Handle(part, "", points[0], slide)
    start = track.spirals[index].start_angle

    def turn(to: Point, grid: Grid) -> Edit:
        angle = start + _within_half_turn(_degrees(to) - _degrees(grabbed))
        return setting({(*part, "start_angle"): grid.angle(_within_half_turn(angle))})

    return Handle(part, "", grabbed, turn)


def arrow_tip(track: Track) -> Point:
    launcher = track.launcher
    x, y = polar_point(launcher.radius, launcher.angle)
    along = polar_point(_arrow_base(track) + launcher.speed * _ARROW_SECONDS, launcher.angle + 90)
    return x + along[0], y + along[1]


def polar_values(point: Point, grid: Grid) -> tuple[float, float]:
    """A radius and an angle."""
    return max(grid.place(math.hypot(*point)), grid.size(0)), grid.angle(_degrees(point))


def _radius_handle(
    part: KeyPath, name: str, radius: float, degrees: float, gap: float = 0, centre: Point = (0, 0)
) -> Handle:
    def move(to: Point, grid: Grid) -> Edit:
        size = math.dist(to, centre) - gap
        snapped = polar_values(to, grid)[0] if part == ("surface",) else grid.size(size)
        return setting({(*part, "radius"): snapped})

    x, y = polar_point(radius + gap, degrees)
    return Handle(part, name, (centre[0] + x, centre[1] + y), move, "size")


def _launcher_handles(track: Track) -> list[Handle]:
    part, launcher = ("launcher",), track.launcher
    x, y = at = polar_point(launcher.radius, launcher.angle)
    heading = polar_point(1, launcher.angle + 90)

    def place(to: Point, grid: Grid) -> Edit:
        radius, angle = grid.size(math.hypot(*to)), grid.angle(_degrees(to))
        return setting({(*part, "radius"): radius, (*part, "angle"): angle})

    def hurry(to: Point, grid: Grid) -> Edit:
        length = (to[0] - x) * heading[0] + (to[1] - y) * heading[1] - _arrow_base(track)
        speed = to_multiple(max(length, 0) / _ARROW_SECONDS, 10 if grid.snap else 1)
        return setting({(*part, "speed"): speed})

    speed = Handle(part, "Launch speed", arrow_tip(track), hurry, "size")
    return [Handle(part, "Launcher", at, place), speed]


def _peg_handles(track: Track, index: int, gap: float) -> list[Handle]:
    peg, part = track.pegs[index], ("pegs", index)
    edge = _radius_handle(part, "Peg size", peg.radius, 0, gap, peg.at)
    return [Handle(part, "Peg", peg.at, body_handle(track, part, peg.at).move, "body"), edge]


def _wall_handles(track: Track, index: int) -> list[Handle]:
    part, points = ("walls", index), track.walls[index].points
    path = (*part, "points")

    def corner(i: int) -> Handle:
        def move(to: Point, grid: Grid) -> Edit:
            return setting({(*path, i): grid.point(to)})

        return Handle(part, f"Point {i + 1}", points[i], move, point=(*path, i))

    def middle(i: int, start: Point, end: Point) -> Handle:
        def move(to: Point, grid: Grid) -> Edit:
            return adding(path, grid.point(to), i + 1)

        at = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        return Handle(part, "Drag out a new point", at, move, "add", (*path, i + 1))

    shown = points[:_MOST_WALL_HANDLES]
    middles = [middle(i, *ends) for i, ends in enumerate(pairwise(shown))]
    return [*map(corner, range(len(shown))), *middles]


def _spiral_handles(track: Track, index: int) -> list[Handle]:
    """Either end winds round as far as it is dragged, while the other stays."""
    part, spiral = ("spirals", index), track.spirals[index]
    first, last = spiral.start_angle, spiral.start_angle + 360 * spiral.turns
    start_winding, end_winding = _winding(first), _winding(last)

    def move_start(to: Point, grid: Grid) -> Edit:
        angle = grid.angle(start_winding(to))
        values = {
            "start_radius": polar_values(to, grid)[0],
            "start_angle": round(_within_half_turn(angle), 6) if angle != first else first,
            "turns": round((last - angle) / 360, 4),
        }
        return setting({(*part, name): value for name, value in values.items()})

    def move_end(to: Point, grid: Grid) -> Edit:
        turns = round((grid.angle(end_winding(to)) - first) / 360, 4)
        return setting({(*part, "end_radius"): polar_values(to, grid)[0], (*part, "turns"): turns})

    return [
        Handle(part, "Start", polar_point(spiral.start_radius, first), move_start),
        Handle(part, "End", polar_point(spiral.end_radius, last), move_end),
    ]


def _winding(degrees: float) -> Callable[[Point], float]:
    """Follows a point's angle past any number of whole turns."""

    def follow(point: Point) -> float:
        nonlocal degrees
        degrees += _within_half_turn(_degrees(point) - degrees)
        return degrees

    return follow


def _arrow_base(track: Track) -> float:
    return 2 * track.marble.radius


def _degrees(point: Point) -> float:
    return math.degrees(math.atan2(point[1], point[0]))


def _within_half_turn(degrees: float) -> float:
    return 180 - (180 - degrees) % 360

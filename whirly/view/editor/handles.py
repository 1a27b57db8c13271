"""What can be dragged, and the edit that each drag makes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Point, polar_point
from whirly.view.editor.edits import Edit, changing
from whirly.view.editor.grid import Grid

Move = Callable[[Point, Grid], Edit]

# An arrow shows how far a marble goes in this many seconds.
ARROW_SECONDS = 0.1


@dataclass(frozen=True)
class Handle:
    """`move` gives the edit, from the text as it was when the drag began."""

    part: KeyPath
    name: str
    at: Point
    move: Move
    shape: Literal["place", "size", "add", "body", "turn", "scale"] = "place"
    point: KeyPath = ()  # the point of a line or of the profile that it stands for
    tail: Point | None = None  # it is the tip of an arrow from here

    @property
    def carries_selection(self) -> bool:
        return self.shape in ("body", "turn", "scale")


def radius_handle(
    block: KeyPath, name: str, radius: float, degrees: float, gap: float = 0, centre: Point = (0, 0)
) -> Handle:
    """For a block's `radius`. It stands `gap` clear of a small circle, so as not to hide it."""

    def move(to: Point, grid: Grid) -> Edit:
        return changing(block, radius=grid.size(math.dist(to, centre) - gap))

    return Handle(block, name, beside(centre, radius + gap, degrees), move, "size")


def beside(point: Point, distance: float, degrees: float) -> Point:
    x, y = polar_point(distance, degrees)
    return point[0] + x, point[1] + y


def midway(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2

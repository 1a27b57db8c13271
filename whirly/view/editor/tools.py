"""Putting new pegs, walls and spirals down in the plan."""

import math
from typing import Literal

from whirly.track.model import Point
from whirly.view.editor.edits import adding, like_the_last
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import Handle, polar_values
from whirly.view.editor.state import EditorState

Tool = Literal["Select", "Peg", "Wall", "Spiral"]
TOOLS: tuple[Tool, ...] = ("Select", "Peg", "Wall", "Spiral")
ADVICE: dict[Tool, str] = {
    "Select": "",
    "Peg": "Click to put a peg down",
    "Wall": "Drag a wall, or click its points and press Enter",
    "Spiral": "Click where the spiral starts",
}

# A new spiral makes one turn, and leaves a channel this many Thunderball radii wide.
_CHANNEL = 3


def new_peg(state: EditorState, at: Point) -> Handle:
    size = like_the_last(state.sketch, "pegs")
    part = "pegs", len(state.sketch.pegs)
    return Handle(
        part, "", at, lambda to, grid: adding(part[:1], {"at": grid.point(to), **size}), "add"
    )


def new_spiral(state: EditorState, at: Point) -> Handle:
    track = state.sketch

    def spiral(start: Point, grid: Grid) -> dict[str, float]:
        radius, angle = polar_values(start, grid)
        end = grid.place(max(radius - _CHANNEL * track.thunderball.radius, radius / 2))
        shape = {"start_radius": radius, "end_radius": end or radius, "turns": 1}
        return {**shape, "start_angle": angle, **like_the_last(track, "spirals")}

    part = "spirals", len(track.spirals)
    return Handle(part, "", at, lambda to, grid: adding(part[:1], spiral(to, grid)), "add")


class NewWall:
    """It joins the track at its second point, and stays one step to undo however many follow."""

    def __init__(self, state: EditorState, start: Point) -> None:
        self.points = [start]
        self._state = state
        self._size = like_the_last(state.sketch, "walls")
        self._part = "walls", len(state.sketch.walls)

    def extend(self, point: Point, least: float) -> bool:
        """False if the point is within `least` millimetres of the one before."""
        if math.dist(point, self.points[-1]) <= least:
            return False
        points = [*self.points, point]
        self._state.edit(adding(("walls",), {"points": points, **self._size}), self)
        self._state.select(self._part)
        self.points = points
        return True

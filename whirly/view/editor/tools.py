"""The tools of every kind of part, and putting a new part down with one."""

import math
from collections.abc import Sequence

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Point
from whirly.track.parts import PART_KINDS
from whirly.view.editor.drag import SLACK
from whirly.view.editor.edits import Edit, Keys, adding
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import Handle
from whirly.view.editor.parts import PART_EDITORS
from whirly.view.editor.parts.part import Site, Tool
from whirly.view.editor.state import EditorState

# Each tool, with the kind of part that it makes. With no tool in hand, the mouse selects.
TOOLS: dict[Tool, str] = {tool: kind for kind, each in PART_EDITORS.items() for tool in each.tools}

_CLOSING = 7  # layout units: a click this near the first point closes the line


class Placing:
    """A new part. It joins the track once it has enough points, and stays one step to undo."""

    def __init__(self, state: EditorState, tool: Tool) -> None:
        self.tool = tool
        self.points: list[Point] = []
        self.stroke: list[Point] = []  # the mouse's path while its first press lasts
        self._state, self._track = state, state.sketch
        self._floor, kind = state.course.stages[state.stage].floor, TOOLS[tool]
        self._list: KeyPath = (*state.stage_path, kind)
        self._path: KeyPath = (*self._list, state.shown.count(self._list))
        self._carried = _carried(state, kind) if tool.carries else {}
        self._left = state.now, state.stage

    @property
    def is_current(self) -> bool:
        """False once anything else has changed the track, or another stage has been opened."""
        return self._left == (self._state.now, self._state.stage)

    def handle(self, at: Point) -> Handle:
        """For a tool that takes one point: the part goes where the mouse is let go."""
        return Handle(self._path, "", at, lambda to, grid: self._edit([to], grid), "add")

    def press(self, at: Point, grid: Grid) -> bool:
        """Returns whether that ends the line: on its last point again, or back on its first."""
        point = grid.point(at)
        if not self.points:
            self.points, self.stroke = [point], [at]
            return False
        if math.dist(point, self.points[-1]) <= SLACK / grid.scale:
            return len(self.points) >= self.tool.fewest
        closes = len(self.points) > 2 and math.dist(at, self.points[0]) <= _CLOSING / grid.scale
        self._take([*self.points, self.points[0] if closes else point], grid)
        return closes

    def follow(self, at: Point) -> None:
        if self.stroke and at != self.stroke[-1]:
            self.stroke.append(at)

    def preview(self, mouse: Point | None, grid: Grid) -> list[Point]:
        """The line to show for what is not yet in the track."""
        if traced := self._traced(grid):
            is_area = self.tool.fewest > 2
            return [*traced, traced[0]] if is_area else self.stroke if len(traced) > 2 else traced
        waiting = self.points if len(self.points) < self.tool.fewest else self.points[-1:]
        return [*waiting, grid.point(mouse)] if mouse else waiting

    def _traced(self, grid: Grid) -> list[Point]:
        """What the stroke so far would make, or nothing if it is still a click."""
        if not any(math.dist(at, self.stroke[0]) > SLACK / grid.scale for at in self.stroke):
            return []
        points = self.tool.traced(self.stroke, grid)
        return points if len(set(points)) >= self.tool.fewest else []

    def release(self, grid: Grid) -> bool:
        """Returns whether a stroke has made the whole part."""
        points, self.stroke = self._traced(grid), []
        if points:
            self._take(points, grid)
        return bool(points)

    def _take(self, points: list[Point], grid: Grid) -> None:
        if len(set(points)) >= self.tool.fewest:
            self._state.edit(self._edit(points, grid), self)
            self._state.select(self._path)
            self._left = self._state.now, self._state.stage
        self.points = points

    def _edit(self, points: Sequence[Point], grid: Grid) -> Edit:
        keys = self.tool.make(points, Site(self._track, self._floor, grid))
        is_first = self._path[-1] == 0
        for name, value in self._carried.items():
            keys[name] = keys.get(name, value) if is_first else value
        return adding(
            self._list, {name: value for name, value in keys.items() if value is not None}
        )


def _carried(state: EditorState, kind: str) -> Keys:
    """The last part's sizes or, for the first of its kind, the defaults spelt out."""
    editor, fields = PART_EDITORS[kind], PART_KINDS[kind].model_fields
    names = editor.carried_keys
    if earlier := [part for part in getattr(state.stage_keys, kind) if editor.is_plain(part)]:
        found = {name: getattr(earlier[-1], name) for name in names}
        return {k: v for k, v in found.items() if v != 0 or fields[k].default != 0}
    defaults = {name: fields[name].default for name in names if not fields[name].is_required()}
    return {name: value for name, value in defaults.items() if value}

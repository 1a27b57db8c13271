"""What the kinds that are a list of `points` have in common."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Point
from whirly.track.parts.gates import Gate
from whirly.track.parts.patches import Patch
from whirly.track.parts.walls import Wall
from whirly.view.editor.edits import Edit, Keys, adding, setting
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import Handle, midway
from whirly.view.editor.motion import Motion
from whirly.view.editor.parts.part import PartEditor

L = TypeVar("L", bound=Wall | Gate | Patch)

_MOST_HANDLES = 300


class LineEditor(PartEditor[L]):
    place_keys = ("points",)

    def moved(self, part: L, motion: Motion) -> Keys:
        return {"points": [motion.point(point) for point in part.points]}

    def anchor(self, part: L) -> Point:
        return part.points[0]

    def middles(self, part: L) -> Sequence[Point]:
        """Where a point can be added after each."""
        return list(map(midway, part.points, part.points[1:]))

    def handles(self, path: KeyPath, part: L, gap: float) -> Iterator[Handle]:
        points, key = part.points, (*path, "points")
        is_loop = len(points) > 3 and points[0] == points[-1]

        def corner(i: int) -> Handle:
            together = (0, len(points) - 1) if is_loop and i == 0 else (i,)

            def move(to: Point, grid: Grid) -> Edit:
                return setting({(*key, each): grid.point(to) for each in together})

            return Handle(path, f"Point {i + 1}", points[i], move, point=(*key, i))

        def middle(i: int, at: Point) -> Handle:
            def move(to: Point, grid: Grid) -> Edit:
                return adding(key, grid.point(to), i + 1)

            return Handle(path, "Drag out a new point", at, move, "add", (*key, i + 1))

        yield from map(corner, range(min(len(points) - is_loop, _MOST_HANDLES)))
        for i, at in enumerate(self.middles(part)[:_MOST_HANDLES]):
            # On a short piece it would hide the points.
            if abs(complex(*at) - complex(*points[i])) > 1.5 * gap:
                yield middle(i, at)

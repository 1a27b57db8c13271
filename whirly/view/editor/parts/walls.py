"""Editing walls, with one tool for straight ones and one for curves."""

import math
from collections.abc import Sequence

import numpy as np

from whirly.track.geometry import SEGMENTS_PER_SPAN, Point, smooth_curve
from whirly.track.parts.walls import Wall
from whirly.view.editor.edits import Keys
from whirly.view.editor.glyphs import line
from whirly.view.editor.grid import Grid
from whirly.view.editor.parts.lines import LineEditor
from whirly.view.editor.parts.part import Site, Tool
from whirly.view.editor.tracing import spline_points

_WOBBLE = 3  # layout units by which a hand strays from the line that it means


def _straight(points: Sequence[Point], site: Site) -> Keys:
    return {"points": list(points)}


def _curved(points: Sequence[Point], site: Site) -> Keys:
    return {"points": list(points), "smooth": True}


def _freehand(stroke: Sequence[Point], grid: Grid) -> list[Point]:
    points = spline_points(np.array(stroke), _WOBBLE / grid.scale)
    return [grid.point(point) for point in points.tolist()]


_BENT = (line([(-0.75, -0.6), (-0.15, 0.45), (0.75, 0.6)], 0.26),)
_WAVY = (line([(x / 15, -0.55 * math.sin(x * math.pi / 12)) for x in range(-12, 13)], 0.24),)


class WallEditor(LineEditor[Wall]):
    tools = (
        Tool("Wall", "W", "Drag a wall, or click its points and press Enter", _BENT, _straight, 2),
        Tool(
            "Curve",
            "C",
            "Draw a curve, or click its points and press Enter",
            _WAVY,
            _curved,
            2,
            _freehand,
        ),
    )
    carried_keys = ("thickness",)

    def middles(self, part: Wall) -> Sequence[Point]:
        if part.smooth:
            curve = smooth_curve(np.array(part.points, dtype=float))
            on_curve = curve[SEGMENTS_PER_SPAN // 2 :: SEGMENTS_PER_SPAN].tolist()
            if len(on_curve) == len(part.points) - 1:
                return [(x, y) for x, y in on_curve]
        return super().middles(part)

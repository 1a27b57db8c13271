"""Editing patches."""

from collections.abc import Sequence

from whirly.track.geometry import Point
from whirly.track.parts.patches import Patch
from whirly.view.editor.edits import Keys
from whirly.view.editor.glyphs import dot, line
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import midway
from whirly.view.editor.parts.lines import LineEditor
from whirly.view.editor.parts.part import Site, Tool, two_ends

_ADVICE = "Drag a patch, or click its corners and press Enter"
_GLYPH = (
    line([(-0.8, -0.6), (-0.6, 0.6), (0.7, 0.7), (0.8, -0.55), (-0.8, -0.6)], 0.16),
    *(
        dot(at, 0.24)
        for at in ((-0.3, 0.22), (0.3, 0.28), (0.02, 0), (-0.36, -0.25), (0.38, -0.22))
    ),
)


def _new(points: Sequence[Point], site: Site) -> Keys:
    """Felt. A polygon closes by itself, so its first corner is not given twice."""
    return {"points": list(dict.fromkeys(points)), "rolling_resistance": 0.05}


def _rectangle(stroke: Sequence[Point], grid: Grid) -> list[Point]:
    (left, top), (right, bottom) = two_ends(stroke, grid)
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


class PatchEditor(LineEditor[Patch]):
    tools = (Tool("Patch", "F", _ADVICE, _GLYPH, _new, 3, _rectangle),)
    carried_keys = ("rolling_resistance",)

    def middles(self, part: Patch) -> Sequence[Point]:
        return [*super().middles(part), midway(part.points[-1], part.points[0])]

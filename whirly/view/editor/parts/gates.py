"""Editing gates."""

from collections.abc import Sequence

from whirly.track.geometry import Point
from whirly.track.parts.gates import Gate
from whirly.view.editor.edits import Keys
from whirly.view.editor.glyphs import line
from whirly.view.editor.parts.lines import LineEditor
from whirly.view.editor.parts.part import Site, Tool

_GLYPH = (
    *(line([(x, -0.65), (x, 0.65)], 0.26) for x in (-0.72, 0.72)),
    *(line([(-0.72, y), (0.72, y)], 0.15) for y in (-0.32, 0.32)),
    line([(-0.72, -0.32), (0.72, 0.32)], 0.15),
)


def _new(points: Sequence[Point], site: Site) -> Keys:
    """It keeps opening and shutting, so it holds marbles up whenever they come."""
    return {"points": list(points), "opens": 3, "every": 4}


class GateEditor(LineEditor[Gate]):
    tools = (Tool("Gate", "B", "Drag a gate across the marbles' way", _GLYPH, _new, 2),)
    carried_keys = ("thickness", "opens", "every", "open_for")

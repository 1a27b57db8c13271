"""Where the parts of the race screen go, in a wide picture or an upright one."""

from typing import NamedTuple

from whirly.view.kit import ease
from whirly.view.kit.box import Box
from whirly.view.kit.chrome import CORNER_WIDTH

_EDGE = 12
_PANEL, _WIDE_PANEL = 256, 450
_BAR, _HINTS, _TRANSPORT = 34, 26, 96
_BACK = 88
_PANEL_HEADER = 38
_HEADROOM = 76


class Layout(NamedTuple):
    """A picture without controls has nothing in `back`, `corner`, `transport` and `hints`."""

    stage: Box
    back: Box
    corner: Box
    title: Box
    panel: Box
    header: Box
    board: Box
    transport: Box
    hints: Box


def lay_out(box: Box, *, controls: bool, widened: float = 0) -> Layout:
    """`widened` runs from 0 to 1 as the panel makes room for a second column of results."""
    hints, rest = box.cut_bottom(_HINTS * controls)
    if box.h > box.w:
        top, rest = rest.cut_top(_HEADROOM)
        stage, side = rest.cut_top(min(rest.w, rest.h * 0.62))
        panel, title_width = side.inset(_EDGE), top.w - 4 * _EDGE
    else:
        side, stage = rest.cut_right(ease.lerp(_PANEL, _WIDE_PANEL, widened) + _EDGE)
        panel = side.inset(0, _EDGE).cut_right(_EDGE)[1]
        top, title_width = stage, max(stage.w / 2 - 0.36 * stage.h, 125)
    bar, below = top.inset(_EDGE).cut_top(_BAR * controls, 8 * controls)
    title = Box(below.x + 8, below.y, title_width, 48)
    header, inside = panel.inset(8).cut_top(_PANEL_HEADER)
    transport, board = inside.cut_bottom(_TRANSPORT * controls, 4 * controls)
    back, corner = bar.cut_left(_BACK)[0], bar.cut_right(CORNER_WIDTH)[0]
    return Layout(stage, back, corner, title, panel, header, board, transport, hints)

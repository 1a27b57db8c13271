"""Where the parts of the race screen go, in a wide picture or an upright one."""

from typing import NamedTuple

from whirly.view.kit.box import Box

_EDGE = 12
_PANEL, _WIDE_PANEL = 256, 450
_BAR, _HINTS, _TRANSPORT = 34, 26, 96
_PANEL_HEADER = 38


class Layout(NamedTuple):
    """A picture without controls has nothing in `corner`, `transport` and `hints`."""

    stage: Box
    title: Box
    panel: Box
    header: Box
    board: Box
    corner: Box
    transport: Box
    hints: Box


def lay_out(box: Box, *, controls: bool, widened: float = 0) -> Layout:
    """`widened` runs from 0 to 1 as the panel makes room for a second column of results."""
    hints, rest = box.cut_bottom(_HINTS if controls else 0)
    if box.h > box.w:
        title, rest = rest.cut_top(96)
        stage, side = rest.cut_top(min(rest.w, rest.h * 0.62))
        title, panel = title.inset(20, 18), side.inset(_EDGE)
        corner = title.place(title.w, _BAR if controls else 0, "top")
    else:
        side, stage = rest.cut_right(_PANEL + (_WIDE_PANEL - _PANEL) * widened + _EDGE)
        title = Box(_EDGE + 4, _EDGE, max(stage.w / 2 - 0.3 * stage.h, 130), 60)
        side = Box(side.x, _EDGE, side.w - _EDGE, side.h - _EDGE - (2 if controls else _EDGE))
        corner, panel = side.cut_top(_BAR, 8) if controls else side.cut_top(0)
    header, inside = panel.inset(8).cut_top(_PANEL_HEADER)
    transport, board = inside.cut_bottom(_TRANSPORT, 4) if controls else inside.cut_bottom(0)
    return Layout(stage, title, panel, header, board, corner, transport, hints)

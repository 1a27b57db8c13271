"""Where the parts of the race screen go, in a wide picture or an upright one."""

from typing import NamedTuple

import pygame

from whirly.view.kit import ease
from whirly.view.kit.box import Box
from whirly.view.kit.canvas import LANDSCAPE, UPRIGHT, Canvas
from whirly.view.kit.chrome import CORNER_WIDTH

_EDGE = 12
_PANEL, _WIDE_PANEL = 256, 450
_BAR, _HINTS, _TRANSPORT = 34, 26, 96
_BACK = 88
_PANEL_HEADER = 38
_HEADROOM = 72
_CAPTIONS = 48
_MAP = 104


class Layout(NamedTuple):
    """A picture without controls has nothing in `back`, `corner`, `transport` and `hints`.

    The camera keeps the fight within the circle that fits `frame`, and nothing is drawn over that.
    """

    whole: Box
    stage: Box
    frame: Box
    captions: Box
    map: Box
    back: Box
    corner: Box
    title: Box
    panel: Box
    marks: Box
    header: Box
    board: Box
    transport: Box
    hints: Box


def canvas_on(surface: pygame.Surface) -> Canvas:
    return Canvas(surface, UPRIGHT if surface.get_height() > surface.get_width() else LANDSCAPE)


def lay_out(box: Box, *, controls: bool, marks: float = 0, widened: float = 0) -> Layout:
    """`marks` is their height. `widened` runs from 0 to 1 as the panel gains a second column."""
    hints, rest = box.cut_bottom(_HINTS * controls)
    if box.h > box.w:
        top, rest = rest.cut_top(_HEADROOM)
        stage, side = rest.cut_top(min(rest.w + _CAPTIONS, rest.h * 0.62))
        panel, title_width = side.inset(_EDGE, 0).cut_bottom(_EDGE)[1], top.w - 4 * _EDGE - _MAP
    else:
        side, stage = rest.cut_right(ease.lerp(_PANEL, _WIDE_PANEL, widened) + _EDGE)
        panel = side.inset(0, _EDGE).cut_right(_EDGE)[1]
        top, title_width = stage, max(stage.w / 2 - 0.36 * stage.h, 125)
    captions, frame = stage.cut_bottom(_CAPTIONS)
    bar, below = top.inset(_EDGE).cut_top(_BAR * controls, 8 * controls)
    marked, inside = panel.inset(8).cut_top(marks)
    header, inside = inside.cut_top(_PANEL_HEADER)
    transport, board = inside.cut_bottom(_TRANSPORT * controls, 4 * controls)
    return Layout(
        whole=box,
        stage=stage,
        frame=frame,
        captions=captions,
        map=Box(below.right - _MAP, below.y, _MAP, _MAP),
        back=bar.cut_left(_BACK)[0],
        corner=bar.cut_right(CORNER_WIDTH)[0],
        title=Box(below.x + 8, below.y, title_width, 48),
        panel=panel,
        marks=marked,
        header=header,
        board=board,
        transport=transport,
        hints=hints,
    )

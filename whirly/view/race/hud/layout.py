"""Where the parts of the race screen go, in a wide picture or an upright one."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from whirly.view.kit import ease
from whirly.view.kit.box import Box
from whirly.view.kit.canvas import LANDSCAPE, UPRIGHT, Canvas
from whirly.view.kit.chrome import CORNER_WIDTH
from whirly.view.race.picture.camera import CLEAR

_EDGE, _PADDING = 12, 8
_PANEL, _LONG_NAMES_PANEL, _WIDE_PANEL = 256, 336, 450
_BAR, _HINTS, _TRANSPORT = 34, 26, 96
_BACK = 88
_PANEL_HEADER = 38
_HEADROOM = 72
_CAPTIONS, _TITLE = 48, 90
_MAP_HEIGHT, _TALL_MAP_HEIGHT, _UPRIGHT_MAP = 108, 210, 150
_SEARCH = 30


class Layout(NamedTuple):
    """Without controls there is nothing in `back`, `corner`, `search`, `transport` and `hints`.

    The camera keeps the fight in the circle that fits `frame`. Only the title and the map reach
    into that circle, and never into the `CLEAR` share of it.
    """

    whole: Box
    bleed: Box  # the course is drawn over this, and the bare table over the `margin`
    margin: Box
    picture: Box
    frame: Box
    captions: Box
    maps: tuple[Box, Box]  # for a wide course, and for a tall one
    back: Box
    corner: Box
    title: Box
    panel: Box
    narrow_panel: Box  # before it widens
    marks: Box
    header: Box
    search: Box
    board: Box
    transport: Box
    hints: Box


def canvas_on(surface: pygame.Surface) -> Canvas:
    return Canvas(surface, UPRIGHT if surface.get_height() > surface.get_width() else LANDSCAPE)


@lru_cache(maxsize=8)
def lay_out(
    box: Box, *, controls: bool, marks: float = 0, row: float = 0, widened: float = 0
) -> Layout:
    """`marks` is their height, and `row` the width that the standings would like.

    `widened` runs from 0 to 1 as the panel gains a second column.
    """
    hints, rest = box.cut_bottom(_HINTS * controls)
    if box.h > box.w:
        top, rest = rest.cut_top(_HEADROOM + (_BAR + 8) * controls)
        picture, side = rest.cut_top(min(rest.w + _CAPTIONS, rest.h * 0.62))
        panel = side.inset(_EDGE, 0).cut_bottom(_EDGE)[1]
        title_width = top.w - _UPRIGHT_MAP - 4 * _EDGE
        bleed, margin = box.cut_top(side.y - box.y)
    else:
        # Long names take only width that the fight, which is round, can spare.
        # The buttons push the title and the map down beside it, so then it can spare less.
        spare = min(rest.w - _EDGE - rest.h - 2 * (_BAR + 8) * controls, _LONG_NAMES_PANEL)
        usual = max(min(row + 2 * _PADDING, spare), _PANEL)
        side, picture = rest.cut_right(ease.lerp(usual, _WIDE_PANEL, widened) + _EDGE)
        panel = side.inset(0, _EDGE).cut_right(_EDGE)[1]
        margin, bleed = box.cut_right(usual + 1.5 * _EDGE)
        top, title_width = picture, max(picture.w / 2 - 0.36 * picture.h, 125)
    captions, frame = picture.cut_bottom(_CAPTIONS)
    bar, below = top.inset(_EDGE).cut_top(_BAR * controls, 8 * controls)
    marked, inside = panel.inset(_PADDING).cut_top(marks)
    header, inside = inside.cut_top(_PANEL_HEADER)
    search, header = header.cut_right(_SEARCH * controls)
    transport, board = inside.cut_bottom(_TRANSPORT * controls, 4 * controls)
    beside = below.right - frame.centre[0] - CLEAR * min(frame.w, frame.h) / 2
    return Layout(
        whole=box,
        bleed=bleed,
        margin=margin,
        picture=picture,
        frame=frame,
        captions=captions,
        maps=(
            below.place(_UPRIGHT_MAP if box.h > box.w else title_width, _MAP_HEIGHT, "topright"),
            below.place(beside, _TALL_MAP_HEIGHT, "topright"),
        ),
        back=bar.cut_left(_BACK)[0],
        corner=bar.cut_right(CORNER_WIDTH)[0],
        title=Box(below.x + 8, below.y, title_width, _TITLE),
        panel=panel,
        narrow_panel=panel,
        marks=marked,
        header=header,
        search=search._replace(y=search.y + 1, h=_SEARCH * controls),
        board=board,
        transport=transport,
        hints=hints,
    )

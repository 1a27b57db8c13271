"""A card of text to scroll through: the rules, or what has happened so far."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from whirly.view.kit import Box, Canvas, Screen, Ui, theme
from whirly.view.kit.dialogs import card

_WIDTH, _ROW_WIDTH, _TALLEST = 900, 834, 432
_PICTURE_WIDTH, _PICTURE_HEIGHT, _PICTURE_GAP = 150, 60, 16
_HEADING_HEIGHT, _SECTION_GAP = 21, 10
_SCROLL_KEYS = {pygame.K_UP: -48, pygame.K_DOWN: 48, pygame.K_PAGEUP: -360, pygame.K_PAGEDOWN: 360}


class Section(NamedTuple):
    """A paragraph, under a heading that may be empty. `picture` draws in the box beside it."""

    heading: str
    text: str
    picture: Callable[[Canvas, Box], None] | None = None


class Reader(Screen):
    overlay = resting = True
    keys = (("↑ ↓", "Scroll"),)

    def __init__(self, title: str, sections: Sequence[Section]) -> None:
        self.title = title
        self.sections = sections
        self._heights: list[float] = []
        self._measured_at = 0.0

    def draw(self, ui: Ui) -> None:
        if self._measured_at != ui.scale:
            self._measured_at = ui.scale
            self._heights = [_height(ui, section) for section in self.sections]
        height = sum(self._heights)
        foot, body = card(ui, self.title, _WIDTH, min(height, _TALLEST) + 48).cut_bottom(40, 8)
        with ui.scroll(body, "Text", height) as content:
            for section, tall in zip(self.sections, self._heights, strict=True):
                row, content = content.cut_top(tall)
                if row.overlap(body).h:
                    _draw_section(ui, row._replace(w=_ROW_WIDTH), section)
        if height > _TALLEST:
            ui.hints(self.keys, foot, theme.INK_SOFT)
        if ui.button(foot.place(110, 40, "right"), "Close", "primary", key=pygame.K_RETURN):
            self.back()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in _SCROLL_KEYS:
            self.controls.memory["scroll", "Text"] += _SCROLL_KEYS[event.key]
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_h, pygame.K_l):
            self.back()


def _height(canvas: Canvas, section: Section) -> float:
    room = _ROW_WIDTH - (_PICTURE_WIDTH + _PICTURE_GAP if section.picture else 0)
    text = len(canvas.wrap(section.text, room)) * theme.BODY.line
    words = text + _HEADING_HEIGHT * bool(section.heading)
    return max(words, _PICTURE_HEIGHT if section.picture else 0) + _SECTION_GAP


def _draw_section(canvas: Canvas, row: Box, section: Section) -> None:
    if section.picture:
        side, row = row.cut_left(_PICTURE_WIDTH, _PICTURE_GAP)
        section.picture(canvas, side._replace(h=_PICTURE_HEIGHT))
    if section.heading:
        top, row = row.cut_top(_HEADING_HEIGHT)
        canvas.text(section.heading, top, theme.LABEL, theme.TEAL)
    canvas.paragraph(section.text, row)

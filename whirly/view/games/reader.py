"""A card of text to scroll through: the rules, or what has happened so far."""

from collections.abc import Sequence

import pygame

from whirly.view.kit import Box, Screen, Ui, theme
from whirly.view.kit.dialogs import card as card

_WIDTH, _TEXT_WIDTH = 800, 734
_SCROLL_KEYS = {pygame.K_UP: -48, pygame.K_DOWN: 48, pygame.K_PAGEUP: -360, pygame.K_PAGEDOWN: 360}


class Reader(Screen):
    overlay = True
    keys = (("↑ ↓", "Scroll"),)

    def __init__(self, title: str, sections: Sequence[tuple[str, str]]) -> None:
        """Each section is a heading, which may be empty, and a paragraph."""
        self.title = title
        self.sections = sections
        self._heights: list[float] = []
        self._measured_at = 0.0

    def draw(self, ui: Ui) -> None:
        self._measure(ui)
        height = sum(self._heights)
        foot, body = card(ui, self.title, _WIDTH, min(height, 410) + 54).cut_bottom(40, 12)
        with ui.scroll(body, "Text", height) as content:
            for (heading, text), tall in zip(self.sections, self._heights, strict=True):
                row, content = content.cut_top(tall)
                if row.overlap(body).h:
                    _draw_section(ui, row._replace(w=_TEXT_WIDTH), heading, text)
        if height > body.h:
            ui.hints(self.keys, foot, theme.INK_SOFT)
        if ui.button(foot.place(110, 40, "right"), "Close", "primary", key=pygame.K_RETURN):
            self.back()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in _SCROLL_KEYS:
            self.controls.memory["scroll", "Text"] += _SCROLL_KEYS[event.key]
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_h, pygame.K_l):
            self.back()

    def _measure(self, ui: Ui) -> None:
        if self._measured_at != ui.scale:
            self._measured_at = ui.scale
            self._heights = [
                len(ui.wrap(text, _TEXT_WIDTH)) * theme.BODY.line + (34 if heading else 6)
                for heading, text in self.sections
            ]


def _draw_section(ui: Ui, row: Box, heading: str, text: str) -> None:
    if heading:
        top, row = row.cut_top(22)
        ui.text(heading, top, theme.LABEL, theme.TEAL)
    ui.paragraph(text, row)

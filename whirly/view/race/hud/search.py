"""Finding a name in the standings."""

import pygame

from whirly.view.kit import Box, TextEntry, Ui, theme
from whirly.view.race.hud.layout import Layout
from whirly.view.race.presentation import Presentation

_LABEL = "Find a name"


class Search:
    """While it is open, a text box stands in place of the standings' heading."""

    def __init__(self) -> None:
        self.is_open = self._wants_focus = False
        self._entry = TextEntry(placeholder=_LABEL, limit=60)

    def draw(self, ui: Ui, layout: Layout, show: Presentation) -> None:
        button = layout.search
        if not self.is_open:
            if ui.button(button, f"{_LABEL} (F)", "quiet", icon="search", key=pygame.K_f):
                self.is_open = self._wants_focus = True
                self._entry.text = ""
        else:
            self._draw_entry(ui, button, layout.header, show)
        show.board.search = self._entry.text.strip() if self.is_open else ""

    def _draw_entry(self, ui: Ui, button: Box, header: Box, show: Presentation) -> None:
        if self._wants_focus:
            self._wants_focus = False
            ui.focus(_LABEL)
        ui.rect(header, theme.PAPER)
        ui.entry(Box(header.x, button.y, header.w - 4, button.h), _LABEL, self._entry)
        found = show.board.found if show.board.search else []
        if self._entry.submitted:
            ui.focus(None)
            if found and show.viewpoint.followed != found[0]:
                show.viewpoint.follow(found[0])
        if ui.button(button, "Show everybody", "quiet", icon="close") or ui.controls.escaped:
            self.is_open = False

"""A card over the screen for choosing a track."""

from collections.abc import Callable
from pathlib import Path

import pygame

from whirly.view.kit import Screen, Ui, theme
from whirly.view.tracks.cards import CARD_HEIGHT, CARD_WIDTH, TrackCard, draw_cards, track_cards

_ACROSS = 7


class TrackPicker(Screen):
    """With `new`, it also offers to make a track."""

    overlay = True

    def __init__(
        self, chosen: Callable[[TrackCard], object], new: Callable[[], object] | None = None
    ) -> None:
        self._chosen, self._new = chosen, new
        self._cards = track_cards()

    def draw(self, ui: Ui) -> None:
        ui.dim()
        grid_height = CARD_HEIGHT * min(-(-len(self._cards) // _ACROSS), 2.6) + 1
        panel = ui.box.place(_ACROSS * (CARD_WIDTH + 14) + 48, grid_height + 135)
        ui.panel(panel, radius=18)
        heading, rest = panel.inset(24).cut_top(28, 8)
        foot, grid = rest.cut_bottom(40, 11)
        ui.text("Choose a track", heading, theme.HEADING)
        if self._new and ui.button(heading.place(124, 32, "right"), "New track", icon="plus"):
            self.app.remove(self)
            self._new()
        ui.text("Or drop a track file on the window.", foot, theme.SMALL, theme.INK_SOFT)
        card = draw_cards(ui, grid, self._cards)
        if ui.button(foot.place(110, 40, "right"), "Cancel"):
            self.back()
        elif card:
            self._choose(card)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._choose(TrackCard(Path(event.file)))

    def _choose(self, card: TrackCard) -> None:
        if card.broken:
            self.app.push(card.explain_fault())
        else:
            self.app.remove(self)
            self._chosen(card)

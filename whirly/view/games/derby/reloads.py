"""Reloading, which is one step for all the people at the table."""

from collections.abc import Sequence

import pygame

from whirly.games.derby.state import State
from whirly.view import sound
from whirly.view.games.derby.panel import Panel
from whirly.view.games.shared.naming import draw_name
from whirly.view.kit import Box, theme
from whirly.words import plural


class ReloadForm:
    """Reloads are declared in the open, so nobody need look away. Enter alone passes."""

    def __init__(self, state: State, seats: Sequence[int]) -> None:
        self._state, self.seats = state, seats
        self.reloading: set[int] = set()
        self.settled = False

    def clear(self) -> bool:
        """Returns whether anybody had chosen to reload."""
        if self.settled or not self.reloading:
            return False
        self.reloading.clear()
        return True

    def draw(self, panel: Panel) -> None:
        if len(self.seats) == 1:
            self._ask_one(panel, self.seats[0])
            return
        panel.heading("Does anyone reload before this race?")
        label = "Reload" if self.reloading else "Not yet"
        self.settled = panel.button(label, "Enter", pygame.K_RETURN)
        across = 2 if len(self.seats) < 5 else 3
        cells = [cell for row in panel.body.rows(2, 3) for cell in row.columns(across, 4)]
        for seat, cell in zip(self.seats, cells, strict=False):
            self._draw_switch(panel, cell, seat)
        if len(self.seats) == 2:
            hint = "Click a name to bring its marbles back from the box."
            panel.ui.text(hint, panel.body.rows(2, 3)[1], theme.SMALL, theme.INK_SOFT)

    def _ask_one(self, panel: Panel, seat: int) -> None:
        player = self._state.players[seat]
        panel.address(seat, "{}, reload before this race?")
        keep = panel.button("Not yet", "Enter", pygame.K_RETURN)
        if panel.button("Reload", "R", pygame.K_r, "plain"):
            self.reloading.add(seat)
        self.settled = keep or bool(self.reloading)
        panel.say(
            f"It brings back {plural(player.box, 'marble')} from the box."
            f" You have {plural(player.reloads, 'reload')} left."
        )

    def _draw_switch(self, panel: Panel, cell: Box, seat: int) -> None:
        """Its key is the seat's number, so that each person keeps one for the whole game."""
        ui, look, player = panel.ui, panel.looks[seat], self._state.players[seat]
        touch = ui.touch(cell, f"Reload {panel.names[seat]}")
        if touch.clicked or ui.shortcut(pygame.K_1 + seat) or ui.shortcut(pygame.K_KP1 + seat):
            self.reloading ^= {seat}
            sound.play("click")
        on = seat in self.reloading
        ink = look.ink if on else theme.INK
        ui.rect(cell, look.colour if on else theme.WHITE if touch.hovered else theme.PAPER, 8)
        ui.rect(cell, look.colour, 8, width=2)
        ui.focus_ring(touch, cell, 8)
        key, rest = cell.inset(5, 0).cut_left(19, 4)
        if on:
            ui.icon("check", key.centre, 15, ink)
        else:
            ui.keycap(str(seat + 1), key.moved(0, -1).centre, "centre")
        gain = ui.text(f"+{player.box}", rest, theme.TAG, ink, "right")
        draw_name(ui, panel.names, seat, rest.cut_right(gain.w, 3)[1], ink)
        if touch.hovered:
            left = plural(player.reloads, "reload")
            ui.tip = f"Brings back {plural(player.box, 'marble')}. Has {left} left", cell

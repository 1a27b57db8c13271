"""The secret choice of an entry, by people who share one screen."""

from collections.abc import Sequence

import pygame

from whirly.games.derby.actions import Enter
from whirly.view import sound
from whirly.view.games.derby.panel import Panel
from whirly.view.games.derby.pieces import draw_thunderball
from whirly.view.kit import Box, theme
from whirly.words import plural


class EntryForm:
    """With other people at the table it opens with a hand-over, and what is typed never shows."""

    def __init__(self, seat: int, moves: Sequence[Enter], *, shared: bool) -> None:
        self._seat, self._shared = seat, shared
        self._most = max(move.marbles for move in moves)
        self._has_thunderball = any(move.thunderball for move in moves)
        self._handed_over = not shared
        self._marbles = 0
        self._thunderball = self._hidden = self._mistyped = False

    def clear(self) -> bool:
        """Returns whether anything had been chosen."""
        chosen = bool(self._marbles or self._thunderball or self._hidden)
        self._marbles = 0
        self._thunderball = self._hidden = self._mistyped = False
        return chosen

    def handle(self, event: pygame.event.Event) -> bool:
        if event.type != pygame.KEYDOWN or not self._handed_over:
            return False
        if event.key == pygame.K_BACKSPACE:
            self.clear()
        elif event.key == pygame.K_t and self._has_thunderball:
            # A key that nobody can see the effect of must do the same thing every time.
            self._thunderball = self._shared or not self._thunderball
            self._hidden = self._shared
        elif (digit := typed_digit(event)) is not None:
            self._type(digit)
        else:
            return False
        return True

    def draw(self, panel: Panel) -> Enter | None:
        """Returns the entry once it is locked in."""
        if not self._handed_over:
            panel.address(self._seat, "Hand over to {}")
            self._handed_over = panel.button("I'm ready", "Enter", pygame.K_RETURN)
            panel.say("Everyone else, look away: entries are secret.")
            return None
        panel.address(self._seat, "{}, how many marbles will race?")
        locked = panel.button("Lock in", "Enter", pygame.K_RETURN, enabled=self._marbles > 0)
        hint, row = panel.body.cut_bottom(17, 1)
        if self._hidden:
            self._draw_cover(panel, row)
        else:
            self._draw_choices(panel, row)
        colour = theme.BAD if self._mistyped else theme.INK_SOFT
        panel.ui.text(self._hint(), hint, theme.SMALL, colour)
        return Enter(self._marbles, self._thunderball) if locked else None

    def _type(self, digit: int) -> None:
        """A second digit makes a larger number if there is one, and otherwise starts again."""
        numbers = (self._marbles * 10 + digit, digit)
        self._marbles = next((number for number in numbers if 1 <= number <= self._most), 0)
        self._mistyped, self._hidden = not self._marbles, self._shared

    def _hint(self) -> str:
        if self._mistyped:
            return f"Type a number from 1 to {self._most}."
        if self._hidden and self._marbles:
            return "Enter locks it in. Backspace starts again."
        if self._marbles:
            ball = " and the Thunderball" if self._thunderball else ""
            return f"{plural(self._marbles, 'marble')}{ball}, leaving {self._most - self._marbles}."
        how = "Click, or type a number unseen." if self._shared else "Click, or type a number."
        return f"{how} T adds the Thunderball." if self._has_thunderball else how

    def _draw_cover(self, panel: Panel, row: Box) -> None:
        if panel.ui.button(row._replace(w=230), "Hidden: click to show", "dark"):
            self._hidden = False

    def _draw_choices(self, panel: Panel, row: Box) -> None:
        ui, count = panel.ui, self._most + self._has_thunderball
        look = panel.looks[self._seat]
        cells = row._replace(w=min(42 * count, row.w)).columns(count)
        radius = min(cells[0].w / 2 - 2, 16)
        for number, cell in enumerate(cells[: self._most], 1):
            chosen = number <= self._marbles
            ui.circle(cell.centre, radius, look.colour if chosen else theme.PAPER_SHADE)
            ui.circle(cell.centre, radius, look.colour, width=2)
            ink = look.ink if chosen else theme.INK
            ui.text(
                str(number), cell.centre, theme.LABEL if radius > 10 else theme.TAG, ink, "centre"
            )
            if self._clicked(panel, cell, plural(number, "marble"), radius):
                self._marbles = number
        if self._has_thunderball:
            draw_thunderball(ui, cells[-1].centre, radius)
            if self._thunderball:
                ui.circle(cells[-1].centre, radius + 3, theme.TEAL, width=3)
            else:
                ui.circle(cells[-1].centre, radius + 0.5, theme.faded(theme.PAPER, 0.5))
            if self._clicked(panel, cells[-1], "Thunderball", radius):
                self._thunderball = not self._thunderball

    def _clicked(self, panel: Panel, cell: Box, label: str, radius: float) -> bool:
        touch = panel.ui.touch(cell, label)
        if touch.hovered or touch.focused:
            panel.ui.circle(cell.centre, radius + 3, theme.GOLD, width=3)
        if touch.clicked:
            sound.play("clack")
            self._mistyped = False
        return touch.clicked


def typed_digit(event: pygame.event.Event) -> int | None:
    """By the character, or else by the key, since some layouts need Shift for a digit."""
    if len(event.unicode) == 1 and event.unicode.isdecimal():
        return int(event.unicode)
    return event.key - pygame.K_0 if pygame.K_0 <= event.key <= pygame.K_9 else None

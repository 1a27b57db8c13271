"""The final count: each part of every score in turn, then the totals and the winner."""

from collections.abc import Callable, Mapping, Sequence

import pygame

from whirly.games.records import AnySession
from whirly.view import sound
from whirly.view.kit import Box, Screen, Ui, ease, theme
from whirly.view.tabletop.table import seat_look
from whirly.words import listed

_ROW = 46
_COLUMN_SECONDS = 0.55


class Standings(Screen):
    overlay = True

    def __init__(
        self,
        session: AnySession,
        breakdown: Mapping[str, Sequence[int]],
        answers: Mapping[str, Callable[[], None]],
    ) -> None:
        result = session.result()
        self.seats = session.seats
        self.columns = {**breakdown, "Score": result.scores}
        self.winners = [seat - 1 for seat in result.winners]
        self.answers = answers
        self._ranked = sorted(
            range(len(self.seats)), key=lambda s: (s not in self.winners, -result.scores[s])
        )
        self._counted = 0.0

    @property
    def headline(self) -> str:
        names = listed(self.seats[seat].name for seat in self.winners)
        return f"{names} share the win!" if len(self.winners) > 1 else f"{names} wins!"

    def update(self, dt: float) -> None:
        before, self._counted = self._counted, self._counted + dt / _COLUMN_SECONDS
        if int(before) < int(self._counted) <= len(self.columns):
            sound.play("win" if int(self._counted) == len(self.columns) else "score")

    def draw(self, ui: Ui) -> None:
        ui.dim()
        card = ui.box.place(800, 196 + _ROW * len(self.seats))
        ui.panel(card, radius=18)
        title, rest = card.inset(24, 20).cut_top(48, 8)
        buttons, rest = rest.cut_bottom(42, 18)
        decided = ease.clamp(self._counted - len(self.columns))
        style = theme.TITLE if ui.measure(self.headline, theme.TITLE) <= title.w else theme.LABEL
        ui.text(self.headline if decided else "The final count", title, style, anchor="centre")
        head, rest = rest.cut_top(36, 4)
        for heading, cell in zip(self.columns, self._cells(head), strict=True):
            ui.paragraph(heading, cell, theme.TAG, theme.INK_SOFT, "bottom")
        rows = rest.rows(len(self.seats))
        for place, seat in reversed(list(enumerate(self._ranked))):
            y = ease.lerp(rows[seat].y, rows[place].y, ease.in_out(decided))
            self._draw_row(ui, rows[seat]._replace(y=y).inset(0, 3), seat, decided)
        self._draw_answers(ui, buttons)

    def _cells(self, row: Box) -> list[Box]:
        count = len(self.columns)
        return row.place(min(max(92 * count, 220), 520), row.h, "right").columns(count)

    def _draw_row(self, ui: Ui, row: Box, seat: int, decided: float) -> None:
        won = decided * (seat in self.winners)
        ui.rect(row, theme.mix(theme.PAPER_SHADE, theme.GOLD, round(won, 1)), 10)
        cells = self._cells(row)
        ui.badge(seat_look(self.seats[seat].color), (row.x + 24, row.centre[1]), 14)
        room = cells[0].x - row.x - 76
        name = ui.text(self.seats[seat].name, (row.x + 48, row.centre[1]), theme.LABEL, room=room)
        if won:
            ui.icon("star", (name.right + 16, row.centre[1]), 20 * ease.pop(won) + 1)
        for number, (values, cell) in enumerate(zip(self.columns.values(), cells, strict=True)):
            if self._counted > number:
                shown = round(values[seat] * ease.out(self._counted - number))
                style = theme.HEADING if cell is cells[-1] else theme.STRONG
                ui.text(str(shown), cell, style, theme.INK if shown else theme.INK_SOFT, "centre")

    def _draw_answers(self, ui: Ui, row: Box) -> None:
        look, *boxes = row.columns(len(self.answers) + 1, theme.GAP)
        if ui.button(look, "See the table"):
            self.back()
        for box, (label, answer) in zip(boxes, reversed(list(self.answers.items())), strict=True):
            if box is boxes[-1]:
                # An Enter meant for the last move must not start another game.
                key = pygame.K_RETURN if self._counted > len(self.columns) else None
                chosen = ui.button(box, label, "primary", key=key)
            else:
                chosen = ui.button(box, label)
            if chosen:
                self.app.remove(self)
                answer()

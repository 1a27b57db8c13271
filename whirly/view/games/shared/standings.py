"""The final count: each part of every score in turn, then the totals and the winner."""

from collections.abc import Callable, Mapping

import pygame

from whirly.view import sound
from whirly.view.games.shared.flow import AnyFlow
from whirly.view.games.shared.naming import draw_name
from whirly.view.games.shared.table import seat_look
from whirly.view.kit import Box, Screen, Ui, ease, theme
from whirly.view.race.picture.confetti import draw_confetti
from whirly.words import listed

_ROW = 46
_COLUMN_SECONDS = 0.55


class Standings(Screen):
    """`draw_table` keeps the table moving beneath, and returns its `count_places`."""

    overlay = True

    def __init__(
        self,
        flow: AnyFlow,
        answers: Mapping[str, Callable[[], None]],
        draw_table: Callable[[Ui], tuple[Box, Box] | None],
    ) -> None:
        result = flow.session.result()
        self.seats = flow.session.seats
        self.columns = {**flow.table.breakdown(result), "Score": result.scores}
        self.winners = [seat - 1 for seat in result.winners]
        self.answers = answers
        self._flow, self._draw_table = flow, draw_table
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
        if self._counted > len(self.columns):
            self._flow.reveal(self.headline)
        self._flow.table.update(dt)

    def closed(self) -> None:
        self._flow.reveal(self.headline)

    def draw(self, ui: Ui) -> None:
        rows = _ROW * len(self.seats)
        if places := self._draw_table(ui):
            room, buttons = places
            card = room.place(min(room.w, 700), min(room.h, 120 + rows))
            body = card.inset(18, 14)
        else:
            ui.dim()
            card = ui.box.place(800, 192 + rows)
            buttons, body = card.inset(24, 20).cut_bottom(42, 18)
        ui.panel(card, radius=44 if places else 18)
        self._draw_count(ui, body)
        self._draw_answers(ui, buttons)
        draw_confetti(ui, (self._counted - len(self.columns)) * _COLUMN_SECONDS)

    def _draw_count(self, ui: Ui, box: Box) -> None:
        title, rest = box.cut_top(48, 4)
        decided = ease.clamp(self._counted - len(self.columns))
        words = self.headline if decided else "The final count"
        if ui.measure(words, theme.TITLE) <= title.w:
            ui.text(words, title, theme.TITLE, anchor="centre")
        else:
            ui.paragraph(words, title, theme.LABEL, anchor="centre")
        head, rest = rest.cut_top(36, 4)
        for heading, cell in zip(self.columns, self._cells(head), strict=True):
            ui.paragraph(heading, cell.inset(3, 0), theme.TAG, theme.INK_SOFT, "bottom")
        rows = rest.rows(len(self.seats))
        for place, seat in reversed(list(enumerate(self._ranked))):
            y = ease.lerp(rows[seat].y, rows[place].y, ease.in_out(decided))
            self._draw_row(ui, rows[seat]._replace(y=y).inset(0, 3), seat, decided)

    def _cells(self, row: Box) -> list[Box]:
        count = len(self.columns)
        width = min(92 * count, row.w * (0.58 if count < 7 else 0.68))
        return row.place(width, row.h, "right").columns(count)

    def _draw_row(self, ui: Ui, row: Box, seat: int, decided: float) -> None:
        won = decided * (seat in self.winners)
        ui.rect(row, theme.mix(theme.PAPER_SHADE, theme.GOLD, round(won, 1)), 10)
        cells = self._cells(row)
        ui.badge(seat_look(self.seats[seat].color), (row.x + 24, row.centre[1]), 14)
        name = row._replace(w=cells[0].x - row.x).cut_left(46)[1]
        draw_name(ui, self._flow.table.names, seat, name)
        if won:
            ui.icon("star", (row.x + 9, row.y + 5), 22 * ease.pop(won) + 1, theme.TOMATO)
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

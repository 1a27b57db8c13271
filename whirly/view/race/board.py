"""The standings: a row for each marble, sliding to its place."""

import math
from collections.abc import Sequence

import numpy as np

from whirly.view.kit import ease, theme
from whirly.view.kit.box import Box
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.teams import Look
from whirly.view.race.story import Note, Story

ROW, _TALLEST_ROW = 24, 42
_RACING = theme.mix(theme.PAPER, theme.PAPER_SHADE, 0.3)
_NARROWEST_COLUMN = 205
_COLUMN_GAP = 8
# Rows slide briskly and then rest for long enough to be read, whatever the playback speed.
_SLIDE_RATE, _REST_SECONDS = 16, 0.9
# However far a row has to go, it slides only the last few places.
_LONGEST_SLIDE = 4


class Board:
    def __init__(self, story: Story, looks: Sequence[Look]) -> None:
        self._story, self._looks = story, looks
        self._order = story.order(-math.inf)
        self._places = np.argsort(self._order).astype(float)
        self._rested = 0.0
        self.shown: dict[int, Box] = {}

    def height(self, box: Box) -> float:
        _, rows, row = self._grid(box)
        return rows * row

    def offset_to_action(self, box: Box, time: float) -> float:
        """How far to scroll so that the next to finish are in sight."""
        if self._story.final(time):
            return 0
        columns, rows, row = self._grid(box)
        spare = max(rows - box.h // row, 0)
        return ease.clamp(self._story.finished(time) // columns - box.h // row // 2, 0, spare) * row

    def advance(self, time: float, dt: float | None) -> None:
        """Move the rows toward the order at race time `time`. Without `dt` they are there."""
        order = self._story.order(time)
        self._rested += math.inf if dt is None else dt
        if self._rested > _REST_SECONDS or self._story.final(time):
            self._order, self._rested = order, 0
        else:
            front = order[: max(self._story.finished(time), 1)]
            self._order = list(dict.fromkeys(front + self._order))
        ranks = np.argsort(self._order)
        lag = (self._places - ranks).clip(-_LONGEST_SLIDE, _LONGEST_SLIDE)
        lag *= 0 if dt is None else ease.approach(1, 0, dt, _SLIDE_RATE)
        self._places = ranks + np.where(abs(lag) > 0.02, lag, 0)

    def draw(self, canvas: Canvas, box: Box, content: Box, time: float, chosen: int | None) -> None:
        """`content` is the whole list, of which `box` shows a part."""
        notes, places = self._story.notes(time), self._places.tolist()
        count, rows, height = self._grid(box)
        columns = content.columns(count, _COLUMN_GAP)
        # A list that scrolls reads across, or its second column would start out of sight.
        across = self.height(box) > box.h
        self.shown = {}
        for rank, ball in reversed(list(enumerate(self._order))):
            row, column = divmod(rank, count) if across else divmod(rank, rows)[::-1]
            y = content.y + (row + (places[ball] - rank) / (count if across else 1)) * height
            if box.y - height < y < box.bottom:
                self.shown[ball] = cell = Box(columns[column].x, y, columns[column].w, height)
                self._draw_row(canvas, cell.inset(0, 1), ball, rank, notes[ball], ball == chosen)

    def _grid(self, box: Box) -> tuple[int, int, float]:
        """Columns, rows and a row's height. There are as few columns as will hold everybody."""
        wanted = math.ceil(self._story.marbles / max(box.h // ROW, 1))
        columns = max(min(wanted, int(box.w // _NARROWEST_COLUMN)), 1)
        rows = math.ceil(self._story.marbles / columns)
        return columns, rows, ease.clamp(box.h // rows, ROW, _TALLEST_ROW)

    def _draw_row(
        self, canvas: Canvas, cell: Box, ball: int, rank: int, note: Note, chosen: bool
    ) -> None:
        look, name = self._looks[ball], self._story.names[ball]
        # The bar moves in every frame, and the rest seldom.
        steady = note if note is None or isinstance(note, str) else 0.0
        canvas.stamp(cell, _paint_row, look, name, rank, steady, chosen)
        if note is not None and not isinstance(note, str):
            bar = _bar(cell)
            done = bar._replace(w=max(bar.w * note, bar.h))
            canvas.rect(done, theme.GOLD if chosen else theme.TEAL, 3)


def _paint_row(canvas: Canvas, look: Look, name: str, rank: int, note: Note, chosen: bool) -> None:
    cell, left_behind = canvas.box, note in ("stopped", "stuck", "racing")
    home = isinstance(note, str) and not left_behind
    ink, quiet = (theme.WHITE, theme.PAPER) if chosen else (theme.INK, theme.INK_SOFT)
    canvas.rect(cell, theme.TEAL if chosen else theme.PAPER_SHADE if home else _RACING, 8)
    place, middle = (cell.x + 16, cell.centre[1]), cell.centre[1]
    if home and rank < len(theme.MEDALS):
        canvas.circle(place, min(cell.h / 2 - 2, 11), theme.MEDALS[rank])
        quiet = theme.INK
    canvas.text("–" if left_behind else str(rank + 1), place, theme.TAG, quiet, "centre")
    radius = 0.27 * cell.h + 3.5
    canvas.badge(look, (cell.x + 32 + radius, middle), radius)
    room = cell.cut_left(38 + 2 * radius)[1].cut_right(4 if note is None else 56)[1]
    canvas.text(name, room, theme.STRONG, ink)
    if isinstance(note, str):
        colour = ink if home or chosen else theme.BAD
        canvas.text(note, (cell.right - 7, middle), theme.SMALL, colour, "right")
    elif note is not None:
        canvas.rect(_bar(cell), theme.EDGE, 3)


def _bar(cell: Box) -> Box:
    return Box(cell.right - 51, cell.centre[1] - 3, 44, 6)

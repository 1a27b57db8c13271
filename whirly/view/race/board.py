"""The standings: a row for each marble, sliding to its place."""

import math
from collections.abc import Sequence

import numpy as np

from whirly.view.kit import ease, theme
from whirly.view.kit.box import Box
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.teams import Look
from whirly.view.race.story import Story

ROW = 24
MEDALS = (theme.GOLD, theme.SILVER, theme.BRONZE)
_NARROWEST_COLUMN = 205
_COLUMN_GAP = 8
_SLIDE_RATE = 9
# However far a row has to go, it slides only the last few places.
_LONGEST_SLIDE = 6


class Board:
    def __init__(self, story: Story, looks: Sequence[Look]) -> None:
        self._story, self._looks = story, looks
        self._places: np.ndarray | None = None
        self.shown: dict[int, Box] = {}

    def columns(self, box: Box) -> int:
        """As few as will hold everybody, and no more than fit."""
        wanted = math.ceil(self._story.marbles / max(box.h // ROW, 1))
        return max(min(wanted, int(box.w // _NARROWEST_COLUMN)), 1)

    def height(self, box: Box) -> float:
        return math.ceil(self._story.marbles / self.columns(box)) * ROW

    def offset_to_action(self, box: Box, time: float) -> float:
        """How far to scroll so that the next to finish are in sight."""
        if self._story.final(time):
            return 0
        rows_done = self._story.finished(time) // self.columns(box)
        lead_in = int(box.h // ROW * 0.6)
        return ease.clamp((rows_done - lead_in) * ROW, 0, max(self.height(box) - box.h, 0))

    def draw(
        self,
        canvas: Canvas,
        box: Box,
        content: Box,
        time: float,
        dt: float | None,
        chosen: int | None,
    ) -> None:
        """`content` is the whole list, of which `box` shows a part."""
        order, notes = self._story.order(time), self._story.notes(time)
        places = self._slide(order, dt)
        columns = content.columns(self.columns(box), _COLUMN_GAP)
        depth = round(self.height(box) / ROW)
        scrolls = self.height(box) > box.h
        self.shown = {}
        for rank in range(len(order) - 1, -1, -1):
            ball = order[rank]
            slid = places[ball] - rank
            # A list that scrolls reads across, or its second column would start out of sight.
            row, column = divmod(rank, len(columns)) if scrolls else divmod(rank, depth)[::-1]
            y = content.y + (row + slid / (len(columns) if scrolls else 1)) * ROW
            if box.y - ROW < y < box.bottom:
                self.shown[ball] = cell = Box(columns[column].x, y, columns[column].w, ROW)
                self._draw_row(canvas, cell, ball, rank, notes[ball], ball == chosen)

    def _slide(self, order: list[int], dt: float | None) -> list[float]:
        ranks = np.argsort(order).astype(float)
        if self._places is not None and dt is not None:
            lag = (self._places - ranks).clip(-_LONGEST_SLIDE, _LONGEST_SLIDE)
            ranks += np.where(abs(lag) > 0.02, lag, 0) * ease.approach(1, 0, dt, _SLIDE_RATE)
        self._places = ranks
        return list(ranks.tolist())

    def _draw_row(
        self, canvas: Canvas, cell: Box, ball: int, rank: int, note: str | float, chosen: bool
    ) -> None:
        home = isinstance(note, str) and note not in ("stopped", "stuck")
        ink, quiet = (theme.WHITE, theme.PAPER) if chosen else (theme.INK, theme.INK_SOFT)
        face = theme.TEAL if chosen else theme.PAPER_SHADE if home else theme.PAPER
        canvas.rect(cell.inset(0, 1), face, 7)
        middle = cell.centre[1]
        if home and rank < len(MEDALS):
            canvas.circle((cell.x + 15, middle), 9, MEDALS[rank])
        place = str(rank + 1) if home or not isinstance(note, str) else "–"
        on_medal = theme.INK if home and rank < len(MEDALS) else quiet
        canvas.text(place, (cell.x + 15, middle), theme.TAG, on_medal, "centre")
        canvas.badge(self._looks[ball], (cell.x + 39, middle), 9.5)
        canvas.text(
            self._story.names[ball], (cell.x + 54, middle), theme.STRONG, ink, room=cell.w - 112
        )
        if isinstance(note, str):
            colour = ink if home or chosen else theme.BAD
            canvas.text(note, (cell.right - 6, middle), theme.SMALL, colour, "right")
        else:
            bar = Box(cell.right - 50, middle - 3, 44, 6)
            canvas.rect(bar, theme.EDGE, 3)
            canvas.rect(
                bar._replace(w=max(bar.w * note, 6)), theme.GOLD if chosen else theme.TEAL, 3
            )

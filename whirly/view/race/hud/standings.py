"""The standings: a row for each marble, which shuts in one place and opens in another."""

import math
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from time import perf_counter
from typing import NamedTuple

from whirly.view.kit import ease, theme
from whirly.view.kit.box import Box
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.search import folded
from whirly.view.kit.teams import Look
from whirly.view.race.hud.reordering import Move, moves, shares
from whirly.view.race.story.race_story import Note, Story

ROW, _TALLEST_ROW = 24, 42
_RACING = theme.mix(theme.PAPER, theme.PAPER_SHADE, 0.3)
_NARROWEST_COLUMN = 205
_COLUMN_GAP = 8
_NOTE_WIDTH, _SCROLL_BAR = 54, 12
# Rows move briskly and then rest for long enough to be read, whatever the playback speed. The
# first three rest only briefly, and not at all for a new leader from further down, so that a dive
# for the hole is seen before it is over.
_MOVE_SECONDS, _REST_SECONDS, _FRONT_REST_SECONDS = 0.14, 0.9, 0.3
_FRONT = 3
# At a lid or a gate the order churns and means little.
_HELD_REST_SECONDS = 2.0


class _Row(NamedTuple):
    look: Look
    name: str
    rank: int
    chosen: bool


class Board:
    """`order` is as it is shown. With a `search`, only the names that hold it are listed."""

    def __init__(self, story: Story, looks: Sequence[Look]) -> None:
        self._story, self._looks = story, looks
        self._names = tuple(story.names[: story.marbles])
        self._searchable = [folded(name) for name in self._names]
        self.order = self._before = story.order(-math.inf)
        self.search = ""
        self._moved = self._all_moved = math.inf
        self._moves: tuple[object, list[list[Move]]] = None, []
        self.shown: dict[int, Box] = {}
        self.cells: list[Box] = []
        self._longest = math.nan, 0.0  # a canvas's scale, and the longest name's width on it
        self._unprepared = list(range(story.marbles))
        self._row_style: tuple[Mapping[str, str], float] | None = None  # names, a badge's radius

    @property
    def found(self) -> list[int]:
        return self._matching(self.order)

    def whole_width(self, canvas: Canvas, box: Box) -> float:
        """What a row needs to show any name whole, in a list as tall as `box`."""
        if self._longest[0] != canvas.scale:
            widths = (canvas.measure(name, theme.STRONG) for name in self._names)
            self._longest = canvas.scale, max(widths)
        height = ease.clamp(box.h // len(self._names), ROW, _TALLEST_ROW)
        return math.ceil(_before_name(height) + self._longest[1] + _NOTE_WIDTH) + _SCROLL_BAR

    def height(self, box: Box) -> float:
        _, rows, row = self._grid(box)
        return rows * row

    def offset_to_action(self, box: Box, time: float) -> float:
        """How far to scroll so that the next to finish are in sight."""
        if self._story.final(time) or self.search:
            return 0
        columns, rows, row = self._grid(box)
        spare = max(rows - box.h // row, 0)
        return ease.clamp(self._story.finished(time) // columns - box.h // row // 2, 0, spare) * row

    def advance(self, time: float, dt: float | None) -> None:
        """Move the rows toward the order at race time `time`. Without `dt` they are there."""
        if dt is None:
            self.order, self._moved, self._all_moved = self._story.order(time), math.inf, math.inf
            return
        self._moved += dt
        self._all_moved += dt
        if self._moved < _MOVE_SECONDS:
            return
        story, order = self._story, self._story.order(time)
        held = story.is_held(time)
        if story.final(time) or self._all_moved > (_HELD_REST_SECONDS if held else _REST_SECONDS):
            self._all_moved = 0
        elif held or (order[0] in self.order[:_FRONT] and self._moved < _FRONT_REST_SECONDS):
            return
        else:
            order = list(dict.fromkeys(order[: max(story.finished(time), _FRONT)] + self.order))
        if order != self.order:
            self._before, self.order, self._moved = self.order, order, 0

    def draw(self, canvas: Canvas, box: Box, content: Box, time: float, chosen: int | None) -> None:
        """`content` is the whole list, of which `box` shows a part."""
        count, rows, height = self._grid(box)
        progress = ease.in_out(self._moved / _MOVE_SECONDS)
        heights = {kind: height * share for kind, share in shares(progress).items()}
        orders = {"shuts": self._before, "opens": self.order}
        orders["stays"] = self._before if progress < 0.5 else self.order
        columns = content.columns(count, _COLUMN_GAP)
        noted = time >= 0 or self._story.final(time)
        room = columns[0].w - _before_name(height) - (_NOTE_WIDTH if noted else 4)
        names = canvas.shorten_names(self._names, room, theme.STRONG)
        self.shown, self.cells, self._row_style = {}, [], (names, _badge_radius(height - 2))
        lists = self._columns(count, rows, rows * height > box.h)
        for column, listed in zip(columns, lists, strict=True):
            y, top, bottom = content.y, box.y, box.bottom
            for ball, kind in listed:
                y += (tall := heights[kind])
                if tall < 3 or y <= top or y - tall >= bottom:
                    continue
                self.cells.append(cell := Box(column.x, y - tall, column.w, tall))
                if kind != "shuts":
                    self.shown[ball] = cell
                row = _Row(
                    self._looks[ball],
                    names[self._names[ball]],
                    orders[kind].index(ball),
                    ball == chosen,
                )
                with nullcontext() if tall == height else canvas.clipped(cell.inset(0, 1)):
                    self._draw_row(
                        canvas, cell.place(cell.w, height - 2), row, self._story.note(ball, time)
                    )

    def prepare(self, canvas: Canvas, seconds: float) -> None:
        """Paint names and badges ahead, or a reshuffle that brings in many would drop frames."""
        deadline = perf_counter() + seconds
        while self._unprepared and self._row_style and perf_counter() < deadline:
            ball, (names, radius) = self._unprepared.pop(), self._row_style
            with canvas.clipped(Box(0, 0, 0, 0)):
                canvas.badge(self._looks[ball], (0, 0), radius)
                canvas.text(names[self._names[ball]], (0, 0), theme.STRONG, theme.INK)

    def _matching(self, order: list[int]) -> list[int]:
        wanted = folded(self.search)
        return [ball for ball in order if wanted in self._searchable[ball]] if wanted else order

    def _columns(self, count: int, rows: int, across: bool) -> list[list[Move]]:
        """A list that scrolls reads `across`, or its second column would start out of sight."""
        before = self._before if self._moved < _MOVE_SECONDS else self.order
        key = before, self.order, self.search, count, rows, across
        if self._moves[0] != key:
            old, new = self._matching(before), self.found
            cuts = [
                slice(n, None, count) if across else slice(n * rows, (n + 1) * rows)
                for n in range(count)
            ]
            self._moves = key, [moves(old[cut], new[cut]) for cut in cuts]
        return self._moves[1]

    def _grid(self, box: Box) -> tuple[int, int, float]:
        """Columns, rows and a row's height. There are as few columns as will hold everybody."""
        listed = max(len(self.found), 1)
        wanted = math.ceil(listed / max(box.h // ROW, 1))
        columns = max(min(wanted, int(box.w // _NARROWEST_COLUMN)), 1)
        full = math.ceil(self._story.marbles / columns)
        return columns, math.ceil(listed / columns), ease.clamp(box.h // full, ROW, _TALLEST_ROW)

    def _draw_row(self, canvas: Canvas, cell: Box, row: _Row, note: Note) -> None:
        """One bar moves in every frame, and the rest seldom."""
        stages = self._story.stages
        if note.progress is None:
            canvas.stamp(cell, _paint_row, row, note, stages)
            return
        cleared = min(int(note.progress), stages - 1)
        canvas.stamp(cell, _paint_row, row, Note(progress=cleared), stages)
        bar = _bar(cell, cleared, stages)
        done = bar._replace(w=max(bar.w * (note.progress - cleared), min(bar.h, bar.w)))
        canvas.rect(done, theme.GOLD if row.chosen else theme.TEAL, 3)


def _paint_row(canvas: Canvas, row: _Row, note: Note, stages: int) -> None:
    cell, (look, name, rank, chosen) = canvas.box, row
    ink, quiet = (theme.WHITE, theme.PAPER) if chosen else (theme.INK, theme.INK_SOFT)
    canvas.rect(cell, theme.TEAL if chosen else theme.PAPER_SHADE if note.placed else _RACING, 8)
    place, middle = (cell.x + 16, cell.centre[1]), cell.centre[1]
    if note.placed and rank < len(theme.MEDALS):
        canvas.circle(place, min(cell.h / 2 - 2, 11), theme.MEDALS[rank])
        quiet = theme.INK
    canvas.text("–" if note.left_behind else str(rank + 1), place, theme.TAG, quiet, "centre")
    radius = _badge_radius(cell.h)
    canvas.badge(look, (cell.x + 32 + radius, middle), radius)
    canvas.text(name, (cell.x + 38 + 2 * radius, middle), theme.STRONG, ink)
    colour = ink if note.placed or chosen else theme.BAD if note.left_behind else theme.TEAL
    canvas.text(note.text, (cell.right - 7, middle), theme.SMALL, colour, "right")
    if note.progress is not None:
        for stage in range(stages):
            full = theme.GOLD if chosen else theme.TEAL
            canvas.rect(_bar(cell, stage, stages), full if stage < note.progress else theme.EDGE, 3)


def _before_name(row_height: float) -> float:
    return 38 + 2 * _badge_radius(row_height - 2)


def _badge_radius(height: float) -> float:
    return 0.27 * height + 3.5


def _bar(cell: Box, stage: int, stages: int) -> Box:
    gap = 2 if stages < 8 else 0
    pitch = (44 + gap) / stages
    return Box(cell.right - 51 + stage * pitch, cell.centre[1] - 3, pitch - gap, 6)

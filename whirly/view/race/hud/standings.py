"""The standings: a row for each marble, which shuts in one place and opens in another."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from time import perf_counter
from typing import NamedTuple

import pygame

from whirly.view.kit import ease, theme
from whirly.view.kit.box import Box
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.search import folded
from whirly.view.kit.teams import Look
from whirly.view.race.hud.reordering import Move, moves, shares
from whirly.view.race.story.race_story import Note, Story
from whirly.view.race.story.ranking import LOOKS_A_SECOND
from whirly.words import percent

ROW, _TALLEST_ROW = 24, 42
_RACING = theme.mix(theme.PAPER, theme.PAPER_SHADE, 0.3)
_LIKELY = theme.mix(theme.PAPER, theme.GOLD, 0.55)
_TWO_LINES = 27
_NARROWEST_COLUMN = 205
_COLUMN_GAP = 8
_NOTE_WIDTH, _SCROLL_BAR = 54, 12
# Rows move briskly and then rest for long enough to be read, whatever the playback speed. The
# first three rest only briefly, and not at all for a new leader from further down, so that a dive
# for the hole is seen before it is over.
_MOVE_SECONDS, _REST_SECONDS, _FRONT_REST_SECONDS = 0.14, 0.9, 0.3
_FRONT = 3
# A row that is squeezed below this height shows no words, since they would be cut.
_LEGIBLE = 19
# A step of more race seconds than this is a skip, after which the rows do not catch up by moving.
_SKIP_SECONDS = 1.0
# At a lid or a gate the order churns and means little.
_HELD_REST_SECONDS = 2.0


class _Row(NamedTuple):
    look: Look
    name: str
    rank: int | None
    has_medal: bool
    chosen: bool
    chance: str = ""
    fill: float = 0.0  # the share of the row that its chance colours


class Board:
    """`order` is as it is shown. With a `search`, only the names that hold it are listed.

    Marbles still racing may lag behind their true places, but those that have finished never do.
    """

    def __init__(self, story: Story, looks: Sequence[Look], *, has_medals: bool = True) -> None:
        self._story, self._looks, self._has_medals = story, looks, has_medals
        self._time = -math.inf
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
        self._is_playing = False
        self._kept_view: object = None
        self._kept: pygame.Surface | None = None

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

    def window(self, box: Box) -> Box:
        """The part of `box` that the list shows through: a whole number of rows, if it scrolls."""
        return box._replace(h=box.h // ROW * ROW) if self.height(box) > box.h else box

    def offset_to_action(self, box: Box, time: float) -> float:
        """How far to scroll so that the next to finish are in sight."""
        if self._story.final(time) or self.search:
            return 0
        columns, rows, row = self._grid(box)
        middle = (box.h // row + self._pinned_rows(columns)) // 2
        spare = max(rows - box.h // row, 0)
        return ease.clamp(self._story.finished(time) // columns - middle, 0, spare) * row

    def advance(self, time: float, dt: float | None) -> None:
        """Move the rows toward the order at race time `time`. Without `dt` they are there."""
        story, order = self._story, self._story.order(time)
        self._is_playing = dt is not None and time != self._time
        has_skipped, self._time = abs(time - self._time) > _SKIP_SECONDS, time
        if dt is None or has_skipped or story.final(time):
            self.order, self._moved, self._all_moved = order, math.inf, math.inf
            return
        out = order[: story.finished(time)]
        self.order, self._before = _led_by(out, self.order), _led_by(out, self._before)
        self._moved += dt
        self._all_moved += dt
        if self._moved < _MOVE_SECONDS:
            return
        held = story.is_held(time)
        if self._all_moved > (_HELD_REST_SECONDS if held else _REST_SECONDS):
            self._all_moved = 0
        elif held or (order[0] in self.order[:_FRONT] and self._moved < _FRONT_REST_SECONDS):
            return
        else:
            order = _led_by(order[:_FRONT], self.order)
        if order != self.order:
            self._before, self.order, self._moved = self.order, order, 0

    def draw(self, canvas: Canvas, box: Box, content: Box, time: float, chosen: int | None) -> None:
        """`content` is the whole list. It scrolls by whole rows, under the first three.

        The rows are kept as a picture from one look at the standings to the next, unless they move.
        """
        story, surface = self._story, canvas.surface
        area = canvas.pixels(content.overlap(box)).inflate(2, 2).clip(surface.get_clip())
        moment = math.floor(time * LOOKS_A_SECOND + 1e-6) if self._is_playing else (time,)
        facts = story.finished(time), story.final(time), story.has_odds, story.chances(time) is None
        view = moment, facts, self.order, self.search, chosen, area, box, content, canvas.scale
        if self._moved < _MOVE_SECONDS or view != self._kept_view:
            self._draw_rows(canvas, box, content, time, chosen)
            self._kept_view = view if self._moved >= _MOVE_SECONDS else None
            self._kept = surface.subsurface(area).copy() if self._kept_view and area else None
        elif self._kept:
            surface.blit(self._kept, area)

    def _draw_rows(
        self, canvas: Canvas, box: Box, content: Box, time: float, chosen: int | None
    ) -> None:
        count, _, height = self._grid(box)
        noted = time >= 0 or self._story.final(time) or self._story.has_odds
        width = content.columns(count, _COLUMN_GAP)[0].w
        room = width - _before_name(height) - (_NOTE_WIDTH if noted else 4)
        names = canvas.shorten_names(self._names, room, theme.STRONG)
        self.shown, self.cells, self._row_style = {}, [], (names, _badge_radius(height - 2))
        is_early = ease.in_out(self._moved / _MOVE_SECONDS) < 0.5
        scrolled = round((box.y - content.y) / height) * height
        pinned, rest = box.cut_top(self._pinned_rows(count) * height if scrolled else 0)
        for window, top in ((pinned, box.y), (rest, box.y - scrolled)):
            for (ball, kind), whole in self._places(box, window, content._replace(y=top)):
                if (cell := whole.overlap(window)).h < 3:
                    continue
                self.cells.append(cell)
                if cell.h < _LEGIBLE:
                    canvas.rect(cell.inset(0, 1), _RACING, min(cell.h / 2 - 1, 8))
                    continue
                if kind != "shuts":
                    self.shown[ball] = cell
                is_as_before = kind == "shuts" or (kind == "stays" and is_early)
                rank = (self._before if is_as_before else self.order).index(ball)
                note = self._story.note(ball, time)
                has_medal = self._has_medals and note.placed and rank < len(theme.MEDALS)
                name = names[self._names[ball]]
                place = None if ball in self._story.unranked(time) else rank
                row = _Row(self._looks[ball], name, place, has_medal, ball == chosen)
                if note.chance is not None:
                    row = row._replace(chance=percent(note.chance), fill=round(note.chance, 2))
                with canvas.clipped(cell.inset(0, 1)) if cell.h < height - 0.01 else nullcontext():
                    self._draw_row(canvas, cell.place(cell.w, height - 2), row, note)
        if pinned.h:
            canvas.rect(Box(content.x, pinned.bottom - 1, content.w, 2), theme.INK_SOFT, 1)

    def prepare(self, canvas: Canvas, seconds: float) -> None:
        """Paint names and badges ahead, or a reshuffle that brings in many would drop frames."""
        deadline = perf_counter() + seconds
        while self._unprepared and self._row_style and perf_counter() < deadline:
            ball, (names, radius) = self._unprepared.pop(), self._row_style
            with canvas.clipped(Box(0, 0, 0, 0)):
                canvas.badge(self._looks[ball], (0, 0), radius)
                canvas.text(names[self._names[ball]], (0, 0), theme.STRONG, theme.INK)

    def _pinned_rows(self, columns: int) -> int:
        return 0 if self.search else math.ceil(_FRONT / columns)

    def _places(self, box: Box, window: Box, content: Box) -> Iterator[tuple[Move, Box]]:
        """Where each row that reaches into `window`, a part of `box`, stands just now."""
        count, rows, height = self._grid(box)
        share = shares(ease.in_out(self._moved / _MOVE_SECONDS))
        lists = self._columns(count, rows, rows * height > box.h)
        for column, listed in zip(content.columns(count, _COLUMN_GAP), lists, strict=True):
            y = content.y
            for move in listed:
                y += (tall := height * share[move.kind])
                if y > window.y:
                    yield move, Box(column.x, y - tall, column.w, tall)
                if y >= window.bottom:
                    break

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
        stages, note = self._story.pieces, note._replace(chance=None)
        if note.progress is None:
            canvas.stamp(cell, _paint_row, row, note, stages)
            return
        cleared = min(int(note.progress), stages - 1)
        canvas.stamp(cell, _paint_row, row, Note(progress=cleared), stages)
        bar = _bar(cell, cleared, stages)
        done = bar._replace(w=max(bar.w * (note.progress - cleared), min(bar.h, bar.w)))
        canvas.rect(done, theme.GOLD if row.chosen else theme.TEAL, 3)


def _led_by(first: list[int], order: list[int]) -> list[int]:
    return order if order[: len(first)] == first else list(dict.fromkeys(first + order))


def _paint_row(canvas: Canvas, row: _Row, note: Note, stages: int) -> None:
    cell, (look, name, rank, has_medal, chosen, chance, fill) = canvas.box, row
    ink, quiet = (theme.WHITE, theme.PAPER) if chosen else (theme.INK, theme.INK_SOFT)
    ground = theme.TEAL if chosen else theme.PAPER_SHADE if note.placed else _RACING
    canvas.rect(cell, ground, 8)
    with canvas.clipped(cell._replace(w=cell.w * fill)):
        canvas.rect(cell, theme.darken(ground, 0.25) if chosen else _LIKELY, 8)
    place, middle = (cell.x + 16, cell.centre[1]), cell.centre[1]
    if rank is None:
        canvas.circle(place, 2, quiet)
    else:
        if has_medal:
            canvas.circle(place, min(cell.h / 2 - 2, 11), theme.MEDALS[rank])
            quiet = theme.INK
        canvas.text("–" if note.left_behind else str(rank + 1), place, theme.TAG, quiet, "centre")
    radius = _badge_radius(cell.h)
    canvas.badge(look, (cell.x + 32 + radius, middle), radius)
    canvas.text(name, (cell.x + 38 + 2 * radius, middle), theme.STRONG, ink)
    colour = ink if note.placed or chosen else theme.BAD if note.left_behind else theme.TEAL
    right, has_two_lines = cell.right - 7, cell.h >= _TWO_LINES
    if not chance:
        canvas.text(note.text, (right, middle), theme.SMALL, colour, "right")
    elif note.text and has_two_lines:
        canvas.text(chance, (right, middle - 6), theme.STRONG, ink, "right")
        canvas.text(note.text, (right, middle + 7.5), theme.TAG, colour, "right")
    else:
        canvas.text(chance, (right, middle), theme.STRONG, ink, "right")
    if note.progress is not None:
        full = theme.GOLD if chosen else theme.TEAL
        for stage in range(stages):
            piece = _bar(cell, stage, stages)
            canvas.rect(piece, full if stage < note.progress else theme.EDGE, 3)


def _before_name(row_height: float) -> float:
    return 38 + 2 * _badge_radius(row_height - 2)


def _badge_radius(height: float) -> float:
    return 0.27 * height + 3.5


def _bar(cell: Box, stage: int, stages: int) -> Box:
    gap = 2 if stages < 8 else 0
    pitch = (44 + gap) / stages
    return Box(cell.right - 51 + stage * pitch, cell.centre[1] - 3, pitch - gap, 6)

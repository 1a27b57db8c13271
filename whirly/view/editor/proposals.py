"""Mirror, turn, repeat and import: changes that show in the plan while they are being set."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from whirly.errors import WhirlyError
from whirly.formats.yaml.scalars import read_number
from whirly.track.geometry import Floats
from whirly.track.keys import MAX_LENGTH
from whirly.view.editor import selection, turning
from whirly.view.editor.boxes import Boxes
from whirly.view.editor.drawings import Drawing
from whirly.view.editor.motion import Motion
from whirly.view.editor.outlines import footprint
from whirly.view.editor.selection import NewPart
from whirly.view.editor.state import EditorState
from whirly.view.editor.tabs import by_width, tab
from whirly.view.kit import Box, Ui, theme, window_text
from whirly.words import plural

_MOST_SETS, _MOST_COPIES = 60, 1000
_ROW = 28
# An imported drawing that is fitted to a stage takes this share of it.
_FITTED = 0.8
# In marbles' radii: a circle no larger than this becomes a peg.
_LARGEST_PEG = 2


class Proposal(ABC):
    """It is one step to undo. Doing anything else keeps it, as Done does."""

    title: str

    def __init__(self, state: EditorState) -> None:
        self.note = ""
        self._state = state
        self._originals = state.parts
        self._held = selection.held(state)
        self._left: object = None

    @property
    def is_open(self) -> bool:
        return self._left == (self._state.now, self._state.selection)

    def show(self) -> None:
        self.cancel()
        self._apply()
        self._left = self._state.now, self._state.selection

    def keep(self) -> None:
        self._left = None

    def cancel(self) -> None:
        self._left = None
        self._state.document.abandon(self)
        self._state.select_parts(self._originals)

    @abstractmethod
    def draw_options(self, ui: Ui, box: Box, boxes: Boxes) -> None: ...

    @abstractmethod
    def _apply(self) -> None:
        """Edit the track, with the proposal as the gesture."""

    def _add_copies(self, motions: list[Motion]) -> None:
        taken = set(map(footprint, self._state.outlines.parts.values()))
        new = selection.copies(self._held, motions, taken)
        selection.add(self._state, new, self)
        self._state.select_parts([*self._originals, *self._state.parts])
        self.note = (
            f"Adds {plural(len(new), 'part')}."
            if new
            else "Every copy would lie on a part that is there already."
        )


class Mirror(Proposal):
    title = "Mirror"
    _WAYS = "Left to right", "Top to bottom"

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._way, self._keeps = self._WAYS[0], True

    def draw_options(self, ui: Ui, box: Box, boxes: Boxes) -> None:
        ways, box = box.cut_top(_ROW, 8)
        way = _pick(ui, ways, list(self._WAYS), self._way)
        keeps = ui.toggle(box._replace(h=_ROW), "Keep the original", self._keeps)
        if (way, keeps) != (self._way, self._keeps):
            self._way, self._keeps = way, keeps
            self.show()

    def _apply(self) -> None:
        state = self._state
        _, bottom, _, top = state.course.stages[state.stage].floor.bounds
        is_upright = self._way == self._WAYS[0]
        motion = Motion(mirrored=True) if is_upright else Motion((0, bottom + top), 180, True)
        if self._keeps:
            self._add_copies([motion])
        else:
            state.edit(selection.moving(self._held, motion), self)
            self.note = "Turns the selection over."


class Turn(Proposal):
    title = "Turn and scale"
    _LIMITS = (-360, 360), (100 * turning.SMALLEST_SCALE, 100 * turning.LARGEST_SCALE)

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._pivot = turning.pivot(state)
        self._numbers = [0.0, 100.0]

    def draw_options(self, ui: Ui, box: Box, boxes: Boxes) -> None:
        for index, (name, unit) in enumerate((("Anticlockwise by", "°"), ("Size", "%"))):
            row, box = box.cut_top(_ROW, 8)
            text = f"{self._numbers[index]:g}"
            _number_row(ui, row, boxes, name, unit, text, partial(self._set, index))

    def _set(self, index: int, text: str) -> None:
        low, high = self._LIMITS[index]
        if not self.is_open:
            return
        try:
            number = read_number(text)
        except ValueError:
            number = low - 1
        if low <= number <= high:
            self._numbers[index] = number
            self.show()
        else:
            self.note = f"Give a number from {low:g} to {high:g}."

    def _apply(self) -> None:
        degrees, percent = self._numbers
        motion = Motion.about(self._pivot, degrees=degrees, scale=percent / 100)
        self.note = "Pegs keep their size, and walls their thickness."
        try:
            self._state.edit(selection.moving(self._held, motion), self)
        except WhirlyError as error:
            self.note = window_text(error)


class Repeat(Proposal):
    title = "Repeat"

    def __init__(self, state: EditorState) -> None:
        super().__init__(state)
        self._patterns = state.stage_editor.patterns(state.stage_keys)
        self._middle = selection.middle(state)
        self._most = max(min(_MOST_SETS, 1 + _MOST_COPIES // len(self._held)), 2)
        self._way, self._count = next(iter(self._patterns)), min(4, self._most)

    def draw_options(self, ui: Ui, box: Box, boxes: Boxes) -> None:
        ways, box = box.cut_top(_ROW, 8)
        way, row = _pick(ui, ways, list(self._patterns), self._way), box._replace(h=_ROW + 4)
        ui.text("Times in all", row, theme.STRONG)
        count = ui.stepper(row.place(110, row.h, "right"), "Times", self._count, 2, self._most)
        if (way, count) != (self._way, self._count):
            self._way, self._count = way, count
            self.show()

    def _apply(self) -> None:
        self._add_copies(self._patterns[self._way](self._middle, self._count))


class Import(Proposal):
    title = "Import"
    _TRUE, _FIT = "True size", "Fit the stage"

    def __init__(self, state: EditorState, drawing: Drawing) -> None:
        super().__init__(state)
        self._drawing = drawing
        self._floor = state.course.stages[state.stage].floor
        left, bottom, right, top = self._floor.bounds
        self._centre = np.array([left + right, bottom + top]) / 2
        self._width = max(float(np.ptp(drawing.points, axis=0).max()), 1e-9)
        self._scales = {self._TRUE: 1.0} if drawing.has_true_size else {}
        self._scales[self._FIT] = _FITTED * self._largest_scale()
        fits = drawing.has_true_size and self._is_on_floor(1, drawing.middle)
        self._scale = self._scales[self._TRUE if fits else self._FIT]

    def draw_options(self, ui: Ui, box: Box, boxes: Boxes) -> None:
        ways, box = box.cut_top(_ROW, 8)
        present = next((name for name, each in self._scales.items() if each == self._scale), "")
        if (way := _pick(ui, ways, list(self._scales), present)) != present:
            self._resize(self._scales[way])
        size = f"{round(self._width * self._scale, 1):g}"
        _number_row(ui, box._replace(h=_ROW), boxes, "Longer side", "mm", size, self._set_size)

    def _set_size(self, text: str) -> None:
        with suppress(ValueError):
            if self.is_open and 0 < (size := read_number(text)) <= MAX_LENGTH:
                self._resize(size / self._width)

    def _resize(self, scale: float) -> None:
        self._scale = scale
        self.show()

    def _apply(self) -> None:
        """At its true size the page's middle goes on the floor's, if the drawing then fits."""
        drawing, scale = self._drawing, self._scale
        keeps_place = scale == 1 and drawing.has_true_size and self._is_on_floor(1, np.zeros(2))
        shift = self._centre - (0 if keeps_place else drawing.middle * scale)
        new: list[NewPart] = []
        for figure in drawing.figures:
            points, radius = figure.points * scale + shift, round(figure.radius * scale, 2)
            if 0 < radius <= _LARGEST_PEG * self._state.sketch.marble.radius:
                at = (figure.centre * scale + shift).round(2).tolist()
                new.append(("pegs", {"at": at, "radius": radius}))
            elif np.ptp(points.round(2), axis=0).any():
                smooth = {"smooth": True} if figure.is_smooth else {}
                new.append(("walls", {"points": points.round(2).tolist(), **smooth}))
        selection.add(self._state, new, self)
        kinds = [kind for kind, _ in new]
        counts = (plural(kinds.count(kind), kind[:-1]) for kind in dict.fromkeys(kinds))
        self.note = " ".join([f"Adds {' and '.join(counts) or 'nothing'}.", *drawing.notes])

    def _is_on_floor(self, scale: float, middle: Floats) -> bool:
        x, y = ((self._drawing.points - middle) * scale + self._centre).T
        _, bottom, _, _ = self._floor.bounds
        return bool((self._floor.room(x, y) >= -1).all() and (y >= bottom - 1).all())

    def _largest_scale(self) -> float:
        """By bisection, since a floor may have any shape."""
        left, bottom, right, top = self._floor.bounds
        low, high = 0.0, 1.1 * max(right - left, top - bottom) / self._width
        for _ in range(16):
            scale = (low + high) / 2
            low, high = (
                (scale, high) if self._is_on_floor(scale, self._drawing.middle) else (low, scale)
            )
        return low


def _number_row(
    ui: Ui, row: Box, boxes: Boxes, name: str, unit: str, text: str, accept: Callable[[str], None]
) -> None:
    after, row = row.cut_right(28, 4)
    ui.text(name, row, theme.STRONG)
    ui.text(unit, after, theme.SMALL, theme.INK_SOFT)
    boxes.draw(ui, row.place(64, _ROW - 3, "right"), name, text, accept)


def _pick(ui: Ui, row: Box, options: list[str], chosen: str) -> str:
    cells = zip(options, by_width(ui, row, options, 4), strict=True)
    clicked = [option for option, cell in cells if tab(ui, cell, option, chosen=option == chosen)]
    return clicked[0] if clicked else chosen

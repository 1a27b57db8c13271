"""A text box: its text, its caret and selection, and how keys change them."""

import re

import pygame

from whirly.view.kit import clipboard, ease, fonts, theme
from whirly.view.kit.box import Box, Point
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.controls import ENTER_KEYS, Controls, Touch, is_command

_STYLE = theme.BODY
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_TYPING = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)


class TextEntry:
    """Keep one on the screen, and show it with `Ui.entry`.

    `submitted` is true in the frame when Enter ends a one-line entry. `overflowed` is true
    if the last thing typed or pasted was cut short by `limit`.
    """

    def __init__(
        self, text: str = "", *, placeholder: str = "", multiline: bool = False, limit: int = 200
    ) -> None:
        self.placeholder = placeholder
        self.multiline = multiline
        self.limit = limit
        self.focused = self.submitted = self.overflowed = False
        self._text = text
        self._caret = self._anchor = len(text)
        self._composing = ""
        self._scroll: Point = (0.0, 0.0)
        self._undo: list[str] = []

    @property
    def text(self) -> str:
        return self._text

    @text.setter
    def text(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self._move(len(text))
            self._scroll = (0.0, 0.0)

    def select_all(self) -> None:
        self._anchor, self._caret = 0, len(self._text)

    def insert(self, text: str) -> None:
        """Type or paste over the selection."""
        text = _UNPRINTABLE.sub("", re.sub("\r\n?", "\n", text))
        if not self.multiline:
            text = re.sub(r"[\n\t]+", " ", text.strip("\n"))
        start, end = self._selection
        room = max(self.limit - len(self._text) + end - start, 0)
        text, self.overflowed = text[:room], len(text) > room
        self._undo = [*self._undo[-49:], self._text]
        self._text = self._text[:start] + text + self._text[end:]
        self._move(start + len(text))

    def run(self, canvas: Canvas, controls: Controls, touch: Touch, box: Box) -> bool:
        """Take this frame's input and draw. Returns whether the text changed."""
        before = (self._text, self._caret)
        inner = box.inset(10, 8 if self.multiline else (box.h - _STYLE.line) / 2)
        self.focused, self.submitted = touch.focused, False
        if touch.pressed or touch.held:
            self._move(self._index_at(canvas, inner, controls.mouse), select=not touch.pressed)
        if touch.focused:
            self._take_typing(controls)
            pygame.key.set_text_input_rect(canvas.pixels(box))
        if self.multiline and touch.hovered:
            self._scroll_to(inner, self._scroll[0], self._scroll[1] - controls.take_wheel() * 48)
        if (self._text, self._caret) != before:
            self._reveal_caret(canvas, inner)
        with canvas.clipped(box.inset(5, 3)):
            self._draw(canvas, inner)
        return self._text != before[0]

    @property
    def _selection(self) -> tuple[int, int]:
        return min(self._caret, self._anchor), max(self._caret, self._anchor)

    def _move(self, index: int, *, select: bool = False) -> None:
        self._caret = min(max(index, 0), len(self._text))
        if not select:
            self._anchor = self._caret

    def _take_typing(self, controls: Controls) -> None:
        typed = [event for event in controls.events if event.type in _TYPING]
        controls.events = [event for event in controls.events if event.type not in _TYPING]
        for event in typed:
            if event.type == pygame.TEXTEDITING:
                self._composing = event.text
            elif event.type == pygame.TEXTINPUT:
                self._composing = ""
                self.insert(event.text)
            elif is_command(event):
                if not self._command(event.key):
                    controls.events.append(event)
            elif not self._composing:
                self._key(event.key, bool(event.mod & pygame.KMOD_SHIFT))
        if self.submitted:
            controls.focus = None

    def _command(self, key: int) -> bool:
        start, end = self._selection
        if key == pygame.K_a:
            self.select_all()
        elif key == pygame.K_v:
            self.insert(clipboard.paste())
        elif key in (pygame.K_c, pygame.K_x):
            if start < end and clipboard.copy(self._text[start:end]) and key == pygame.K_x:
                self.insert("")
        elif key == pygame.K_z:
            self.text = self._undo.pop() if self._undo else self._text
        else:
            return False
        return True

    def _key(self, key: int, shift: bool) -> None:
        if key in ENTER_KEYS:
            if self.multiline:
                self.insert("\n")
            self.submitted = not self.multiline
        elif key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if self._caret == self._anchor:
                self._move(self._step(forwards=key == pygame.K_DELETE), select=True)
            self.insert("")
        else:
            row, column = self._place(self._caret)
            backwards = self._runs_backwards(row)
            targets = {
                pygame.K_LEFT: self._step(forwards=backwards),
                pygame.K_RIGHT: self._step(forwards=not backwards),
                pygame.K_HOME: self._index(row, 0),
                pygame.K_END: self._index(row, len(self._text)),
                pygame.K_UP: self._index(row - 1, column),
                pygame.K_DOWN: self._index(row + 1, column),
            }
            if key in targets:
                self._move(targets[key], select=shift)

    def _step(self, *, forwards: bool) -> int:
        """One letter from the caret, however many characters that is."""
        caret = self._caret
        if forwards:
            return caret + sum(map(len, fonts.letters(self._text[caret : caret + 32])[:1]))
        return caret - sum(map(len, fonts.letters(self._text[max(caret - 32, 0) : caret])[-1:]))

    def _runs_backwards(self, row: int) -> bool:
        """Whether a line starts at its right, so that the left arrow moves on through it."""
        line = self._text.split("\n")[row]
        start, end = (fonts.caret_at(line, i, _STYLE.face, 100) for i in (0, len(line)))
        return start > end

    def _place(self, index: int) -> tuple[int, int]:
        return self._text.count("\n", 0, index), index - self._text.rfind("\n", 0, index) - 1

    def _index(self, row: int, column: int) -> int:
        lines = self._text.split("\n")
        row = min(max(row, 0), len(lines) - 1)
        return sum(len(line) + 1 for line in lines[:row]) + fonts.letter_start(
            lines[row], min(column, len(lines[row]))
        )

    def _index_at(self, canvas: Canvas, inner: Box, point: Point) -> int:
        lines = self._text.split("\n")
        down = (point[1] - inner.y + self._scroll[1]) / _STYLE.line
        row = int(ease.clamp(down, 0, len(lines) - 1))
        slid = self._scroll[0] if row == self._place(self._caret)[0] else 0
        across = canvas.px(point[0] - inner.x + slid)
        return self._index(
            row, fonts.index_at(lines[row], across, _STYLE.face, canvas.px(_STYLE.size))
        )

    def _caret_offset(self, canvas: Canvas) -> Point:
        row, column = self._place(self._caret)
        line = self._text[self._caret - column :].partition("\n")[0]
        across = fonts.caret_at(line, column, _STYLE.face, canvas.px(_STYLE.size))
        return across / canvas.scale, row * _STYLE.line

    def _reveal_caret(self, canvas: Canvas, inner: Box) -> None:
        x, y = self._caret_offset(canvas)
        down = ease.clamp(self._scroll[1], y + _STYLE.line - inner.h, y)
        self._scroll_to(inner, max(x - inner.w, 0), down)

    def _scroll_to(self, inner: Box, across: float, down: float) -> None:
        spare = (self._text.count("\n") + 1) * _STYLE.line - inner.h
        self._scroll = (across, ease.clamp(down, 0, max(spare, 0)))

    def _draw(self, canvas: Canvas, inner: Box) -> None:
        if not self._text and not self._composing:
            hint = theme.mix(theme.INK_SOFT, theme.WHITE, 0.25)
            canvas.paragraph(self.placeholder, inner, _STYLE, hint)
        top, caret_row = inner.y - self._scroll[1], self._place(self._caret)[0]
        lines, first = self._text.split("\n"), max(int(self._scroll[1] / _STYLE.line) - 1, 0)
        above = sum(map(len, lines[:first])) + first
        start, end = (index - above for index in self._selection)
        for row, line in enumerate(lines[first : first + int(inner.h / _STYLE.line) + 4], first):
            y = top + row * _STYLE.line
            left = inner.x - (self._scroll[0] if self.focused and row == caret_row else 0)
            if self.focused and start < end and start <= len(line) and end > 0:
                _mark(canvas, line, max(start, 0), end, (left, y))
            canvas.text(line, (left, y), _STYLE, theme.INK, "topleft")
            start, end = start - len(line) - 1, end - len(line) - 1
        if self.focused:
            x, y = self._caret_offset(canvas)
            self._draw_caret(canvas, Box(inner.x - self._scroll[0] + x, top + y, 1.5, _STYLE.line))

    def _draw_caret(self, canvas: Canvas, caret: Box) -> None:
        if self._composing:
            draft = caret._replace(w=canvas.measure(self._composing, _STYLE))
            canvas.rect(draft, theme.lighten(theme.GOLD, 0.6))
            canvas.text(self._composing, draft, _STYLE)
        canvas.rect(caret, theme.TEAL)


def _mark(canvas: Canvas, line: str, start: int, end: int, corner: Point) -> None:
    for left, right in fonts.stretches(line, start, end, _STYLE.face, canvas.px(_STYLE.size)):
        x, w = corner[0] + left / canvas.scale, max((right - left) / canvas.scale, 3)
        canvas.rect(Box(x, corner[1], w, _STYLE.line), theme.lighten(theme.TEAL, 0.7))

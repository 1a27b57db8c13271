"""Small boxes for typing values, of which one at most is open."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from whirly.view.kit import Box, TextEntry, Ui, theme
from whirly.view.kit.controls import Controls, Touch


@dataclass
class _Open:
    label: str
    before: str
    entry: TextEntry
    accept: Callable[[str], None]
    is_fresh: bool = True


class Boxes:
    """A box opens with its text selected. Leaving it accepts the text, unless by Escape."""

    def __init__(self) -> None:
        self._open: _Open | None = None

    def draw(
        self, ui: Ui, box: Box, label: str, text: str, accept: Callable[[str], None], *,
        invalid: bool = False, quiet: bool = False, enabled: bool = True,
    ) -> Touch:  # fmt: skip
        """A `quiet` text is a default, which the file does not spell out."""
        touch = ui.touch(box, label, kind="entry", enabled=enabled)
        edge = theme.BAD if invalid else theme.TEAL if touch.focused else theme.EDGE
        ui.rect(box, theme.WHITE if enabled else theme.PAPER_SHADE, 6)
        ui.rect(box, edge, 6, width=2 if invalid or touch.focused else 1)
        if not touch.focused:
            ink = (
                theme.BAD
                if invalid
                else theme.mix(theme.INK_SOFT, theme.WHITE, 0.2)
                if quiet
                else theme.INK
            )
            fits = ui.measure(text) <= box.w - 14
            words = Box(box.x + 10, box.y, box.w - 14, box.h) if fits else box.inset(4, 0)
            ui.text(text, words, theme.BODY if fits else theme.SMALL, ink)
            return touch
        if self._open is None:
            self._open = _Open(label, text, TextEntry(text), accept)
            self._open.entry.select_all()
        self._open.is_fresh &= touch.held or touch.pressed
        # The click that opens a box must not undo the selection.
        felt = replace(touch, pressed=False, held=False) if self._open.is_fresh else touch
        self._open.entry.run(ui, ui.controls, felt, box)
        return touch

    def settle(self, controls: Controls) -> None:
        """Before any box is drawn: close the open one if the keyboard has left it."""
        if self._open and controls.focus != (self._open.label, 0):
            if controls.escaped:
                self._open = None
            self.accept()

    def accept(self) -> None:
        typed, self._open = self._open, None
        if typed and typed.entry.text != typed.before:
            typed.accept(typed.entry.text.strip())

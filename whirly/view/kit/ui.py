"""Widgets. Each call draws one, and returns what the user did to it in this frame."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, TypeVar

import pygame

from whirly.view import sound
from whirly.view.kit import ease, theme
from whirly.view.kit.box import Box, Point
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.controls import ENTER_KEYS, Controls, Kind, Touch
from whirly.view.kit.entry import TextEntry
from whirly.view.kit.theme import Colour, Style

ButtonKind = Literal["plain", "primary", "chosen", "quiet", "dark"]
_Option = TypeVar("_Option")
_FACES: dict[ButtonKind, Colour] = {
    "plain": (255, 252, 245),
    "primary": theme.TOMATO,
    "chosen": theme.TEAL,
    "quiet": theme.PAPER_SHADE,
    "dark": (52, 35, 29),
}
_WHEEL_STEP = 48


class _ButtonState(NamedTuple):
    enabled: bool
    hovered: bool
    sunk: bool


class Ui(Canvas):
    """A canvas with controls. Without `controls` nothing responds, as in a screenshot."""

    def __init__(
        self, surface: pygame.Surface, controls: Controls | None = None, dt: float = 0.0
    ) -> None:
        super().__init__(surface)
        self.controls = controls or Controls()
        self.dt = dt
        self.tip: tuple[str, Box] | None = None
        self._focused_box: Box | None = None

    @property
    def mouse(self) -> Point:
        return self.controls.mouse

    def touch(self, box: Box, label: str, *, enabled: bool = True, kind: Kind = "button") -> Touch:
        """Make anything a control: a card, a marble, a row. The caller draws it."""
        touch = self.controls.add(label, box.overlap(self.visible), kind, enabled)
        if touch.focused:
            self._focused_box = box
        return touch

    def cover(self, box: Box) -> None:
        """Keep clicks on a panel from reaching what lies beneath it."""
        self.touch(box, "", kind="cover")

    def glide(self, name: Hashable, target: float, rate: float = 16) -> float:
        """A value that follows `target` smoothly, remembered under `name`."""
        memory = self.controls.memory
        value = ease.approach(memory.get(("glide", name), target), target, self.dt, rate)
        memory["glide", name] = target if abs(value - target) < 0.01 else value
        return float(memory["glide", name])

    def focus_ring(self, touch: Touch, box: Box, radius: float = 10) -> None:
        if touch.focused:
            self.rect(box.inset(-4), theme.GOLD, radius + 4, width=3)

    def button(
        self,
        box: Box,
        label: str,
        kind: ButtonKind = "plain",
        *,
        icon: str | None = None,
        key: int | None = None,
        enabled: bool = True,
    ) -> bool:
        """`key` presses it too. With an icon and no room for the label, the label is a tip."""
        touch = self.touch(box, label, enabled=enabled)
        state = _ButtonState(enabled, touch.hovered, (touch.held and touch.hovered) or not enabled)
        self.stamp(box, _paint_button, (box.w, box.h), label, kind, icon, state)
        if (touch.hovered or touch.focused) and not _fit_label(self, box, label, kind, icon).whole:
            self.tip = (label, box)
        self.focus_ring(touch, box)
        clicked = touch.clicked or (enabled and key is not None and self.shortcut(key))
        if clicked:
            sound.play("click")
        return clicked

    def shortcut(self, key: int) -> bool:
        """Whether `key` was pressed and is not meant for the control in focus."""
        keys = ENTER_KEYS if key in ENTER_KEYS else (key,)
        activates = key in (pygame.K_SPACE, *ENTER_KEYS) and self.controls.focus is not None
        return not (activates or self.controls.was_typing) and self.controls.take_key(*keys)

    def toggle(self, box: Box, label: str, on: bool) -> bool:
        """A label with a switch at its right. Returns the new state."""
        touch = self.touch(box, label)
        if touch.clicked:
            sound.play("click")
            on = not on
        switch = box.place(44, 24, "right")
        slid = self.glide(touch.identity, float(on))
        self.text(label, box, theme.STRONG, room=box.w - 50)
        self.rect(switch, theme.mix(theme.EDGE, theme.TEAL, slid), 12)
        knob = (switch.x + 12 + 20 * slid, switch.centre[1])
        self.circle(knob, 10 if touch.hovered else 9, theme.WHITE)
        if on:
            self.icon("check", knob, 11, theme.TEAL)
        self.focus_ring(touch, switch, 12)
        return on

    def choice(
        self,
        box: Box,
        options: Sequence[_Option],
        chosen: _Option,
        labels: Sequence[str] | None = None,
    ) -> _Option:
        """Options side by side, one of them chosen. Returns that one."""
        self.rect(box, theme.PAPER_SHADE, 10)
        is_low = box.h < theme.STRONG.line + 8
        cells = box.inset(1 if is_low else 3).columns(len(options))
        picked = chosen
        for option, label, cell in zip(options, labels or map(str, options), cells, strict=True):
            touch = self.touch(cell, label)
            if option == chosen or touch.hovered:
                self.rect(cell, theme.TEAL if option == chosen else theme.PAPER, 8)
            ink = theme.WHITE if option == chosen else theme.INK
            self.text(label, cell.inset(3), theme.TAG if is_low else theme.STRONG, ink, "centre")
            self.focus_ring(touch, cell, 8)
            if touch.clicked:
                sound.play("click")
                picked = option
        return picked

    def stepper(self, box: Box, label: str, value: int, low: int, high: int) -> int:
        """A number between two buttons, which are called "`label` -" and "`label` +"."""
        self.rect(box, theme.PAPER_SHADE, 10)
        self.text(str(value), box, theme.HEADING, theme.INK, "centre")
        side = min(box.h, box.w * 0.3)
        less, more = box.place(side, box.h, "left"), box.place(side, box.h, "right")
        tip = self.tip
        down = self.button(less, f"{label} -", icon="minus", enabled=value > low)
        up = self.button(more, f"{label} +", icon="plus", enabled=value < high)
        self.tip = tip
        return value + up - down

    def slider(
        self, box: Box, label: str, value: float, low: float, high: float, *, step: float = 0
    ) -> float:
        """Dragged, or moved by the arrow keys when in focus. `label` is not drawn."""
        touch = self.touch(box, label)
        rail = box.inset(9, 0).place(box.w - 18, 6)
        moved = value
        if touch.held or touch.pressed:
            moved = ease.lerp(low, high, (self.mouse[0] - rail.x) / max(rail.w, 1))
        elif touch.focused:
            arrows = self.controls.take_key(pygame.K_RIGHT) - self.controls.take_key(pygame.K_LEFT)
            moved += arrows * (step or (high - low) / 50)
        if moved != value:
            value = ease.clamp(round(moved / step) * step if step else moved, low, high)
        filled = rail.w * ease.clamp((value - low) / (high - low)) if high > low else 0
        self.rect(rail, theme.EDGE, 3)
        self.rect(rail._replace(w=filled), theme.TEAL, 3)
        knob = Box.at((rail.x + filled, rail.centre[1]), 18, 18)
        self.rect(knob.inset(-1 if touch.hovered else 0), theme.TEAL, 10)
        self.rect(knob.inset(3), theme.WHITE, 9)
        self.focus_ring(touch, knob, 9)
        return value

    def progress_bar(self, bar: Box, share: float) -> None:
        self.rect(bar, theme.EDGE, bar.h / 2)
        self.rect(bar._replace(w=max(bar.w * ease.clamp(share), bar.h)), theme.TEAL, bar.h / 2)

    def entry(self, box: Box, label: str, entry: TextEntry, *, invalid: bool = False) -> bool:
        """A text box. Returns whether its text changed. `label` is not drawn."""
        touch = self.touch(box, label, kind="entry")
        self.rect(box, theme.WHITE, 9)
        edge = theme.BAD if invalid else theme.TEAL if touch.focused else theme.EDGE
        self.rect(box, edge, 9, width=2 if invalid or touch.focused else 1.2)
        changed = entry.run(self, self.controls, touch, box)
        if entry.overflowed and len(entry.text) >= entry.limit:
            self.tip = (f"Only {entry.limit:,} characters fit; the rest was left out", box)
        return changed

    def focus(self, label: str | None) -> None:
        """Give the keyboard to the control with this label, or back to the screen."""
        self.controls.focus = None if label is None else (label, 0)

    @contextmanager
    def scroll(self, box: Box, label: str, height: float) -> Iterator[Box]:
        """Yield where to draw content `height` tall, of which `box` shows a part."""
        controls, spare = self.controls, max(height - box.h, 0)
        offset = controls.memory.get(("scroll", label), 0.0)
        if spare and box.overlap(self.visible).contains(self.mouse):
            offset -= controls.take_wheel() * _WHEEL_STEP
        if spare:
            offset = self._scroll_bar(box, label, height, offset)
        shown = self.glide(("scroll", label), ease.clamp(offset, 0, spare), 24)
        first = len(controls.shown)
        with self.clipped(box):
            yield Box(box.x, box.y - shown, box.w - (12 if spare else 0), height)
        if any(control.identity == controls.focus for control in controls.shown[first:]):
            offset = self._revealing_focus(box, offset, shown)
        controls.memory["scroll", label] = ease.clamp(offset, 0, spare)

    def rows(self, box: Box, label: str, count: int, height: float) -> Iterator[tuple[int, Box]]:
        """A scrolling list: yields the number and box of each row in sight. Loop to the end."""
        with self.scroll(box, label, count * height) as content:
            first = max(int((box.y - content.y) / height) - 1, 0)
            for row in range(first, min(first + int(box.h / height) + 4, count)):
                yield row, Box(content.x, content.y + row * height, content.w, height)

    def _revealing_focus(self, box: Box, offset: float, shown: float) -> float:
        if not self.controls.tabbed or self._focused_box is None:
            return offset
        target = self._focused_box
        return shown + min(target.y - box.y - 6, 0) + max(target.bottom - box.bottom + 6, 0)

    def _scroll_bar(self, box: Box, label: str, height: float, offset: float) -> float:
        rail = box.place(10, box.h, "right")
        touch = self.touch(rail, f"{label} scroll bar", kind="cover")
        length, spare = max(box.h * box.h / height, 24), height - box.h
        if touch.held:
            offset = spare * (self.mouse[1] - rail.y - length / 2) / max(rail.h - length, 1)
        top = rail.y + (rail.h - length) * ease.clamp(offset / spare)
        colour = theme.INK_SOFT if touch.hovered or touch.held else theme.EDGE
        self.rect(Box(rail.x + 3, top, 6, length), colour, 3)
        return offset


class _Label(NamedTuple):
    """`width` includes the icon, and is None if there is room for the icon alone."""

    style: Style
    icon_size: float
    width: float | None
    whole: bool


def _depth(kind: ButtonKind) -> float:
    return 0 if kind == "quiet" else 3


def _fit_label(canvas: Canvas, box: Box, label: str, kind: ButtonKind, icon: str | None) -> _Label:
    height = box.h - _depth(kind)
    style = theme.TITLE if height >= 80 else theme.HEADING if height >= 44 else theme.LABEL
    size = style.size * 1.1 if icon else 0
    if canvas.measure(label, style) + size + 22 > box.w:
        style = theme.LABEL
    wanted = canvas.measure(label, style) + (size + 6 if icon else 0)
    if icon and wanted + 10 > box.w:
        return _Label(style, min(height, box.w) * 0.56, None, whole=False)
    return _Label(style, size, min(wanted, box.w - 8), whole=wanted <= box.w - 8)


def _paint_button(
    canvas: Canvas,
    size: tuple[float, float],
    label: str,
    kind: ButtonKind,
    icon: str | None,
    state: _ButtonState,
) -> None:
    box, depth = canvas.box, _depth(kind)
    colour = _FACES[kind] if state.enabled or kind == "dark" else theme.PAPER_SHADE
    ink = theme.ink_on(colour) if state.enabled else theme.mix(theme.INK_SOFT, colour, 0.35)
    face = Box(0, depth * state.sunk, box.w, box.h - depth)
    if depth:
        side = theme.darken(theme.EDGE, 0.1) if kind == "plain" else theme.darken(colour, 0.28)
        canvas.rect(face._replace(y=depth), side, 10)
    if state.hovered:
        colour = theme.mix(colour, theme.GOLD if ink == theme.INK else theme.WHITE, 0.18)
    canvas.rect(face, colour, 10)
    if kind in ("plain", "dark"):
        canvas.rect(face, theme.faded(theme.EDGE, 1 if kind == "plain" else 0.22), 10, width=1)
    # The canvas is rounded to pixels, which must not change the label's style.
    style, icon_size, width, _ = _fit_label(canvas, Box(0, 0, *size), label, kind, icon)
    content = face.place(icon_size if width is None else width, face.h)
    if icon:
        canvas.icon(icon, (content.x + icon_size / 2, content.centre[1]), icon_size, ink)
    if width is not None:
        canvas.text(label, content, style, ink, "right" if icon else "centre")

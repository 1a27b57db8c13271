"""Words laid over the speedway: its title, the countdown, captions and notices."""

import math
from collections.abc import Sequence

import pygame

from whirly.view.kit import ease, fonts, sprites, theme
from whirly.view.kit.box import Box, Point
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.teams import Look
from whirly.view.kit.theme import Colour

_COUNT_FROM = 3
_GO_SECONDS = 0.7


def draw_title(canvas: Canvas, box: Box, title: str, details: Sequence[str], backing: float) -> Box:
    """`backing` fades in a pane, for when bright metal and not the table lies behind."""
    lines = [(line, theme.HEADING) for line in _two_lines(canvas, title, box.w, theme.HEADING)]
    for detail in details:
        lines += [(line, theme.SMALL) for line in _two_lines(canvas, detail, box.w, theme.SMALL)]
    width = min(max(canvas.measure(*line) for line in lines), box.w)
    pane = Box(box.x - 8, box.y - 2, width + 18, sum(style.line for _, style in lines) + 8)
    smoke = theme.faded(theme.SMOKE, round(ease.clamp(backing), 1))
    canvas.stamp(pane, _paint_title, tuple(lines), theme.INK if canvas.key_colour else smoke, box.w)
    return pane


def _paint_title(
    canvas: Canvas, lines: Sequence[tuple[str, theme.Style]], ground: Colour, room: float
) -> None:
    canvas.rect(canvas.box, ground, 10)
    box = Box(8, 2, room, canvas.box.h)
    for line, style in lines:
        row, box = box.cut_top(style.line)
        chief = style == theme.HEADING
        ink = theme.PAPER if chief else theme.CREAM_SOFT
        canvas.text(line, row.moved(0, 1), style, ink, shadow=chief)


def _two_lines(canvas: Canvas, text: str, room: float, style: theme.Style) -> list[str]:
    first, *rest = canvas.wrap(text, room, style) or ("",)
    return [first, " ".join(rest)] if rest else [first]


def draw_countdown(canvas: Canvas, centre: Point, time: float) -> None:
    if not -_COUNT_FROM <= time < _GO_SECONDS:
        return
    going, age = time >= 0, time % 1
    colour = theme.GOOD if going else theme.TOMATO
    lamp = _lamp("Go!" if going else str(-math.floor(time)), colour, canvas.px(132))
    side = max(round(lamp.get_width() * ease.lerp(0.7, 1, ease.pop(age / 0.3))), 1)
    opacity = 1 - ease.in_out(2 * age / _GO_SECONDS - 1) if going else 1
    canvas.image(pygame.transform.smoothscale(lamp, (side, side)), centre, opacity=opacity)


def draw_caption(canvas: Canvas, strip: Box, text: str, look: Look | None, shown: float) -> None:
    """It rises into the strip as `shown` runs from 0 to 1."""
    indent = 32 if look else 0
    width = min(canvas.measure(text, theme.HEADING) + 36 + indent, strip.w - 24)
    box = strip.place(width, 38, "top").moved(0, 1 + 56 * (1 - ease.out(shown)))
    with canvas.clipped(strip):
        canvas.panel(box, theme.PAPER, 19)
        if look:
            canvas.badge(look, (box.x + 22, box.centre[1]), 14)
        canvas.text(text, box.cut_left(indent)[1].inset(14, 0), theme.HEADING, theme.INK, "centre")


def draw_notice(canvas: Canvas, strip: Box, heading: str, detail: str, colour: Colour) -> None:
    """A card that stays, in the captions' strip."""
    widest = max(canvas.measure(heading, theme.LABEL), canvas.measure(detail, theme.SMALL))
    box = strip.place(min(widest + 40, strip.w - 16), 42, "top")
    canvas.panel(box, colour)
    above, below = box.inset(12, 3).cut_top(19)
    canvas.text(heading, above, theme.LABEL, theme.ink_on(colour), "centre")
    canvas.text(detail, below, theme.SMALL, theme.ink_on(colour), "centre")


def draw_hurry(canvas: Canvas, strip: Box, times: float) -> None:
    box = strip.inset(12, 8).place(62, 26, "topright")
    canvas.rect(box, theme.SMOKE, 13)
    canvas.icon("faster", (box.x + 18, box.centre[1]), 15, theme.PAPER)
    canvas.text(f"{times:.0f}×", box.inset(11, 0), theme.STRONG, theme.PAPER, "right")


@sprites.cached
def _lamp(text: str, colour: Colour, side: int) -> pygame.Surface:
    side = max(side, 8)
    lamp = sprites.rounded((side, side), side, theme.PAPER).copy()
    glass = sprites.rounded((side - 2 * (side // 20),) * 2, side, colour)
    words = fonts.render(text, theme.HUGE.face, round(side * 0.66 / len(text) ** 0.45), theme.PAPER)
    for part in (glass, words):
        lamp.blit(part, part.get_rect(center=lamp.get_rect().center))
    return lamp

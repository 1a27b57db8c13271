"""Words laid over the speedway: its title, the countdown, captions and notices."""

import math

import pygame

from whirly.view.kit import ease, fonts, sprites, theme
from whirly.view.kit.box import Box, Point
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.teams import Look
from whirly.view.kit.theme import Colour
from whirly.view.race.story import CAPTION_SECONDS

_COUNT_FROM = 3
_GO_SECONDS = 0.7


def draw_title(canvas: Canvas, box: Box, name: str, seed: int, backing: float) -> Box:
    """`backing` fades in a pane, for when bright metal and not the table lies behind."""
    detail = f"Seed {seed}"
    widths = min(canvas.measure(name, theme.HEADING), box.w), canvas.measure(detail, theme.SMALL)
    pane = Box(box.x - 8, box.y - 2, max(widths) + 18, 48)
    if backing > 0:
        canvas.rect(pane, theme.faded(theme.SMOKE, round(backing, 1)), 10)
    canvas.text(name, (box.x, box.y + 14), theme.HEADING, theme.PAPER, room=box.w, shadow=True)
    canvas.text(detail, (box.x, box.y + 34), theme.SMALL, theme.CREAM_SOFT)
    return pane


def draw_countdown(canvas: Canvas, centre: Point, time: float) -> None:
    if not -_COUNT_FROM <= time < _GO_SECONDS:
        return
    going, age = time >= 0, time % 1
    colour = theme.GOOD if going else theme.TOMATO
    lamp = _lamp("Go!" if going else str(-math.floor(time)), colour, canvas.px(132))
    side = max(round(lamp.get_width() * ease.lerp(0.7, 1, ease.pop(age / 0.3))), 1)
    opacity = 1 - ease.in_out(2 * age / _GO_SECONDS - 1) if going else 1
    canvas.image(pygame.transform.smoothscale(lamp, (side, side)), centre, opacity=opacity)


def draw_caption(canvas: Canvas, stage: Box, text: str, look: Look | None, age: float) -> Box:
    """It rises into place near the foot of the stage, and sinks again."""
    shown = ease.out(min(age, CAPTION_SECONDS - age) / 0.15)
    indent = 32 if look else 0
    width = min(canvas.measure(text, theme.HEADING) + 36 + indent, stage.w - 24)
    box = Box.at((stage.centre[0], stage.bottom - 14 + 56 * (1 - shown)), width, 40, "bottom")
    with canvas.clipped(stage):
        canvas.panel(box, theme.PAPER, 20)
        if look:
            canvas.badge(look, (box.x + 24, box.centre[1]), 14)
        canvas.text(text, box.cut_left(indent)[1].inset(14, 0), theme.HEADING, theme.INK, "centre")
    return box


def draw_notice(canvas: Canvas, at: Point, heading: str, detail: str, colour: Colour) -> Box:
    """A card hanging from the point `at`."""
    room = canvas.box.w / 2.4 if canvas.box.w > canvas.box.h else canvas.box.w - 60
    widest = max(canvas.measure(heading, theme.HEADING), canvas.measure(detail, theme.STRONG))
    box = Box.at(at, min(widest, room) + 40, 58, "top")
    canvas.panel(box, colour)
    above, below = box.inset(14, 6).cut_top(26)
    canvas.text(heading, above, theme.HEADING, theme.ink_on(colour), "centre")
    canvas.text(detail, below, theme.STRONG, theme.ink_on(colour), "centre")
    return box


@sprites.cached
def _lamp(text: str, colour: Colour, side: int) -> pygame.Surface:
    side = max(side, 8)
    lamp = sprites.rounded((side, side), side, theme.PAPER).copy()
    glass = sprites.rounded((side - 2 * (side // 20),) * 2, side, colour)
    words = fonts.render(text, theme.HUGE.face, round(side * 0.66 / len(text) ** 0.45), theme.PAPER)
    for part in (glass, words):
        lamp.blit(part, part.get_rect(center=lamp.get_rect().center))
    return lamp

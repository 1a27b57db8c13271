"""The marks that the editor draws over its pictures."""

import numpy as np
import pygame

from whirly.track.geometry import Floats
from whirly.view.editor.handles import Handle
from whirly.view.kit import Box, Canvas, Colour, Point, ease, theme

SELECTED: Colour = (24, 200, 192)
FAULT: Colour = (255, 58, 58)
WARNING: Colour = (255, 176, 32)


def stroke(canvas: Canvas, pixels: Floats, colour: Colour, width: float = 2) -> None:
    """A smooth line of any length, as a bundle of thin ones: `Canvas.line` is for short lines."""
    spread = max(width * canvas.scale - 1, 0) / 2
    offsets = np.linspace(-spread, spread, int(2 * spread + 1.99))
    shifts = {
        (x, y)
        for o in offsets
        for x, y in ((o, 0), (0, o), (0.7 * o, 0.7 * o), (0.7 * o, -0.7 * o))
    }
    points = pixels.clip(-1e6, 1e6)
    for shift in shifts:
        pygame.draw.aalines(canvas.surface, colour, False, (points + shift).tolist())


def draw_handle(canvas: Canvas, handle: Handle, at: Point, *, hot: bool, chosen: bool) -> None:
    """A handle is round to move and square to size. The others show what they do."""
    if handle.shape == "body" or not canvas.visible.inset(-10).contains(at):
        return
    radius = 6.5 if hot else 5
    if handle.shape == "add":
        canvas.circle(at, radius + 0.5, theme.faded(theme.TEAL, 1 if hot else 0.75))
        canvas.icon("plus", at, 1.7 * radius, theme.WHITE)
        return
    if handle.shape in ("turn", "scale"):
        canvas.circle(at, radius + 4.5, theme.WHITE)
        canvas.circle(at, radius + 3.3, theme.TEAL)
        canvas.icon("again" if handle.shape == "turn" else "expand", at, radius + 6, theme.WHITE)
        return
    box, corner = Box.at(at, 2 * radius, 2 * radius), 2 if handle.shape == "size" else 8
    canvas.rect(box.inset(-1), theme.darken(theme.TEAL, 0.3), corner + 1)
    canvas.rect(box.inset(0.8), theme.GOLD if chosen else theme.WHITE, corner - 1)


def draw_arrow(canvas: Canvas, tail: Point, tip: Point) -> None:
    """It stops just short of a handle at its tip."""
    start, end = complex(*tail), complex(*tip)
    unit = (end - start) / (abs(end - start) or 1)
    head = end - 6 * unit
    barbs = head - (7 + 5j) * unit, head, head - (7 - 5j) * unit
    for colour, width in ((theme.INK, 4), (theme.GOLD, 2)):
        for points in ((start, head), barbs):
            stroke(
                canvas, np.array([(z.real, z.imag) for z in points]) * canvas.scale, colour, width
            )


def draw_marker(canvas: Canvas, at: Point, *, is_fault: bool, radius: float = 8) -> None:
    """A cross for a fault, and an exclamation mark for a warning."""
    canvas.circle(at, radius + 1.5, theme.WHITE)
    canvas.circle(at, radius, theme.BAD if is_fault else WARNING)
    ink = theme.WHITE if is_fault else theme.INK
    canvas.icon("close" if is_fault else "alert", at, 1.4 * radius, ink)


def draw_label(canvas: Canvas, text: str, near: Point, within: Box) -> None:
    """A dark bubble above a point, or below it where there is no room."""
    lines = canvas.wrap(text, min(300, within.w - 24), theme.SMALL)
    w = max(canvas.measure(line, theme.SMALL) for line in lines) + 18
    h = len(lines) * theme.SMALL.line + 8
    x = ease.clamp(near[0] - w / 2, within.x + 3, within.right - w - 3)
    y = near[1] - h - 14 if near[1] - h - 17 > within.y else near[1] + 20
    box = Box(x, ease.clamp(y, within.y, within.bottom - h), w, h)
    canvas.rect(box, theme.faded(theme.INK, 0.92), 7)
    for line, row in zip(lines, box.inset(8, 4).rows(len(lines)), strict=True):
        canvas.text(line, row, theme.SMALL, theme.PAPER)

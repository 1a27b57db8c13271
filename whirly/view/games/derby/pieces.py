"""The tokens and the Thunderball."""

import math
from collections.abc import Callable
from typing import Literal

import pygame

from whirly.view.games.shared.cartoon import Pen, arc
from whirly.view.kit import Box, Canvas, Colour, Point, sprites, theme
from whirly.view.race.picture.marble_sprites import THUNDERBALL

Face = Literal["red light", "standard", "thunderball", "reload", "spent"]

_BOLT = ((6, -30), (-17, 5), (-3, 5), (-8, 30), (17, -8), (3, -8), (11, -30))


def draw_token(
    canvas: Canvas, centre: Point, size: float, faces: tuple[Face, Face], turned: float
) -> None:
    """A two-sided disc. `turned` runs from 0, showing the first face, to 1."""
    face = _face(faces[turned > 0.5], canvas.px(size))
    if 0 < turned < 1:
        height = face.get_height() * (1 + 0.35 * math.sin(math.pi * turned))
        width = max(height * abs(math.cos(math.pi * turned)), 1)
        face = pygame.transform.smoothscale(face, (round(width), round(height)))
    else:
        canvas.shadow(Box.at(centre, size, size), size, blur=size / 14)
    canvas.image(face, centre)


def draw_thunderball(canvas: Canvas, centre: Point, radius: float) -> None:
    canvas.shadow(Box.at(centre, 2 * radius, 2 * radius), radius, blur=3)
    canvas.badge(THUNDERBALL, centre, radius)
    canvas.icon("bolt", centre, radius * 1.3, theme.GOLD)


@sprites.cached
def _face(face: Face, size: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_drawing(face), (max(size, 1),) * 2)


@sprites.cached
def _drawing(face: Face) -> pygame.Surface:
    ground, paint = _DESIGNS[face]
    pen = Pen(Box(-50, -50, 100, 100), theme.PAPER, pixels_per_unit=3, outline=2.5)
    pen.oval((0, 0), 49, 49, theme.darken(theme.EDGE, 0.25))
    pen.oval((0, -2), 47, 46, theme.PAPER)
    pen.oval((0, -2), 42, 41, ground)
    paint(pen)
    return pen.surface


def _red_light(pen: Pen) -> None:
    pen.line([(0, -19), (0, 15)], 38, (24, 24, 34), (110, 114, 136))
    pen.oval((0, 16), 11, 11, (44, 70, 56))
    pen.oval((0, -17), 16, 16, (150, 30, 34))
    pen.oval((0, -17), 13.5, 13.5, (255, 62, 54))
    pen.oval((-4, -22), 4.5, 3.5, (255, 190, 170))


def _green_flag(pen: Pen) -> None:
    wave = [(x, 4 * math.sin((x + 18) / 7.5)) for x in range(-18, 29, 2)]
    cloth = [(x, y - 26) for x, y in wave] + [(x, y + 6) for x, y in reversed(wave)]
    pen.shape(cloth, (52, 184, 84), (22, 100, 48))
    pen.line([(-20, -29), (-20, 27)], 5.5, theme.INK)


def _thunder_flag(pen: Pen) -> None:
    _green_flag(pen)
    pen.oval((12, 12), 24, 24, THUNDERBALL.colour)
    pen.shape([(12 + x * 0.66, 12 + y * 0.66) for x, y in _BOLT], theme.GOLD)


def _arrow(pen: Pen, colour: Colour = theme.WHITE) -> None:
    pen.line(arc((0, 0), 21, 21, 20, 295), 9, colour)
    pen.shape([(13, -33), (27, -8), (-1, -7)], colour)


def _crossed_arrow(pen: Pen) -> None:
    _arrow(pen, theme.EDGE)
    for side in (-1, 1):
        pen.line([(side * 19, -21), (-side * 19, 17)], 8, theme.INK_SOFT)


_DESIGNS: dict[Face, tuple[Colour, Callable[[Pen], None]]] = {
    "red light": ((66, 68, 88), _red_light),
    "standard": ((226, 246, 220), _green_flag),
    "thunderball": (theme.GOLD, _thunder_flag),
    "reload": (theme.TEAL, _arrow),
    "spent": (theme.PAPER_SHADE, _crossed_arrow),
}

"""The tools' pictures: lines in a square from -1 to 1, with y up."""

from collections.abc import Iterable
from typing import NamedTuple

import pygame

from whirly.track.geometry import Point
from whirly.view.kit import Canvas, Colour, icons, sprites

_OVERSAMPLE = 4


class Stroke(NamedTuple):
    """With one point it is a dot."""

    points: tuple[Point, ...]
    width: float = 0.22
    filled: bool = False


Glyph = tuple[Stroke, ...]


def line(points: Iterable[Iterable[float]], width: float = 0.22, *, filled: bool = False) -> Stroke:
    return Stroke(tuple((float(x), float(y)) for x, y in points), width, filled)


def dot(at: Point, width: float) -> Stroke:
    return Stroke((at,), width)


def draw_glyph(canvas: Canvas, glyph: Glyph, centre: Point, size: float, colour: Colour) -> None:
    canvas.image(_picture(glyph, max(canvas.px(size), 1), colour), centre)


@sprites.cached
def _picture(glyph: Glyph, size: int, colour: Colour) -> pygame.Surface:
    large = sprites.blank((size * _OVERSAMPLE, size * _OVERSAMPLE), colour)
    half = size * _OVERSAMPLE / 2
    for stroke in glyph:
        points = [(half + x * half, half - y * half) for x, y in stroke.points]
        if stroke.filled:
            pygame.draw.polygon(large, colour, points)
            points.append(points[0])
        icons.stroke(large, points, colour, stroke.width * half)
    return pygame.transform.smoothscale(large, (size, size))

"""Outlined cartoon shapes for the games' pictures."""

import math
from collections.abc import Sequence

import pygame

from whirly.view.kit import Box, Colour, Point, icons, sprites

_ARC_STEPS = 36


class Pen:
    """Draws the part of the plane in `box`, large and hard-edged, to be scaled down.

    An `edge` colour outlines a shape. `tint` is what the picture's rim blends towards.
    """

    def __init__(
        self, box: Box, tint: Colour, *, pixels_per_unit: float = 4, outline: float = 1.5
    ) -> None:
        self._box, self._scale, self._outline = box, pixels_per_unit, outline
        self.surface = sprites.blank((round(box.w * self._scale), round(box.h * self._scale)), tint)

    def line(
        self, points: Sequence[Point], width: float, colour: Colour, edge: Colour | None = None
    ) -> None:
        if edge:
            self.line(points, width + 2 * self._outline, edge)
        icons.stroke(self.surface, self._pixels(points), colour, width * self._scale)

    def shape(self, points: Sequence[Point], colour: Colour, edge: Colour | None = None) -> None:
        if edge:
            self.line([*points, points[0]], 2 * self._outline, edge)
        pygame.draw.polygon(self.surface, colour, self._pixels(points))

    def oval(
        self, centre: Point, rx: float, ry: float, colour: Colour, edge: Colour | None = None
    ) -> None:
        self.shape(arc(centre, rx, ry, 0, 360), colour, edge)

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        left, top = self._box.x, self._box.y
        return [((x - left) * self._scale, (y - top) * self._scale) for x, y in points]


def arc(centre: Point, rx: float, ry: float, start: float, end: float) -> list[Point]:
    """Part of an ellipse, in degrees clockwise from the right."""
    angles = (math.radians(start + (end - start) * n / _ARC_STEPS) for n in range(_ARC_STEPS + 1))
    return [(centre[0] + rx * math.cos(a), centre[1] + ry * math.sin(a)) for a in angles]

"""Outlined shapes for the pictures on pieces, drawn large to be scaled down."""

from collections.abc import Sequence

import pygame

from whirly.view.kit import Box, Colour, Point, icons, sprites

_ARC_STEPS = 60


class Pen:
    """`box` is the drawing's extent in its own units. An `edge` colour outlines a shape."""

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
        left, top = self._box.point("topleft")
        return [((x - left) * self._scale, (y - top) * self._scale) for x, y in points]


def arc(centre: Point, rx: float, ry: float, start: float, end: float) -> list[Point]:
    """Degrees run clockwise on the screen, from three o'clock."""
    angles = (start + (end - start) * step / _ARC_STEPS for step in range(_ARC_STEPS + 1))
    rays = (pygame.Vector2(1, 0).rotate(angle) for angle in angles)
    return [(centre[0] + rx * ray.x, centre[1] + ry * ray.y) for ray in rays]

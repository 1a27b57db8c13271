"""Which part of the speedway a rectangle of the screen shows, seen from straight above."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from whirly.track.course import Course, compile_course
from whirly.track.geometry import Point
from whirly.track.model import Track
from whirly.view.race.picture.painting.extent import stage_extent

# The floor is painted at whole numbers of these steps from the `usual_radius`.
ZOOM_STEP = math.sqrt(2)
# In marbles' radii. In a window of 1280×720, a shot of this radius makes a marble 25 pixels across.
_CLOSE_ENOUGH = 25
MARGIN = 1.045
# The share of a shot's radius over which nothing is ever drawn.
CLEAR = 0.82


class Shot(NamedTuple):
    """A circle on the table, in millimetres, that the picture is to hold.

    The middle of its stage is `aside` to the right, and a wide picture moves that way if it can.
    """

    x: float
    y: float
    radius: float
    aside: float = 0.0


@dataclass(frozen=True)
class Camera:
    """`centre` is in millimetres with y up, and `scale` in pixels to the millimetre.

    The picture is framed in `rect`. With a `bleed` it runs on over that larger rectangle.
    """

    rect: pygame.Rect
    centre: Point = (0.0, 0.0)
    scale: float = 1.0
    bleed: pygame.Rect | None = None

    @property
    def area(self) -> pygame.Rect:
        return self.bleed or self.rect

    @property
    def origin(self) -> tuple[int, int]:
        """Where the table's origin is on screen. A whole pixel, so that panning never blurs."""
        x, y = self.centre
        return round(self.rect.centerx - x * self.scale), round(self.rect.centery + y * self.scale)

    def to_screen(self, point: Sequence[float]) -> Point:
        x, y = self.origin
        return x + point[0] * self.scale, y - point[1] * self.scale

    def all_to_screen(self, points: NDArray[np.floating]) -> NDArray[np.float64]:
        return np.asarray(points * np.array([self.scale, -self.scale]) + self.origin)

    def to_world(self, pixel: Sequence[float]) -> Point:
        x, y = self.origin
        return (pixel[0] - x) / self.scale, (y - pixel[1]) / self.scale

    def on(self, shot: Shot) -> "Camera":
        scale = max(min(self.rect.size), 1) / (2 * shot.radius)
        spare = max(self.rect.w / (2 * scale) - shot.radius, 1e-9)
        x = shot.x + spare * math.tanh(shot.aside / spare)
        return replace(self, centre=(x, shot.y), scale=scale)

    def toward(self, other: "Camera", share: float) -> "Camera":
        """On the way there, holding all that both hold."""
        if share <= 0:
            return self
        x, y = (a + (b - a) * share for a, b in zip(self.centre, other.centre, strict=True))
        return replace(
            self, centre=(x, y), scale=1 / ((1 - share) / self.scale + share / other.scale)
        )

    def zoomed(self, factor: float, about: Sequence[float] | None = None) -> "Camera":
        """Closer by `factor`, with whatever is at the pixel `about` staying there."""
        x, y = about or self.rect.center
        shift = (1 - 1 / factor) / self.scale
        centre = (
            self.centre[0] + (x - self.rect.centerx) * shift,
            self.centre[1] - (y - self.rect.centery) * shift,
        )
        return replace(self, centre=centre, scale=self.scale * factor)

    def panned(self, right: float, down: float) -> "Camera":
        """The picture dragged by so many pixels."""
        x, y = self.centre
        return replace(self, centre=(x - right / self.scale, y + down / self.scale))


def stage_shot(course: Course, number: int) -> Shot:
    left, bottom, right, top = stage_extent(course, number)
    radius = MARGIN * max(right - left, top - bottom) / 2
    return Shot((left + right) / 2, (bottom + top) / 2, radius)


def usual_radius(course: Course) -> float:
    """Of the shots that most of a race is seen in. A small bowl on its own is seen whole."""
    close = _CLOSE_ENOUGH * course.size
    return close if course.chutes else min(close, stage_shot(course, 0).radius)


def whole_track(track: Track, rect: pygame.Rect, bleed: pygame.Rect | None = None) -> Camera:
    """The camera that takes in the first stage."""
    return Camera(pygame.Rect(rect), bleed=bleed).on(stage_shot(compile_course(track), 0))

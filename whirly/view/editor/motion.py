"""Ways to move, turn, mirror and scale parts."""

import math
from dataclasses import dataclass

from whirly.track.geometry import Point, polar_point

# Turned points are kept to a micrometre, and others as exactly as they were typed.
_TURNED_DIGITS, _DIGITS = 3, 9


@dataclass(frozen=True)
class Motion:
    """In this order: left for right if `mirrored`, a turn and a scale, and a shift.

    All but the shift are about the stage's origin. Thicknesses and pegs' radii are not scaled,
    since they are sized for the marbles.
    """

    shift: Point = (0.0, 0.0)
    degrees: float = 0.0
    mirrored: bool = False
    scale: float = 1.0

    @staticmethod
    def about(centre: Point, *, degrees: float = 0, scale: float = 1) -> "Motion":
        x, y = Motion(degrees=degrees, scale=scale).point(centre)
        return Motion((centre[0] - x, centre[1] - y), degrees, scale=scale)

    def point(self, point: Point) -> Point:
        x, y = -point[0] if self.mirrored else point[0], point[1]
        cos, sin = polar_point(self.scale, self.degrees)
        x, y = x * cos - y * sin + self.shift[0], x * sin + y * cos + self.shift[1]
        digits = _TURNED_DIGITS if self.degrees % 90 or self.scale != 1 else _DIGITS
        return round(x, digits) + 0.0, round(y, digits) + 0.0

    def length(self, millimetres: float) -> float:
        return millimetres if self.scale == 1 else round(millimetres * self.scale, _TURNED_DIGITS)

    def angle(self, degrees: float) -> float:
        if not (self.mirrored or self.degrees):
            return degrees
        turned = (180 - degrees if self.mirrored else degrees) + self.degrees
        return round(within_half_turn(turned), 6)

    def sense(self, anticlockwise: float) -> float:
        """A mirror image turns the other way."""
        return -anticlockwise if self.mirrored else anticlockwise


def bearing(point: Point, centre: Point = (0, 0)) -> float:
    """In degrees, anticlockwise from the x axis."""
    return math.degrees(math.atan2(point[1] - centre[1], point[0] - centre[0]))


def within_half_turn(degrees: float) -> float:
    return 180 - (180 - degrees) % 360

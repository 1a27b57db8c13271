"""Ways to move parts without changing their shape."""

import math
from dataclasses import dataclass

from whirly.track.geometry import Point, polar_point

# Turned points are kept to a micrometre, and others as exactly as they were typed.
_TURNED_DIGITS, _DIGITS = 3, 9


@dataclass(frozen=True)
class Motion:
    """In this order: left for right if `mirrored`, a turn about the stage's origin, and a shift."""

    shift: Point = (0.0, 0.0)
    degrees: float = 0.0
    mirrored: bool = False

    def point(self, point: Point) -> Point:
        x, y = -point[0] if self.mirrored else point[0], point[1]
        cos, sin = polar_point(1, self.degrees)
        x, y = x * cos - y * sin + self.shift[0], x * sin + y * cos + self.shift[1]
        digits = _TURNED_DIGITS if self.degrees % 90 else _DIGITS
        return round(x, digits) + 0.0, round(y, digits) + 0.0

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

"""Rounding what the mouse gives to numbers that a person would type."""

import math
from dataclasses import dataclass

from whirly.track.geometry import Point

_SMALLEST_CELL = 6  # layout units
_SNAPPED_DEGREES = 5


@dataclass(frozen=True)
class Grid:
    """`scale` is in layout units to the millimetre. Zooming in makes every step finer."""

    scale: float
    snap: bool

    @property
    def step(self) -> float:
        return round_step(_SMALLEST_CELL / self.scale)

    def place(self, millimetres: float) -> float:
        return to_multiple(millimetres, self.step if self.snap else self._fine)

    def point(self, point: Point) -> Point:
        return self.place(point[0]), self.place(point[1])

    def size(self, millimetres: float) -> float:
        """Holes and pegs are small beside a cell, so they snap to a finer step."""
        step = min(self.step, 1) if self.snap else self._fine
        return max(to_multiple(millimetres, step), step)

    def extent(self, millimetres: float) -> float:
        """A large size, which snaps as a place does."""
        return max(self.place(millimetres), self.size(0))

    def speed(self, speed: float) -> float:
        return to_multiple(max(speed, 0), 10 if self.snap else 1)

    def slope(self, slope: float) -> float:
        return to_multiple(max(slope, 0), 0.01 if self.snap else 0.001)

    def angle(self, degrees: float) -> float:
        return to_multiple(degrees, _SNAPPED_DEGREES if self.snap else 0.1)

    @property
    def _fine(self) -> float:
        return min(10.0 ** math.floor(math.log10(1 / self.scale)), 0.1)


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


def to_multiple(value: float, step: float) -> float:
    return round(round(value / step) * step, 6) + 0.0

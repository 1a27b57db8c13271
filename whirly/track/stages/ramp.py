"""A ramp: a flat board that falls from its top edge at y = 0 to its open end at y = −length."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from whirly.formats.faults import KeyPath, dotted
from whirly.track import keys
from whirly.track.geometry import Floats, Point
from whirly.track.keys import MAX_SLOPE, Solid, key
from whirly.track.primitives import Material, Rail
from whirly.track.stages.floor import Bounds, Floor, FloorKeys

_INLET_SPEED = 150.0


@dataclass(frozen=True, eq=False)
class Ramp(Floor):
    noun, edge_noun, exit_noun = "ramp", "the side", "the end"

    edge_key: str
    width: float
    length: float
    slope: float
    rolling_resistance: float
    material: Material

    @property
    def bounds(self) -> Bounds:
        return Bounds(-self.width / 2, -self.length, self.width / 2, 0.0)

    @property
    def outline(self) -> Floats:
        left, bottom, right, top = self.bounds
        return np.array(
            [(right, bottom), (right, top), (left, top), (left, bottom), (right, bottom)]
        )

    @property
    def exit(self) -> Point:
        return 0.0, -self.length

    @property
    def fall(self) -> float:
        return self.slope * self.length

    def height(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return self.slope * self.way_to_go(x, y)

    def gradient(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        level = np.zeros(np.broadcast(x, y).shape)
        return level, level + self.slope

    def room(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return np.asarray(np.minimum(self.width / 2 - np.abs(x), np.negative(y)))

    def way_to_go(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return np.asarray(np.broadcast_arrays(x, y)[1] + self.length, dtype=float)

    def edge(self, reach: float) -> Rail:
        side, end = self.width / 2 + reach, -self.length
        points = np.array([(side, end), (side, reach), (-side, reach), (-side, end)])
        return Rail(self.edge_key, points, reach, self.material)

    def inlet_places(self, size: float) -> Iterator[Point]:
        for down in (1.5, 2.5, 4, 6):
            for across in sorted(range(-19, 20), key=abs):
                yield self.width * across / 40, -down * size

    def inlet_motion(self, at: Point) -> tuple[Point, float]:
        return (0.0, -1.0), _INLET_SPEED


class RampKeys(FloorKeys, Solid):
    width: Annotated[float, keys.length("Between its sides.", examples=[200])]
    length: Annotated[float, keys.length("In plan, from its top edge down.", examples=[600])]
    slope: Annotated[float, key("Rise over run.", "mm/mm", ge=0, le=MAX_SLOPE, examples=[0.08])]
    rolling_resistance: Annotated[float, keys.resistance("For every ball.")] = 0.008

    def floor(self, path: KeyPath) -> Ramp:
        sizes = self.width, self.length, self.slope
        return Ramp(dotted((*path, "width")), *sizes, self.rolling_resistance, self.material)

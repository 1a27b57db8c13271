"""Spirals."""

import math
from collections.abc import Iterator
from typing import Annotated

import numpy as np

from whirly.formats.faults import Fault, KeyPath
from whirly.track.geometry import SEGMENTS_PER_TURN, Floats, polar_point
from whirly.track.keys import Solid, Thickness, angle, key, length
from whirly.track.parts.part import Part
from whirly.track.primitives import Rail

# Far past any limit, and still a whole number once multiplied.
_ABSURD_TURNS = 1e9


class Spiral(Part, Solid):
    """A wall whose distance from the origin changes evenly as it turns."""

    noun = "spiral"

    start_radius: Annotated[float, length("Where it starts.", examples=[150])]
    end_radius: Annotated[float, length("Where it ends.", examples=[90])]
    turns: Annotated[
        float, key("Anticlockwise, as marbles travel; negative for clockwise.", examples=[1.5])
    ]
    start_angle: Annotated[float, angle("Where it starts")] = 0
    thickness: Thickness = 2

    def line(self) -> Floats:
        count = self.segment_count()
        rise, sweep = self.end_radius - self.start_radius, 360 * self.turns
        return np.array(
            [
                polar_point(self.start_radius + rise * along, self.start_angle + sweep * along)
                for along in (i / count for i in range(count + 1))
            ]
        )

    def shapes(self, key: str) -> Iterator[Rail]:
        yield Rail(key, self.line(), self.thickness / 2, self.material, curved=True)

    def segment_count(self) -> int:
        return max(1, math.ceil(min(abs(self.turns), _ABSURD_TURNS) * SEGMENTS_PER_TURN))

    def faults(self, path: KeyPath) -> Iterator[Fault]:
        if self.turns == 0:
            at = polar_point(self.start_radius, self.start_angle)
            message = "cannot be 0; give it some turns, or use a wall for a straight line"
            yield Fault((*path, "turns"), message, position=at)

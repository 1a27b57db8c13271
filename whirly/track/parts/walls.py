"""Walls, straight or smooth."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from whirly.formats.faults import Fault, KeyPath
from whirly.track.geometry import SEGMENTS_PER_SPAN, smooth_curve
from whirly.track.keys import Line, Solid, Thickness, key
from whirly.track.parts.part import Part, line_faults
from whirly.track.primitives import Rail


class Wall(Part, Solid):
    """Straight pieces from point to point, or a curve through them."""

    noun = "wall"

    points: Line
    thickness: Thickness = 2
    smooth: Annotated[
        bool, key("A curve through the points. It closes smoothly if the last is the first.")
    ] = False

    def shapes(self, key: str) -> Iterator[Rail]:
        points = np.array(self.points, dtype=float)
        curved = self.smooth and len(set(self.points)) > 2
        line = smooth_curve(points) if curved else points
        yield Rail(key, line, self.thickness / 2, self.material, curved)

    def segment_count(self) -> int:
        return (len(self.points) - 1) * (SEGMENTS_PER_SPAN if self.smooth else 1)

    def faults(self, path: KeyPath) -> Iterator[Fault]:
        return line_faults(self.points, path, "move one, or use a peg")

"""Patches of felt, sand or ice."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from whirly.formats.faults import Fault, KeyPath
from whirly.track.keys import Place, key, resistance
from whirly.track.parts.part import Part
from whirly.track.primitives import Coating


class Patch(Part):
    """A polygon of floor that is slower or faster than the rest. A later one covers an earlier."""

    noun = "patch"

    points: Annotated[
        tuple[Place, ...],
        key("`[x, y]` corners.", "mm", min_length=3, examples=[[[60, 0], [100, 0], [80, 40]]]),
    ]
    rolling_resistance: Annotated[
        float, resistance("For every ball whose centre is on it.", examples=[0.05])
    ]

    def shapes(self, key: str) -> Iterator[Coating]:
        yield Coating(key, np.array(self.points, dtype=float), self.rolling_resistance)

    def segment_count(self) -> int:
        return len(self.points)

    def faults(self, path: KeyPath) -> Iterator[Fault]:
        if np.linalg.matrix_rank(np.array(self.points) - self.points[0], tol=1e-6) < 2:
            message = "the corners are in one line, so it covers nothing; move one"
            yield Fault((*path, "points"), message, position=self.points[0])

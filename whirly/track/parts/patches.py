"""Patches of felt, sand or ice, and boosters."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from pydantic import SerializerFunctionWrapHandler, model_serializer

from whirly.formats.faults import Fault, KeyPath
from whirly.track.geometry import polar_point
from whirly.track.keys import MAX_PUSH, Place, angle, key, resistance
from whirly.track.parts.part import Part
from whirly.track.primitives import Coating


class Patch(Part):
    """A polygon of slower or faster floor, or with `push` a booster. A later covers an earlier."""

    noun = "patch"

    points: Annotated[
        tuple[Place, ...],
        key("`[x, y]` corners.", "mm", min_length=3, examples=[[[60, 0], [100, 0], [80, 40]]]),
    ]
    rolling_resistance: Annotated[
        float | None,
        resistance(
            "For every ball whose centre is on it. A booster may leave it out.", examples=[0.05]
        ),
    ] = None
    push: Annotated[
        float,
        key("An acceleration for every ball on it. Gravity is 9,810.", "mm/s²", ge=0, le=MAX_PUSH),
    ] = 0
    toward: Annotated[float, angle("The direction of the push")] = 0

    @model_serializer(mode="wrap")
    def _dump(self, dump: SerializerFunctionWrapHandler) -> Any:
        """A booster keeps its `push` even at 0, or it would not load again."""
        return dump(self) | ({"push": self.push} if self.rolling_resistance is None else {})

    def shapes(self, key: str) -> Iterator[Coating]:
        push = polar_point(self.push, self.toward)
        yield Coating(key, np.array(self.points, dtype=float), self.rolling_resistance, push)

    def segment_count(self) -> int:
        return len(self.points)

    def faults(self, path: KeyPath) -> Iterator[Fault]:
        if self.rolling_resistance is None and "push" not in self.model_fields_set:
            message = "is missing; add it, as in `rolling_resistance: 0.05`, or give a `push`"
            yield Fault((*path, "rolling_resistance"), message, ((*path, "push"),), self.points[0])
        if np.linalg.matrix_rank(np.array(self.points) - self.points[0], tol=1e-6) < 2:
            message = "the corners are in one line, so it covers nothing; move one"
            yield Fault((*path, "points"), message, position=self.points[0])

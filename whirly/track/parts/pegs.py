"""Pegs."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from whirly.track.keys import MAX_KICK, Place, Solid, key, length
from whirly.track.parts.part import Part
from whirly.track.primitives import Post


class Peg(Part, Solid):
    """A round post. With `kick` it is a pinball bumper."""

    noun = "peg"

    at: Annotated[Place, key("`[x, y]` of its centre.", "mm", examples=[[60, 0]])]
    radius: Annotated[float, length("Half its width.")] = 4
    kick: Annotated[
        float,
        key("Speed added to a ball that hits it, straight out from it.", "mm/s", ge=0, le=MAX_KICK),
    ] = 0

    def shapes(self, key: str) -> Iterator[Post]:
        yield Post(key, np.array([self.at], dtype=float), self.radius, self.material, self.kick)

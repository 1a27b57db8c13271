"""Gates."""

from collections.abc import Iterator
from typing import Annotated

import numpy as np

from whirly.formats.faults import Fault, KeyPath
from whirly.track.keys import Line, Solid, Thickness, seconds
from whirly.track.parts.part import Part, line_faults
from whirly.track.primitives import Shutter


class Gate(Part, Solid):
    """A wall that sinks into the floor. Rising again, it eases a ball off to the nearer side."""

    noun = "gate"

    points: Line
    thickness: Thickness = 2
    opens: Annotated[float, seconds("When it first sinks.", examples=[3])]
    every: Annotated[
        float | None, seconds("It shuts, and opens again, in this period.", ge=0.2)
    ] = None
    open_for: Annotated[
        float | None, seconds("How long it stays open in each period. Half, if left out.", ge=0.05)
    ] = None

    def shapes(self, key: str) -> Iterator[Shutter]:
        wall = key, np.array(self.points, dtype=float), self.thickness / 2, self.material
        if self.every is None:
            yield Shutter(*wall, self.opens)
        else:
            yield Shutter(*wall, self.opens, self.open_for or self.every / 2, self.every)

    def segment_count(self) -> int:
        return len(self.points) - 1

    def faults(self, path: KeyPath) -> Iterator[Fault]:
        yield from line_faults(self.points, path, "move one")
        if self.open_for is not None and (self.every is None or self.open_for >= self.every):
            message = "must be shorter than the gate's period; give `every` a longer one"
            yield Fault((*path, "open_for"), message, ((*path, "every"),), self.points[0])

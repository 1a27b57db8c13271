"""Spinners."""

import math
from collections.abc import Iterator
from typing import Annotated

from whirly.track.keys import Place, Solid, Thickness, angle, key, length, seconds
from whirly.track.parts.part import Part
from whirly.track.primitives import Rotor

_ArmLength = Annotated[
    float, length("From the axle to the centre of an arm's round end.", gt=None, ge=0.1)
]


class ArmedPart(Part, Solid):
    """The keys that a spinner and a paddle share."""

    at: Annotated[Place, key("`[x, y]` of its axle.", "mm", examples=[[70, 0]])]
    arms: Annotated[int, key("Evenly spaced.", ge=1, le=12)] = 2
    length: _ArmLength = 30
    thickness: Thickness = 4
    start_angle: Annotated[float, angle("Where its first arm points at the start")] = 0

    def segment_count(self) -> int:
        return self.arms


class Spinner(ArmedPart):
    """Arms that a motor turns at a steady speed, whatever is in their way."""

    noun = "spinner"

    speed: Annotated[
        float, key("Anticlockwise; negative for clockwise.", "°/s", ge=-3600, le=3600)
    ] = 180
    until: Annotated[float | None, seconds("It sinks away for good at this time.")] = None

    def shapes(self, key: str) -> Iterator[Rotor]:
        arms = self.at, self.arms, self.length, self.thickness / 2, self.material
        until = math.inf if self.until is None else self.until
        yield Rotor(key, *arms, self.start_angle, self.speed, until)

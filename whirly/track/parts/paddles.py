"""Paddles and see-saws."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from whirly.formats.faults import Fault, KeyPath
from whirly.track import primitives
from whirly.track.keys import key
from whirly.track.parts.spinners import ArmedPart

_Stop = Annotated[float, Field(ge=-3600, le=3600)]


class Paddle(ArmedPart):
    """Arms with no motor, which marbles turn. With `swing` it is a see-saw."""

    noun = "paddle"

    mass: Annotated[
        float, key("Of all its arms. A marble weighs about 5.", "g", ge=0.1, le=100_000)
    ] = 10
    drag: Annotated[float, key("The share of its spin that it loses in a second.", ge=0, le=1)] = (
        0.3
    )
    swing: Annotated[
        tuple[_Stop, _Stop] | None,
        key(
            "`[low, high]`: two stops, between which its first arm points. They are measured as "
            "`start_angle` is, which must lie between them.",
            "°",
            examples=[[-25, 25]],
        ),
    ] = None

    def shapes(self, key: str) -> Iterator[primitives.Paddle]:
        arms = self.at, self.arms, self.length, self.thickness / 2, self.material
        yield primitives.Paddle(key, *arms, self.start_angle, self.mass, self.drag, self.swing)

    def faults(self, path: KeyPath) -> Iterator[Fault]:
        if self.swing is None:
            return
        (low, high), swing = self.swing, (*path, "swing")
        if low >= high:
            message = f"must be [low, high], but {low:g} is not below {high:g}; " + (
                "swap them" if low > high else "part them, or use a wall"
            )
            yield Fault(swing, message, position=self.at)
        elif not low <= self.start_angle <= high:
            message = (
                f"is {self.start_angle:g}, outside the see-saw's swing from {low:g} to {high:g}; "
                "start it between the two, or move them"
            )
            yield Fault((*path, "start_angle"), message, (swing,), self.at)

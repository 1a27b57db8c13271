"""What every kind of warning shares."""

from dataclasses import dataclass
from typing import Literal

from whirly.track.geometry import Point

Kind = Literal["stall", "pinch", "overlap", "placement", "hop", "thunderball", "unchecked"]
ROUNDING = 1e-6


@dataclass(frozen=True)
class TrackWarning:
    """It applies at `position`, or else all round the circle of `radius` about the hole.

    Both are in the coordinates of the course's `stages[stage]`, where 0 is the first bowl.
    """

    kind: Kind
    key: str  # such as "pegs.0" or "stages.1.pegs.0"
    message: str
    position: Point | None = None
    radius: float | None = None
    stage: int = 0

    def __str__(self) -> str:
        return f"{self.key}: {self.message}"


class TooIntricateError(Exception):
    """The examination would take far longer than anyone would wait."""


def near(point: Point) -> str:
    return f"near [{round(point[0])}, {round(point[1])}]"

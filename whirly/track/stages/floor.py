"""What every kind of stage answers for: its floor, its edge, and its ways in and out."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from whirly.formats.faults import Fault, KeyPath
from whirly.track.geometry import Floats, Point
from whirly.track.keys import MAX_SPEED, Block, Place, angle, key
from whirly.track.primitives import Rail


class Bounds(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float


class Floor(ABC):
    """Coordinates are the stage's own, in plan. Methods that take `x` and `y` take arrays too."""

    # What messages call it, its edge and its way out.
    noun: ClassVar[str]
    edge_noun: ClassVar[str]
    exit_noun: ClassVar[str]

    edge_key: str  # the key in the file that puts its rim or its sides where they are
    rolling_resistance: float

    @property
    @abstractmethod
    def bounds(self) -> Bounds: ...

    @property
    @abstractmethod
    def outline(self) -> Floats:
        """The floor's edge as a closed line, anticlockwise."""

    @property
    @abstractmethod
    def exit(self) -> Point:
        """The middle of the way out."""

    @property
    @abstractmethod
    def fall(self) -> float:
        """From its highest point to its lowest."""

    @abstractmethod
    def height(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Above the way out."""

    @abstractmethod
    def gradient(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]: ...

    @abstractmethod
    def room(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """The distance to the rim or the sides. It is negative outside them."""

    @abstractmethod
    def way_to_go(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """The distance to the edge of the way out. It is negative past that."""

    @abstractmethod
    def edge(self, reach: float) -> Rail:
        """The rim or the sides, as a wall of this half-thickness whose face is the outline."""

    @abstractmethod
    def inlet_places(self, size: float) -> Iterator[Point]:
        """Where a ball of this radius might arrive, best first."""

    @abstractmethod
    def inlet_motion(self, at: Point) -> tuple[Point, float]:
        """The unit heading and the speed with which a ball would best arrive there."""

    def toward_edge(self, at: Point, distance: float) -> Point:
        """The point that is this far from `at`, straight towards the nearest edge."""
        steps = 1e-4 * np.eye(2)
        inward = self.room(*(at + steps).T) - self.room(*at)
        x, y = (at - distance * inward / (np.hypot(*inward) or 1)).tolist()
        return x, y


class Inlet(Block):
    """Where and how balls arrive from the chute. What is left out is chosen to suit the stage."""

    at: Annotated[
        Place | None,
        key("`[x, y]`. By default a clear place by a bowl's rim, or atop a ramp.", "mm"),
    ] = None
    speed: Annotated[
        float | None,
        key(
            "By default a little less than circles a bowl, or 150 on a ramp.",
            "mm/s",
            ge=0,
            le=MAX_SPEED,
        ),
    ] = None
    direction: Annotated[
        float | None, angle("By default round a bowl, or down a ramp. Otherwise its heading")
    ] = None
    speed_jitter: Annotated[
        float, key("Relative standard deviation of each ball's speed.", ge=0, le=1)
    ] = 0.05
    spread: Annotated[
        float, key("Each ball's direction is drawn uniformly within ± this.", "°", ge=0, le=90)
    ] = 5


class FloorKeys(Block):
    """The keys of a stage that make its floor."""

    @abstractmethod
    def floor(self, path: KeyPath) -> Floor:
        """`path` is the stage's place in the file. The editor asks even if there are faults."""

    def floor_faults(self, path: KeyPath) -> Iterable[Fault]:
        return ()

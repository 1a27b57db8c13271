"""The few shapes that every part compiles to. Physics, pictures and exports know only these.

Coordinates are the stage's own. A `key` is the part's place in the file, such as "stages.0.pegs.2".
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whirly.track.geometry import Floats, Point, polar_point

# How long a mover is seen to rise or sink. To a ball it is either there or not.
SINK_SECONDS = 0.15


@dataclass(frozen=True)
class Material:
    restitution: float
    friction: float


@dataclass(frozen=True, eq=False)
class Barrier:
    """Everything within `reach` of a line through `points`."""

    key: str
    points: Floats
    reach: float
    material: Material

    @property
    def segments(self) -> tuple[Floats, Floats]:
        """Their starts and their ends."""
        return self.points[:-1], self.points[1:]


@dataclass(frozen=True, eq=False)
class Post(Barrier):
    """A fixed disc round a single point."""

    @property
    def at(self) -> Point:
        x, y = self.points[0].tolist()
        return x, y

    @property
    def segments(self) -> tuple[Floats, Floats]:
        return self.points, self.points


@dataclass(frozen=True, eq=False)
class Rail(Barrier):
    """A fixed wall. A `curved` one has many short segments, whose corners are not meant."""

    curved: bool = False


@dataclass(frozen=True, eq=False)
class Shutter(Barrier):
    """A wall that is down from `opens` for `open_for` seconds, and again in each `period`."""

    opens: float
    open_for: float = math.inf
    period: float = math.inf

    def is_up(self, time: float) -> bool:
        return time < self.opens or (time - self.opens) % self.period >= self.open_for

    def wait_left(self, time: float) -> tuple[float, float]:
        """Seconds until it is next down, and how long that wait is in all. Both are 0 if down."""
        if not self.is_up(time):
            return 0.0, 0.0
        if time < self.opens:
            return self.opens - max(time, 0), self.opens
        return self.period - (time - self.opens) % self.period, self.period - self.open_for

    def height(self, time: float) -> float:
        """From 0 to 1, for pictures. It has finished sinking when balls may first cross it."""
        if not self.is_up(time):
            return 0.0
        if time < self.opens:
            return min(1.0, (self.opens - time) / SINK_SECONDS)
        phase = (time - self.opens) % self.period
        return min(1.0, min(phase - self.open_for, self.period - phase) / SINK_SECONDS)


@dataclass(frozen=True, eq=False)
class Rotor:
    """Evenly spaced arms from `at`, each a line of `length` with `reach` all round it."""

    key: str
    at: Point
    arms: int
    length: float
    reach: float
    material: Material
    speed: float  # degrees a second, anticlockwise
    start_angle: float = 0.0
    until: float = math.inf

    @property
    def sweep(self) -> Post:
        """All that it ever covers."""
        return Post(self.key, np.array([self.at]), self.length + self.reach, self.material)

    def tips(self, time: float) -> Floats:
        first = self.start_angle + self.speed * time
        spokes = [polar_point(self.length, first + 360 * i / self.arms) for i in range(self.arms)]
        return np.asarray(np.array(spokes) + self.at)

    def height(self, time: float) -> float:
        """As a shutter's."""
        return min(max((self.until - time) / SINK_SECONDS, 0.0), 1.0)


@dataclass(frozen=True, eq=False)
class Coating:
    """A polygon of floor with its own rolling resistance. Where two overlap, the later counts."""

    key: str
    points: Floats
    rolling_resistance: float


Primitive = Post | Rail | Shutter | Rotor | Coating


def all_segments(barriers: Sequence[Barrier]) -> tuple[Floats, Floats, Floats, NDArray[np.intp]]:
    """Each segment's start, end and reach, and the index of its barrier. There must be one."""
    starts, ends = zip(*(barrier.segments for barrier in barriers), strict=True)
    owners = np.repeat(np.arange(len(barriers)), [len(each) for each in starts])
    reaches = np.array([barrier.reach for barrier in barriers])[owners]
    return np.concatenate(starts), np.concatenate(ends), reaches, owners

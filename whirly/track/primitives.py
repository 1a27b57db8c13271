"""The few shapes that every part compiles to. Physics, pictures and exports know only these.

Coordinates are the stage's own. A `key` is the part's place in the file, such as "stages.0.pegs.2".
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from whirly.track.geometry import Floats, Point, polar_point

# How long a mover is seen to rise or sink. To a ball it is either there or not.
SINK_SECONDS = 0.15
_FAN_DEGREES = 3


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
    """A fixed disc round a single point. It adds `kick` mm/s to a ball that hits it."""

    kick: float = 0.0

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
class Wheel:
    """Evenly spaced arms from `at`, each a line of `length` with `reach` all round it."""

    key: str
    at: Point
    arms: int
    length: float
    reach: float
    material: Material
    start_angle: float

    @property
    def span(self) -> float:
        """How far it reaches from its axle."""
        return self.length + self.reach

    @property
    def disc(self) -> Post:
        """What a whole turn covers."""
        return Post(self.key, np.array([self.at]), self.span, self.material)

    @property
    def sweep(self) -> Barrier:
        """All that it ever covers."""
        return self.disc

    def tips_at(self, angle: float) -> Floats:
        """The ends of its arms when the first points this way."""
        spokes = [polar_point(self.length, angle + 360 * i / self.arms) for i in range(self.arms)]
        return np.asarray(np.array(spokes) + self.at)


@dataclass(frozen=True, eq=False)
class Rotor(Wheel):
    """A wheel that a motor turns."""

    speed: float  # degrees a second, anticlockwise
    until: float = math.inf

    def tips(self, time: float) -> Floats:
        return self.tips_at(self.start_angle + self.speed * time)

    def height(self, time: float) -> float:
        """From 0 to 1, for pictures. It has finished sinking at `until`."""
        return min(max((self.until - time) / SINK_SECONDS, 0.0), 1.0)


@dataclass(frozen=True, eq=False)
class Paddle(Wheel):
    """A wheel that only balls turn. A see-saw's first arm stays between the angles of `swing`."""

    mass: float  # of all its arms, in grams
    drag: float  # the share of its spin that it loses in a second
    swing: tuple[float, float] | None = None

    @cached_property
    def fans(self) -> list[Floats]:
        """For each arm of a see-saw, the arc of its tip. There are none if the arcs would join."""
        low, high = self.swing or (0, 360)
        if not 0 < high - low < 360 / self.arms:
            return []
        angles = np.linspace(low, high, math.ceil((high - low) / _FAN_DEGREES) + 1).tolist()
        return list(np.stack([self.tips_at(angle) for angle in angles], axis=1))

    @property
    def sweep(self) -> Barrier:
        """A see-saw's is a line that runs out and back, filling each arm's fan with thin slices."""
        if not self.fans:
            return self.disc
        slices = [(self.at, *ends) for fan in self.fans for ends in pairwise(fan.tolist())]
        points = np.vstack([np.reshape(slices, (-1, 2)), self.at])
        return Barrier(self.key, points, self.reach, self.material)


@dataclass(frozen=True, eq=False)
class Coating:
    """A polygon of floor that slows or pushes balls. Where two overlap, the later counts."""

    key: str
    points: Floats
    rolling_resistance: float | None  # None leaves it as it is on the bare floor
    push: Point = (0.0, 0.0)  # an acceleration, in mm/s²


# Match on these with `assert_never`, so that mypy names every place that must learn a new one.
Mover = Shutter | Rotor | Paddle
Primitive = Post | Rail | Coating | Mover


def all_segments(barriers: Sequence[Barrier]) -> tuple[Floats, Floats, Floats, NDArray[np.intp]]:
    """Each segment's start, end and reach, and the index of its barrier. There must be one."""
    starts, ends = zip(*(barrier.segments for barrier in barriers), strict=True)
    owners = np.repeat(np.arange(len(barriers)), [len(each) for each in starts])
    reaches = np.array([barrier.reach for barrier in barriers])[owners]
    return np.concatenate(starts), np.concatenate(ends), reaches, owners

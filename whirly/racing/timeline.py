"""A race as it unfolded: the only thing that the window, the sound and the trace look at."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, assert_never

import numpy as np
from numpy.typing import ArrayLike, NDArray

from whirly.track.pace import FRAME_RATE as FRAME_RATE
from whirly.track.primitives import Rotor, Shutter

# Columns of a frame. All are NaN while a ball is in the cup or after it has finished.
X, Y, VX, VY = 0, 1, 2, 3  # in the table's coordinates
KNOCK = 4  # the hardest contact impulse since the frame before, in g·mm/s
TO_GO = 5  # the measure of progress: the lower, the sooner the ball is expected to finish
STAGE = 6  # from 0, and a half more in the chute that follows
COLUMNS = 7

Frames = NDArray[np.float32]


@dataclass(frozen=True)
class Ball:
    """The Thunderball has no team and no slot."""

    name: str
    team: str | None
    slot: int | None
    radius: float
    mass: float
    start: tuple[float, float]


@dataclass(frozen=True)
class Event:
    """A ball leaves the last stage with a `drop`, and any other with a `split`.

    It comes out of a chute with an `enter`. `lead` names each new leader until the first drop, and
    `seat` is the Thunderball plugging a hole.
    """

    time: float
    kind: Literal["launch", "drop", "lead", "tap", "seat", "split", "enter"]
    ball: int | None = None
    stage: int = 0


class Pose(NamedTuple):
    """How a moving part stands at one moment."""

    angle: float  # of its first arm, in degrees
    spin: float  # degrees a second, anticlockwise
    height: float  # from 0 when it has sunk to 1 when it stands


def starting_pose(mover: Rotor | Shutter) -> Pose:
    return Timeline(()).pose(mover, 0.0)


class Timeline:
    """`balls` holds the field's entrants in the order listed, then the Thunderball if it runs."""

    def __init__(self, balls: tuple[Ball, ...]) -> None:
        self.balls = balls
        self.events: list[Event] = []
        self._buffer: Frames = np.empty((FRAME_RATE, len(balls), COLUMNS), dtype=np.float32)
        self._count = 0

    @property
    def frames(self) -> Frames:
        """Indexed by frame, ball and column. Frame `i` is at `i / FRAME_RATE` seconds."""
        return self._buffer[: self._count]

    @property
    def length(self) -> float:
        """Seconds recorded so far."""
        return max(self._count - 1, 0) / FRAME_RATE

    def pose(self, mover: Rotor | Shutter, time: float) -> Pose:
        """Parts that run by the clock need no storing, and have a pose before the start too."""
        match mover:
            case Rotor():
                angle = mover.start_angle + mover.speed * time
                return Pose(angle, mover.speed, mover.height(time))
            case Shutter():
                return Pose(0.0, 0.0, mover.height(time))
            case _:
                assert_never(mover)

    def append(self, frame: ArrayLike) -> None:
        if self._count == len(self._buffer):
            self._buffer = np.concatenate([self._buffer, np.empty_like(self._buffer)])
        self._buffer[self._count] = frame
        self._count += 1

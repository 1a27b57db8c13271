"""A race as it unfolded: the only thing that the window, the sound and the trace look at."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, assert_never

import numpy as np
from numpy.typing import ArrayLike, NDArray

from whirly.track.pace import FRAME_RATE as FRAME_RATE
from whirly.track.primitives import Mover, Paddle, Rotor, Shutter

# Columns of a frame. All are NaN while a ball is in the cup or has finished or is out.
X, Y, VX, VY = 0, 1, 2, 3  # in the table's coordinates
KNOCK = 4  # the hardest contact impulse since the frame before, in g·mm/s
TO_GO = 5  # the measure of progress: the lower, the sooner the ball is expected to finish
STAGE = 6  # from 0, and a half more in the chute that follows
LAP = 7  # from 0, and one more on leaving the lift
COLUMNS = 8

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
    `seat` is the Thunderball plugging a hole. At the end of any lap but the last, a ball takes the
    lift with a `split`, or is knocked `out`. A `kick` has the key of its peg as `part`.
    """

    time: float
    kind: Literal["launch", "drop", "lead", "tap", "seat", "split", "enter", "out", "kick"]
    ball: int | None = None
    stage: int = 0
    lap: int = 0
    part: str | None = None


class Pose(NamedTuple):
    """How a moving part stands at one moment."""

    angle: float  # of its first arm, in degrees
    spin: float  # degrees a second, anticlockwise
    height: float  # from 0 when it has sunk to 1 when it stands


class Timeline:
    """`balls` holds the field's entrants in the order listed, then the Thunderball if it runs.

    `paddles` holds the keys of the parts that balls turn.
    """

    def __init__(self, balls: tuple[Ball, ...], paddles: tuple[str, ...] = ()) -> None:
        self.balls, self.paddles = balls, paddles
        self._turns: Frames = np.empty((FRAME_RATE, len(paddles)), dtype=np.float32)
        self.events: list[Event] = []
        self._buffer: Frames = np.empty((FRAME_RATE, len(balls), COLUMNS), dtype=np.float32)
        self._count = 0

    @property
    def frames(self) -> Frames:
        """Indexed by frame, ball and column. Frame `i` is at `i / FRAME_RATE` seconds."""
        return self._buffer[: self._count]

    @property
    def turns(self) -> Frames:
        """By frame and paddle: the degrees that it has turned since the start, anticlockwise."""
        return self._turns[: self._count]

    @property
    def length(self) -> float:
        """Seconds recorded so far."""
        return max(self._count - 1, 0) / FRAME_RATE

    def pose(self, mover: Mover, time: float) -> Pose:
        """Parts that run by the clock need no storing, and have a pose before the start too."""
        match mover:
            case Rotor():
                angle = mover.start_angle + mover.speed * time
                return Pose(angle, mover.speed, mover.height(time))
            case Shutter():
                return Pose(0.0, 0.0, mover.height(time))
            case Paddle():
                turn, spin = self._turn(mover.key, time)
                return Pose(mover.start_angle + turn, spin, 1.0)
            case _:
                assert_never(mover)

    def _turn(self, key: str, time: float) -> tuple[float, float]:
        """How far a paddle has turned, and how fast, between the frames on either side."""
        if time <= 0 or self._count < 2 or key not in self.paddles:
            return 0.0, 0.0
        frame = min(time, self.length) * FRAME_RATE
        first = min(int(frame), self._count - 2)
        before, after = self._turns[first : first + 2, self.paddles.index(key)].tolist()
        return before + (frame - first) * (after - before), (after - before) * FRAME_RATE

    def append(self, frame: ArrayLike, turns: ArrayLike = 0.0) -> None:
        if self._count == len(self._buffer):
            self._buffer, self._turns = _with_room(self._buffer), _with_room(self._turns)
        self._buffer[self._count], self._turns[self._count] = frame, turns
        self._count += 1


def _with_room(frames: Frames) -> Frames:
    """The new half is left untouched, so that it takes no memory until it is used."""
    longer = np.empty((2 * len(frames), *frames.shape[1:]), frames.dtype)
    longer[: len(frames)] = frames
    return longer

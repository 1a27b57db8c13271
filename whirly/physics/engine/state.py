"""The numbers that a race steps.

Fields are plain floats and ints, because the compiled driver mirrors these classes as numpy
records. The same source then reads `ball.x` from either.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

WAITING, ROLLING, DROPPED = 0, 1, 2
RUNNING, ALL_FINISHED, BLOCKED, TIME_LIMIT, DECIDED = 0, 1, 2, 3, 4
NOBODY = -1


@dataclass(slots=True)
class BallState:
    """A race holds these in the order of loading."""

    x: float
    y: float
    vx: float
    vy: float
    radius: float
    mass: float
    rolling_resistance: float
    row: int  # balls of one row leave the launcher together
    status: int = WAITING
    contact_radius: float = 0.0
    stretch: float = 0.0  # distance along the surface per distance in plan; 0 before its first step
    twist: float = 0.0  # spin about the surface's normal, times the radius
    force_x: float = 0.0
    force_y: float = 0.0
    last_x: float = 0.0  # before the step
    last_y: float = 0.0
    free_vx: float = 0.0  # after the step, had it touched nothing
    free_vy: float = 0.0
    knock_squared: float = 0.0  # largest change of velocity by contact, until the recorder reads it
    anchor_x: float = 0.0  # where the watch for jams last saw it
    anchor_y: float = 0.0
    release: float = 0.0  # when it left the launcher
    early_knocks: float = 0.0  # its changes of velocity by contact, summed over its first seconds
    swept: float = 0.0  # radians round the axis, whichever way
    drop_time: float = 0.0


@dataclass(slots=True)
class Piece:
    """One cubic of the height profile."""

    start: float
    c0: float
    c1: float
    c2: float
    c3: float


@dataclass(slots=True)
class RaceState:
    dt: float
    rate: float  # steps a second
    steps_per_frame: int
    time_limit: float
    hole_radius: float
    thunderball: int  # its index, or NOBODY
    marbles_left: int
    tap_state: int  # of the generator that aims taps
    frames_between_rows: int
    enough: int = 0  # the race stops early once no more marbles than this are left
    frame: int = 0
    next_row_frame: int = 0
    poured: int = 0
    ending: int = RUNNING
    duration: float = 0.0
    seated_frames: int = 0
    last_stir: int = 0  # the frame when something last moved, dropped or was poured
    taps: int = 0
    idle_taps: int = 0  # since a ball last dropped
    leader: int = NOBODY
    challenger: int = NOBODY
    challenge_looks: int = 0
    lead_changes: int = 0
    lead_settled: int = 0


class World(Protocol):
    """The pymunk space, as the step sees it. Balls go by their index."""

    def add(self, ball: int) -> None: ...

    def remove(self, ball: int) -> None: ...

    def resize(self, ball: int, radius: float) -> None: ...

    def set_velocity(self, ball: int, vx: float, vy: float) -> None: ...

    def step(self, balls: Sequence[BallState], dt: float) -> None:
        """Apply each rolling ball's force, resolve contacts, and write back its motion."""

"""The numbers that a race changes. They are mirrored as numpy records, like the model's."""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from whirly.physics.engine.model import Index

# A ball is at the line only until the end of the frame in which it ends a lap.
WAITING, ROLLING, DROPPED, IN_CHUTE, AT_THE_LINE, KNOCKED_OUT = 0, 1, 2, 3, 4, 5
RUNNING, ALL_FINISHED, BLOCKED, TIME_LIMIT, DECIDED, ESCAPED = 0, 1, 2, 3, 4, 5
NOBODY = -1
NEVER = -1000
LOOK_AHEAD = 3


@dataclass(slots=True)
class BallState:
    """A race holds these in the order of loading. Velocities run half a step ahead of places."""

    x: float
    y: float
    vx: float
    vy: float
    radius: float
    mass: float
    lightness: float  # 1 / mass
    rolling_resistance: float
    row: int  # balls of one row leave the launcher together
    girth: float  # its radius against other balls, on open floor
    grip: float  # the square root of its friction
    status: int = WAITING
    stage: Index = 0
    piece: Index = 0  # of a bowl's profile, where the next search for its ground begins
    lap: int = 0  # it rises as the ball leaves the lift
    twist: float = 0.0  # spin about the floor's normal, times the radius
    skid_x: float = 0.0  # how much faster it moves than it rolls, after a hard knock on a wall
    skid_y: float = 0.0
    skid_time: float = 0.0  # for how much longer
    last_x: float = 0.0  # before the step
    last_y: float = 0.0
    last_vx: float = 0.0
    last_vy: float = 0.0
    last_room: float = 0.0

    # The ground where it is.
    distance: float = 0.0  # from a bowl's axis
    out_x: float = 0.0  # the direction in which `slope` is measured
    out_y: float = 0.0
    curl: float = 0.0  # how fast that direction turns, for each millimetre round
    slope: float = 0.0
    stretch: float = 0.0  # distance along the floor per distance in plan; 0 before its first step
    level: float = 0.0  # true height, the table's tilt included
    room: float = 0.0  # no fixed wall is closer to its centre than this
    resistance: float = 0.0
    push_x: float = 0.0  # a booster's
    push_y: float = 0.0

    # Energy is the height to which it could lift the ball.
    ceiling: float = 0.0  # the most that it may ever have again, unless given some
    energy: float = 0.0  # before this step's contacts
    gain: float = 0.0  # from them

    contact_radius: float = 0.0
    shape_radius: float = 0.0  # the contact radius that pymunk has
    in_world: int = 0
    touch_step: int = NEVER  # the last in which it pressed on anything
    bar_press_step: int = NEVER  # on a mover
    bar_step: int = NEVER  # the last in which it overlapped one, if only in getting away
    pair_step: int = NEVER  # the last in which it pressed on another ball
    paddle_step: int = NEVER
    paddle: int = NOBODY  # which mover that was
    kick_step: int = NEVER  # on a peg that has kicked it
    kicks: int = 0
    wall_x: float = 0.0  # the normal of the last wall or mover that it overlapped
    wall_y: float = 0.0
    wall_grip: float = 0.0
    wall_kick: float = 0.0
    knock_x: float = 0.0  # pymunk's change of its velocity, less what contacts have claimed
    knock_y: float = 0.0
    knock_squared: float = 0.0  # largest change of velocity by contact, until a snapshot reads it

    anchor_x: float = 0.0  # where the watch for jams last saw it
    anchor_y: float = 0.0
    still_frames: int = 0
    queuing: int = 0  # for a gate
    release: float = 0.0  # when it left the launcher
    early_knocks: float = 0.0  # the speed that other balls gave it or took, in its first seconds
    swept: float = 0.0  # radians round a bowl's axis, whichever way
    exit_time: float = 0.0  # from the last stage that it left


@dataclass(slots=True)
class Contact:
    """Of two balls, or of one and a wall. It pushes the first along (nx, ny)."""

    first: int = NOBODY
    second: int = NOBODY
    nx: float = 0.0
    ny: float = 0.0
    grip: float = 0.0  # the wall's
    kick: float = 0.0
    impulse: float = 0.0


@dataclass(slots=True)
class BarState:
    """Where a mover's bar points now, and where it pointed a step ago."""

    dx: float = 0.0
    dy: float = 0.0
    last_dx: float = 0.0
    last_dy: float = 0.0
    touch_step: int = NEVER  # the last in which a ball overlapped it
    in_world: int = 0


@dataclass(slots=True)
class MoverState:
    standing: int = 0
    touch_step: int = NEVER
    in_world: int = 0

    # A paddle's, in radians and steps.
    angle: float = 0.0  # from its start
    spin: float = 0.0
    nudge: float = 0.0  # by which pymunk would ease it out of an overlap
    held: int = 0  # against a stop
    load: float = 0.0  # the angular impulse that the stop bore, in `load_step`
    load_step: int = 0
    energy: float = 0.0  # before this step's contacts


@dataclass(slots=True)
class StageState:
    rolling: int = 0
    in_chute: int = 0  # the one that follows it
    lidded: int = 0
    stir_step: int = NEVER  # the last in which a rotor touched a ball
    idle_taps: int = 0  # since a ball last left


@dataclass(slots=True)
class RaceState:
    thunderball: int  # its index, or NOBODY
    marbles: int
    wanted: int  # the race stops early once this many have finished
    widest: float  # the largest girth
    tap_chance: int  # the states of two generators
    inlet_chance: int
    launch_speed: float  # of this pour, and each ball's relative deviation from it
    launch_jitter: float
    finished: int = 0  # marbles
    retired: int = 0  # those, and the knocked out
    at_the_line: int = 0
    frame: int = 0
    step: int = 0
    next_row_frame: int = 0
    poured: int = 0
    rolling: int = 0
    touching: int = 0
    contacts: int = 0
    ending: int = RUNNING
    duration: float = 0.0
    seated_frames: int = 0
    taps: int = 0
    leader: int = NOBODY
    challenger: int = NOBODY
    challenge_looks: int = 0
    lead_changes: int = 0
    lead_settled: int = 0


class State(NamedTuple):
    race: RaceState
    balls: Sequence[BallState]
    stages: Sequence[StageState]
    movers: Sequence[MoverState]
    bars: Sequence[BarState]
    lap_places: MutableSequence[int]  # how many more marbles may start each lap
    contacts: Sequence[Contact]  # the first `race.contacts` are this step's
    order: MutableSequence[Index]  # the first `race.rolling` are those balls, from left to right
    xs: MutableSequence[float]  # their places in the pymunk world, and LOOK_AHEAD more
    ys: MutableSequence[float]
    touching: MutableSequence[Index]  # the first `race.touching` are the balls in that world


class World(Protocol):
    """The pymunk space, as the step sees it. Its unit of time is the step."""

    def add(self, ball: int) -> None: ...

    def remove(self, ball: int) -> None: ...

    def resize(self, ball: int, radius: float) -> None: ...

    def place(
        self, ball: int, x: float, y: float, vx: float, vy: float, fx: float, fy: float
    ) -> None: ...

    def motion(self, ball: int) -> tuple[float, float, float, float]:
        """Its x, y, vx and vy one move on. That move takes in pymunk's push against overlaps."""

    def add_bar(self, bar: int) -> None: ...

    def remove_bar(self, bar: int) -> None: ...

    def point_bar(self, bar: int, dx: float, dy: float) -> None: ...

    def add_wheel(self, mover: int) -> None: ...

    def remove_wheel(self, mover: int) -> None: ...

    def place_wheel(self, mover: int, x: float, y: float, angle: float, spin: float) -> None: ...

    def set_moment(self, mover: int, moment: float) -> None: ...

    def turning(self, mover: int) -> tuple[float, float]:
        """A paddle's angle one move on, which takes in the push against overlaps, and its spin."""

    def step(self, passes: int) -> None: ...

"""A course as the step reads it. Nothing here changes during a race.

Fields are plain floats and ints, because the compiled driver mirrors these classes as numpy
records. The same source then reads `stage.slope` from either. Coordinates are each stage's own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

# Mirrored as unsigned, which spares numba a test for counting from the end at each use.
Index = Annotated[int, "index"]

BOWL, RAMP = 0, 1
GATE, ROTOR, PADDLE = 0, 1, 2
BALLS_OWN = -1.0
# Later than any race lasts, and still a number that sums can be done on.
FOR_EVER = 1e9


@dataclass(slots=True)
class Piece:
    """One cubic of a bowl's profile. Heights count from the hole's edge."""

    start: float
    c0: float
    c1: float
    c2: float
    c3: float


@dataclass(slots=True)
class Edge:
    """A segment from (x, y) to (x + dx, y + dy), of a wall or of a coating's outline."""

    x: float
    y: float
    dx: float
    dy: float
    per_length_squared: float
    reach: float
    grip: float  # the square root of its friction
    kick: float  # mm/s


@dataclass(slots=True)
class Cell:
    """A square of floor. `near[first:end]` are the edges that may be nearest to a point in it."""

    room: float  # no wall comes closer than this to any point of it
    first: Index
    end: Index


@dataclass(slots=True)
class Coat:
    first_edge: int
    end_edge: int
    left: float
    bottom: float
    right: float
    top: float
    resistance: float  # or BALLS_OWN
    push_x: float  # mm/s²
    push_y: float


@dataclass(slots=True)
class MoverModel:
    """A gate's bars, or the arms of a wheel about (x, y). Angles are in radians from its start."""

    kind: int
    stage: int
    x: float
    y: float
    extent: float  # of its bars from that point
    first_bar: int
    end_bar: int
    opens: float = FOR_EVER  # it is down from then for `open_for`, and again in each `period`
    open_for: float = FOR_EVER
    period: float = FOR_EVER
    spin: float = 0.0  # a rotor's turn in a step, with its cosine and sine
    cos: float = 1.0
    sin: float = 0.0
    moment: float = 0.0  # a paddle's, times 5/7: a rolling ball is 7/5 as hard to speed up
    spin_kept: float = 1.0  # through a step
    low: float = -FOR_EVER  # a see-saw's stops
    high: float = FOR_EVER


@dataclass(slots=True)
class StageModel:
    """Each `first_…` and `end_…` is a range of one of the model's tables."""

    kind: int
    offset: float  # along x in the pymunk world, where stages stand side by side
    half_width: float  # a bowl's radius
    length: float = 0.0
    hole_radius: float = 0.0
    opens: float = 0.0
    slope: float = 0.0  # of a ramp, or at the hole's edge
    stretch: float = 1.0  # √(1 + slope²)
    flatness: float = 1.0  # 1 / (1 + slope²)
    even_from: float = FOR_EVER  # past this distance from the axis the slope is gentle and the same
    resistance: float = BALLS_OWN
    first_piece: int = 0
    end_piece: int = 0
    first_coat: int = 0
    end_coat: int = 0
    first_mover: int = 0
    end_mover: int = 0
    grid_x: float = 0.0
    grid_y: float = 0.0
    per_cell: float = 0.0
    columns: int = 0
    rows: int = 0
    first_cell: int = 0
    sight: float = 0.0  # cells list no wall that is further off than this
    open_squared: float = 0.0  # within the root of this from the origin, no wall is in sight
    inlet_x: float = 0.0
    inlet_y: float = 0.0
    wide_inlet_x: float = 0.0  # for the Thunderball
    wide_inlet_y: float = 0.0
    inlet_vx: float = 0.0
    inlet_vy: float = 0.0
    speed_jitter: float = 0.0
    spread: float = 0.0
    chute_seconds: float = 0.0  # of the chute or lift that follows it
    most_to_go: float = 0.0  # of this stage
    to_go_after: float = 0.0


class Model(NamedTuple):
    dt: float
    rate: float  # steps a second
    steps_per_frame: int
    easing: float  # the share of an overlap that pymunk takes away in a step
    time_limit: float
    frames_between_rows: int
    # Gravity's shares along the table and square to it.
    lean_x: float
    lean_y: float
    upright: float
    gentle_slope: float  # with the tilt, the most on which the step is too exact to need a ceiling
    laps: int
    lap_to_go: float  # what a whole lap adds to the measure of progress
    has_paddles: int
    stages: Sequence[StageModel]
    pieces: Sequence[Piece]
    edges: Sequence[Edge]
    cells: Sequence[Cell]
    near: Sequence[Index]
    coats: Sequence[Coat]
    movers: Sequence[MoverModel]
    bars: Sequence[Edge]  # as they stand at time 0

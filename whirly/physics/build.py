"""From a track to the tables that the step reads."""

import math
from array import array
from dataclasses import dataclass, field, replace
from decimal import Context, Decimal, localcontext
from functools import cache
from itertools import groupby, pairwise
from typing import assert_never

import numpy as np

from whirly.physics.engine.model import (
    BOWL,
    FOR_EVER,
    GATE,
    PADDLE,
    RAMP,
    ROTOR,
    Cell,
    Coat,
    Edge,
    Model,
    MoverModel,
    Piece,
    StageModel,
)
from whirly.physics.engine.motion import LIP_LEAD
from whirly.physics.wall_grid import wall_grid
from whirly.track.course import Stage, compile_course
from whirly.track.geometry import Floats, Point, lengths, nearest_on, polar_point
from whirly.track.model import Track
from whirly.track.pace import FRAME_RATE, top_speed
from whirly.track.primitives import (
    Barrier,
    Coating,
    Mover,
    Paddle,
    Post,
    Rail,
    Rotor,
    Shutter,
    Wheel,
    all_segments,
)
from whirly.track.rolling import GRAVITY, ROLLING_SHARE
from whirly.track.stages.bowl import Bowl
from whirly.track.stages.ramp import Ramp
from whirly.track.trig import cos_sin

_GENTLE = 0.36
_OVERLAP_EASED_A_FRAME = 0.2


@dataclass
class Parts:
    """A stage's primitives, by what physics does with them."""

    fixed: list[Post | Rail] = field(default_factory=list)
    coatings: list[Coating] = field(default_factory=list)
    movers: list[Mover] = field(default_factory=list)


def sorted_parts(stage: Stage) -> Parts:
    parts = Parts()
    for shape in stage.shapes:
        match shape:
            case Post() | Rail():
                parts.fixed.append(shape)
            case Coating():
                parts.coatings.append(shape)
            case Shutter() | Rotor() | Paddle():
                parts.movers.append(shape)
            case _:
                assert_never(shape)
    return parts


def fixed_barriers(track: Track, stage: Stage) -> tuple[Barrier, ...]:
    return stage.floor.edge(track.marble.radius / 4), *sorted_parts(stage).fixed


def bars_of(mover: Mover) -> list[tuple[Point, Point]]:
    """The starts and ends of its arms or of its straight pieces, at time 0."""
    if isinstance(mover, Wheel):
        return [(mover.at, (x, y)) for x, y in mover.tips_at(mover.start_angle).tolist()]
    return list(pairwise(distinct_points(mover.points)))


def distinct_points(points: Floats) -> list[Point]:
    return [point for point, _ in groupby((x, y) for x, y in points.tolist())]


def build_model(track: Track, rate: int) -> Model:
    course, tables = compile_course(track), _Tables(track, rate)
    offset = 0.0
    for i, stage in enumerate(course.stages):
        extent = _extent(track, stage)
        offset += extent if i else 0.0
        tables.add_stage(stage, offset)
        offset += extent
    for model, chute in zip(tables.stages, course.chutes, strict=False):
        model.chute_seconds = chute.seconds
    for later, earlier in pairwise(reversed(tables.stages)):
        earlier.to_go_after = later.to_go_after + later.most_to_go + 1
    lean_x, lean_y = course.lean
    return Model(
        dt=1 / rate,
        rate=float(rate),
        steps_per_frame=rate // FRAME_RATE,
        easing=_OVERLAP_EASED_A_FRAME * FRAME_RATE / rate,
        time_limit=float(track.time_limit),
        frames_between_rows=round(track.launcher.interval * FRAME_RATE),
        lean_x=lean_x,
        lean_y=lean_y,
        upright=math.sqrt(1 - lean_x * lean_x - lean_y * lean_y),
        gentle_slope=tables.gentle_slope,
        laps=course.laps,
        lap_to_go=tables.stages[0].to_go_after + tables.stages[0].most_to_go + 1,
        has_paddles=any(mover.kind == PADDLE for mover in tables.movers),
        stages=tables.stages,
        pieces=tables.pieces,
        edges=tables.edges,
        cells=tables.cells,
        near=tables.near,
        coats=tables.coats,
        movers=tables.movers,
        bars=tables.bars,
    )


def _extent(track: Track, stage: Stage) -> float:
    """How far along x anything of the stage reaches, even a wall that lies off its floor."""
    barriers = (*fixed_barriers(track, stage), *stage.obstacles)
    reach = max(float(abs(barrier.points[:, 0]).max()) + barrier.reach for barrier in barriers)
    return float(math.ceil(reach + 2 * _largest(track)))


def _largest(track: Track) -> float:
    return max(track.marble.largest_radius, track.thunderball.largest_radius)


def _edge(
    start: Point, end: Point, reach: float = 0.0, friction: float = 0.0, kick: float = 0.0
) -> Edge:
    dx, dy = end[0] - start[0], end[1] - start[1]
    return Edge(*start, dx, dy, 1 / max(dx * dx + dy * dy, 1e-18), reach, math.sqrt(friction), kick)


class _Tables:
    def __init__(self, track: Track, rate: int) -> None:
        self._track, self._rate = track, rate
        self.gentle_slope = _GENTLE - polar_point(1, track.tilt.angle)[1]
        self.stages: list[StageModel] = []
        self.pieces: list[Piece] = []
        self.edges: list[Edge] = []
        self.cells: list[Cell] = []
        self.near = array("I")
        self.coats: list[Coat] = []
        self.movers: list[MoverModel] = []
        self.bars: list[Edge] = []

    def add_stage(self, stage: Stage, offset: float) -> None:
        model = self._floor(stage, offset)
        model.stretch = math.sqrt(1 + model.slope * model.slope)
        model.flatness = 1 / (1 + model.slope * model.slope)
        if model.first_piece == model.end_piece and model.slope <= self.gentle_slope:
            # Any nearer a hole, and the ball would be dipping towards its lip.
            lead = LIP_LEAD * self._track.marble.largest_radius
            model.even_from = 0.0 if model.kind == RAMP else model.hole_radius + lead
        if stage.path:  # only in a first bowl does a ball have its own
            model.resistance = stage.floor.rolling_resistance
        self._add_walls(stage, model)
        self._add_coats(stage, model)
        self._add_movers(stage, model)
        if arrival := stage.arrival:
            model.inlet_x, model.inlet_y = arrival.at
            wide_inlet = stage.arrival_place(self._track.thunderball.largest_radius)
            model.wide_inlet_x, model.wide_inlet_y = wide_inlet or arrival.at
            model.inlet_vx, model.inlet_vy = (arrival.speed * part for part in arrival.heading)
            model.speed_jitter, model.spread = arrival.speed_jitter, arrival.spread
        self.stages.append(model)

    def _floor(self, stage: Stage, offset: float) -> StageModel:
        floor = stage.floor
        if isinstance(floor, Ramp):
            board = StageModel(RAMP, offset, floor.width / 2, floor.length, slope=floor.slope)
            return replace(board, most_to_go=max(floor.fall, floor.length / 50))
        assert isinstance(floor, Bowl)
        profile, hole, first = floor.profile, floor.hole_radius, len(self.pieces)
        if len(profile.starts) > 1:
            edge = float(profile.height(hole))
            rows = zip(profile.starts.tolist(), profile.coefficients.tolist(), strict=True)
            self.pieces += [Piece(start, c0 - edge, *rest) for start, (c0, *rest) in rows]
        speed = top_speed(self._track)[0]
        return StageModel(
            BOWL,
            offset,
            floor.radius,
            hole_radius=hole,
            opens=floor.opens,
            slope=float(profile.slope(hole)),
            first_piece=first,
            end_piece=len(self.pieces),
            most_to_go=speed * speed / (2 * ROLLING_SHARE * GRAVITY),
        )

    def _add_walls(self, stage: Stage, model: StageModel) -> None:
        barriers = fixed_barriers(self._track, stage)
        starts, ends, reaches, owners = all_segments(barriers)
        frictions = np.array([barrier.material.friction for barrier in barriers])[owners]
        kicks = np.array([each.kick if isinstance(each, Post) else 0.0 for each in barriers])[
            owners
        ]
        sizes = self._track.marble.radius, _largest(self._track)
        grid = wall_grid(starts, ends, reaches, stage.floor.bounds, *sizes)
        model.grid_x, model.grid_y, model.per_cell = grid.left, grid.bottom, 1 / grid.cell
        model.columns, model.rows, model.sight = grid.columns, grid.rows, grid.sight
        clear = (lengths(nearest_on(starts, ends, np.zeros(2))) - reaches).min() - grid.sight
        model.open_squared = float(max(clear, 0.0) ** 2)
        model.first_cell = len(self.cells)
        firsts = (grid.firsts + len(self.near)).tolist()
        # Most cells are far from any wall, and share one object, which saves megabytes.
        empty = cache(lambda room: Cell(room, 0, 0))
        for room, first, end in zip(grid.room.tolist(), firsts, firsts[1:], strict=False):
            self.cells.append(Cell(room, first, end) if first < end else empty(room))
        self.near.extend((grid.near + len(self.edges)).tolist())
        self.edges += map(_edge, *(a.tolist() for a in (starts, ends, reaches, frictions, kicks)))

    def _add_coats(self, stage: Stage, model: StageModel) -> None:
        model.first_coat = len(self.coats)
        for coating in sorted_parts(stage).coatings:
            first, corners = len(self.edges), coating.points.tolist()
            self.edges += [_edge(a, b) for a, b in pairwise([*corners, corners[0]])]
            (left, bottom), (right, top) = np.sort(coating.points, axis=0)[[0, -1]].tolist()
            box = left, bottom, right, top
            own = coating.rolling_resistance
            resistance = model.resistance if own is None else own
            self.coats.append(Coat(first, len(self.edges), *box, resistance, *coating.push))
        model.end_coat = len(self.coats)

    def _add_movers(self, stage: Stage, model: StageModel) -> None:
        model.first_mover = len(self.movers)
        for mover in sorted_parts(stage).movers:
            first, friction = len(self.bars), mover.material.friction
            self.bars += [_edge(start, end, mover.reach, friction) for start, end in bars_of(mover)]
            placed = MoverModel(GATE, len(self.stages), *_disc_round(mover), first, len(self.bars))
            self.movers.append(_with_motion(placed, mover, self._rate))
        model.end_mover = len(self.movers)


def _disc_round(mover: Mover) -> tuple[float, float, float]:
    """The middle and the radius of a disc that holds all of it."""
    if isinstance(mover, Wheel):
        return *mover.at, mover.span
    middle = (mover.points.min(axis=0) + mover.points.max(axis=0)) / 2
    x, y = middle.tolist()
    return x, y, float(lengths(mover.points - middle).max()) + mover.reach


def _with_motion(placed: MoverModel, mover: Mover, rate: int) -> MoverModel:
    match mover:
        case Shutter():
            times = mover.opens, mover.open_for, mover.period
            opens, open_for, period = (min(time, FOR_EVER) for time in times)
            return replace(placed, opens=opens, open_for=open_for, period=period)
        case Rotor():
            (cos, sin), spin = cos_sin(mover.speed / rate), math.radians(mover.speed) / rate
            opens = min(mover.until, FOR_EVER)
            return replace(placed, kind=ROTOR, opens=opens, spin=spin, cos=cos, sin=sin)
        case Paddle():
            moment = ROLLING_SHARE * mover.mass * mover.length * mover.length / 3
            kept = _root(1 - mover.drag, rate)
            paddle = replace(placed, kind=PADDLE, moment=moment, spin_kept=kept)
            if mover.swing:
                paddle.low, paddle.high = (math.radians(a - mover.start_angle) for a in mover.swing)
            return paddle
        case _:
            assert_never(mover)


def _root(share: float, degree: int) -> float:
    """Decimal arithmetic gives the same digits everywhere, as the C library's `pow` does not."""
    with localcontext(Context(prec=30)):
        return float(Decimal(share) ** (1 / Decimal(degree)))

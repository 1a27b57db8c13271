"""From a track to the tables that the step reads."""

import math
from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from whirly.physics.engine.model import (
    BOWL,
    FOR_EVER,
    RAMP,
    Cell,
    Coat,
    Edge,
    Model,
    Mover,
    Piece,
    StageModel,
)
from whirly.physics.engine.motion import LIP_LEAD
from whirly.physics.wall_grid import wall_grid
from whirly.track.course import Stage, compile_course
from whirly.track.geometry import Floats, Point, lengths, nearest_on, polar_point
from whirly.track.model import Track
from whirly.track.pace import FRAME_RATE, top_speed
from whirly.track.primitives import Barrier, Rotor, Shutter, all_segments
from whirly.track.rolling import GRAVITY, ROLLING_SHARE
from whirly.track.stages.bowl import Bowl
from whirly.track.stages.ramp import Ramp

_GENTLE = 0.36
_OVERLAP_EASED_A_FRAME = 0.2


def fixed_barriers(track: Track, stage: Stage) -> tuple[Barrier, ...]:
    return stage.floor.edge(track.marble.radius / 4), *stage.solids


def moving_parts(stage: Stage) -> tuple[Rotor | Shutter, ...]:
    return *stage.rotors, *stage.shutters


def bars_of(mover: Rotor | Shutter) -> list[tuple[Point, Point]]:
    """Their starts and ends, at time 0."""
    if isinstance(mover, Rotor):
        return [(mover.at, (x, y)) for x, y in mover.tips(0).tolist()]
    return list(pairwise(distinct_points(mover.points)))


def distinct_points(points: Floats) -> list[Point]:
    return [point for point, _ in groupby((x, y) for x, y in points.tolist())]


def build_model(track: Track, rate: int) -> Model:
    course, tables = compile_course(track), _Tables(track)
    offset = 0.0
    for i, stage in enumerate(course.stages):
        extent = _extent(track, stage)
        offset += extent if i else 0.0
        tables.add_stage(stage, offset)
        offset += extent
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


def _edge(start: Point, end: Point, reach: float = 0.0, friction: float = 0.0) -> Edge:
    dx, dy = end[0] - start[0], end[1] - start[1]
    return Edge(*start, dx, dy, 1 / max(dx * dx + dy * dy, 1e-18), reach, math.sqrt(friction))


class _Tables:
    def __init__(self, track: Track) -> None:
        self._track = track
        self.gentle_slope = _GENTLE - polar_point(1, track.tilt.angle)[1]
        self.stages: list[StageModel] = []
        self.pieces: list[Piece] = []
        self.edges: list[Edge] = []
        self.cells: list[Cell] = []
        self.near: list[int] = []
        self.coats: list[Coat] = []
        self.movers: list[Mover] = []
        self.bars: list[Edge] = []

    def add_stage(self, stage: Stage, offset: float) -> None:
        model = self._floor(stage, offset)
        model.stretch = math.sqrt(1 + model.slope * model.slope)
        model.flatness = 1 / (1 + model.slope * model.slope)
        if model.first_piece == model.end_piece and model.slope <= self.gentle_slope:
            # Any nearer a hole, and the ball would be dipping towards its lip.
            lead = LIP_LEAD * self._track.marble.largest_radius
            model.even_from = 0.0 if model.kind == RAMP else model.hole_radius + lead
        self._add_walls(stage, model)
        self._add_coats(stage, model)
        self._add_movers(stage, model)
        if arrival := stage.arrival:
            model.resistance = stage.floor.rolling_resistance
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
        sizes = self._track.marble.radius, _largest(self._track)
        grid = wall_grid(starts, ends, reaches, stage.floor.bounds, *sizes)
        model.grid_x, model.grid_y, model.per_cell = grid.left, grid.bottom, 1 / grid.cell
        model.columns, model.rows, model.sight = grid.columns, grid.rows, grid.sight
        clear = (lengths(nearest_on(starts, ends, np.zeros(2))) - reaches).min() - grid.sight
        model.open_squared = float(max(clear, 0.0) ** 2)
        model.first_cell = len(self.cells)
        firsts = (grid.firsts + len(self.near)).tolist()
        self.cells += map(Cell, grid.room.tolist(), firsts, firsts[1:])
        self.near += (grid.near + len(self.edges)).tolist()
        self.edges += map(
            _edge, starts.tolist(), ends.tolist(), reaches.tolist(), frictions.tolist()
        )

    def _add_coats(self, stage: Stage, model: StageModel) -> None:
        model.first_coat = len(self.coats)
        for coating in stage.coatings:
            first, corners = len(self.edges), coating.points.tolist()
            self.edges += [_edge(a, b) for a, b in pairwise([*corners, corners[0]])]
            (left, bottom), (right, top) = np.sort(coating.points, axis=0)[[0, -1]].tolist()
            box, resistance = (left, bottom, right, top), coating.rolling_resistance
            if resistance is None:
                resistance = stage.floor.rolling_resistance
            self.coats.append(Coat(first, len(self.edges), *box, resistance))
        model.end_coat = len(self.coats)

    def _add_movers(self, stage: Stage, model: StageModel) -> None:
        model.first_mover = len(self.movers)
        for mover in moving_parts(stage):
            first, bars = len(self.bars), bars_of(mover)
            self.bars += [
                _edge(start, end, mover.reach, mover.material.friction) for start, end in bars
            ]
            if isinstance(mover, Rotor):
                (x, y), extent = mover.at, mover.length
                speed, times = mover.speed, (mover.until, math.inf, math.inf)
            else:
                middle = (mover.points.min(axis=0) + mover.points.max(axis=0)) / 2
                (x, y), extent = middle.tolist(), float(lengths(mover.points - middle).max())
                speed, times = 0.0, (mover.opens, mover.open_for, mover.period)
            opens, open_for, period = (min(time, FOR_EVER) for time in times)
            shape = x, y, extent + mover.reach, speed
            self.movers.append(Mover(*shape, opens, open_for, period, first, len(self.bars)))
        model.end_mover = len(self.movers)

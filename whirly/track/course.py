"""A track compiled: stages of typed primitives, laid out on one table and joined by chutes."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TypeVar, assert_never

import numpy as np
from numpy.typing import ArrayLike, NDArray

from whirly.formats.faults import KeyPath, dotted
from whirly.track.chutes import Chute, chute_between, lift_between, next_origin
from whirly.track.geometry import Floats, Point, lengths, nearest_on, polar_point
from whirly.track.model import Launcher, StageKeys, Track, grid_row, stage_keys
from whirly.track.primitives import (
    Barrier,
    Coating,
    Mover,
    Paddle,
    Post,
    Primitive,
    Rail,
    Rotor,
    Shutter,
    Wheel,
    all_segments,
)
from whirly.track.stages.floor import Bounds, Floor, Inlet
from whirly.track.themes import ThemeName

_Shape = TypeVar("_Shape", bound=Primitive)
TOUCHING = 1e-9


@dataclass(frozen=True)
class Arrival:
    """An inlet with nothing left out. `heading` is a unit vector, and `spread` is in degrees."""

    at: Point
    heading: Point
    speed: float
    speed_jitter: float
    spread: float


@dataclass(frozen=True, eq=False)
class Stage:
    """All is in its own coordinates. Adding `origin` gives the table's."""

    path: KeyPath  # its place in the file, which is () for the first bowl
    floor: Floor
    shapes: tuple[Primitive, ...]
    arrival: Arrival | None = None  # the first stage has one only if a lift comes back to it
    origin: Point = (0.0, 0.0)
    grid: tuple[Point, ...] = ()  # the top row of a starting grid, if it has one

    def all(self, *kinds: type[_Shape]) -> tuple[_Shape, ...]:
        return tuple(shape for shape in self.shapes if isinstance(shape, kinds))

    @cached_property
    def solids(self) -> tuple[Post | Rail, ...]:
        """What never moves. The floor's own edge is not among them."""
        return tuple(shape for shape in self.shapes if isinstance(shape, Post | Rail))

    @cached_property
    def shutters(self) -> tuple[Shutter, ...]:
        return self.all(Shutter)

    @cached_property
    def rotors(self) -> tuple[Rotor, ...]:
        return self.all(Rotor)

    @cached_property
    def paddles(self) -> tuple[Paddle, ...]:
        return self.all(Paddle)

    @cached_property
    def wheels(self) -> tuple[Wheel, ...]:
        return tuple(shape for shape in self.shapes if isinstance(shape, Wheel))

    @cached_property
    def movers(self) -> tuple[Mover, ...]:
        return tuple(shape for shape in self.shapes if isinstance(shape, Mover))

    @cached_property
    def coatings(self) -> tuple[Coating, ...]:
        return self.all(Coating)

    @cached_property
    def obstacles(self) -> tuple[Barrier, ...]:
        """Every place that is ever taken: solids, shutters, and each wheel's whole sweep."""
        ordered = sorted(self.shapes, key=_crush_order)
        return tuple(taken for shape in ordered if (taken := _place_taken(shape)))

    @property
    def bounds(self) -> Bounds:
        """Of its floor, on the table."""
        return Bounds(*np.add(self.floor.bounds, self.origin * 2).tolist())

    def clearance(self, point: ArrayLike) -> tuple[float, str]:
        """The radius of the largest ball that is always clear there, and what it would touch."""
        at = np.asarray(point, dtype=np.float64)
        return min((float(self.floor.room(*at)), self.floor.edge_key), self.nearest_obstacle(at))

    def nearest_obstacle(self, point: ArrayLike) -> tuple[float, str]:
        if not self.obstacles:
            return math.inf, ""
        at, (starts, ends, reaches, owners) = np.asarray(point, dtype=float), self.segments
        room = lengths(nearest_on(starts, ends, at) - at) - reaches
        nearest = int(room.argmin())
        return float(room[nearest]), self.obstacles[owners[nearest]].key

    def first_clear(self, places: Iterable[Point], size: float) -> Point | None:
        """The first where a ball of this radius can be set down."""
        on_floor = (at for at in places if self.floor.way_to_go(*at) > 0)
        return next((at for at in on_floor if self.clearance(at)[0] >= size - TOUCHING), None)

    def arrival_place(self, size: float) -> Point | None:
        """The clear place nearest to the inlet, for a ball that may be wider than a marble."""
        assert self.arrival
        x, y = self.arrival.at
        rings = (
            polar_point(size * out / 8, turn) for out in range(17) for turn in range(0, 360, 15)
        )
        return self.first_clear(((x + dx, y + dy) for dx, dy in rings), size)

    @cached_property
    def segments(self) -> tuple[Floats, Floats, Floats, NDArray[np.intp]]:
        """Of the obstacles."""
        return all_segments(self.obstacles)


@dataclass(frozen=True, eq=False)
class Course:
    """`chutes[i]` leads from `stages[i]` to the next. The first is at the table's origin.

    With several laps there is one chute more: the lift, from the last stage back to the first.
    """

    stages: tuple[Stage, ...]
    chutes: tuple[Chute, ...]
    lean: Point  # the share of gravity that lies along the table, pointing downhill
    theme: ThemeName
    size: float  # the largest marble's radius
    laps: int = 1

    @property
    def lift(self) -> Chute | None:
        return self.chutes[-1] if self.laps > 1 else None

    @cached_property
    def bounds(self) -> Bounds:
        """Of the floors and the chutes' middle lines."""
        points = np.concatenate(_extremes(self.stages, self.chutes))
        return Bounds(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())


@lru_cache(maxsize=16)
def compile_course(track: Track) -> Course:
    """A track with faults compiles too, so long as it is within the limits of size."""
    size = track.marble.largest_radius
    (first_path, first_keys), *later = stage_keys(track)
    grid = tuple(grid_row(track)) if track.on_grid else ()
    stages, chutes = [replace(_stage(first_keys, first_path), grid=grid)], []
    for path, keys in later:
        before, stage = stages[-1], _stage(keys, path)
        arrival = _arrival(stage, keys.inlet, size)
        origin = next_origin(before.floor, before.origin, stage.floor, arrival.at, size)
        stages.append(replace(stage, arrival=arrival, origin=origin))
        end = origin[0] + arrival.at[0], origin[1] + arrival.at[1]
        chutes.append(chute_between(before.floor, before.origin, end, arrival.heading, size))
    if track.laps > 1:
        inlet = first_keys.inlet if track.on_grid else _inlet_at(track.launcher)
        arrival = _arrival(stages[0], inlet, size)
        stages[0] = replace(stages[0], arrival=arrival)
        top = max(float(part[:, 1].max()) for part in _extremes(stages, chutes))
        last, way_in = stages[-1], (arrival.at, arrival.heading)
        chutes.append(lift_between(last.floor, last.origin, stages[0].floor, *way_in, top, size))
    lean = polar_point(polar_point(1, track.tilt.angle)[1], track.tilt.toward)
    return Course(tuple(stages), tuple(chutes), lean, track.theme, size, track.laps)


def _extremes(stages: Iterable[Stage], chutes: Iterable[Chute]) -> list[Floats]:
    return [*(np.reshape(stage.bounds, (2, 2)) for stage in stages), *(c.points for c in chutes)]


def _inlet_at(launcher: Launcher) -> Inlet:
    """The lift sets balls down in a first bowl where the launcher did, and as fast."""
    return Inlet.model_construct(
        at=polar_point(launcher.radius, launcher.angle),
        speed=launcher.speed,
        direction=launcher.angle + 90,
        speed_jitter=launcher.speed_jitter,
        spread=0,
    )


def _crush_order(shape: Primitive) -> tuple[bool, bool]:
    """Fixed parts come first, and wheels last."""
    return isinstance(shape, Mover), isinstance(shape, Wheel)


def _place_taken(shape: Primitive) -> Barrier | None:
    match shape:
        case Post() | Rail() | Shutter():
            return shape
        case Rotor() | Paddle():
            return shape.sweep
        case Coating():
            return None
        case _:
            assert_never(shape)


def _stage(keys: StageKeys, path: KeyPath) -> Stage:
    shapes = (shape for place, part in keys.parts(path) for shape in part.shapes(dotted(place)))
    return Stage(path, keys.floor(path), tuple(shapes))


def _arrival(stage: Stage, inlet: Inlet, size: float) -> Arrival:
    places = list(stage.floor.inlet_places(size))
    at = inlet.at or stage.first_clear(places, size) or places[0]
    heading, speed = stage.floor.inlet_motion(at)
    return Arrival(
        at,
        heading if inlet.direction is None else polar_point(1, inlet.direction),
        speed if inlet.speed is None else inlet.speed,
        inlet.speed_jitter,
        inlet.spread,
    )

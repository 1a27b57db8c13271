"""The plain driver: the engine's source as it is, on pymunk's public interface alone."""

import math
from collections.abc import Sequence
from itertools import starmap
from typing import Any

import pymunk

from whirly.physics import scene
from whirly.physics.drivers.simulation import Simulation, values_of
from whirly.physics.engine.forks import disturb
from whirly.physics.engine.model import PADDLE
from whirly.physics.engine.snapshot import take_snapshot
from whirly.physics.engine.state import BallState, Contact, MoverState, RaceState, State
from whirly.physics.engine.step import advance
from whirly.physics.engine.world import meet_new_world
from whirly.physics.start import Start
from whirly.track.geometry import Floats


class PlainSimulation(Simulation):
    moves_at_a_time = 5_000

    def __init__(self, start: Start) -> None:
        super().__init__(start)
        self._state = start.state(lambda kind, count: [kind() for _ in range(count)])
        self._world: _World | None = None

    def advance(self, until_frame: int) -> None:
        if self._world is None:
            self._world = _World(self._start)
            contacts = [Contact() for _ in range(self._start.most_contacts)]
            self._state = self._state._replace(contacts=contacts)
            meet_new_world(self._start.setting.model, self._state)
        advance(self._start.setting.model, self._state, self._world, until_frame)

    def race(self) -> RaceState:
        return self._state.race

    def balls(self) -> list[BallState]:
        return list(self._state.balls)

    def movers(self) -> list[MoverState]:
        return list(self._state.movers)

    def snapshot(self) -> Floats:
        take_snapshot(self._start.setting.model, self._state, self._rows)
        return self._rows

    def _part_from_original(self) -> None:
        state = self._state
        self._world = None
        self._state = State(
            race=_copies([state.race])[0],
            balls=_copies(state.balls),
            stages=_copies(state.stages),
            movers=_copies(state.movers),
            bars=_copies(state.bars),
            lap_places=list(state.lap_places),
            contacts=[],  # these last only a step, so they are made with the world
            order=list(state.order),
            xs=list(state.xs),
            ys=list(state.ys),
            touching=list(state.touching),
        )

    def _set(self, **values: int) -> None:
        for name, value in values.items():
            setattr(self._state.race, name, value)

    def _disturb(self, share: float) -> None:
        disturb(self._start.setting.model, self._state, share)


def _copies(table: Sequence[Any]) -> list[Any]:
    """`copy.copy` would take ten times as long."""
    if not table:
        return []
    kind: Any = type(table[0])
    return list(starmap(kind, map(values_of(kind), table)))


class _World:
    def __init__(self, start: Start) -> None:
        plan = start.setting.scene
        self._space = space = pymunk.Space()
        space.collision_slop, space.collision_bias = plan.slop, plan.bias
        space.add(*(_wall(space.static_body, fixture) for fixture in plan.fixtures))
        self._wheels = [
            pymunk.Body(scene.PADDLE_MASS, 1.0)
            if kind == PADDLE
            else pymunk.Body(body_type=pymunk.Body.KINEMATIC)
            for kind in plan.movers
        ]
        self._bars = [
            _wall(space.static_body if bar.wheel is None else self._wheels[bar.wheel], bar.fixture)
            for bar in plan.bars
        ]
        self._bodies = [pymunk.Body(ball.mass, math.inf) for ball in start.balls]
        self._circles = [
            _circles(body, ball, plan, i == start.race.thunderball)
            for i, (body, ball) in enumerate(zip(self._bodies, start.balls, strict=True))
        ]

    def add(self, ball: int) -> None:
        self._space.add(self._bodies[ball], *self._circles[ball])

    def remove(self, ball: int) -> None:
        self._space.remove(*self._circles[ball], self._bodies[ball])

    def resize(self, ball: int, radius: float) -> None:
        self._circles[ball][0].unsafe_set_radius(radius)

    def place(
        self, ball: int, x: float, y: float, vx: float, vy: float, fx: float, fy: float
    ) -> None:
        body = self._bodies[ball]
        body.position, body.velocity, body.force = (x, y), (vx, vy), (fx, fy)

    def motion(self, ball: int) -> tuple[float, float, float, float]:
        body = self._bodies[ball]
        pymunk.Body.update_position(body, 1.0)
        return *body.position, *body.velocity

    def add_bar(self, bar: int) -> None:
        self._space.add(self._bars[bar])

    def remove_bar(self, bar: int) -> None:
        self._space.remove(self._bars[bar])

    def point_bar(self, bar: int, dx: float, dy: float) -> None:
        segment = self._bars[bar]
        assert isinstance(segment, pymunk.Segment)
        segment.unsafe_set_endpoints((0.0, 0.0), (dx, dy))

    def add_wheel(self, mover: int) -> None:
        self._space.add(self._wheels[mover])

    def remove_wheel(self, mover: int) -> None:
        self._space.remove(self._wheels[mover])

    def place_wheel(self, mover: int, x: float, y: float, angle: float, spin: float) -> None:
        body = self._wheels[mover]
        body.position, body.angle = (x, y), angle
        body.velocity, body.angular_velocity = (0.0, 0.0), spin

    def set_moment(self, mover: int, moment: float) -> None:
        self._wheels[mover].moment = moment

    def turning(self, mover: int) -> tuple[float, float]:
        body = self._wheels[mover]
        pymunk.Body.update_position(body, 1.0)
        return body.angle, body.angular_velocity

    def step(self, passes: int) -> None:
        self._space.iterations = passes
        self._space.step(1.0)


def _wall(body: pymunk.Body, fixture: scene.Fixture) -> pymunk.Shape:
    shape: pymunk.Shape
    if fixture.a == fixture.b:
        shape = pymunk.Circle(body, fixture.reach, fixture.a)
    else:
        shape = pymunk.Segment(body, fixture.a, fixture.b, fixture.reach)
        shape.set_neighbors(fixture.before, fixture.after)
    _dress(shape, fixture.elasticity, scene.WALL_FILTER)
    return shape


def _circles(
    body: pymunk.Body, ball: BallState, plan: scene.Scene, is_thunderball: bool
) -> list[pymunk.Circle]:
    circles = []
    for elasticity, kinds in plan.circles(is_thunderball):
        circles.append(pymunk.Circle(body, ball.radius))
        _dress(circles[-1], elasticity, kinds)
    return circles


def _dress(shape: pymunk.Shape, elasticity: float, kinds: scene.Filter) -> None:
    shape.elasticity, shape.filter = elasticity, pymunk.ShapeFilter(0, *kinds)

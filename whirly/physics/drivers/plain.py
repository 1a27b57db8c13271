"""The plain driver: the engine's source as it is, on pymunk's public interface alone."""

import math

import pymunk

from whirly.physics import scene
from whirly.physics.drivers.simulation import Simulation
from whirly.physics.engine.snapshot import take_snapshot
from whirly.physics.engine.state import BallState, RaceState
from whirly.physics.engine.step import advance
from whirly.physics.start import Start
from whirly.track.geometry import Floats


class PlainSimulation(Simulation):
    moves_at_a_time = 5_000

    def __init__(self, start: Start) -> None:
        super().__init__(start)
        self._model, self._world = start.setting.model, _World(start)
        self._state = start.state(lambda kind, count: [kind() for _ in range(count)])

    def advance(self, until_frame: int) -> None:
        advance(self._model, self._state, self._world, until_frame)

    def race(self) -> RaceState:
        return self._state.race

    def balls(self) -> list[BallState]:
        return list(self._state.balls)

    def snapshot(self) -> Floats:
        take_snapshot(self._model, self._state, self._rows)
        return self._rows


class _World:
    def __init__(self, start: Start) -> None:
        plan = start.setting.scene
        self._space = space = pymunk.Space()
        space.collision_slop, space.collision_bias = plan.slop, plan.bias
        space.add(*(_wall(space.static_body, fixture) for fixture in plan.fixtures))
        self._turns = [bar.turn for bar in plan.bars]
        self._bars = [_wall(self._bar_body(bar), bar.fixture) for bar in plan.bars]
        self._bodies = [pymunk.Body(ball.mass, math.inf) for ball in start.balls]
        self._circles = [
            _circles(body, ball, plan, i == start.race.thunderball)
            for i, (body, ball) in enumerate(zip(self._bodies, start.balls, strict=True))
        ]

    def _bar_body(self, bar: scene.Bar) -> pymunk.Body:
        if bar.pivot is None:
            return self._space.static_body
        body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        body.position, body.angular_velocity = bar.pivot, bar.turn
        self._space.add(body)
        return body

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

    def raise_bar(self, bar: int) -> None:
        self._space.add(self._bars[bar])

    def sink_bar(self, bar: int) -> None:
        self._space.remove(self._bars[bar])

    def point_bar(self, bar: int, dx: float, dy: float) -> None:
        segment = self._bars[bar]
        assert isinstance(segment, pymunk.Segment) and segment.body
        segment.body.angle = -self._turns[bar]
        segment.unsafe_set_endpoints((0.0, 0.0), (dx, dy))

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

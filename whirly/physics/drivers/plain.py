"""The plain driver: a space reached through pymunk's public interface alone."""

from array import array
from collections.abc import Sequence

import pymunk
from pymunk import batch

from whirly.physics.drivers import scene
from whirly.physics.engine.state import RUNNING, BallState, RaceState
from whirly.physics.engine.step import advance_frame, pour
from whirly.physics.start import Start, profile_pieces
from whirly.track.model import Track

_MOTION = batch.BodyFields.POSITION | batch.BodyFields.VELOCITY


def run_plain(track: Track, start: Start) -> tuple[RaceState, list[BallState]]:
    """The race and its balls as they stand at the end."""
    world, pieces = PlainWorld(track, start), profile_pieces(track)
    pour(start.race, start.balls, world)
    while start.race.ending == RUNNING:
        advance_frame(start.race, start.balls, pieces, world)
    return start.race, start.balls


class PlainWorld:
    def __init__(self, track: Track, start: Start) -> None:
        self._space = space = pymunk.Space()
        space.iterations = scene.SOLVER_ITERATIONS
        space.collision_slop = scene.collision_slop(track)
        space.collision_bias = scene.COLLISION_BIAS
        for fixture in scene.fixtures(track):
            space.add(_fixed_shape(space.static_body, fixture))
        pairs = [_ball(*pair) for pair in zip(start.balls, start.materials, strict=True)]
        self._bodies = [body for body, _ in pairs]
        self._shapes = [shape for _, shape in pairs]
        self._index_by_id = {body.id: i for i, body in enumerate(self._bodies)}
        self._order: list[int] | None = None
        self._forces, self._motion = batch.Buffer(), batch.Buffer()

    def add(self, ball: int) -> None:
        self._space.add(self._bodies[ball], self._shapes[ball])
        self._order = None

    def remove(self, ball: int) -> None:
        self._space.remove(self._shapes[ball], self._bodies[ball])
        self._order = None

    def resize(self, ball: int, radius: float) -> None:
        self._shapes[ball].unsafe_set_radius(radius)

    def set_velocity(self, ball: int, vx: float, vy: float) -> None:
        self._bodies[ball].velocity = vx, vy

    def step(self, balls: Sequence[BallState], dt: float) -> None:
        if self._order is None:
            self._order = self._rolling_order()
        rolling = [balls[i] for i in self._order]
        forces = [part for ball in rolling for part in (ball.force_x, ball.force_y)]
        # pymunk visits the static body last, and takes a force for it too.
        self._forces.set_float_buf(array("d", [*forces, 0.0, 0.0]))
        batch.set_space_bodies(self._space, batch.BodyFields.FORCE, self._forces)
        self._space.step(dt)
        self._motion.clear()
        batch.get_space_bodies(self._space, _MOTION, self._motion)
        values = iter(memoryview(self._motion.float_buf()).cast("d").tolist())
        for ball, *motion in zip(rolling, values, values, values, values, strict=False):
            ball.x, ball.y, ball.vx, ball.vy = motion

    def _rolling_order(self) -> list[int]:
        """pymunk reorders its bodies as they come and go."""
        ids = batch.Buffer()
        batch.get_space_bodies(self._space, batch.BodyFields.BODY_ID, ids)
        found = memoryview(ids.int_buf()).cast("P").tolist()
        return [self._index_by_id[body] for body in found if body in self._index_by_id]


def _fixed_shape(body: pymunk.Body, fixture: scene.Fixture) -> pymunk.Shape:
    if fixture.a == fixture.b:
        return _made_of(pymunk.Circle(body, fixture.reach, fixture.a), fixture.material)
    segment = pymunk.Segment(body, fixture.a, fixture.b, fixture.reach)
    segment.set_neighbors(fixture.before, fixture.after)
    return _made_of(segment, fixture.material)


def _ball(ball: BallState, material: scene.Material) -> tuple[pymunk.Body, pymunk.Circle]:
    body = pymunk.Body(ball.mass, scene.moment(ball))
    body.position, body.velocity = (ball.x, ball.y), (ball.vx, ball.vy)
    circle = pymunk.Circle(body, ball.radius)
    _made_of(circle, material)
    return body, circle


def _made_of(shape: pymunk.Shape, material: scene.Material) -> pymunk.Shape:
    shape.elasticity, shape.friction = material.elasticity, material.friction
    return shape

"""What both drivers put into their pymunk space, and in what order."""

import math
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from whirly.physics.engine.state import BallState
from whirly.track import primitives
from whirly.track.course import compile_course
from whirly.track.model import Marble, Point, Track
from whirly.track.primitives import Barrier
from whirly.track.rolling import SPIN_SHARE

# Contacts are mostly lone pairs, and piles are warm-started; more passes change no result's spread.
SOLVER_ITERATIONS = 4
# The share of an overlap that is left after a second: a fifth goes in each frame.
COLLISION_BIAS = 0.8**60


@dataclass(frozen=True)
class Material:
    """pymunk multiplies two shapes' values, so these are the square roots of the track's."""

    elasticity: float
    friction: float


@dataclass(frozen=True)
class Fixture:
    """A fixed segment from `a` to `b`, with its neighbours' far ends. A peg has `a == b`."""

    before: Point
    a: Point
    b: Point
    after: Point
    reach: float
    material: Material


def material(part: Marble | primitives.Material) -> Material:
    return Material(math.sqrt(part.restitution), math.sqrt(part.friction))


def moment(ball: BallState) -> float:
    """A body's mass stands for the rolling ball's whole inertia, 7/5 of its own; spin has 2/5."""
    return SPIN_SHARE * ball.mass * ball.radius * ball.radius


def collision_slop(track: Track) -> float:
    return track.marble.radius / 160


@lru_cache(maxsize=4)
def fixtures(track: Track) -> tuple[Fixture, ...]:
    stage = compile_course(track).stages[0]
    rim = stage.floor.edge(track.marble.radius / 4)
    found = [f for barrier in (rim, *stage.solids) for f in _fixtures(barrier)]
    # pymunk never rebalances its tree of fixed shapes, and neighbours added in turn make it a list.
    bits = len(found).bit_length()
    return tuple(found[i] for i in sorted(range(len(found)), key=lambda i: f"{i:0{bits}b}"[::-1]))


def _fixtures(barrier: Barrier) -> list[Fixture]:
    points = [point for point, _ in groupby((x, y) for x, y in barrier.points.tolist())]
    if len(points) == 1:
        line = points * 4
    elif points[0] == points[-1]:
        line = [points[-2], *points, points[1]]
    else:
        line = [points[0], *points, points[-1]]
    surface = material(barrier.material)
    return [
        Fixture(before, a, b, after, barrier.reach, surface)
        for before, a, b, after in zip(line, line[1:], line[2:], line[3:], strict=False)
    ]

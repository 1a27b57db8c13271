"""What both drivers put into their pymunk space, and in what order.

The space's unit of time is the step. Its broad phase then pads each ball by a tenth of a step's
travel and not a tenth of a second's, and it raises its bias to the power 1, which is exact.
"""

import math
from dataclasses import dataclass

from whirly.physics.build import bars_of, distinct_points, fixed_barriers, sorted_parts
from whirly.physics.engine.model import Model
from whirly.track.course import compile_course
from whirly.track.geometry import Point
from whirly.track.model import Track
from whirly.track.primitives import Barrier, Material, Paddle, Rotor

# Categories and masks. The Thunderball has one circle for walls, and a smaller one for marbles.
Filter = tuple[int, int]
_WALLS, _MARBLES, _FOR_WALLS, _FOR_MARBLES = 1, 2, 4, 8
WALL_FILTER = _WALLS, _MARBLES | _FOR_WALLS
# No knock can shift a paddle of this mass off its axle. The engine gives it its own moment.
PADDLE_MASS = 1e30


@dataclass(frozen=True)
class Fixture:
    """A segment from `a` to `b`, with its neighbours' far ends. A post has `a == b`."""

    before: Point
    a: Point
    b: Point
    after: Point
    reach: float
    elasticity: float


@dataclass(frozen=True)
class Bar:
    """An arm is on the body of its wheel, which is that mover, and is measured from the axle."""

    fixture: Fixture
    wheel: int | None = None


@dataclass(frozen=True)
class Scene:
    fixtures: tuple[Fixture, ...]
    bars: tuple[Bar, ...]  # in the model's order
    movers: tuple[int, ...]  # their kinds
    marble: float  # its elasticity
    thunderball: float
    slop: float
    bias: float  # the share of an overlap that is left after a step

    def circles(self, is_thunderball: bool) -> list[tuple[float, Filter]]:
        """Their elasticities and filters. The first is the one that meets other balls."""
        if not is_thunderball:
            return [(self.marble, (_MARBLES, _WALLS | _MARBLES | _FOR_MARBLES))]
        return [
            (self.thunderball, (_FOR_MARBLES, _MARBLES)),
            (self.thunderball, (_FOR_WALLS, _WALLS)),
        ]


def build_scene(track: Track, model: Model) -> Scene:
    fixtures: list[Fixture] = []
    bars: list[Bar] = []
    for stage, placed in zip(compile_course(track).stages, model.stages, strict=True):
        for barrier in fixed_barriers(track, stage):
            fixtures += _fixtures(barrier, placed.offset)
        for index, mover in enumerate(sorted_parts(stage).movers, placed.first_mover):
            if isinstance(mover, Rotor | Paddle):
                bars += [Bar(arm, index) for arm in _arms(mover)]
            else:
                bars += map(Bar, _fixtures(mover, placed.offset))
    # pymunk never rebalances its tree of fixed shapes, and neighbours added in turn make it a list.
    bits = len(fixtures).bit_length()
    order = sorted(range(len(fixtures)), key=lambda i: f"{i:0{bits}b}"[::-1])
    return Scene(
        tuple(fixtures[i] for i in order),
        tuple(bars),
        tuple(mover.kind for mover in model.movers),
        _elasticity(track.marble.material),
        _elasticity(track.thunderball.material),
        slop=track.marble.radius / 160,
        bias=1 - model.easing,
    )


def _elasticity(material: Material) -> float:
    """pymunk multiplies two shapes' values. Friction is left at 0, for the engine to add."""
    return math.sqrt(material.restitution)


def _fixtures(barrier: Barrier, offset: float) -> list[Fixture]:
    points = [(x + offset, y) for x, y in distinct_points(barrier.points)]
    if len(points) == 1:
        line = points * 4
    elif points[0] == points[-1]:
        line = [points[-2], *points, points[1]]
    else:
        line = [points[0], *points, points[-1]]
    elasticity = _elasticity(barrier.material)
    return [
        Fixture(before, a, b, after, barrier.reach, elasticity)
        for before, a, b, after in zip(line, line[1:], line[2:], line[3:], strict=False)
    ]


def _arms(wheel: Rotor | Paddle) -> list[Fixture]:
    (x, y), axle, elasticity = wheel.at, (0.0, 0.0), _elasticity(wheel.material)
    tips = [(tip_x - x, tip_y - y) for _, (tip_x, tip_y) in bars_of(wheel)]
    return [Fixture(axle, axle, tip, tip, wheel.reach, elasticity) for tip in tips]

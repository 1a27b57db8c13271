"""Where a wheel's arms pass so close to something that they could crush a ball against it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from whirly.track.course import Stage
from whirly.track.geometry import Point, closest_points, lengths, nearest_on
from whirly.track.primitives import Wheel

_ROUNDING = 1e-6
# Past this many pairs of segments, a see-saw is judged as though it went all the way round.
_MOST_PAIRS = 100_000


@dataclass(frozen=True)
class Squeeze:
    wheel: Wheel
    other: str  # its key
    named: str
    gap: float  # negative if the arms would strike it
    middle: Point

    def message(self, ball: str, width: float) -> str:
        x, y = map(round, self.middle)
        closes = f"pass {self.gap:.1f} mm from" if self.gap > 0 else "run into"
        short = math.ceil(10 * (width - self.gap) - _ROUNDING) / 10
        return (
            f"its arms {closes} {self.named} near [{x}, {y}], and could crush {ball}, which is "
            f"{width:g} mm wide; move the two {short:g} mm further apart, or shorten the arms"
        )


def tight_sweeps(stage: Stage, width: float) -> Iterator[Squeeze]:
    """Each wheel's gaps that are narrower than `width`: to the edge, and to the nearest obstacle.

    Every gate and rotor stands when a race starts, so all of them count.
    """
    for own, wheel in enumerate(stage.wheels, len(stage.obstacles) - len(stage.wheels)):
        # One that is wholly off the floor meets no ball.
        if stage.floor.room(*wheel.at) > -wheel.span:
            found = _to_the_edge(stage, wheel, own), _to_an_obstacle(stage, wheel, own, width)
            yield from (each for each in found if each and each.gap < width - _ROUNDING)


def _to_the_edge(stage: Stage, wheel: Wheel, own: int) -> Squeeze:
    floor, sweep = stage.floor, stage.obstacles[own]
    rooms = floor.room(*sweep.points.T)
    (x, y), room = sweep.points[rooms.argmin()].tolist(), float(rooms.min())
    middle = floor.toward_edge((x, y), (room + min(sweep.reach, room)) / 2)
    return Squeeze(wheel, floor.edge_key, floor.edge_noun, room - sweep.reach, middle)


def _to_an_obstacle(stage: Stage, wheel: Wheel, own: int, width: float) -> Squeeze | None:
    """The sweeps come last, so leaving out a wheel's own and those after names each pair once."""
    starts, ends, reaches, owners = stage.segments
    axle, sweep = np.array(wheel.at), stage.obstacles[own]
    apart = lengths(nearest_on(starts, ends, axle) - axle) - reaches - wheel.span
    near = np.flatnonzero((owners < own) & (apart < width))
    if not len(near):
        return None
    if len(near) * len(sweep.points) > _MOST_PAIRS:
        sweep = wheel.disc
    own_starts, own_ends = sweep.segments
    i, j = np.repeat(np.arange(len(own_starts)), len(near)), np.tile(near, len(own_starts))
    here, there = closest_points(own_starts[i], own_ends[i], starts[j], ends[j])
    distances = lengths(there - here)
    gaps = distances - reaches[j] - sweep.reach
    k = gaps.argmin()
    gap, key = float(gaps[k]), stage.obstacles[owners[j[k]]].key
    share = min((sweep.reach + max(gap, 0) / 2) / (distances[k] or 1), 1)
    x, y = (here[k] + share * (there[k] - here[k])).tolist()
    return Squeeze(wheel, key, key, gap, (x, y))

"""Where a rotor's arms pass so close to something that they could crush a ball against it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from whirly.track.course import Stage
from whirly.track.geometry import Point, lengths, nearest_on
from whirly.track.primitives import Rotor

_ROUNDING = 1e-6


@dataclass(frozen=True)
class Squeeze:
    rotor: Rotor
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
    """Each rotor's gaps that are narrower than `width`: to the edge, and to the nearest obstacle.

    Every gate and rotor stands when a race starts, so all of them count.
    """
    if not stage.rotors:
        return
    floor, obstacles = stage.floor, stage.obstacles
    starts, ends, reaches, owners = stage.segments
    # The sweeps come last, so leaving out a rotor's own and those after names each pair once.
    for own, rotor in enumerate(stage.rotors, len(starts) - len(stage.rotors)):
        axle, span = np.array(rotor.at), rotor.sweep.reach
        room = float(floor.room(*axle))
        # One that is wholly off the floor meets no ball.
        if room <= -span:
            continue
        if room - span < width - _ROUNDING:
            middle = floor.toward_edge(rotor.at, (room + min(span, room)) / 2)
            yield Squeeze(rotor, floor.edge_key, floor.edge_noun, room - span, middle)
        offsets = nearest_on(starts[:own], ends[:own], axle) - axle
        gaps = lengths(offsets) - reaches[:own] - span
        if own and gaps[nearest := gaps.argmin()] < width - _ROUNDING:
            gap, key = float(gaps[nearest]), obstacles[owners[nearest]].key
            share = min((span + max(gap, 0) / 2) / (math.hypot(*offsets[nearest]) or 1), 1)
            x, y = (axle + share * offsets[nearest]).tolist()
            yield Squeeze(rotor, key, key, gap, (x, y))

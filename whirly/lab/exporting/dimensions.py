"""The sizes that a real stage needs and a simulated one lacks, in millimetres."""

import math

import numpy as np

from whirly.track.course import Stage
from whirly.track.geometry import Floats, lengths
from whirly.track.model import Track
from whirly.track.stages.bowl import Bowl
from whirly.track.stages.floor import Floor

# The floor and the rim are as thick as a wall usually is, so that a print cools evenly.
BASE = RIM = 2.0
LEGS, LEG_WIDTH = 6, 30.0
MARK_DEPTH, GROOVE, AXLE = 0.6, 1.0, 3.0

# A wall stands this many times as high as the point where the largest ball meets it.
_HEADROOM = 1.25
# No ball leans on a wall where the floor is steeper.
_STEEPEST = 2.0


def wall_height(track: Track, stage: Stage) -> float:
    """Above the floor at its foot. A ball on the uphill side meets it higher than its radius."""
    size = max(track.marble.largest_radius, track.thunderball.largest_radius)
    feet = np.concatenate([stage.floor.outline, *(solid.points for solid in stage.solids)])
    steepest = lengths(np.stack(stage.floor.gradient(*feet.T), axis=-1)).max()
    slope = min(float(steepest), _STEEPEST)
    needed = _HEADROOM * size * math.hypot(1, slope) + slope * size
    return math.ceil(max(needed, 2 * track.marble.largest_radius))


def floor_line(floor: Floor, before: float = 0, beyond: float = 0) -> Floats:
    """The floor from its way out to its far edge, as rows of distance and height above the table.

    The distance is a bowl's radius or a ramp's y. The line may run on past either end.
    """
    if isinstance(floor, Bowl):
        first, last = floor.hole_radius - before, floor.radius + beyond
        knots = np.unique([first, *floor.profile.starts.clip(first, last), last])
        along = np.unique(np.linspace(knots[:-1], knots[1:], 33).round(6))
        lowest = floor.height(along.clip(floor.hole_radius, floor.radius), 0).min()
        return np.column_stack([along, floor.height(along, 0) - lowest + BASE])
    along = np.array([floor.bounds.bottom - before, floor.bounds.top + beyond])
    return np.column_stack([along, floor.height(0, along) + BASE])

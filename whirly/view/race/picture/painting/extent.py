"""How much of the table a course covers as it is drawn: rims, gutters and all."""

import numpy as np

from whirly.track.course import Course
from whirly.track.stages.bowl import Bowl
from whirly.track.stages.floor import Bounds, Floor

# In marbles' radii: a chute's side, and beyond a last ramp's end the chequered band and the pit.
CHUTE_SIDE, BAND, PIT_LENGTH = 0.5, 2.0, 3.6
BOWL_RIM = 0.055  # in radii of the bowl


def rim_width(floor: Floor, size: float) -> float:
    return BOWL_RIM * floor.radius if isinstance(floor, Bowl) else 1.15 * size


def stage_extent(course: Course, index: int) -> Bounds:
    stage, size = course.stages[index], course.size
    rim, (left, bottom, right, top) = rim_width(stage.floor, size), stage.bounds
    if not isinstance(stage.floor, Bowl):
        has_pit = stage is course.stages[-1] and not course.lift
        bottom -= size * (BAND + PIT_LENGTH if has_pit else 3)
    return Bounds(left - rim, bottom - rim, right + rim, top + rim)


def course_extent(course: Course) -> Bounds:
    boxes = [stage_extent(course, i) for i in range(len(course.stages))]
    boxes += [around(chute.points, 1.4 * chute.reach) for chute in course.chutes]
    return around(np.reshape(boxes, (-1, 2)), 0)


def around(points: np.ndarray, margin: float) -> Bounds:
    return Bounds(*(points.min(axis=0) - margin).tolist(), *(points.max(axis=0) + margin).tolist())


def overlap(one: Bounds, other: Bounds) -> bool:
    across = one.left < other.right and other.left < one.right
    return across and one.bottom < other.top and other.bottom < one.top


def window(x: np.ndarray, y: np.ndarray) -> Bounds:
    """Of a picture, given its row of x values and its column of y values."""
    return Bounds(float(x[0, 0]), float(y[-1, 0]), float(x[0, -1]), float(y[0, 0]))

"""Who is winning at any moment of a timeline, judged by that moment alone."""

from typing import NamedTuple

import numpy as np

from whirly.racing.timeline import FRAME_RATE, STAGE, VX, VY, Timeline, X, Y
from whirly.track.course import Course
from whirly.track.geometry import Floats
from whirly.track.rolling import GRAVITY, ROLLING_SHARE
from whirly.track.stages.bowl import Bowl
from whirly.track.stages.floor import Floor

# In a bowl, how near a marble's orbit passes to the hole counts for most, and how far out its
# energy could still carry it for this much.
_SHARE_OF_ENERGY = 0.1
_RADII = 64
# Elsewhere a marble is ranked by where its speed takes it in this many seconds.
_MOMENTUM_SECONDS = 0.25
_CHUTE_SPEED = 300.0  # mm/s: turns a gap in time into one of distance


class Standings(NamedTuple):
    """`order` holds the marbles, best first, and the arrays are by ball.

    `stages` is as the timeline's column: -1 in the cup, and the count of stages once finished.
    `distances` are in millimetres to the end of the stage, and `progress` is in stages.
    """

    order: list[int]
    stages: Floats
    distances: Floats
    progress: Floats


def standings(course: Course, timeline: Timeline, time: float) -> Standings:
    """Those that have finished, then the rest by stage and distance, then those in the cup."""
    frames = timeline.frames
    frame = frames[min(max(int(time * FRAME_RATE + 1e-6), 0), len(frames) - 1)].astype(float)
    stages = np.nan_to_num(frame[:, STAGE], nan=-1)
    distances, progress = np.zeros(len(frame)), np.ceil(stages).clip(0)
    for number, stage in enumerate(course.stages):
        if (there := stages == number).any():
            places = frame[there, X : Y + 1] - stage.origin
            distances[there] = distance_to_go(stage.floor, places, frame[there, VX : VY + 1])
            length = stage.floor.way_to_go(*stage.floor.outline.T).max()
            progress[there] += (1 - distances[there] / length).clip(0, 1)
    for event in timeline.events:
        if event.kind == "drop" and event.time <= time:
            stages[event.ball] = progress[event.ball] = len(course.stages)
            distances[event.ball] = event.time
        elif event.kind == "split" and stages[event.ball] == event.stage + 0.5:
            distances[event.ball] = (event.time - time) * _CHUTE_SPEED
    slots = np.array([ball.slot for ball in timeline.balls if ball.slot is not None])
    order = np.lexsort((slots, distances[: len(slots)], -stages[: len(slots)]))
    return Standings(order.tolist(), stages, distances, progress)


def distance_to_go(floor: Floor, places: Floats, velocities: Floats) -> Floats:
    if not isinstance(floor, Bowl):
        return floor.way_to_go(*(places + _MOMENTUM_SECONDS * velocities).T)
    nearest, furthest = _orbit(floor, places, velocities)
    return nearest + _SHARE_OF_ENERGY * (furthest - nearest) - floor.hole_radius


def _orbit(bowl: Bowl, places: Floats, velocities: Floats) -> tuple[Floats, Floats]:
    """The nearest that each ball would pass to the axis if left alone, and the furthest it could.

    With k = 5g/7, its energy E = h(r) + v²/2k and its angular momentum L are nearly constant, so
    it can be only where h(r) + L²/(2k·r²) ≤ E. A dive for the hole is a small L.
    """
    (x, y), (vx, vy), twice_k = places.T, velocities.T, 2 * ROLLING_SHARE * GRAVITY
    here = np.hypot(x, y)
    energy = bowl.profile.height(here) + (vx * vx + vy * vy) / twice_k
    radii = here[:, None] * np.linspace(1 / _RADII, 1, _RADII)
    spin = (x * vy - y * vx)[:, None] / (radii + 1e-9)
    lacking = bowl.profile.height(radii) + spin * spin / twice_k - energy[:, None]
    # Between the outermost radius that it cannot reach and the next.
    barred = np.where(lacking[:, :-1] > 0, np.arange(_RADII - 1), 0).max(axis=1)
    inner, outer = np.take_along_axis(lacking, barred[:, None] + [0, 1], axis=1).T
    share = (inner / np.maximum(inner - outer, 1e-9)).clip(0, 1)
    nearest = here * (barred + 1 + share) / _RADII
    outward = np.linspace(0, 2 * bowl.radius, _RADII)
    heights = np.maximum.accumulate(bowl.profile.height(outward))
    return nearest, np.maximum(np.interp(energy, heights, outward), here)

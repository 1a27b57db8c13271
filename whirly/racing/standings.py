"""Who is winning at any moment of a race, judged by that moment alone."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whirly.physics.engine import snapshot
from whirly.physics.engine.state import DROPPED, KNOCKED_OUT, NOBODY
from whirly.physics.start import Start
from whirly.racing.timeline import FRAME_RATE, LAP, STAGE, VX, VY, Timeline, X, Y
from whirly.track.course import Course
from whirly.track.geometry import Floats
from whirly.track.rolling import GRAVITY, ROLLING_SHARE
from whirly.track.stages.bowl import Bowl
from whirly.track.stages.floor import Floor

IN_THE_CUP, OUT = -1, -2
# In a bowl, how near a marble's orbit passes to the hole counts for most, and how far out its
# energy could still carry it for this much.
_SHARE_OF_ENERGY = 0.1
_RADII = 64
# Elsewhere a marble is ranked by where its speed takes it in this many seconds.
_MOMENTUM_SECONDS = 0.25
_CHUTE_SPEED = 300.0  # mm/s: turns a gap in time into one of distance
_FURTHER_THAN_ANY_STAGE = 1e7  # mm


class Standings(NamedTuple):
    """`order` holds the marbles, best first, and the arrays are by ball.

    `stages` is as the timeline's column, or else `IN_THE_CUP`, `OUT`, or the count of stages once
    finished. `distances` are in millimetres to the end of the stage; for a ball that has finished
    or is out, they are the time when it did so. `laps` count from 0. `progress` is in stages, and
    includes those of earlier laps.
    """

    order: list[int]
    stages: Floats
    distances: Floats
    progress: Floats
    laps: Floats

    @property
    def out(self) -> NDArray[np.bool_]:
        """Which balls have been knocked out."""
        return np.asarray(self.stages == OUT)


def standings(course: Course, timeline: Timeline, time: float) -> Standings:
    """The finished come first, then the racing, those in the cup, and the knocked out."""
    frames, count = timeline.frames, len(course.stages)
    frame = frames[min(max(int(time * FRAME_RATE + 1e-6), 0), len(frames) - 1)].astype(float)
    stages, laps = np.nan_to_num(frame[:, STAGE], nan=IN_THE_CUP), np.nan_to_num(frame[:, LAP])
    distances, progress = np.zeros(len(frame)), np.ceil(stages).clip(0) + count * laps
    for number, stage in enumerate(course.stages):
        if (there := stages == number).any():
            places = frame[there, X : Y + 1] - stage.origin
            distances[there] = distance_to_go(stage.floor, places, frame[there, VX : VY + 1])
            length = stage.floor.way_to_go(*stage.floor.outline.T).max()
            progress[there] += (1 - distances[there] / length).clip(0, 1)
    legs = list(zip(stages.tolist(), laps.tolist(), strict=True))
    for event in timeline.events:
        ball = event.ball
        if event.kind in ("drop", "out") and event.time <= time:
            stages[ball], laps[ball] = count if event.kind == "drop" else OUT, event.lap
            distances[ball], progress[ball] = event.time, count * (event.lap + 1)
        elif event.kind == "split" and legs[ball or 0] == (event.stage + 0.5, event.lap):
            distances[ball] = (event.time - time) * _CHUTE_SPEED
    slots = np.array([ball.slot for ball in timeline.balls if ball.slot is not None])
    marbles = slice(len(slots))
    order = np.lexsort((slots, distances[marbles], -_legs(course, stages, laps)[marbles]))
    return Standings(order.tolist(), stages, distances, progress, laps)


def snapshot_ranks(course: Course, start: Start, rows: Floats, time: float) -> Floats:
    """The same order from a simulation's snapshot, as a number for each slot. Lower is better.

    Marbles that cannot be told apart, in the cup or under a shut lid, get equal numbers.
    """
    stages = np.nan_to_num(rows[:, snapshot.STAGE], nan=IN_THE_CUP)
    stages[rows[:, snapshot.STATUS] == DROPPED] = len(course.stages)
    stages[rows[:, snapshot.STATUS] == KNOCKED_OUT] = OUT
    distances = np.where(stages == IN_THE_CUP, 0, rows[:, snapshot.EXIT_TIME])
    for number, stage in enumerate(course.stages):
        if (there := stages == number).any():
            shut = isinstance(stage.floor, Bowl) and time < stage.floor.opens
            places, velocities = rows[there, X : Y + 1], rows[there, VX : VY + 1]
            distances[there] = 0 if shut else distance_to_go(stage.floor, places, velocities)
    ranks = distances - _FURTHER_THAN_ANY_STAGE * _legs(course, stages, rows[:, snapshot.LAP])
    return ranks if start.race.thunderball == NOBODY else np.delete(ranks, start.race.thunderball)


def _legs(course: Course, stages: Floats, laps: Floats) -> Floats:
    """How many stages each has behind it. The knocked out are below zero, the first out lowest."""
    return np.where(stages == OUT, OUT - course.laps + laps, stages + len(course.stages) * laps)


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

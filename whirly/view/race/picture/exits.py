"""How a ball is seen to leave a stage: down a hole, into a gutter, or over the finish line."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whirly.track.chutes import Chute
from whirly.track.course import Course
from whirly.track.geometry import Floats, lengths
from whirly.track.stages.bowl import Bowl
from whirly.view.race.picture.motion import Exit, Motion
from whirly.view.race.picture.painting.chutes import gutter_length
from whirly.view.race.picture.painting.extent import BAND, PIT_LENGTH, stage_extent

# It must be out of sight before its chute brings it out again from under the bowl.
_FALL_SECONDS, _FALL_TO_CHUTE_SECONDS = 0.3, 0.2
_PIT_SECONDS, _SLOWEST_INTO_PIT = 0.5, 20.0  # in marbles' radii a second
_GUTTER_SECONDS = 0.08


class Placing(NamedTuple):
    """Indexed by ball. Sizes and lights are shares of the usual."""

    places: Floats  # NaN if it is out of sight
    sizes: Floats
    lights: Floats
    raised: NDArray[np.bool_]  # in a chute, and so over any ball on a stage
    hidden_left_of: Floats  # the x at which it comes out from under a rim, or -inf


class Exits:
    """`size` is a marble's radius."""

    def __init__(self, course: Course, motion: Motion, size: float) -> None:
        self._course, self._motion, self._size = course, motion, size
        self._origins = np.array([stage.origin for stage in course.stages])
        holes = [
            (floor.hole_radius, floor.opens, stage_extent(course, i).right)
            if isinstance(floor := stage.floor, Bowl)
            else (0.0, math.inf, -math.inf)
            for i, stage in enumerate(course.stages)
        ]
        self._holes, self._opens, self._rims = np.array(holes).T

    def place(self, time: float) -> Placing:
        motion = self._motion
        places, where = motion.positions_at(time), np.fmax(motion.stages(time), 0)
        stages = where.astype(np.intp)
        raised, holes = where > stages, self._holes[stages]
        sunk = np.fmax((holes - lengths(places - self._origins[stages])) / motion.radii, 0)
        sunk = sunk.clip(0, 1) * ((motion.radii < holes) & (time >= self._opens[stages]) & ~raised)
        placing = Placing(
            places, 1 - 0.2 * sunk, 1 - 0.25 * sunk, raised, np.full(len(sunk), -np.inf)
        )
        if raised.any():
            self._hide_under_bowls(placing, stages, time)
            for stage in set(stages[raised & (holes == 0)].tolist()):
                inside = set(np.flatnonzero(where == stage + 0.5).tolist())
                exits = motion.exits(-math.inf, time)
                latest = {left.ball: left for left in exits if left.ball in inside}
                if queue := sorted(left for left in latest.values() if left.stage == stage):
                    self._join_gutter(places, stage, queue, time)
        for left in motion.exits(time - _PIT_SECONDS, time):
            if self._holes[left.stage]:
                self._fall(placing, left, time - left.time)
            elif left.is_finish:
                self._run_into_pit(placing, left, time - left.time)
        return placing

    def hole(self, stage: int) -> tuple[Floats, float]:
        """Its place and its radius."""
        return self._origins[stage], float(self._holes[stage])

    def mouth(self, left: Exit) -> tuple[Floats, float] | None:
        """Where it vanishes, and the radius of that place. None if it stays in sight."""
        if self._holes[left.stage]:
            return self.hole(left.stage)
        return (left.place, self._size) if left.is_finish else None

    def _hide_under_bowls(self, placing: Placing, stages: NDArray[np.intp], time: float) -> None:
        """A chute runs out level from the hole, to the right. Its balls brighten as they emerge."""
        (x, y), rims = placing.places.T, self._rims[stages]
        is_level = placing.raised & (np.abs(y - self._origins[stages, 1]) < 3 * self._size)
        if lift := self._course.lift:  # Further on, it may pass that level again.
            fresh = [left.ball for left in self._motion.exits(time - lift.seconds / 2, time)]
            is_level &= (stages < len(self._rims) - 1) | np.isin(np.arange(len(x)), fresh)
        clear = np.where(is_level, (x - rims) / self._motion.radii, np.inf)
        placing.lights[clear < 3] *= 0.55 + 0.15 * np.maximum(clear[clear < 3], 0)
        placing.hidden_left_of[clear < 1] = rims[clear < 1]
        placing.places[clear <= -1] = np.nan

    def _fall(self, placing: Placing, left: Exit, age: float) -> None:
        fallen = age / (_FALL_SECONDS if left.is_finish else _FALL_TO_CHUTE_SECONDS)
        if fallen < 1:
            hole, ball = self._origins[left.stage], left.ball
            placing.places[ball] = hole + (left.place - hole) * (1 - fallen) ** 2
            placing.sizes[ball], placing.lights[ball] = 0.8 - 0.48 * fallen, 0.75 * (1 - fallen)
            placing.raised[ball], placing.hidden_left_of[ball] = False, -np.inf

    def _run_into_pit(self, placing: Placing, left: Exit, age: float) -> None:
        ball, bounds = left.ball, self._course.stages[left.stage].bounds
        run = (1.5 if self._course.lift else BAND + PIT_LENGTH / 2) * self._size
        speed = max(-left.velocity[1], _SLOWEST_INTO_PIT * self._size)
        gone = run * (1 - math.exp(-speed * age / run))
        radius = self._motion.radii[ball]
        x = left.place[0] + left.velocity[0] * gone / speed
        x = min(max(x, bounds.left + radius), bounds.right - radius)
        fallen = (age / _PIT_SECONDS) ** 2
        placing.places[ball] = x, left.place[1] - gone
        placing.sizes[ball], placing.lights[ball] = 1 - 0.6 * fallen, 1 - fallen

    def _join_gutter(self, places: Floats, stage: int, queue: list[Exit], time: float) -> None:
        """A chute starts in the middle of an open end, but each ball drops in where it left."""
        chute, balls = self._course.chutes[stage], [left.ball for left in queue]
        ages = time - np.array([left.time for left in queue])
        offsets = np.array([left.place for left in queue]) - chute.points[0]
        along, widths = _distances(chute, places[balls]), 2 * self._motion.radii[balls]
        # A queue that reaches the start runs on back along the gutter.
        waiting = np.flatnonzero((along < 1e-3) & (ages > _GUTTER_SECONDS))
        if len(waiting) and waiting[0]:
            along[waiting] = np.minimum(along[waiting[0] - 1] - widths[waiting].cumsum(), 0)
        # The head start, or the way still to make up, is gone by the chute's end.
        along += offsets[:, 0] * (1 - ages / chute.seconds).clip(0, 1)
        along = np.maximum(along, self._size - gutter_length(self._course.stages[stage]))
        # Those that meet on the way ride up its sides to pass, the earlier one on the left.
        overlap = (1 - ((along[:, None] - along) / widths) ** 2).clip(0)
        aside = (np.triu(overlap, 1) - np.tril(overlap, -1)).sum(axis=1).clip(-1, 1) * self._size
        landed = (ages / _GUTTER_SECONDS).clip(0, 1)
        here = chute.at(along)
        ahead = chute.at(along.clip(0) + 1) - chute.at(along.clip(0) - 1)
        across = ahead[:, ::-1] * (-1, 1) / lengths(ahead)[:, None]
        here += across * (aside * landed)[:, None]
        places[balls] = here + np.column_stack([np.minimum(along, 0), offsets[:, 1] * (1 - landed)])


def _distances(chute: Chute, places: Floats) -> Floats:
    """How far along it each of these places is."""
    starts, spans = chute.points[:-1], np.diff(chute.points, axis=0)
    sizes, offsets = lengths(spans), places[:, None] - starts
    shares = ((offsets * spans).sum(axis=2) / np.maximum(sizes**2, 1e-18)).clip(0, 1)
    piece = lengths(offsets - shares[..., None] * spans).argmin(axis=1)
    return np.asarray((sizes.cumsum() - (1 - shares) * sizes)[np.arange(len(places)), piece])

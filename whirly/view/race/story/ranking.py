"""The standings twenty times a second, where the fight is, and what it is waiting for."""

import math
from bisect import bisect_right
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from whirly.racing.race import Race
from whirly.racing.standings import IN_THE_CUP, Standings, standings
from whirly.racing.timeline import Event
from whirly.track.course import Stage, compile_course
from whirly.track.geometry import lengths, nearest_on
from whirly.track.primitives import Shutter
from whirly.track.stages.bowl import Bowl
from whirly.view.race.picture.motion import Motion

LOOKS_A_SECOND = 20
# A marble this many of its radii from a gate is held by it.
_AT_THE_GATE = 4
# This many marbles that go out on one lap are seen and named, but not a crowd.
FEW_OUT = 4
_GATE_LOOK_EVERY, _LEAST_WAIT = 0.25, 1.2
# Marbles bounce, so several are looked for there, over these seconds.
_FRONT, _LATELY = 2, np.linspace(0, 0.4, 5)


class Wait(NamedTuple):
    what: Literal["lid", "gate"]
    since: float
    until: float
    bars_all: bool


class Ranking:
    """Ask only about moments that have been computed."""

    def __init__(self, race: Race, motion: Motion, *, last_wins: bool = False) -> None:
        self.race, self.motion, self.last_wins = race, motion, last_wins
        self.course = compile_course(race.track)
        self.marbles = len(race.field.entrants)
        places = race.track.lap_places(self.marbles)
        self.going_out = [before - after for before, after in pairwise(places)] + [0]  # by lap
        self._standings_at = lru_cache(maxsize=256)(self._standings)
        self._fight_at = lru_cache(maxsize=16)(self._fight)
        self._gate_waits: list[Wait] = []
        gated = any(stage.shutters for stage in self.course.stages)
        self._next_gate_look = 0.0 if gated else math.inf

    def leg(self, event: Event) -> int:
        """The event's stage, counted on from lap to lap."""
        return event.lap * len(self.course.stages) + event.stage

    def at(self, time: float) -> Standings:
        return self._standings_at(self._last_look(time))

    def fight(self, time: float) -> list[int]:
        """The marbles on the course, those with the most at stake first."""
        return list(self._fight_at(self._last_look(time)))

    def _fight(self, look: float) -> list[int]:
        now = self._standings_at(look)
        on_course = ((now.stages >= 0) & (now.stages < len(self.course.stages))).tolist()
        racing = [ball for ball in now.order if on_course[ball]]
        if self.last_wins:
            return racing[::-1]
        return list(dict.fromkeys(self._in_danger(now, racing) + racing))

    def _in_danger(self, now: Standings, racing: list[int]) -> list[int]:
        """Those left in the last stage while places in the next lap are being taken.

        Once all are taken, a few losers are still seen out, unless the race is about to be won.
        """
        stages, last_lap = len(self.course.stages), self.course.laps - 1
        if not any(self.going_out) or now.progress[now.order[0]] > (last_lap + 0.5) * stages:
            return []
        legs = (now.laps * stages + now.stages)[racing]
        for lap in range(last_lap):
            last_leg = (lap + 1) * stages - 1
            left, gone = (legs <= last_leg).sum(), (now.out & (now.laps == lap)).sum()
            is_open = left + gone > self.going_out[lap] > 0
            if (legs > last_leg).any() and (
                is_open or 0 < left <= min(self.going_out[lap], FEW_OUT)
            ):
                return [ball for ball, leg in zip(racing, legs, strict=True) if leg == last_leg]
        return []

    def stage(self, time: float) -> int:
        """The stage that the fight is in, or is coming to."""
        now = self.at(time)
        chief = (self.fight(time) or now.order)[0]
        if now.stages[chief] == len(self.course.stages) - 0.5:
            return 0  # It is in the lift.
        return min(max(math.ceil(now.stages[chief]), 0), len(self.course.stages) - 1)

    def lap(self, time: float) -> int:
        """That of the fight, from 0. The ride in the lift begins the next."""
        now = self.at(time)
        first = (now.order if self.last_wins else self.fight(time) or now.order)[0]
        return int(now.laps[first] + (now.stages[first] == len(self.course.stages) - 0.5))

    def under_a_lid(self, time: float) -> NDArray[np.bool_]:
        """By marble: whether it is in a bowl whose lid is shut, or is being poured into one."""
        shut = [i for i, stage in enumerate(self.course.stages) if time < _lid_opens(stage)]
        if not shut:
            return np.zeros(self.marbles, np.bool_)
        stages = self.at(time).stages[: self.marbles]
        return np.asarray(np.equal.outer([*shut, *[IN_THE_CUP] * (0 in shut)], stages).any(axis=0))

    def wait(self, time: float) -> Wait | None:
        """A wait at a gate, once it has begun, lasts until the gate opens."""
        while self._next_gate_look <= min(time, self.race.timeline.length):
            self._look_at_gates(self._next_gate_look)
            self._next_gate_look += _GATE_LOOK_EVERY
        index = bisect_right(self._gate_waits, time, key=lambda wait: wait.since)
        if index and time < self._gate_waits[index - 1].until:
            return self._gate_waits[index - 1]
        opens = _lid_opens(self.course.stages[self.stage(time)])
        return Wait("lid", 0.0, opens, bars_all=True) if time < opens else None

    def hold_up(self, time: float) -> Wait | None:
        """A wait that nobody can get round."""
        wait = self.wait(time)
        return wait if wait and wait.bars_all else None

    def _last_look(self, time: float) -> float:
        looks = int(max(min(time, self.race.timeline.length), 0) * LOOKS_A_SECOND + 1e-6)
        return looks / LOOKS_A_SECOND

    def _look_at_gates(self, time: float) -> None:
        if self._gate_waits and time < self._gate_waits[-1].until:
            return
        stage, width = self.course.stages[self.stage(time)], 2 * self.race.track.marble.radius
        for gate in stage.shutters:
            until = time + gate.wait_left(time)[0]
            if until - time > _LEAST_WAIT and self._is_holding(stage, gate, time):
                ends = gate.points[[0, -1]]
                ring = lengths(ends[1] - ends[0]) < width
                bars_all = bool(ring or stage.floor.room(*ends.T).max() < width)
                self._gate_waits.append(Wait("gate", time, until, bars_all))
                return

    def _is_holding(self, stage: Stage, gate: Shutter, time: float) -> bool:
        """Whether a front marble has come to a stop against it, and the first is not past it."""
        places = self.motion.positions(time - _LATELY)[:, self.fight(time)[:_FRONT]] - stage.origin
        margin = gate.reach + _AT_THE_GATE * self.race.track.marble.radius
        to_go = stage.floor.way_to_go
        if not places.size or to_go(*places[0, 0]) < to_go(*gate.points.T).min():
            return False
        stopped = places[:, lengths(places[0] - places[-1]) < margin]
        at, (starts, ends) = stopped.reshape(-1, 2), gate.segments
        each = np.repeat(at, len(starts), axis=0)
        nearest = nearest_on(np.tile(starts, (len(at), 1)), np.tile(ends, (len(at), 1)), each)
        return bool((lengths(nearest - each) < margin).any())

    def _standings(self, time: float) -> Standings:
        return standings(self.course, self.race.timeline, time)


def _lid_opens(stage: Stage) -> float:
    return stage.floor.opens if isinstance(stage.floor, Bowl) else 0.0

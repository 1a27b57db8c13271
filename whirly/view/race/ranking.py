"""The standings twenty times a second, where the fight is, and what it is waiting for."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from whirly.racing.race import Race
from whirly.racing.standings import Standings, standings
from whirly.track.course import Stage, compile_course
from whirly.track.geometry import lengths, nearest_on
from whirly.track.primitives import Shutter
from whirly.track.stages.bowl import Bowl
from whirly.view.race.motion import Motion

LOOKS_A_SECOND = 20
# A marble this many of its radii from a gate is held by it.
_AT_THE_GATE = 4
# Marbles bounce, so several are looked for there, over these seconds.
_FRONT, _LATELY = 4, np.linspace(0, 2, 11)


class Wait(NamedTuple):
    what: Literal["lid", "gate"]
    until: float


class Ranking:
    """Ask only about moments that have been computed."""

    def __init__(self, race: Race, motion: Motion, *, last_wins: bool = False) -> None:
        self.race, self.motion, self.last_wins = race, motion, last_wins
        self.course = compile_course(race.track)
        self.marbles = len(race.field.entrants)
        self._standings_at = lru_cache(maxsize=256)(self._standings)
        self._wait_at = lru_cache(maxsize=8)(self._wait)

    def at(self, time: float) -> Standings:
        return self._standings_at(self._last_look(time))

    def fight(self, time: float) -> list[int]:
        """The marbles on the course, those with the most at stake first."""
        now = self.at(time)
        on_course = ((now.stages >= 0) & (now.stages < len(self.course.stages))).tolist()
        racing = [ball for ball in now.order if on_course[ball]]
        return racing[::-1] if self.last_wins else racing

    def stage(self, time: float) -> int:
        """The stage that the fight is in, or is coming to."""
        now = self.at(time)
        chief = (self.fight(time) or now.order)[0]
        return min(max(math.ceil(now.stages[chief]), 0), len(self.course.stages) - 1)

    def is_lid_ahead(self, time: float) -> bool:
        return any(_lid_opens(stage) > time for stage in self.course.stages[self.stage(time) :])

    def wait(self, time: float) -> Wait | None:
        wait = self._wait_at(self._last_look(time))
        return wait if wait and time < wait.until else None

    def _last_look(self, time: float) -> float:
        looks = int(min(time, self.race.timeline.length) * LOOKS_A_SECOND + 1e-6)
        return max(looks, 0) / LOOKS_A_SECOND

    def _wait(self, time: float) -> Wait | None:
        stage = self.course.stages[self.stage(time)]
        for gate in stage.shutters:
            if gate.is_up(time) and self._is_holding(stage, gate, time):
                return Wait("gate", _next_opening(gate, time))
        return Wait("lid", _lid_opens(stage)) if _lid_opens(stage) > time else None

    def _is_holding(self, stage: Stage, gate: Shutter, time: float) -> bool:
        """Whether the front marbles have lately been against it, and the first is not past it."""
        places = self.motion.positions(time - _LATELY)[:, self.fight(time)[:_FRONT]] - stage.origin
        margin = gate.reach + _AT_THE_GATE * self.race.track.marble.radius
        to_go = stage.floor.way_to_go
        if not places.size or to_go(*places[0, 0]) < to_go(*gate.points.T).min():
            return False
        at, (starts, ends) = places.reshape(-1, 2), gate.segments
        each = np.repeat(at, len(starts), axis=0)
        nearest = nearest_on(np.tile(starts, (len(at), 1)), np.tile(ends, (len(at), 1)), each)
        return bool((lengths(nearest - each) < margin).any())

    def _standings(self, time: float) -> Standings:
        return standings(self.course, self.race.timeline, time)


def _lid_opens(stage: Stage) -> float:
    return stage.floor.opens if isinstance(stage.floor, Bowl) else 0.0


def _next_opening(gate: Shutter, time: float) -> float:
    if time < gate.opens:
        return gate.opens
    return time + gate.period - (time - gate.opens) % gate.period

"""What a search aims at, and how far a track is from it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from whirly.errors import WhirlyError
from whirly.formats.faults import quoted
from whirly.formats.yaml.scalars import read_choice, read_number
from whirly.lab.comparison.measures import DURATION, SLOT_BIAS, STOPS, Measure
from whirly.lab.intervals import Estimate
from whirly.lab.tally import RaceTally
from whirly.lab.tuning.profile import SlotProfile
from whirly.lab.win_tests import DEFAULT_TOLERANCE
from whirly.track.geometry import Floats

_MEASURES = {"fair": SLOT_BIAS, "duration": DURATION, "stops": STOPS}
_DURATION_TOLERANCE, _STOPS_TOLERANCE = 0.05, 0.05
_SHORTEST, _LONGEST = 0.01, 100_000
_ERRORS = 2  # either side of a figure, in a 95% interval


class FieldRaces(NamedTuple):
    """What one track's races with one field come to."""

    tally: RaceTally
    profile: SlotProfile


@dataclass(frozen=True)
class Goal:
    """It is met when its measure is within `tolerance` of `target`, in the measure's own unit."""

    name: str
    target: float
    tolerance: float

    @property
    def measure(self) -> Measure:
        return _MEASURES[self.name]

    def miss(self, figure: Estimate) -> Estimate:
        """The distance from the target, in tolerances."""
        low, high = figure.low - self.target, figure.high - self.target
        distance = Estimate(abs(figure.value - self.target), max(low, -high, 0), max(-low, high))
        return distance.scaled(1 / self.tolerance)

    def signed_miss(self, races: FieldRaces) -> tuple[Floats, float] | None:
        """The parts of the miss, in tolerances, and the variance of each."""
        if self.name == "fair":
            if not races.profile.races:
                return None
            parts, variance = races.profile.parts()
            return parts / self.tolerance, variance / self.tolerance**2
        if (figure := self.measure.estimate(races.tally, 1)) is None:
            return None
        error = (figure.high - figure.low) / (2 * _ERRORS * self.tolerance)
        return np.array([(figure.value - self.target) / self.tolerance]), error**2

    def __str__(self) -> str:
        return self.name if self.name == "fair" else f"{self.name}={self.target:.12g}"


def score(goals: Sequence[Goal], fields: Sequence[FieldRaces]) -> Estimate | None:
    """Each goal's miss with its worst field, summed. None if a figure cannot be had."""
    total = np.zeros(3)
    for goal in goals:
        misses = []
        for races in fields:
            if (miss := goal.signed_miss(races)) is None:
                return None
            size, reach = (
                math.hypot(*miss[0]),
                _ERRORS * math.sqrt(miss[1] * np.count_nonzero(miss[0])),
            )
            misses.append((size, max(size - reach, 0), size + reach))
        total += np.max(misses, axis=0)
    return Estimate(*total.tolist())


def parse_goals(texts: Iterable[str]) -> tuple[Goal, ...]:
    goals: dict[str, Goal] = {}
    for text in texts:
        try:
            goal = _goal(text)
            if goals.setdefault(goal.name, goal) != goal:
                raise ValueError(f"contradicts --goal {goals[goal.name]}; keep one")
        except ValueError as error:
            raise WhirlyError(f"--goal {quoted(text)[1:-1]}: {error}") from None
    if not goals:
        raise WhirlyError("say what to aim at with --goal: fair, duration=SECONDS or stops=SHARE")
    return tuple(goals.values())


def _goal(text: str) -> Goal:
    typed, equals, value = text.partition("=")
    name = read_choice(typed, {name: name for name in _MEASURES})
    if name == "fair":
        if equals:
            raise ValueError("fair takes no value; it seeks the least slot bias")
        return Goal(name, 0.0, DEFAULT_TOLERANCE)
    if not value.strip():
        raise ValueError(f"needs a value, as in {name}={12 if name == 'duration' else 0.3}")
    target = read_number(value)
    if name == "duration":
        if not _SHORTEST <= target <= _LONGEST:
            raise ValueError(f"must be a number of seconds from {_SHORTEST} to {_LONGEST:,}")
        return Goal(name, target, _DURATION_TOLERANCE * target)
    if not 0 <= target <= 1:
        raise ValueError("must be a share of the marbles from 0 to 1, as stops=0.3")
    return Goal(name, target, _STOPS_TOLERANCE)

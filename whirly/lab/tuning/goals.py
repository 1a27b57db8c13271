"""What a search aims at, and how far a track is from it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from whirly.errors import WhirlyError
from whirly.files.faults import quoted
from whirly.files.scalars import read_choice, read_number
from whirly.lab.comparison.measures import DURATION, SLOT_BIAS, STOPS, Measure
from whirly.lab.intervals import Estimate
from whirly.lab.tally import RaceTally
from whirly.lab.win_tests import DEFAULT_TOLERANCE

_MEASURES = {"fair": SLOT_BIAS, "duration": DURATION, "stops": STOPS}
_DURATION_TOLERANCE, _STOPS_TOLERANCE = 0.05, 0.05
_SHORTEST, _LONGEST = 0.01, 100_000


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

    def __str__(self) -> str:
        return self.name if self.name == "fair" else f"{self.name}={self.target:.12g}"


def score(goals: Sequence[Goal], tallies: Sequence[RaceTally]) -> Estimate | None:
    """Each goal's miss with its worst field, summed. None if a figure cannot be had."""
    value = low = high = 0.0
    for goal in goals:
        figures = [goal.measure.estimate(tally, 1) for tally in tallies]
        misses = [goal.miss(figure) for figure in figures if figure]
        if len(misses) < len(figures):
            return None
        value += max(miss.value for miss in misses)
        low += max(miss.low for miss in misses)
        high += max(miss.high for miss in misses)
    return Estimate(value, low, high)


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

"""What a search aims at, and how far a batch of races is from it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

from whirly.errors import WhirlyError
from whirly.formats.faults import quoted
from whirly.formats.yaml.scalars import read_choice, read_number
from whirly.lab.comparison.plan import DURATION, STOPS, STORY, WINNING_TIME, Measure
from whirly.lab.intervals import Estimate

# It is given a batch's FairnessResult, and returns a number to make small.
GoalFunction = Callable[[Any], float]


class _Kind(NamedTuple):
    measure: Measure
    sample: str
    most: float
    what: str


_SECONDS = "a number of seconds from 0.01 to 100,000"
_KINDS = {
    "duration": _Kind(DURATION, "20", 100_000, _SECONDS),
    "winner": _Kind(WINNING_TIME, "15", 100_000, _SECONDS),
    "stops": _Kind(STOPS, "0.3", 1, "a share of the marbles from 0 to 1"),
    "story": _Kind(STORY, "0.6", 1, "a correlation from 0 to 1"),
}
_TOLERANCE = 0.05  # of a time, or else of the whole scale from 0 to 1
_SHORTEST = 0.01


@dataclass(frozen=True)
class Fair:
    """No slot is favoured in anything that is judged."""

    name = "fair"

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Target:
    """A figure must lie from `low` to `high`. The search aims a `margin` inside both ends."""

    name: str
    text: str
    low: float
    high: float
    margin: float

    @property
    def measure(self) -> Measure:
        return _KINDS[self.name].measure

    def miss(self, value: float) -> float:
        """The signed distance from the aim, in margins. Within 1 either way, the goal is met."""
        # The end of a scale needs no margin, since nothing lies beyond it.
        low = self.low + self.margin if self.low else -math.inf
        high = self.high - self.margin if self.high != _KINDS[self.name].most else math.inf
        return (value - min(max(value, low), high)) / self.margin

    def distance(self, figure: Estimate) -> Estimate:
        """How far the figure lies outside the goal, in its own unit."""
        ends = figure.low, figure.high
        value, *outside = (max(self.low - x, x - self.high, 0) for x in (figure.value, *ends))
        overlaps = figure.low <= self.high and figure.high >= self.low
        return Estimate(value, 0 if overlaps else min(outside), max(outside))

    def __str__(self) -> str:
        return f"{self.name}={self.text}"


@dataclass(frozen=True)
class Custom:
    """A program's own function of a batch's result must be as small as it can be."""

    function: GoalFunction

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", "function")).strip("<>")

    def value(self, result: object) -> float:
        try:
            value = self.function(result)
        except Exception as error:
            raise WhirlyError(f"the goal {self} raised {error!r}") from error
        if isinstance(value, bool) or not isinstance(value, Real) or math.isnan(value):
            raise WhirlyError(f"the goal {self} must return a number to make small, not {value!r}")
        return float(value)

    def __str__(self) -> str:
        return f"{self.name}(result)"


Goal = Fair | Target | Custom


def parse_goals(given: Iterable[object]) -> tuple[Goal, ...]:
    goals: dict[object, Goal] = {}
    for each in given:
        if callable(each):
            goals[id(each)] = Custom(each)
            continue
        try:
            goal = _goal(str(each))
            if goals.setdefault(goal.name, goal) != goal:
                raise ValueError(f"contradicts --goal {goals[goal.name]}; keep one")
        except ValueError as error:
            raise WhirlyError(f"--goal {quoted(str(each))[1:-1]}: {error}") from None
    if not goals:
        raise WhirlyError(
            "say what to aim at with --goal: fair, duration=SECONDS, winner=SECONDS, "
            "stops=SHARE or story=CORRELATION"
        )
    return tuple(goals.values())


def has_goal(goals: Sequence[Goal], *names: str) -> bool:
    return any(goal.name in names for goal in goals if not isinstance(goal, Custom))


def _goal(text: str) -> Goal:
    typed, equals, value = text.partition("=")
    name = read_choice(typed, {name: name for name in ("fair", *_KINDS)})
    if name == "fair":
        if equals:
            raise ValueError("fair takes no value; --judge says what must be fair")
        return Fair()
    kind = _KINDS[name]
    if not value.strip():
        raise ValueError(f"needs a value, as in {name}={kind.sample}")
    ends, is_time = [read_number(end) for end in value.split(":", 1)], kind.most > 1
    if not all(_SHORTEST * is_time <= end <= kind.most for end in ends):
        raise ValueError(f"must be {kind.what}, as in {name}={kind.sample}")
    margin = _TOLERANCE * (ends[0] if is_time else 1)
    text = ":".join(f"{end:.12g}" for end in ends)
    if len(ends) == 1:
        return Target(name, text, ends[0] - margin, ends[0] + margin, margin)
    if ends[0] >= ends[1]:
        raise ValueError("a range is LOW:HIGH, and LOW must be less than HIGH")
    return Target(name, text, ends[0], ends[1], min(margin, (ends[1] - ends[0]) / 2))

"""Everything that decides a tuning's result, settled before its first race."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from whirly.checks import is_whole
from whirly.errors import WhirlyError
from whirly.lab.fairness import plan as fairness
from whirly.lab.fairness.departures import departures, departures_from
from whirly.lab.fairness.groups import Grain, read_grain
from whirly.lab.fields import field_words, make_fields
from whirly.lab.questions import Judge, Question, questions_for, read_judge
from whirly.lab.tuning.goals import Goal, Target, has_goal, parse_goals
from whirly.lab.tuning.knobs import Knob, parse_knobs
from whirly.racing.field import Field, Marbles
from whirly.racing.launcher import check_field
from whirly.seeds import Stream, settle_seed
from whirly.track.load import with_overrides
from whirly.track.model import Track

MAX_TRIALS = 10_000
FEWEST_RACES, MOST_RACES = 10, 1_000_000
# A win rate settles far more slowly than a median or a mean does.
_RACES_FOR_FAIR, _RACES_OTHERWISE = 4000, 1000
_TRIALS_FOR_SHAPE, _TRIALS_FOR_A_STAGE, _MOST_TRIALS_FOR_SHAPE = 100, 50, 300
_USUAL_SCREENED_KEYS = 4


class Condition(NamedTuple):
    """A field that the goals must hold for, on the track as drawn or with a `departure` from it."""

    field: Field
    questions: tuple[Question, ...]
    departure: str | None = None

    def applied(self, track: Track) -> Track:
        for each in departures_from(track) if self.departure else ():
            if each.name == self.departure:
                return with_overrides(track, each.overrides)
        return track

    def __str__(self) -> str:
        return field_words(self.field) + (f" and {self.departure}" if self.departure else "")


@dataclass(frozen=True)
class TuningPlan:
    """With neither `knobs` nor `shape`, the track's numbers are first screened for knobs."""

    track: Track
    conditions: tuple[Condition, ...]
    knobs: tuple[Knob, ...]
    shape: bool
    goals: tuple[Goal, ...]
    seed: int
    by: Grain = "slot"
    judge: tuple[Question, ...] | None = None
    real_table: bool = False
    given_trials: int | None = None
    given_races: int | None = None

    @property
    def fields(self) -> list[Field]:
        return [each.field for each in self.conditions if not each.departure]

    @property
    def seeks_fairness(self) -> bool:
        return has_goal(self.goals, "fair")

    @property
    def keeps_length(self) -> bool:
        """Pegs would otherwise make any track fair by ending its race at once."""
        return self.shape and not has_goal(self.goals, "duration", "winner")

    @property
    def keeps_story(self) -> bool:
        return self.keeps_length and self.seeks_fairness and not has_goal(self.goals, "story")

    @property
    def trials(self) -> int:
        keys = len(self.knobs) or _USUAL_SCREENED_KEYS
        shapes = _TRIALS_FOR_SHAPE + _TRIALS_FOR_A_STAGE * len(self.track.stages)
        usual = min(shapes, _MOST_TRIALS_FOR_SHAPE) if self.shape else min(20 + 10 * keys, 200)
        return self.given_trials or usual

    @property
    def races(self) -> int:
        """Of each field, for before and after. The search's batches are shares of it."""
        return self.given_races or (_RACES_FOR_FAIR if self.seeks_fairness else _RACES_OTHERWISE)

    def confirming_races(self, condition: Condition) -> int:
        """There are many departures, so each gets fewer races for before and after."""
        return max(self.races // 4, FEWEST_RACES) if condition.departure else self.races

    def races_to_confirm(self) -> int:
        """A forecast, for a winner that meets its goals."""
        total = 0
        for each in self.conditions:
            verdict = self.fairness(self.track, each).expected_races if self.seeks_fairness else 0
            total += self.confirming_races(each) + max(self.confirming_races(each), verdict)
        return total

    def fairness(
        self, track: Track, condition: Condition, races: int | None = None
    ) -> fairness.FairnessPlan:
        """A batch of exactly `races`, or else one that stops when its verdict is known."""
        plan = fairness.make_plan(
            track,
            condition.field,
            seed=self.seed,
            races=races,
            max_races=None if races else self.given_races,
            by=self.by,
            judge=condition.questions,
        )
        return replace(plan, stream=Stream.CONFIRMATION)


def make_plan(
    track: Track,
    *,
    goals: Sequence[object],
    marbles: Sequence[Marbles],
    vary: Sequence[str] = (),
    shape: bool = False,
    thunderball: bool = False,
    load: str = "shuffled",
    by: str = "slot",
    judge: Judge = None,
    real_table: bool = False,
    trials: int | None = None,
    races: int | None = None,
    seed: int | None = None,
) -> TuningPlan:
    """A `stops` goal loads the Thunderball. A `shape` with no goal seeks fairness."""
    knobs, aims, judged = (
        parse_knobs(track, vary, shape=shape),
        parse_goals(goals or ["fair"] * bool(shape)),
        read_judge(judge),
    )
    if judged and not has_goal(aims, "fair") and all(isinstance(a, Target) for a in aims):
        raise WhirlyError("--judge says what --goal fair asks for; add that goal, or leave it out")
    fields = make_fields(marbles, thunderball=thunderball or has_goal(aims, "stops"), load=load)
    for field in fields:
        check_field(track, field)
        if has_goal(aims, "story") and len(field.entrants) < 2:
            raise WhirlyError("a story needs at least 2 marbles")
    plan = TuningPlan(
        track,
        tuple(Condition(field, questions_for(field, judged)) for field in fields),
        knobs,
        bool(shape),
        aims,
        settle_seed(seed),
        read_grain(by),
        judged,
        bool(real_table),
        _checked("--trials", trials, 1, MAX_TRIALS),
        _checked("--races", races, FEWEST_RACES, MOST_RACES),
    )
    if not real_table:
        return plan
    possible = departures([plan.fairness(track, each) for each in plan.conditions])
    departed = (each._replace(departure=d.name) for each in plan.conditions for d in possible)
    return replace(plan, conditions=(*plan.conditions, *departed))


def _checked(option: str, count: int | None, fewest: int, most: int) -> int | None:
    if count is not None and not (is_whole(count) and fewest <= count <= most):
        raise WhirlyError(f"{option} must be from {fewest} to {most:,}, not {count!r}")
    return count and int(count)

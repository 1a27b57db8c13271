"""Everything that decides a tuning's result, settled before its first race."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from whirly.checks import is_whole
from whirly.errors import WhirlyError
from whirly.lab.fairness import plan as fairness
from whirly.lab.fairness.groups import Grain, read_grain
from whirly.lab.fields import make_fields
from whirly.lab.tuning.goals import Goal, parse_goals
from whirly.lab.tuning.knobs import Knob, parse_knobs
from whirly.lab.tuning.profile import leaders
from whirly.racing.field import Field, Marbles
from whirly.racing.launcher import check_field
from whirly.seeds import Stream, settle_seed
from whirly.track.model import Track

MAX_TRIALS = 10_000
FEWEST_RACES, MOST_RACES = 10, 1_000_000
# A win rate settles far more slowly than a median or a mean does.
_RACES_FOR_FAIR, _RACES_OTHERWISE = 4000, 1000
# A candidate's whole races: enough to see a jam, or to measure a duration or the stops too.
_WHOLE_FOR_FAIR, _WHOLE_FOR_BOTH = 60, 400
_USUAL_SCREENED_KEYS = 4


@dataclass(frozen=True)
class TuningPlan:
    """It has no `knobs` until the track's numbers have been screened, if none were given."""

    track: Track
    fields: tuple[Field, ...]
    knobs: tuple[Knob, ...]
    goals: tuple[Goal, ...]
    seed: int
    by: Grain = "slot"
    given_trials: int | None = None
    given_races: int | None = None

    @property
    def seeks_fairness(self) -> bool:
        return any(goal.name == "fair" for goal in self.goals)

    @property
    def trials(self) -> int:
        return self.given_trials or min(20 + 10 * (len(self.knobs) or _USUAL_SCREENED_KEYS), 200)

    @property
    def races(self) -> int:
        """Of each field, for before and after. The search's batches are shares of it."""
        return self.given_races or (_RACES_FOR_FAIR if self.seeks_fairness else _RACES_OTHERWISE)

    def batch(self, field: Field, races: int) -> int:
        """A field whose races each credit several leaders needs fewer of them."""
        credited = leaders(len(field.entrants)) if self.seeks_fairness else 1
        return max(races // credited, FEWEST_RACES)

    def whole_races(self, field: Field) -> int | None:
        """Of a candidate. The rest stop at their leaders."""
        if not self.seeks_fairness:
            return None
        return self.batch(field, _WHOLE_FOR_BOTH if len(self.goals) > 1 else _WHOLE_FOR_FAIR)

    def fairness(self, track: Track, field: Field) -> fairness.FairnessPlan:
        plan = fairness.make_plan(
            track, field, seed=self.seed, max_races=self.given_races, by=self.by
        )
        return replace(plan, stream=Stream.CONFIRMATION)

    @cached_property
    def races_to_confirm(self) -> int:
        """A forecast, for a winner that meets its goals."""
        tuned = [self.races] * len(self.fields)
        if self.seeks_fairness:
            tuned = [self.fairness(self.track, field).expected_races for field in self.fields]
        return sum(self.races + max(self.races, races) for races in tuned)


def make_plan(
    track: Track,
    *,
    vary: Sequence[str],
    goals: Sequence[str],
    marbles: Sequence[Marbles],
    thunderball: bool = False,
    load: str = "shuffled",
    by: str = "slot",
    trials: int | None = None,
    races: int | None = None,
    seed: int | None = None,
) -> TuningPlan:
    """A `stops` goal loads the Thunderball, asked for or not."""
    knobs, aims = parse_knobs(track, vary), parse_goals(goals)
    thunderball = thunderball or any(goal.name == "stops" for goal in aims)
    fields = make_fields(marbles, thunderball=thunderball, load=load)
    for field in fields:
        check_field(track, field)
    trials = _checked("--trials", trials, 1, MAX_TRIALS)
    races = _checked("--races", races, FEWEST_RACES, MOST_RACES)
    return TuningPlan(track, fields, knobs, aims, settle_seed(seed), read_grain(by), trials, races)


def _checked(option: str, count: int | None, fewest: int, most: int) -> int | None:
    if count is not None and not (is_whole(count) and fewest <= count <= most):
        raise WhirlyError(f"{option} must be from {fewest} to {most:,}, not {count!r}")
    return count and int(count)

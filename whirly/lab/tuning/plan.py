"""Everything that decides a tuning's result, settled before its first race."""

from collections.abc import Sequence
from dataclasses import dataclass

from whirly.errors import WhirlyError
from whirly.lab.tuning.goals import Goal, parse_goals
from whirly.lab.tuning.knobs import Knob, parse_knobs
from whirly.racing.field import Field, make_field
from whirly.racing.launcher import check_field
from whirly.seeds import settle_seed
from whirly.track.model import Track

MAX_TRIALS = 10_000
FEWEST_RACES, MOST_RACES = 10, 1_000_000


@dataclass(frozen=True)
class TuningPlan:
    track: Track
    fields: tuple[Field, ...]
    knobs: tuple[Knob, ...]
    goals: tuple[Goal, ...]
    trials: int
    races: int  # of each field, in the confirmation. The search's batches are shares of it
    seed: int


def make_plan(
    track: Track,
    *,
    vary: Sequence[str],
    goals: Sequence[str],
    marbles: Sequence[str],
    thunderball: bool = False,
    load: str = "shuffled",
    trials: int | None = None,
    races: int | None = None,
    seed: int | None = None,
) -> TuningPlan:
    """A `stops` goal loads the Thunderball, asked for or not."""
    knobs, aims = parse_knobs(track, vary), parse_goals(goals)
    names = {goal.name for goal in aims}
    thunderball = thunderball or "stops" in names
    fields = dict.fromkeys(make_field(text, thunderball=thunderball, load=load) for text in marbles)
    for field in fields:
        check_field(track, field)
    if trials is None:
        trials = min(20 + 20 * len(knobs), 200)
    if races is None:
        races = _usual_races(max(len(field.entrants) for field in fields), fair="fair" in names)
    if not 1 <= trials <= MAX_TRIALS:
        raise WhirlyError(f"--trials must be from 1 to {MAX_TRIALS:,}, not {trials}")
    if not FEWEST_RACES <= races <= MOST_RACES:
        raise WhirlyError(f"--races must be from {FEWEST_RACES} to {MOST_RACES:,}, not {races}")
    return TuningPlan(track, tuple(fields), knobs, aims, trials, races, settle_seed(seed))


def _usual_races(marbles: int, *, fair: bool) -> int:
    """A slot's win rate settles far more slowly than a median or a mean does."""
    return min(max(500 * marbles, 2000), 8000) if fair else 1000

"""A tuning for Python programs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from whirly.errors import WhirlyError
from whirly.lab.batches import open_pool
from whirly.lab.comparison.api import CompareResult, compare_result
from whirly.lab.fairness.groups import Grain
from whirly.lab.fields import Fields, several
from whirly.lab.tuning import summary
from whirly.lab.tuning.outcome import Conclusion, Status, Tuning
from whirly.lab.tuning.plan import make_plan
from whirly.racing.field import Load
from whirly.track.load import TrackSource, load_track
from whirly.track.model import Track

Ranges = Mapping[str, tuple[float, float]] | str | Sequence[str]


@dataclass(frozen=True)
class GoalStatus:
    goal: str
    marbles: int
    status: Status


@dataclass(frozen=True)
class TuneResult:
    """`best` is empty, and `track` is None, if every candidate was rejected.

    `confirmation` compares the original (`a`) and the tuned track (`b`) with each field.
    `screened` gives each screened key's effect, greatest first.
    """

    seed: int
    verdict: Conclusion
    summary: str
    best: Mapping[str, float]
    goals: tuple[GoalStatus, ...]
    track: Track | None = field(repr=False)
    confirmation: tuple[CompareResult, ...] = field(repr=False)
    screened: Mapping[str, float] = field(repr=False)


def tune(
    track: TrackSource,
    *,
    goal: str | Sequence[str],
    vary: Ranges | None = None,
    marbles: Fields = 12,
    thunderball: bool = False,
    load: Load = "shuffled",
    by: Grain = "slot",
    trials: int | None = None,
    races: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> TuneResult:
    """Search a track's numbers for those that meet each `goal`, such as "fair" or "duration=20".

    `vary` gives each key its range, as `{"launcher.speed": (300, 700)}`. Without it, the keys that
    move the goals most are found first.
    """
    plan = make_plan(
        load_track(track),
        vary=_ranges(vary),
        goals=[goal] if isinstance(goal, str) else list(map(str, goal)),
        marbles=several(marbles),
        thunderball=thunderball,
        load=load,
        by=by,
        trials=trials,
        races=races,
        seed=seed,
    )
    tuning = Tuning(plan)
    with open_pool(workers) as pool:
        tuning.run(pool)
    winner, leverages = tuning.winner, tuning.screening.leverages if tuning.screening else []
    return TuneResult(
        seed=plan.seed,
        verdict=tuning.verdict,
        summary=summary.summary(tuning),
        best=winner.values if winner else {},
        goals=tuple(GoalStatus(**each) for each in summary.goal_records(tuning)),
        track=winner.track if winner else None,
        confirmation=tuple(compare_result(each.contest) for each in tuning.confirmations),
        screened={each.knob.key: each.effect for each in leverages},
    )


def _ranges(vary: Ranges | None) -> list[str]:
    """As `--vary` spells them."""
    if not isinstance(vary, Mapping):
        return [vary] if isinstance(vary, str) else list(map(str, vary or ()))
    try:
        return [f"{key}={low}:{high}" for key, (low, high) in vary.items()]
    except (TypeError, ValueError):
        raise WhirlyError(
            'vary must give each key a low and a high, as {"launcher.speed": (300, 700)}'
        ) from None

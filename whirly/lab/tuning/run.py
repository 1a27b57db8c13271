"""A tuning from start to end: screening if it needs keys, the search, and the confirmation."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from whirly.errors import WhirlyError
from whirly.lab.batches import Pool, open_pool
from whirly.lab.fairness.groups import Grain
from whirly.lab.fields import Fields, several
from whirly.lab.questions import Judge
from whirly.lab.tuning.candidate import Advance
from whirly.lab.tuning.confirmation import Confirmation
from whirly.lab.tuning.goals import GoalFunction
from whirly.lab.tuning.plan import TuningPlan, make_plan
from whirly.lab.tuning.result import TuneResult, tune_result
from whirly.lab.tuning.screening import Screening
from whirly.lab.tuning.search import Search
from whirly.racing.field import Load
from whirly.track.load import TrackSource, load_track
from whirly.words import listed, plural

Ranges = Mapping[str, tuple[float, float]] | str | Sequence[str]


class Tuning:
    """It can give its result at any stage, so that an interrupted tuning says what it has."""

    def __init__(self, plan: TuningPlan) -> None:
        self.search = Search(plan)
        self.screening = None if plan.knobs or plan.shape else Screening(plan)
        self.confirmations: list[Confirmation] = []
        self.races = 0
        self._complete = False
        self._to_confirm = plan.races_to_confirm()
        self._before_confirming = 0

    @property
    def expected_races(self) -> int:
        """A forecast of the races in all."""
        if self.confirmations:
            return self._before_confirming + sum(c.expected_races for c in self.confirmations)
        screening = self.screening.expected_races if self.screening else 0
        return screening + self.search.expected_races + self._to_confirm

    def run(
        self,
        pool: Pool,
        advance: Advance = lambda _: None,
        note: Callable[[str], None] = lambda _: None,
    ) -> None:
        """`advance` counts races, and `note` hears of each stage."""

        def count(races: int) -> None:
            self.races += races
            advance(races)

        if self.screening:
            note("Screening the track's numbers.")
            self.screening.run(pool, count)
            self.search = Search(replace(self.search.plan, knobs=self.screening.chosen))
        search, plan = self.search, self.search.plan
        keys = listed(["the shape"] * plan.shape + [knob.key for knob in plan.knobs])
        note(f"Searching {keys} with {plural(plan.trials, 'trial')}.")
        search.run(pool, count)
        if all(candidate.rejection == "invalid" for candidate in search.candidates):
            cure = ", so change the ranges" if plan.knobs else ""
            fault = search.candidates[0].fault
            raise WhirlyError(f"every candidate is invalid{cure}. The first: {fault}")
        if winner := search.best:
            note("Confirming the winner on fresh races.")
            self._before_confirming = self.races
            self.confirmations = [Confirmation(plan, winner.track, c) for c in plan.conditions]
        for each in self.confirmations:
            each.compare(pool, count)
        for each in self.confirmations:
            if each.batch and not each.batch.finished:
                note(f"Racing {each.condition} until it is known whether that is fair.")
                each.batch.run(pool, count)
        self._complete = True

    def result(self) -> TuneResult:
        return tune_result(self.search, self.screening, self.confirmations, complete=self._complete)


def tune(
    track: TrackSource,
    *,
    goal: str | GoalFunction | Iterable[str | GoalFunction] = (),
    vary: Ranges | None = None,
    shape: bool = False,
    marbles: Fields = 12,
    thunderball: bool = False,
    load: Load = "shuffled",
    by: Grain = "slot",
    judge: Judge = None,
    real_table: bool = False,
    trials: int | None = None,
    races: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
) -> TuneResult:
    """Search for a version of a track that meets each `goal`, such as "fair" or "duration=20".

    A goal may also be a function that takes a batch's `FairnessResult`, and returns a number to
    make small. `vary` gives keys their ranges, as `{"launcher.speed": (300, 700)}`, and `shape`
    lets the pegs, profiles, spirals and spout change. With neither, the keys that move the goals
    most are found first.
    """
    plan = make_plan(
        load_track(track),
        goals=_each(goal),
        vary=_ranges(vary),
        shape=shape,
        marbles=several(marbles),
        thunderball=thunderball,
        load=load,
        by=by,
        judge=judge,
        real_table=real_table,
        trials=trials,
        races=races,
        seed=seed,
    )
    tuning = Tuning(plan)
    with open_pool(workers) as pool:
        tuning.run(pool)
    return tuning.result()


def _each(given: object) -> list[object]:
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]


def _ranges(vary: Ranges | None) -> list[str]:
    """The ranges as `--vary` spells them."""
    if not isinstance(vary, Mapping):
        return [] if vary is None else list(map(str, _each(vary)))
    try:
        return [f"{key}={low}:{high}" for key, (low, high) in vary.items()]
    except (TypeError, ValueError):
        raise WhirlyError(
            'vary must give each key a low and a high, as {"launcher.speed": (300, 700)}'
        ) from None

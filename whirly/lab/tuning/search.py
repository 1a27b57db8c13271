"""Optuna proposes candidates one at a time, and each races only while it might be the best.

No decision looks at a clock or at a part of a batch, so the workers cannot change the result.
"""

import math
import statistics
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from whirly.lab.batches import Pool
from whirly.lab.tuning.candidate import Candidate
from whirly.lab.tuning.plan import FEWEST_RACES, TuningPlan
from whirly.seeds import Stream, generator

# A candidate's successive batches, as shares of the confirmation's races.
_RUNGS = (1 / 128, 1 / 32, 1 / 8, 1 / 2)
_FINALISTS = 4


class Search:
    def __init__(self, plan: TuningPlan) -> None:
        self.plan = plan
        self.trials = 0
        self._tried: dict[tuple[float, ...], Candidate] = {}
        self._rungs = sorted({max(round(plan.races * share), FEWEST_RACES) for share in _RUNGS})
        self._scores_at: dict[int, list[float]] = {races: [] for races in self._rungs}

    @property
    def candidates(self) -> list[Candidate]:
        return list(self._tried.values())

    @property
    def races(self) -> int:
        return sum(tally.races for candidate in self.candidates for tally in candidate.tallies)

    def ranking(self) -> list[Candidate]:
        """Those that went furthest come first, since a short batch flatters by luck."""
        standing = [candidate for candidate in self.candidates if candidate.score]
        return sorted(standing, key=lambda candidate: (-candidate.races, _value(candidate)))

    def explore(self, pool: Pool, advance: Callable[[int], None]) -> None:
        """`advance` counts trials."""
        study = _study(self.plan)
        for _ in range(self.plan.trials):
            trial = study.ask()
            values = {}
            for knob in self.plan.knobs:
                suggest = trial.suggest_int if knob.whole else trial.suggest_float
                values[knob.key] = knob.tidy(suggest(knob.key, knob.low, knob.high))
            setting = tuple(values.values())
            if setting not in self._tried:
                candidate = Candidate(self.plan, values)
                self._climb(candidate, pool, lambda _: advance(0))
                self._tried[setting] = candidate
            study.tell(trial, _value(self._tried[setting]))
            self.trials += 1
            advance(1)

    def finalists(self) -> list[Candidate]:
        """The leaders that the search could not tell apart."""
        leaders = self.ranking()[:_FINALISTS]
        return [each for each in leaders if each.score and each.score.low <= _value(leaders[0])]

    def settle(self, pool: Pool, advance: Callable[[int], None]) -> None:
        """Race the finalists in full, and others in their place if all of them are rejected."""
        while finalists := self.finalists():
            for candidate in finalists:
                candidate.race(pool, self.plan.races, advance)
            if any(candidate.score for candidate in finalists):
                return

    def _climb(self, candidate: Candidate, pool: Pool, advance: Callable[[int], None]) -> None:
        best = min(map(_value, self.ranking()[:1]), default=math.inf)
        for races in () if candidate.rejection else self._rungs:
            candidate.race(pool, races, advance)
            if candidate.score is None:
                return
            rivals = self._scores_at[races]
            rivals.append(candidate.score.value)
            # The first batch is too noisy to rank by; it only finds the hopeless.
            lags = races > self._rungs[0] and candidate.score.value > statistics.median(rivals)
            if lags or candidate.score.low > best:
                return


def _value(candidate: Candidate) -> float:
    return candidate.score.value if candidate.score else math.inf


def _study(plan: TuningPlan) -> Any:
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    random = generator(plan.seed, Stream.SEARCH)
    openings = _openings(plan, random)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # older versions call `multivariate` experimental
        sampler = optuna.samplers.TPESampler(
            seed=int(random.integers(2**32)), n_startup_trials=len(openings), multivariate=True
        )
    study = optuna.create_study(sampler=sampler)
    for values in openings:
        study.enqueue_trial(values)
    return study


def _openings(plan: TuningPlan, random: np.random.Generator) -> list[dict[str, float]]:
    """The track as it is, then a third of the trials spread evenly along every range."""
    count = max(plan.trials // 3, min(plan.trials, 3))
    spreads = [random.permutation(np.linspace(k.low, k.high, count)) for k in plan.knobs]
    openings = [
        {knob.key: knob.tidy(spread[i]) for knob, spread in zip(plan.knobs, spreads, strict=True)}
        for i in range(count)
    ]
    if plan.trials > count and all(knob.low <= knob.was <= knob.high for knob in plan.knobs):
        openings.insert(0, {knob.key: knob.was for knob in plan.knobs})
    return openings

"""Optuna and a model of the goals take turns to propose a candidate, and each races only while it
might be the best.

No decision looks at a clock or at a part of a batch, so the workers cannot change the result.
"""

import math
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from whirly.lab.batches import Pool
from whirly.lab.tuning.candidate import Candidate
from whirly.lab.tuning.plan import FEWEST_RACES, TuningPlan
from whirly.lab.tuning.surrogate import favourite, propose
from whirly.seeds import Stream, generator

# A candidate's successive batches, as shares of the confirmation's races.
_RUNGS = (1 / 128, 1 / 32, 1 / 8, 1 / 4)
_PROMOTED = 1 / 4
_FINALISTS = 2
# A trial's mean cost, as a share of the confirmation's races. It serves the forecast.
_USUAL_TRIAL = 1 / 12


class Search:
    def __init__(self, plan: TuningPlan) -> None:
        self.plan = plan
        self.trials = 0
        self._tried: dict[tuple[float, ...], Candidate] = {}
        self._rungs = sorted({max(round(plan.races * share), FEWEST_RACES) for share in _RUNGS})
        self._scores_at: dict[int, list[float]] = {races: [] for races in self._rungs}
        self._full_batch = sum(plan.batch(field, plan.races) for field in plan.fields)
        self._finalists: list[Candidate] = []
        self._proposed: Candidate | None = None  # by the model, most recently
        self._winner: Candidate | None = None

    @property
    def candidates(self) -> list[Candidate]:
        return list(self._tried.values())

    @property
    def races(self) -> int:
        return sum(candidate.races_run for candidate in self.candidates)

    @property
    def races_to_come(self) -> int:
        """A forecast."""
        if self._finalists:
            return sum(self._full_batch - c.races_run for c in self._finalists if c.score)
        trials = (self.plan.trials - self.trials) * _USUAL_TRIAL
        return round(self._full_batch * (trials + _FINALISTS * (1 - _RUNGS[-1])))

    def ranking(self) -> list[Candidate]:
        """Those that went furthest come first, since a short batch flatters by luck."""
        standing = [candidate for candidate in self.candidates if candidate.score]
        return sorted(standing, key=lambda c: (c is not self._winner, -c.races, _value(c)))

    def explore(self, pool: Pool, advance: Callable[[int], None]) -> None:
        plan, random = self.plan, generator(self.plan.seed, Stream.SEARCH)
        study, openings = _study(plan, random)
        for number in range(plan.trials):
            models_turn = number >= openings and (plan.trials - number) % 2
            if proposal := models_turn and propose(plan, self.candidates, random):
                study.enqueue_trial(proposal)
            trial, values = study.ask(), {}
            for knob in plan.knobs:
                suggest = trial.suggest_int if knob.whole else trial.suggest_float
                values[knob.key] = knob.tidy(suggest(knob.key, knob.low, knob.high))
            setting = tuple(values.values())
            if setting not in self._tried:
                candidate = Candidate(plan, values)
                self._climb(candidate, pool, advance)
                self._tried[setting] = candidate
            study.tell(trial, _value(self._tried[setting]))
            if proposal:
                self._proposed = self._tried[setting]
            self.trials += 1

    def finalists(self) -> list[Candidate]:
        """The leader, and the model's last proposal or else the runner-up."""
        ranking = self.ranking()
        proposed = [each for each in ranking if each is self._proposed]
        return list(dict.fromkeys([*ranking[:1], *proposed, *ranking]))[:_FINALISTS]

    def settle(self, pool: Pool, advance: Callable[[int], None]) -> None:
        """Race the finalists in full, and others in their place if all of them are rejected."""
        while finalists := self.finalists():
            self._finalists = finalists
            for candidate in finalists:
                candidate.race(pool, self.plan.races, advance)
            if standing := [candidate for candidate in finalists if candidate.score]:
                self._winner = favourite(self.plan, self.candidates, standing)
                return

    def _climb(self, candidate: Candidate, pool: Pool, advance: Callable[[int], None]) -> None:
        best = min(map(_value, self.ranking()[:1]), default=math.inf)
        for races in () if candidate.rejection else self._rungs:
            candidate.race(pool, races, advance, best)
            if candidate.score is None or candidate.score.low > best:
                return
            rivals = self._scores_at[races]
            rivals.append(candidate.score.value)
            # The first batch is too noisy to rank by; it only finds the hopeless.
            if races > self._rungs[0] and candidate.score.value > np.quantile(rivals, _PROMOTED):
                return


def _value(candidate: Candidate) -> float:
    return candidate.score.value if candidate.score else math.inf


def _study(plan: TuningPlan, random: np.random.Generator) -> tuple[Any, int]:
    """And the number of opening trials that wait in it."""
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    openings = _openings(plan, random)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # older versions call `multivariate` experimental
        sampler = optuna.samplers.TPESampler(
            seed=int(random.integers(2**32)), n_startup_trials=len(openings), multivariate=True
        )
    study = optuna.create_study(sampler=sampler)
    for values in openings:
        study.enqueue_trial(values)
    return study, len(openings)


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

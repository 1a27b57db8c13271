"""A tuning from start to end. What it comes to is judged only on races the search never saw."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from whirly.errors import WhirlyError
from whirly.lab.batches import Pool
from whirly.lab.comparison.contest import Row
from whirly.lab.fields import field_words
from whirly.lab.intervals import difference
from whirly.lab.tuning.candidate import Candidate, Rejection, rejection
from whirly.lab.tuning.confirmation import Confirmation
from whirly.lab.tuning.goals import Goal, score
from whirly.lab.tuning.plan import TuningPlan
from whirly.lab.tuning.screening import Screening
from whirly.lab.tuning.search import Search
from whirly.words import listed, plural

Status = Literal["met", "unsettled", "out_of_reach"]
Conclusion = Literal["better", "mixed", "no_better", "none_found", "unconfirmed"]

# Standard errors by which two tracks' slopes and bends must differ in size.
_REAL = 2.5
_STATUSES: dict[str, Status] = {"fair": "met", "biased": "out_of_reach"}


@dataclass(frozen=True)
class Attainment:
    """One goal with one field."""

    goal: Goal
    confirmation: Confirmation
    row: Row

    @property
    def status(self) -> Status:
        if self.goal.name == "fair" and (batch := self.confirmation.batch):
            verdict = batch.as_it_stands().slots_verdict
            return _STATUSES.get(verdict, "unsettled") if batch.tally.sound else "out_of_reach"
        miss = self.row.b and self.goal.miss(self.row.b)
        if miss and miss.high <= 1:
            return "met"
        return "out_of_reach" if miss and miss.low > 1 else "unsettled"

    @property
    def change(self) -> int:
        """1 if the tuned track is really nearer, and −1 if it is really further and falls short."""
        gain = self._gain()
        return 0 if gain < 0 and self.status == "met" else gain

    def _gain(self) -> int:
        before, after = self.row.a, self.row.b
        if not before or not after:
            return 0
        if (gain := difference(self.goal.miss(before), self.goal.miss(after))).excludes(0):
            return 1 if gain.value > 0 else -1
        then, now = map(self.goal.signed_miss, self.confirmation.sides)
        if self.goal.name != "fair" or not then or not now:
            return 0
        gap = math.hypot(*then[0]) - math.hypot(*now[0])
        return (1 if gap > 0 else -1) * (abs(gap) > _REAL * math.sqrt(then[1] + now[1]))


class Tuning:
    """A tuning at any stage, so that an interrupted one can say what it has."""

    def __init__(self, plan: TuningPlan) -> None:
        self.plan, self.search = plan, Search(plan)
        self.screening = None if plan.knobs else Screening(plan)
        self.confirmations: list[Confirmation] = []
        self.complete = False

    def run(
        self,
        pool: Pool,
        advance: Callable[[int], None] = lambda _: None,
        note: Callable[[str], None] = lambda _: None,
    ) -> None:
        """`advance` counts races, and `note` hears of each stage."""
        if self.screening:
            note("Screening the track's numbers.")
            self.screening.run(pool, advance)
            self.plan = replace(self.plan, knobs=self.screening.chosen)
            self.search = Search(self.plan)
        plan, search = self.plan, self.search
        keys = listed([knob.key for knob in plan.knobs])
        note(f"Searching {keys} with {plural(plan.trials, 'trial')}.")
        search.explore(pool, advance)
        if all(candidate.rejection == "invalid" for candidate in search.candidates):
            fault = search.candidates[0].fault
            raise WhirlyError(
                f"every candidate is invalid, so change the ranges. The first: {fault}"
            )
        if finalists := search.finalists():
            note(f"Racing {plural(len(finalists), 'finalist')}.")
        search.settle(pool, advance)
        if winner := self.winner:
            values = ", ".join(f"{key}={value:.12g}" for key, value in winner.values.items())
            note(f"Confirming {values} on fresh races.")
            self.confirmations = [Confirmation(plan, winner.track, f) for f in plan.fields]
        for each in self.confirmations:
            each.compare(pool, advance)
        for each in self.confirmations:
            if each.batch and not each.batch.finished:
                note(f"Racing {field_words(each.field)} until it is known whether it is fair.")
                each.batch.run(pool, advance)
        self.complete = True

    @property
    def races_to_come(self) -> int:
        """A forecast."""
        if self.confirmations:
            return sum(each.races_to_come for each in self.confirmations)
        screening = self.screening.races_to_come if self.screening else 0
        return screening + self.search.races_to_come + self.plan.races_to_confirm

    @property
    def winner(self) -> Candidate | None:
        return next(iter(self.search.ranking()), None)

    @property
    def raced(self) -> list[Confirmation]:
        return [each for each in self.confirmations if each.contest.races]

    @property
    def confirmed(self) -> bool:
        """Before and after are known, though a verdict on fairness may still be to come."""
        return bool(self.raced) and all(each.compared for each in self.confirmations)

    @property
    def rejections(self) -> Counter[Rejection]:
        return Counter(c.rejection for c in self.search.candidates if c.rejection)

    def attainments(self) -> list[Attainment]:
        return [
            Attainment(goal, each, row)
            for each in self.raced
            for row in each.contest.rows()
            for goal in self.plan.goals
            if goal.measure is row.measure
        ]

    @property
    def flaw(self) -> Rejection | None:
        """What the fresh races would have had the winner rejected for."""
        flaws = (rejection(c.contest.tallies[1], c.contest.tracks[1]) for c in self.confirmations)
        return next(filter(None, flaws), None)

    @property
    def verdict(self) -> Conclusion:
        """Better needs a real gain somewhere, a real loss nowhere, and a lower score in all."""
        if self.winner is None and self.search.trials == self.plan.trials:
            return "none_found"
        if not self.confirmed:
            return "unconfirmed"
        before, after = (
            score(self.plan.goals, [each.sides[side] for each in self.confirmations])
            for side in (0, 1)
        )
        if after is None:
            return "no_better"
        changes = {each.change for each in self.attainments()}
        if before and 1 not in changes:
            return "no_better"
        if -1 in changes or any(each.became_unsound for each in self.confirmations):
            return "mixed"
        return "better" if before is None or after.value < before.value else "no_better"

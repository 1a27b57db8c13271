"""What a tuning comes to, judged only on races that the search never saw."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from whirly.lab.comparison.contest import Contest, Row
from whirly.lab.intervals import Estimate, difference
from whirly.lab.tally import RaceJob
from whirly.lab.tuning.candidate import Candidate, Rejection, rejection
from whirly.lab.tuning.goals import Goal, score
from whirly.lab.tuning.plan import TuningPlan
from whirly.lab.tuning.search import Search
from whirly.racing.field import Field
from whirly.seeds import Stream

Status = Literal["met", "unsettled", "out_of_reach"]
Conclusion = Literal["better", "no_better", "none_found", "unconfirmed"]


@dataclass(frozen=True)
class Attainment:
    """One goal with one field."""

    goal: Goal
    field: Field
    row: Row

    @property
    def status(self) -> Status:
        miss = self.row.b and self.goal.miss(self.row.b)
        if miss and miss.high <= 1:
            return "met"
        return "out_of_reach" if miss and miss.low > 1 else "unsettled"

    @property
    def gain(self) -> Estimate | None:
        """How much nearer the tuned track is, in tolerances."""
        before, after = self.row.a, self.row.b
        return before and after and difference(self.goal.miss(before), self.goal.miss(after))


class Tuning:
    """A tuning at any stage, so that an interrupted one can say what it has."""

    def __init__(self, plan: TuningPlan) -> None:
        self.plan, self.search = plan, Search(plan)
        self.contests: list[Contest] = []

    @property
    def winner(self) -> Candidate | None:
        return next(iter(self.search.ranking()), None)

    def begin_confirmation(self, winner: Candidate) -> list[Contest]:
        plan = self.plan
        self.contests = [
            Contest(RaceJob(plan.track, field, plan.seed, Stream.CONFIRMATION), winner.track)
            for field in plan.fields
        ]
        return self.contests

    @property
    def raced_contests(self) -> list[Contest]:
        return [contest for contest in self.contests if contest.races]

    @property
    def confirmed(self) -> bool:
        return bool(self.contests) and all(c.races == self.plan.races for c in self.contests)

    @property
    def rejections(self) -> Counter[Rejection]:
        return Counter(c.rejection for c in self.search.candidates if c.rejection)

    def attainments(self) -> list[Attainment]:
        return [
            Attainment(goal, contest.field, row)
            for contest in self.raced_contests
            for row in contest.rows()
            for goal in self.plan.goals
            if goal.measure is row.measure
        ]

    @property
    def flaw(self) -> Rejection | None:
        """What the fresh races would have had the winner rejected for."""
        return next(filter(None, (rejection(c.tallies[1]) for c in self.contests)), None)

    @property
    def verdict(self) -> Conclusion:
        """Better needs a real gain on some goal, and a lower score on the whole."""
        if self.winner is None and self.search.trials == self.plan.trials:
            return "none_found"
        if not self.confirmed:
            return "unconfirmed"
        before, after = (
            score(self.plan.goals, [contest.tallies[side] for contest in self.contests])
            for side in (0, 1)
        )
        if after is None:
            return "no_better"
        if before is None:
            return "better"
        gained = any(each.gain and each.gain.low > 0 for each in self.attainments())
        return "better" if gained and after.value < before.value else "no_better"

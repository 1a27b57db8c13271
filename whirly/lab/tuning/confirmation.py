"""A search's winner against the original, on seeds that the search never saw."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from whirly.lab.batches import Pool
from whirly.lab.comparison.plan import BIASES
from whirly.lab.comparison.run import Contest, Row
from whirly.lab.fairness.result import fairness_result
from whirly.lab.fairness.run import FairnessBatch
from whirly.lab.intervals import Sample, mean_interval
from whirly.lab.tally import TOLD_RACES, RaceJob, Trial
from whirly.lab.tuning.candidate import Advance, Rejection, flaws
from whirly.lab.tuning.goals import Custom, Fair, Goal, Target, has_goal
from whirly.lab.tuning.plan import FEWEST_RACES, Condition, TuningPlan
from whirly.lab.wording import interval
from whirly.seeds import Stream
from whirly.track.model import Track
from whirly.words import listed, plural

Status = Literal["met", "unsettled", "out_of_reach"]

_STATUSES: dict[str, Status] = {"fair": "met", "biased": "out_of_reach"}
_STATUS_WORDS = {
    "met": "is met",
    "unsettled": "is not shown to be met",
    "out_of_reach": "is not met",
}
# A function's gain is real if it holds across this many separate parts of the fresh races.
_PARTS = 8


@dataclass(frozen=True)
class GoalStatus:
    """One goal under one condition. `change` is 1 for a real gain, −1 for a real loss, or 0."""

    goal: str
    marbles: int
    status: Status
    departure: str | None
    change: int
    sentence: str


class Confirmation:
    """For the goal `fair`, the winner's races also open a sequential `batch`, which may go on."""

    def __init__(self, plan: TuningPlan, tuned: Track, condition: Condition) -> None:
        self.condition, self._plan, self.races = condition, plan, plan.confirming_races(condition)
        before, after = condition.applied(plan.track), condition.applied(tuned)
        told = self.races if has_goal(plan.goals, "story") else TOLD_RACES
        job = RaceJob(before, condition.field, plan.seed, Stream.CONFIRMATION, told=told)
        self.contest = Contest(job, after, judged=condition.questions)
        self.batch = FairnessBatch(plan.fairness(after, condition)) if plan.seeks_fairness else None
        # For a goal that is a function: both tracks' whole batches, and then their parts.
        self._pairs: list[list[FairnessBatch]] = []
        if any(isinstance(goal, Custom) for goal in plan.goals):
            sizes = (
                self.races,
                *[self.races // _PARTS] * _PARTS * (self.races >= _PARTS * FEWEST_RACES),
            )
            self._pairs = [
                [FairnessBatch(plan.fairness(track, condition, size)) for track in (before, after)]
                for size in sizes
            ]

    @property
    def compared(self) -> bool:
        return self.contest.races == self.races

    @property
    def expected_races(self) -> int:
        batch = self.batch
        tuned = 0 if not batch else batch.tally.races if batch.finished else batch.expected_races
        return self.races + max(self.races, tuned)

    @property
    def flaw(self) -> Rejection | None:
        """What the fresh races would have had the winner rejected for."""
        (before, after), holds = self.contest.tallies, self._plan.keeps_length
        original = before if holds and not self.condition.departure else None
        sizes = flaws(after, self.contest.tracks[1], original)
        return next((name for name, size in sizes.items() if size > 1), None)

    @property
    def is_spoilt(self) -> bool:
        """Whether the tuned track is unsound where the original was not, or has lost its length."""
        before, after = self.contest.tallies
        return (before.sound and not after.sound) or self.flaw == "length"

    def compare(self, pool: Pool, advance: Advance) -> None:
        self.contest.run(pool, self.races, advance, self._add)

    def statuses(self) -> Iterator[GoalStatus]:
        for goal in self._plan.goals:
            status, change, words = self._judge(goal)
            opening = f"With {self.condition}, the goal {goal} {_STATUS_WORDS[status]}"
            marbles, departure = len(self.condition.field.entrants), self.condition.departure
            yield GoalStatus(str(goal), marbles, status, departure, change, f"{opening}{words}")

    def _add(self, pair: tuple[Trial, Trial]) -> None:
        if self.batch:
            self.batch.take(pair[1:])
        part = [each for each in self._pairs[1:] if not each[0].finished][:1]
        for batches in (*self._pairs[:1], *part):
            for batch, trial in zip(batches, pair, strict=True):
                batch.remember(batch.take([trial]))

    def _judge(self, goal: Goal) -> tuple[Status, int, str]:
        match goal:
            case Fair():
                return self._judge_fairness()
            case Target():
                return self._judge_target(goal)
            case Custom():
                return self._judge_function(goal)

    def _judge_fairness(self) -> tuple[Status, int, str]:
        """A gain or a loss is one that the table of before and after shows."""
        assert self.batch
        found = fairness_result(self.batch)
        status = (
            _STATUSES.get(found.verdicts.overall, "unsettled") if found.sound else "out_of_reach"
        )
        rows = [row for row in self.contest.rows() if row.measure in BIASES.values()]
        gains = [row for row in rows if row.direction < 0]
        losses = [row for row in rows if row.direction > 0 and status != "met"]
        words = f", after {plural(found.races, 'fresh race')}. {found.answer}"
        return status, -1 if losses else int(bool(gains)), words + _changes(gains + losses)

    def _judge_target(self, goal: Target) -> tuple[Status, int, str]:
        row = next(row for row in self.contest.rows() if row.measure is goal.measure)
        if row.b is None:
            return "unsettled", 0, ", as too few races measured it."
        distance, spec, unit = goal.distance(row.b), goal.measure.spec, goal.measure.unit
        status: Status = "out_of_reach" if distance.low else "unsettled" if distance.high else "met"
        gain = goal.distance(row.a).value - distance.value if row.a and row.direction else 0
        change = 1 if gain > 0 else -1 if gain < 0 else 0
        wanted = f"{max(goal.low, 0):{spec}} to {goal.high:{spec}}{unit}"
        words = f". It needs {wanted}, and the tuned track has {interval(row.b, spec, unit)}."
        if row.a and change:
            was = f"{row.a.value:{spec}}{unit}"
            way = "nearer" if change > 0 else "further off"
            words += f" That is really {way} than the original's {was}."
        return status, change, words

    def _judge_function(self, goal: Custom) -> tuple[Status, int, str]:
        """A function has no target, so its goal is met when it is really smaller than before."""
        (before, after), *parts = (
            [goal.value(fairness_result(batch)) for batch in pair]
            for pair in self._pairs
            if pair[0].tally.races
        )
        gain = mean_interval(Sample(was - now for was, now in parts))
        real = gain is not None and gain.excludes(0) and (gain.value > 0) == (after < before)
        change = real * (1 if after < before else -1)
        status: Status = "met" if change > 0 else "out_of_reach" if change else "unsettled"
        remark = "a real change" if real else "which may be chance"
        return status, change, f". Its value went from {before:.4g} to {after:.4g}, {remark}."


def _changes(rows: list[Row]) -> str:
    return f" The tuned track really has {listed([row.phrase for row in rows])}." if rows else ""

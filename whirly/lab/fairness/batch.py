"""A fairness batch under way: its counts, its tests, and when it has raced enough."""

from collections.abc import Callable, Iterable
from copy import copy, deepcopy
from typing import Self

from whirly.lab.batches import Pool, uninterrupted
from whirly.lab.fairness.counts import FairnessTally
from whirly.lab.fairness.groups import Grain, asked_for, groupings
from whirly.lab.fairness.openings import Openings
from whirly.lab.fairness.plan import FEWEST_WHOLE_RACES, FairnessPlan, Trial, team_shares
from whirly.lab.fairness.power import round_up
from whirly.lab.win_tests import FixedTest, SequentialTest, Verdict, WinTest, next_look

# Fewer would say little of why. And if these have had no winner, more are unlikely to bring one.
_FEWEST_RACES = 100


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=("fair", "inconclusive", "biased").index)


class FairnessBatch:
    """Give it the results of `plan.job` in order, until it is `finished`."""

    def __init__(self, plan: FairnessPlan) -> None:
        self.plan, self.job = plan, plan.job
        self.tally, self.openings = FairnessTally(plan), Openings()
        self.finished = False
        marbles, teams = self.tally.marbles, team_shares(plan.field)
        self.groupings = {each.grain: each for each in groupings(marbles, plan.by)}
        kind = SequentialTest if plan.sequential else FixedTest
        # Groups get half of the 5% that the intervals may miss by, and slots and teams the rest.
        singles = (marbles + len(teams)) * (2 if self.groupings else 1)
        groups = 2 * sum(len(each.spans) for each in self.groupings.values())
        self.team_test: WinTest = kind(teams, plan.tolerance, singles)
        self.tests: dict[Grain, WinTest] = {
            "slot": kind([1 / marbles] * marbles, plan.tolerance, singles),
            **{g: kind(each.shares, plan.tolerance, groups) for g, each in self.groupings.items()},
        }
        self._next_look = next_look(0)
        self._races_if_fair = plan.expected_races

    def add(self, trial: Trial) -> None:
        tally = self.tally
        tally.add(trial.result, whole=self.job.races.is_whole(tally.races))
        self.openings.add(trial)
        self.finished = tally.races == self.plan.races
        if self.plan.sequential and tally.races == self._next_look:
            self._next_look = next_look(tally.races)
            self._look()
            self.finished |= self._knows_enough()

    def take(self, trials: Iterable[Trial]) -> list[Trial]:
        """Add as many as the batch still wants, and return those."""
        taken = []
        for trial in trials:
            if self.finished:
                break
            self.add(trial)
            taken.append(trial)
        return taken

    def run(
        self,
        pool: Pool,
        advance: Callable[[int], None] = lambda _: None,
        keep: Callable[[list[Trial]], None] = lambda _: None,
    ) -> None:
        """Ctrl-C never falls between counting races and handing them to `keep`."""
        if self.finished:
            return
        for lot in pool.map_in_lots(self.job, range(self.tally.races, self.plan.races)):
            with uninterrupted():
                keep(taken := self.take(lot))
            advance(len(taken))
            if self.finished:
                return

    def as_it_stands(self) -> Self:
        """A copy that has looked at every race so far. This batch keeps to its own looks."""
        batch = copy(self)
        batch.tests, batch.team_test = deepcopy((self.tests, self.team_test))
        batch._look()
        return batch

    @property
    def expected_races(self) -> int:
        """In all. A batch that outlasts a fair track's may go much further."""
        races = self._races_if_fair
        while races <= self.tally.races and races < self.plan.races:
            races = min(round_up(1.5 * races), self.plan.races)
        return races

    def _look(self) -> None:
        wins = self.tally.slot_wins
        self.team_test.look(list(self.tally.team_wins.values()))
        for grain, test in self.tests.items():
            test.look(wins if grain == "slot" else self.groupings[grain].wins(wins))

    def verdict(self, grain: Grain) -> Verdict:
        """A group outside its band holds a slot that is, and fair slots make fair groups."""
        own = self.tests[grain].verdict
        if own != "inconclusive":
            return own
        if grain == "slot":
            return worst([own, *(test.verdict for test in self.tests.values())])
        return "fair" if self.tests["slot"].verdict == "fair" else own

    @property
    def slots_verdict(self) -> Verdict:
        """At the grain that was asked for."""
        return worst(map(self.verdict, asked_for(self.plan.by)))

    @property
    def teams_are_alike(self) -> bool:
        """Shuffled loading gives every marble the same chance of each slot."""
        return self.plan.field.load == "shuffled" or len(self.tally.team_wins) == 1

    @property
    def team_verdict(self) -> Verdict:
        if self.teams_are_alike and self.tally.decided:
            return "fair"
        return self.team_test.verdict

    @property
    def overall(self) -> Verdict:
        return worst([self.slots_verdict, self.team_verdict])

    def _knows_enough(self) -> bool:
        tally, verdicts = self.tally, (self.slots_verdict, self.team_verdict)
        if tally.races < _FEWEST_RACES:
            return False
        if "inconclusive" in verdicts:
            return not tally.decided
        return "biased" in verdicts or tally.whole >= FEWEST_WHOLE_RACES

"""Fairness batches under way: their counts, their tests, and when they have raced enough."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy, deepcopy
from itertools import product
from typing import Literal, NamedTuple, Self

from whirly.formats.records import Record
from whirly.lab.batches import Pool, uninterrupted
from whirly.lab.fairness.counts import FairnessTally
from whirly.lab.fairness.departures import Departure, departures
from whirly.lab.fairness.jury import Jury
from whirly.lab.fairness.openings import Openings
from whirly.lab.fairness.plan import FEWEST_WHOLE_RACES, FairnessPlan
from whirly.lab.fairness.power import chances_after, race_cap, round_up
from whirly.lab.fairness.table import MarbleRow, marble_rows
from whirly.lab.intervals import rate_interval
from whirly.lab.questions import places_needed
from whirly.lab.share_tests import Verdict, next_look
from whirly.lab.tally import RACES_PER_TIME_OUT, Trial
from whirly.racing.build import can_race
from whirly.racing.field import Field

Standing = Literal["holds", "overturned", "unsettled"]
# It gives the command that shows the race with that field and seed.
Watch = Callable[[Field, int], str]

# Fewer would say little of why. And if these have had no winner, more are unlikely to bring one.
_FEWEST_RACES = 100
# A bias in wins is plain if it has this chance of being shown within this many races.
_PLAIN_CHANCE, _PLAIN_RACES = 0.25, 1000
# A batch gives up once its chance of a verdict within the cap is below this. It first runs this
# share of the usual cap, by which a fair track is nearly always cleared.
_HOPELESS, _PATIENCE = 0.05, 0.3


class FairnessBatch:
    """Give it the results of `job` in order, until it is `finished`."""

    def __init__(self, plan: FairnessPlan) -> None:
        self.plan, self._races = plan, plan.races_job
        self.job = self._races.trial
        self.tally, self.openings = FairnessTally(plan), Openings()
        self.jury = Jury(
            plan.field, plan.judged, plan.tolerance, plan.by, sequential=plan.sequential
        )
        self.finished = self.gave_up = False
        self.durations: list[float] = []
        self.rows: list[MarbleRow] = []
        self._next_look = next_look(0)
        self._races_if_fair = plan.expected_races
        self._usual_cap = (
            race_cap(self.jury.groupings[plan.by].shares, plan.tolerance) or plan.races
        )

    def add(self, trial: Trial) -> None:
        tally = self.tally
        tally.add(trial.result, whole=self._races.is_whole(tally.races), story=trial.story)
        self.openings.add(trial)
        self.finished = tally.races == self.plan.races
        if self.finished or (self.plan.sequential and tally.races == self._next_look):
            self.look()

    def look(self) -> None:
        """Judge the counts, and finish if more races would add nothing."""
        self._next_look = next_look(self.tally.races)
        self.jury.look(self.tally)
        if not self.finished and self.tally.races >= _FEWEST_RACES:
            known = self._knows_enough()
            self.gave_up = not known and self._is_hopeless()
            self.finished = known or self.gave_up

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

    def remember(self, trials: Sequence[Trial]) -> None:
        """Keep what the batch would otherwise count and forget, from its latest races."""
        for race, *_ in trials[: self.tally.whole - len(self.durations)]:
            self.durations.append(race.duration)
            self.rows += marble_rows(len(self.durations), race) if self.plan.every_row else ()

    def as_it_stands(self) -> Self:
        """A view that has looked at every race so far. This batch keeps to its own looks."""
        batch = copy(self)
        batch.jury = deepcopy(self.jury)
        batch.jury.look(self.tally)
        return batch

    @property
    def overall(self) -> Verdict:
        return self.jury.overall

    @property
    def standing(self) -> str:
        """The overall verdict, unless the track is not sound."""
        return self.overall if self.tally.sound else "not sound"

    @property
    def expected_races(self) -> int:
        """The races to expect in all. A batch that outlasts a fair track's may go much further."""
        races = self._races_if_fair
        while races <= self.tally.races and races < self.plan.races:
            races = min(round_up(1.5 * races), self.plan.races)
        return races

    @property
    def _awaits_teams(self) -> bool:
        return self.jury.judges_teams and self.jury.team_test.verdict == "inconclusive"

    def _knows_enough(self) -> bool:
        """One bias settles the matter, but a plain bias in wins is worth a few more races."""
        tally, jury = self.tally, self.jury
        if not tally.decided or self._is_surely_unsound():
            return True
        if self.overall != "biased":
            return self.overall == "fair" and tally.whole >= FEWEST_WHOLE_RACES
        if self._awaits_teams:
            return False
        if "win" not in jury.judged or tally.races >= _PLAIN_RACES:
            return True
        return jury.chances_after(_PLAIN_RACES / tally.races, ["win"])[1] < _PLAIN_CHANCE

    def _is_surely_unsound(self) -> bool:
        """Whole races that run to the time limit are dear, and such a track cannot pass."""
        tally = self.tally
        if places_needed(self.plan.judged) or tally.races < _PLAIN_RACES or tally.sound:
            return False
        return rate_interval(tally.timed_out, tally.whole).low > 2 / RACES_PER_TIME_OUT

    def _is_hopeless(self) -> bool:
        jury, growth = self.jury, self.plan.races / self.tally.races
        if self.tally.races < _PATIENCE * self._usual_cap:
            return False
        fair, biased = (
            (1, 0) if self.overall == "biased" else jury.chances_after(growth, jury.judged)
        )
        teams_fair, teams_biased = (
            chances_after(jury.team_test, growth) if self._awaits_teams else (1, 0)
        )
        return fair * teams_fair + biased + teams_biased < _HOPELESS


class Retrial(NamedTuple):
    """A field's verdict, sought again under one departure."""

    departure: Departure
    batch: FairnessBatch
    standing: Standing


def race_call(_: Field, seed: int) -> str:
    return f"whirly.race(..., seed={seed})"


class FieldRaces(NamedTuple):
    """All that was raced with one field. `retrials` is None unless they were asked for."""

    batch: FairnessBatch
    complete: bool
    retrials: Sequence[Retrial] | None = None
    raced_by: Record | None = None
    watch: Watch | None = race_call


class Survey:
    """One track's fairness with each of several fields, and on the tables that it may meet.

    `batches` are the fields' own, in order. `raced_by` is the engine of a journal's races.
    """

    def __init__(
        self,
        plans: Sequence[FairnessPlan],
        *,
        real_table: bool = False,
        raced_by: Record | None = None,
        watch: Watch = race_call,
    ) -> None:
        self.plans, self.real_table = plans, real_table
        self.batches = [FairnessBatch(plan) for plan in plans]
        self.raced_by = raced_by
        self.can_race = raced_by is None or can_race(raced_by)
        self._watch = watch if self.can_race else None
        self.departures = departures(plans) if real_table else []
        self._retried: list[tuple[FairnessBatch, Departure, FairnessBatch]] = []

    @property
    def races(self) -> int:
        return sum(batch.tally.races for batch in self.batches)

    @property
    def finished(self) -> bool:
        """Whether the fields' own batches have finished."""
        return all(batch.finished for batch in self.batches)

    @property
    def complete(self) -> bool:
        retried = sum(again.finished for *_, again in self._retried)
        return self.finished and retried == len(self.departures) * len(self.batches)

    def retrials(self) -> Iterator[tuple[Departure, FairnessBatch]]:
        """The caller runs these: each field under each departure, on the same seeds."""
        for batch, departure in product(self.batches, self.departures):
            again = FairnessBatch(departure.applied(batch.plan))
            self._retried.append((batch, departure, again))
            yield departure, again

    def raced(self) -> list[FieldRaces]:
        """Each field that has raced, as it stands."""
        return [self._raced(batch) for batch in self.batches if batch.tally.races]

    def _raced(self, batch: FairnessBatch) -> FieldRaces:
        then, retrials = batch.as_it_stands(), []
        for original, departure, again in self._retried:
            if original is batch and again.tally.races:
                now = again.as_it_stands()
                retrials.append(Retrial(departure, now, _standing(then, now)))
        retried = sum(each.batch.finished for each in retrials) == len(self.departures)
        asked = retrials if self.real_table else None
        return FieldRaces(then, batch.finished and retried, asked, self.raced_by, self._watch)


def _standing(then: FairnessBatch, now: FairnessBatch) -> Standing:
    if then.tally.sound and not now.tally.sound:
        return "overturned"
    if "inconclusive" in (then.overall, now.overall):
        return "unsettled"
    return "holds" if then.overall == now.overall else "overturned"

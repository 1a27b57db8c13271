"""Running the two tracks, and setting their figures side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from whirly.lab.batches import Pool, uninterrupted
from whirly.lab.comparison.plan import Measure, measures
from whirly.lab.intervals import Estimate, difference
from whirly.lab.questions import Judge, Question, questions_for
from whirly.lab.tally import TOLD_RACES, RaceJob, RaceTally, Trial
from whirly.racing.field import Field
from whirly.racing.launcher import check_field
from whirly.track.model import Track


@dataclass(frozen=True)
class Row:
    """One measure on both tracks. A figure is None if there were too few races to give it."""

    measure: Measure
    a: Estimate | None
    b: Estimate | None

    @property
    def change(self) -> Estimate | None:
        return self.a and self.b and difference(self.b, self.a)

    @property
    def direction(self) -> int:
        """1 if B's figure is really the higher, -1 if the lower, and 0 if it may be chance."""
        change = self.change
        if change is None or not change.excludes(0):
            return 0
        return 1 if change.value > 0 else -1

    @property
    def phrase(self) -> str:
        return self.measure.higher if self.direction > 0 else self.measure.lower


@dataclass(frozen=True)
class _PairJob:
    a: RaceJob
    b: RaceJob

    def __call__(self, index: int) -> tuple[Trial, Trial]:
        return self.a.trial(index), self.b.trial(index)


class Contest:
    """Both tracks get the same seeds, so a track never differs from itself.

    The intervals treat the two batches as independent. Shared seeds make them a little cautious.
    """

    def __init__(
        self, job: RaceJob, b: Track, *, judged: Sequence[Question] = (), fields: int = 1
    ) -> None:
        """`job` races track A. The intervals of `fields` contests hold together."""
        job = replace(job, told=job.told or TOLD_RACES)
        self.tracks, self.field, self.seed = (job.track, b), job.field, job.seed
        self.judged = tuple(judged) or questions_for(job.field)
        self.tallies = RaceTally(job.field, job.places), RaceTally(job.field, job.places)
        self._job, self._fields = _PairJob(job, replace(job, track=b)), fields

    @property
    def races(self) -> int:
        """The races run on each track."""
        return self.tallies[0].races

    def run(
        self,
        pool: Pool,
        races: int,
        advance: Callable[[int], None] = lambda _: None,
        share: Callable[[tuple[Trial, Trial]], None] = lambda _: None,
    ) -> None:
        """Each pair of races is also given to `share`."""
        for lot in pool.map_in_lots(self._job, range(self.races, races)):
            with uninterrupted():
                for pair in lot:
                    whole = self._job.a.is_whole(self.races)
                    for tally, trial in zip(self.tallies, pair, strict=True):
                        tally.add(trial.result, whole=whole, story=trial.story)
                    share(pair)
            advance(2 * len(lot))

    def rows(self) -> list[Row]:
        """Their intervals hold together, so looking at many measures finds no more by chance."""
        chosen = measures(self.judged, thunderball=self.field.thunderball)
        together = len(chosen) * self._fields
        return [
            Row(measure, *(measure.estimate(tally, together) for tally in self.tallies))
            for measure in chosen
        ]


def make_contests(
    a: Track, b: Track, fields: Sequence[Field], seed: int, judge: Judge = None
) -> list[Contest]:
    for field in fields:
        check_field(a, field)
        check_field(b, field)
    return [
        Contest(RaceJob(a, field, seed), b, judged=questions_for(field, judge), fields=len(fields))
        for field in fields
    ]

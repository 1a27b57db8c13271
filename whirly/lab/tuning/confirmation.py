"""A search's winner against the original, with one field, on seeds that the search never saw."""

from collections.abc import Callable

from whirly.lab.batches import Pool
from whirly.lab.comparison.contest import Contest
from whirly.lab.fairness.batch import FairnessBatch
from whirly.lab.fairness.plan import Trial, enough_whole_races
from whirly.lab.tally import RaceJob
from whirly.lab.tuning.goals import FieldRaces
from whirly.lab.tuning.plan import TuningPlan
from whirly.lab.tuning.profile import SlotProfile
from whirly.racing.field import Field
from whirly.racing.result import RaceResult
from whirly.seeds import Stream
from whirly.track.model import Track, lane_radii


class Confirmation:
    """For the goal `fair`, the winner's races also open a sequential `batch`, which may go on."""

    def __init__(self, plan: TuningPlan, tuned: Track, field: Field) -> None:
        self.field, self._races = field, plan.races
        whole = enough_whole_races(field) if plan.seeks_fairness else None
        job = RaceJob(plan.track, field, plan.seed, Stream.CONFIRMATION, whole)
        self.contest = Contest(job, tuned)
        self.batch = FairnessBatch(plan.fairness(tuned, field)) if plan.seeks_fairness else None
        self.sides = [
            FieldRaces(
                tally, SlotProfile(tally.marbles, plan.by, places=1, lanes=len(lane_radii(t)))
            )
            for tally, t in zip(self.contest.tallies, self.contest.tracks, strict=True)
        ]

    @property
    def compared(self) -> bool:
        return self.contest.races == self._races

    @property
    def became_unsound(self) -> bool:
        before, after = self.contest.tallies
        return before.sound and not after.sound

    @property
    def races_to_come(self) -> int:
        further = 0
        if self.batch and not self.batch.finished:
            further = self.batch.expected_races - max(self.batch.tally.races, self._races)
        return 2 * (self._races - self.contest.races) + max(further, 0)

    def compare(self, pool: Pool, advance: Callable[[int], None]) -> None:
        self.contest.run(pool, self._races, advance, self._add)

    def _add(self, pair: tuple[RaceResult, RaceResult]) -> None:
        for side, race in zip(self.sides, pair, strict=True):
            side.profile.add(race)
        if self.batch:
            self.batch.take([Trial(pair[1])])

"""One setting of the knobs, and the races that it has run."""

from collections.abc import Callable, Mapping
from typing import Literal

from whirly.errors import WhirlyError
from whirly.files.faults import FaultsError
from whirly.lab.batches import Pool, uninterrupted
from whirly.lab.intervals import Estimate
from whirly.lab.tally import RaceJob, RaceTally
from whirly.lab.tuning.goals import score
from whirly.lab.tuning.plan import TuningPlan
from whirly.racing.launcher import check_field
from whirly.seeds import Stream
from whirly.track.load import with_overrides

Rejection = Literal["invalid", "jams", "early_drop"]

# Over thousands of races a freak knock happens on any track, and must not rule out the best one.
_FREAK_TAPS, _FREAK_DROPS = 1 / 100, 1 / 200
# A larger crowd may arch over any hole.
_UNCROWDED_MARBLES = 30


def rejection(tally: RaceTally) -> Rejection | None:
    tapped = tally.races - tally.taps.counts[0]
    needs_taps = tally.marbles <= _UNCROWDED_MARBLES and tapped > max(_FREAK_TAPS * tally.races, 1)
    if tally.timed_out or needs_taps:
        return "jams"
    return "early_drop" if tally.early_drops > _FREAK_DROPS * tally.races else None


class Candidate:
    """Every candidate meets the same seeds, so luck plays less part in their order."""

    def __init__(self, plan: TuningPlan, values: Mapping[str, float]) -> None:
        self.values, self.track, self._plan = dict(values), plan.track, plan
        self.tallies = [RaceTally(field) for field in plan.fields]
        self.races = 0  # of each field, behind `score`
        self.score: Estimate | None = None
        self.rejection: Rejection | None = None
        self.fault = ""
        try:
            self.track = with_overrides(plan.track, values)
            for field in plan.fields:
                check_field(self.track, field)
        except WhirlyError as error:
            self.rejection = "invalid"
            self.fault = str(error.faults[0] if isinstance(error, FaultsError) else error)

    def race(self, pool: Pool, races: int, advance: Callable[[int], None]) -> None:
        """Bring each field up to `races`, unless the candidate is rejected first."""
        for field, tally in zip(self._plan.fields, self.tallies, strict=True):
            job = RaceJob(self.track, field, self._plan.seed, Stream.SEARCH)
            for result in pool.map(job, range(tally.races, races)):
                tally.add(result)
                advance(1)
                if tally.timed_out:
                    break
            if rejected := rejection(tally):
                self.rejection, self.score = rejected, None
                return
        with uninterrupted():
            self.races, self.score = races, score(self._plan.goals, self.tallies)
            # Without a winner there is no bias to measure: the Thunderball stopped every marble.
            self.rejection = None if self.score else "jams"

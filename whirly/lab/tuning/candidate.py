"""One setting of the knobs, and the races that it has run."""

import math
from collections.abc import Callable, Mapping
from typing import Literal

from whirly.errors import WhirlyError
from whirly.formats.faults import FaultsError
from whirly.lab.batches import Pool, uninterrupted
from whirly.lab.intervals import Estimate
from whirly.lab.tally import RaceJob, RaceTally, laps_matter
from whirly.lab.tuning.goals import FieldRaces, score
from whirly.lab.tuning.plan import TuningPlan
from whirly.lab.tuning.profile import SlotProfile, leaders
from whirly.racing.launcher import check_field
from whirly.seeds import Stream
from whirly.track.load import with_overrides
from whirly.track.model import Track, lane_radii

Rejection = Literal["invalid", "jams", "early_drop"]

# Over thousands of races a freak knock happens on any track, and must not rule out the best one.
_FREAK_TAPS, _FREAK_DROPS = 1 / 100, 1 / 200
# A larger crowd may arch over any hole.
_UNCROWDED_MARBLES = 30


def rejection(tally: RaceTally, track: Track) -> Rejection | None:
    tapped = tally.whole - tally.taps.counts[0]
    needs_taps = tally.marbles <= _UNCROWDED_MARBLES and tapped > max(_FREAK_TAPS * tally.whole, 1)
    if tally.timed_out or needs_taps:
        return "jams"
    early = laps_matter(track) and tally.early_drops > _FREAK_DROPS * tally.whole
    return "early_drop" if early else None


class Candidate:
    """Every candidate meets the same seeds, so luck plays less part in their order.

    One that is only `screening` runs whole races on seeds of their own, and counts every place.
    """

    def __init__(
        self, plan: TuningPlan, values: Mapping[str, float], *, screening: bool = False
    ) -> None:
        self.values, self.track = dict(values), plan.track
        self._plan, self._screening = plan, screening
        self.races = 0  # the largest batch that every field has run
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
        self.fields: list[FieldRaces] = []
        for tally in map(RaceTally, plan.fields):
            places, lanes = None if screening else leaders(tally.marbles), lane_radii(self.track)
            profile = SlotProfile(tally.marbles, plan.by, places=places, lanes=len(lanes))
            self.fields.append(FieldRaces(tally, profile))

    @property
    def races_run(self) -> int:
        return sum(each.tally.races for each in self.fields)

    def race(
        self, pool: Pool, races: int, advance: Callable[[int], None], best: float = math.inf
    ) -> None:
        """Bring each field up to a batch of `races`, the smallest field first.

        It gives up once it is rejected, or cannot beat a score of `best`.
        """
        order = sorted(range(len(self.fields)), key=lambda i: self.fields[i].tally.marbles)
        for i in order:
            self._race_field(pool, i, races, advance)
            with uninterrupted():
                self.rejection = rejection(self.fields[i].tally, self.track)
                raced = [each for each in self.fields if each.tally.races]
                self.score = None if self.rejection else score(self._plan.goals, raced)
                if self.score is None:
                    # Without a winner there is no bias to measure: all were stopped.
                    self.rejection = self.rejection or "jams"
                elif i == order[-1]:
                    self.races = races
            if self.score is None or self.score.low > best:
                return

    def _race_field(self, pool: Pool, i: int, races: int, advance: Callable[[int], None]) -> None:
        plan, field, (tally, profile) = self._plan, self._plan.fields[i], self.fields[i]
        if self._screening:
            job = RaceJob(self.track, field, plan.seed, Stream.SCREENING)
        else:
            whole, races = plan.whole_races(field), plan.batch(field, races)
            job = RaceJob(
                self.track, field, plan.seed, Stream.SEARCH, whole, leaders(tally.marbles)
            )
        for result in pool.map(job, range(tally.races, races)):
            tally.add(result, whole=job.is_whole(tally.races))
            profile.add(result)
            advance(1)
            if tally.timed_out:
                break

"""What a fairness batch counts, beyond what every batch of races does."""

from collections import Counter
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from whirly.lab.fairness.plan import FairnessPlan
from whirly.lab.fairness.trend import PlaceTrend
from whirly.lab.questions import PODIUM, named_by
from whirly.lab.tally import RaceTally
from whirly.racing.result import MarbleResult, RaceResult

Trait = Literal["mass", "radius"]
_TIME_OUTS_KEPT = 20


@dataclass(frozen=True)
class NotableRace:
    """`seconds` is the winner's margin for the closest finish, and otherwise the duration."""

    race: int
    seed: int
    seconds: float


class TraitCounts:
    """Where each winner stood in its field by mass, or by radius."""

    def __init__(self, trait: Trait) -> None:
        self._of = attrgetter(trait)
        self.upper_half = 0
        self.lower_half = 0  # A winner in the very middle of an odd field is in neither half.
        self.greatest = 0

    def add(self, marbles: tuple[MarbleResult, ...]) -> None:
        winner, *others = map(self._of, marbles)
        above = sum(value > winner for value in others)
        below = sum(value < winner for value in others)
        self.upper_half += below > above
        self.lower_half += above > below
        self.greatest += above == 0


class FairnessTally(RaceTally):
    def __init__(self, plan: FairnessPlan) -> None:
        super().__init__(plan.field, plan.races_job.places)
        self.team_last: Counter[str] = Counter()
        self.team_podiums: Counter[str] = Counter()
        self.trend = PlaceTrend(self.marbles)
        self.closest: NotableRace | None = None
        self.longest: NotableRace | None = None
        self.time_outs: list[NotableRace] = []
        marble = plan.track.marble
        varied: dict[Trait, float] = {
            "mass": marble.mass_tolerance,
            "radius": marble.radius_tolerance,
        }
        self.traits = {t: TraitCounts(t) for t in varied if varied[t] and self.marbles > 1}

    def _add_whole(self, race: RaceResult) -> None:
        super()._add_whole(race)
        self.trend.add(race)
        finishers = [marble for marble in race.marbles if marble.place]
        if finishers:
            self.team_last[named_by("last", race)[0].team] += 1
            for team in {marble.team for marble in finishers[:PODIUM]}:
                self.team_podiums[team] += 1
            for counts in self.traits.values():
                counts.add(race.marbles)
        self._note(race, [marble.time for marble in finishers[:2] if marble.time is not None])

    def _note(self, race: RaceResult, first_times: list[float]) -> None:
        if len(first_times) == 2:
            margin = first_times[1] - first_times[0]
            if self.closest is None or margin < self.closest.seconds:
                self.closest = NotableRace(self.races, race.seed, margin)
        if self.longest is None or race.duration > self.longest.seconds:
            self.longest = NotableRace(self.races, race.seed, race.duration)
        if race.ending == "time_limit" and len(self.time_outs) < _TIME_OUTS_KEPT:
            self.time_outs.append(NotableRace(self.races, race.seed, race.duration))

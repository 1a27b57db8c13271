"""Everything that decides a fairness batch's result, settled before its first race."""

from dataclasses import dataclass
from numbers import Real

from whirly.checks import is_whole
from whirly.errors import WhirlyError
from whirly.files.records import Record, new_record
from whirly.lab.fairness.power import MAX_RACES, races_to_decide
from whirly.lab.tally import RaceJob
from whirly.racing.field import Field, field_options
from whirly.racing.launcher import check_field
from whirly.seeds import settle_seed
from whirly.track.model import Track, track_record

DEFAULT_TOLERANCE = 0.1


@dataclass(frozen=True)
class FairnessPlan:
    track: Track
    field: Field
    seed: int
    races: int
    tolerance: float

    @property
    def job(self) -> RaceJob:
        return RaceJob(self.track, self.field, self.seed)

    def record(self, kind: str) -> Record:
        options = {**field_options(self.field), "races": self.races, "tolerance": self.tolerance}
        return new_record(kind, seed=self.seed, options=options, track=track_record(self.track))


def make_plan(
    track: Track, field: Field, *, seed: int | None, races: int | None, tolerance: float
) -> FairnessPlan:
    if isinstance(tolerance, bool) or not isinstance(tolerance, Real) or not 0 < tolerance <= 1:
        raise WhirlyError(
            f"the tolerance must be above 0 and at most 1, as 0.1 for 10%, not {tolerance!r}"
        )
    tolerance = float(tolerance)
    check_field(track, field)
    if races is None:
        races = races_to_clear(field, tolerance)
        if races is None:
            raise WhirlyError(
                f"a tolerance of {tolerance:g} would take over {MAX_RACES:,} races; widen it"
            )
    if not is_whole(races) or not 1 <= races <= MAX_RACES:
        raise WhirlyError(f"races must be a whole number from 1 to {MAX_RACES:,}, not {races!r}")
    return FairnessPlan(track, field, settle_seed(seed), int(races), tolerance)


def fair_shares(field: Field) -> tuple[list[float], list[float]]:
    """Each slot's share of the wins on a fair track, and each team's."""
    marbles = len(field.entrants)
    return [1 / marbles] * marbles, [count / marbles for count in field.teams.values()]


def races_to_clear(field: Field, tolerance: float) -> int | None:
    """Enough for a perfectly fair track to get both verdicts `fair`."""
    slots, teams = fair_shares(field)
    shares = slots + teams
    return races_to_decide(shares, shares, tolerance=tolerance, together=len(shares))

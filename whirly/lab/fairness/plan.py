"""Everything that decides a fairness batch's result, settled before its first race."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

from whirly.checks import is_whole
from whirly.errors import WhirlyError
from whirly.formats.records import Record
from whirly.lab.fairness.groups import Grain, grouping, read_grain
from whirly.lab.fairness.power import MAX_RACES, race_cap, races_to_expect
from whirly.lab.questions import Judge, Question, places_needed, questions_for
from whirly.lab.share_tests import DEFAULT_TOLERANCE
from whirly.lab.tally import TOLD_RACES, RaceJob
from whirly.racing.build import new_record
from whirly.racing.field import Field, field_options
from whirly.racing.launcher import check_field
from whirly.seeds import Stream, settle_seed
from whirly.track.model import Track, track_record

# Enough to see 1 time-out in 100. A crowd's races cost more, and each says more about places.
FEWEST_WHOLE_RACES, _WHOLE_RACES, _CROWD = 300, 1000, 30
# A race costs nearly double with its story, which must not hold up a quick verdict.
_TOLD_IN_A_BRISK_BATCH = 12


@dataclass(frozen=True)
class FairnessPlan:
    """A `sequential` batch stops when its verdicts are known, and `races` is only its cap."""

    track: Track
    field: Field
    seed: int
    races: int
    tolerance: float
    sequential: bool = False
    by: Grain = "slot"
    every_row: bool = False
    stream: Stream = Stream.RACES
    judged: tuple[Question, ...] = ("win",)

    @property
    def races_job(self) -> RaceJob:
        """Once enough races have run to their end, the rest stop when they have been judged."""
        studied, places = enough_whole_races(self.field), places_needed(self.judged)
        whole = studied if places and self.sequential and not self.every_row else None
        source = self.track, self.field, self.seed, self.stream
        is_brisk = self.sequential or self.judged == ("win",)
        told = _TOLD_IN_A_BRISK_BATCH if is_brisk else TOLD_RACES
        return RaceJob(*source, whole, places or 1, studied, told)

    @property
    def expected_races(self) -> int:
        """On a perfectly fair track."""
        if not self.sequential:
            return self.races
        needed = races_to_expect(
            grouping(len(self.field.entrants), self.by).shares, self.tolerance, self.judged
        )
        return min(max(needed, FEWEST_WHOLE_RACES), self.races)

    @property
    def options(self) -> Record:
        return {
            **field_options(self.field),
            "races": self.races,
            "tolerance": self.tolerance,
            "sequential": self.sequential,
            "by": self.by,
            "judge": list(self.judged),
        }

    def record(self, kind: str) -> Record:
        track = track_record(self.track)
        return new_record(kind, seed=self.seed, options=self.options, track=track)


def enough_whole_races(field: Field) -> int:
    return _WHOLE_RACES if len(field.entrants) <= _CROWD else FEWEST_WHOLE_RACES


def make_plan(
    track: Track,
    field: Field,
    *,
    seed: int | None,
    races: int | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    max_races: int | None = None,
    by: str = "slot",
    judge: Judge = None,
    every_row: bool = False,
) -> FairnessPlan:
    if isinstance(tolerance, bool) or not isinstance(tolerance, Real) or not 0 < tolerance <= 1:
        raise WhirlyError(
            f"the tolerance must be above 0 and at most 1, as 0.1 for 10%, not {tolerance!r}"
        )
    tolerance, grain = float(tolerance), read_grain(by)
    check_field(track, field)
    if races is not None and max_races is not None:
        raise WhirlyError("give --races for an exact count or --max-races for a cap, not both")
    count = max_races if races is None else races
    if count is None:
        shares = grouping(len(field.entrants), grain).shares
        if field.load == "listed":
            shares += team_shares(field)
        if (cap := race_cap(shares, tolerance)) is None:
            raise WhirlyError(
                f"a tolerance of {tolerance:g} would take over {MAX_RACES:,} races; widen it"
            )
        count = max(cap, _WHOLE_RACES)
    name = "races" if max_races is None else "--max-races"
    count = checked_races(count, name)
    seed, judged = settle_seed(seed), questions_for(field, judge)
    return FairnessPlan(
        track, field, seed, count, tolerance, races is None, grain, every_row, judged=judged
    )


def make_plans(
    track: Track, fields: Iterable[Field], *, seed: int | None, **options: Any
) -> list[FairnessPlan]:
    """A plan for each field, all with the one seed."""
    seed = settle_seed(seed)
    return [make_plan(track, field, seed=seed, **options) for field in fields]


def checked_races(races: int, name: str = "races") -> int:
    if not is_whole(races) or not 1 <= races <= MAX_RACES:
        raise WhirlyError(f"{name} must be a whole number from 1 to {MAX_RACES:,}, not {races!r}")
    return int(races)


def team_shares(field: Field) -> list[float]:
    """Each team's share of the wins on a fair track."""
    return [count / len(field.entrants) for count in field.teams.values()]

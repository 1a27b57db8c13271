"""A season: points over several tracks, or a knock-out. A team's marbles score together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from whirly.checks import is_whole
from whirly.errors import WhirlyError
from whirly.events.event import Event, even_sizes, split
from whirly.events.heat import Heat
from whirly.events.standings import Standing, heat_order, knockout_table, points_table
from whirly.events.trust import Seeding, fingerprint_of, track_marks, track_terms
from whirly.formats.records import ENGINE_VERSION
from whirly.racing.field import MAX_MARBLES, Field, make_field
from whirly.racing.launcher import check_field
from whirly.seeds import Stream, child_seed
from whirly.track.model import Track

DEFAULT_POINTS = (10, 6, 4, 3, 2, 1)
MOST_TRACKS = 100
_MOST_POINTS = 1_000_000
# A knock-out's heats hold this many teams, or more where there would be too many heats.
_HEAT_TEAMS, _MOST_HEATS = 4, 8


@dataclass(frozen=True)
class SeasonPlan:
    """All but the seed."""

    tracks: tuple[Track, ...]
    field: Field
    points: tuple[int, ...]
    knockout: bool
    track_marks: tuple[str, ...]
    engine_version: int = ENGINE_VERSION

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint_of(
            {
                "engine": self.engine_version,
                "marbles": [[entrant.name, entrant.team] for entrant in self.field.entrants],
                "tracks": [track_terms(track) for track in self.tracks],
                "points": self.points,
                "knockout": self.knockout,
            }
        )

    @cached_property
    def bracket(self) -> list[list[int]]:
        """The teams in each heat of each round of a knock-out."""
        rounds, teams = [], len(self.field.teams)
        while teams > 1:
            rounds.append(even_sizes(teams, min(-(-teams // _HEAT_TEAMS), _MOST_HEATS)))
            teams = sum(map(better_half, rounds[-1]))
        return rounds

    @property
    def races(self) -> int:
        return sum(map(len, self.bracket)) if self.knockout else len(self.tracks)

    def continues(self, saved: "SeasonPlan") -> bool:
        """Whether `saved` is this season as another engine planned it, on its shipped tracks."""
        if len(saved.tracks) != len(self.tracks):
            return False
        tracks = tuple(
            then if _is_shipped_as(now, then, saved.engine_version) else now
            for now, then in zip(self.tracks, saved.tracks, strict=True)
        )
        planned_then = replace(self, tracks=tracks, engine_version=saved.engine_version)
        return planned_then.fingerprint == saved.fingerprint

    def track_of(self, round_number: int) -> Track:
        return self.tracks[(round_number - 1) % len(self.tracks)]

    def round_name(self, round_number: int) -> str:
        to_go = len(self.bracket) - round_number
        return {0: "Final", 1: "Semi-final"}.get(to_go, f"Round {round_number}")


class Season(Event):
    kind = "season"

    def __init__(self, plan: SeasonPlan, seeding: Seeding) -> None:
        super().__init__(plan.fingerprint, seeding, plan.track_marks)
        self.plan = plan
        self.heats = self._next_round()

    def standings(self, races: int | None = None) -> list[Standing]:
        """After that many races, or all so far."""
        table = knockout_table if self.plan.knockout else points_table
        return table(list(self.plan.field.teams), self.raced[:races], self.plan.points)

    def _next_round(self) -> list[Heat]:
        plan = self.plan
        if plan.knockout:
            return self._knockout_round(self._rounds + 1)
        if self.heats:
            return []
        return [
            Heat(f"Race {i + 1} of {plan.races}", i + 1, track, plan.field, self._heat_seed(i))
            for i, track in enumerate(plan.tracks)
        ]

    def _knockout_round(self, number: int) -> list[Heat]:
        plan = self.plan
        if number > len(plan.bracket):
            return []
        teams = [
            team
            for raced in self._last_round
            for team in heat_order(raced, plan.points)[: raced.heat.through]
        ] or self._first_order()
        sizes, heats = plan.bracket[number - 1], []
        for i, group in enumerate(split(teams, sizes)):
            entrants = tuple(entrant for entrant in plan.field.entrants if entrant.team in group)
            title = plan.round_name(number) + f", heat {i + 1} of {len(sizes)}" * (len(sizes) > 1)
            field, seed = replace(plan.field, entrants=entrants), self._heat_seed(i)
            through = better_half(len(group))
            heats.append(Heat(title, number, plan.track_of(number), field, seed, through=through))
        return heats

    def _first_order(self) -> list[str]:
        """By seeds and not by numpy's shuffle, which may change and would strand a saved season."""
        teams = list(self.plan.field.teams)
        lots = [child_seed(self.seeding.seed, Stream.TICKETS, i) for i in range(len(teams))]
        return [team for _, team in sorted(zip(lots, teams, strict=True))]


def plan_season(
    tracks: Sequence[Track],
    field: Field,
    *,
    points: Sequence[int] = DEFAULT_POINTS,
    knockout: bool = False,
    overridden: bool = False,
) -> SeasonPlan:
    marks = {mark for track in tracks for mark in track_marks(track, overridden=overridden)}
    plan = checked_plan(tracks, field, points, knockout, tuple(sorted(marks)))
    for number, marbles in _largest_fields(plan):
        track = plan.track_of(number)
        try:
            check_field(track, make_field(marbles))
        except WhirlyError as error:
            error.args = (f"{track.name}: {error.args[0]}", *error.args[1:])
            raise
    return plan


def checked_plan(
    tracks: Sequence[Track],
    field: Field,
    points: Sequence[int],
    knockout: bool,
    marks: tuple[str, ...],
) -> SeasonPlan:
    if not 1 <= len(tracks) <= MOST_TRACKS:
        raise WhirlyError(f"a season takes from 1 to {MOST_TRACKS} tracks, not {len(tracks)}")
    if knockout and len(field.teams) < 2:
        raise WhirlyError("a knock-out needs at least two names or teams")
    return SeasonPlan(tuple(tracks), field, check_points(points), bool(knockout), marks)


def check_points(points: Sequence[int]) -> tuple[int, ...]:
    if not isinstance(points, Sequence) or not 1 <= len(points) <= MAX_MARBLES:
        raise WhirlyError(f"give points for 1 to {MAX_MARBLES} places, as in 10,6,4")
    for score in points:
        if not is_whole(score) or not 0 <= score <= _MOST_POINTS:
            raise WhirlyError(f"points are whole numbers from 0 to {_MOST_POINTS:,}, not {score!r}")
    return tuple(map(int, points))


def parse_points(text: str) -> list[int]:
    words = text.replace(",", " ").replace(";", " ").split()
    if not words or not all(word.isdecimal() and len(word) < 20 for word in words):
        raise WhirlyError(f"points are whole numbers for the places, as in 10,6,4, not {text!r}")
    return [int(word) for word in words]


def better_half(teams: int) -> int:
    return (teams + 1) // 2


def _is_shipped_as(now: Track, then: Track, version: int) -> bool:
    marks = *track_marks(now), *track_marks(then, engine_version=version)
    return now.name == then.name and not marks


def _largest_fields(plan: SeasonPlan) -> list[tuple[int, int]]:
    """Rounds, and the most marbles that a heat in each could hold."""
    if not plan.knockout:
        return [(number + 1, len(plan.field.entrants)) for number in range(plan.races)]
    counts = sorted(plan.field.teams.values(), reverse=True)
    rounds = enumerate(plan.bracket, 1)
    return [(number, sum(counts[:size])) for number, sizes in rounds for size in set(sizes)]

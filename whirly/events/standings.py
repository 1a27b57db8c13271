"""A season's table."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from whirly.events.heat import Raced


@dataclass(frozen=True)
class Standing:
    """A team, or a name that races alone. `scores` has one for each race, None if it sat out.

    In a knock-out, `points` counts the rounds that it came through.
    """

    place: int
    name: str
    points: int
    wins: int
    scores: tuple[int | None, ...]


def scores(raced: Raced, points: Sequence[int]) -> dict[str, int]:
    """Each team's points in one race, in the order of their best marbles."""
    teams = dict.fromkeys((marble.team for marble in raced.result.marbles), 0)
    for marble, score in zip(raced.result.marbles, points, strict=False):
        teams[marble.team] += score if marble.is_ranked else 0
    return teams


def heat_order(raced: Raced, points: Sequence[int]) -> list[str]:
    """By points, and then by the better marble."""
    scored = scores(raced, points)
    return sorted(scored, key=lambda team: -scored[team])


class PointsTable:
    """Ties go to more wins, then more second places and so on, then to the latest race."""

    def __init__(self, points: Sequence[int], teams: Sequence[str] = ()) -> None:
        self._points, self._totals = points, Counter[str]()
        self._places = {team: Counter[int]() for team in teams}
        self._latest: list[str] = []

    def add(self, raced: Raced) -> None:
        self._totals.update(scores(raced, self._points))
        self._latest = heat_order(raced, self._points)
        for rank, marble in enumerate(raced.result.marbles, 1):
            places = self._places.setdefault(marble.team, Counter())
            if marble.is_ranked:
                places[rank] += 1

    def standings(self, scored: Collection[Mapping[str, int]]) -> list[Standing]:
        """`scored` holds the scores of each race that is to be listed."""
        order = sorted(dict.fromkeys([*self._latest, *self._places]), key=self._rank)
        return _table(order, self._totals, {t: p[1] for t, p in self._places.items()}, scored)

    def _rank(self, team: str) -> list[tuple[float, int]]:
        countback = sorted((place, -times) for place, times in self._places[team].items())
        return [(0, -self._totals[team]), *countback, (math.inf, 0)]


def points_table(
    teams: Sequence[str], races: Sequence[Raced], points: Sequence[int]
) -> list[Standing]:
    table = PointsTable(points, teams)
    for raced in races:
        table.add(raced)
    return table.standings([scores(raced, points) for raced in races])


def knockout_table(
    teams: Sequence[str], races: Sequence[Raced], points: Sequence[int]
) -> list[Standing]:
    """By rounds come through, then by how near each came in its last heat."""
    rounds: Counter[str] = Counter()
    missed_by = dict.fromkeys(teams, 0)
    for raced in races:
        for rank, team in enumerate(heat_order(raced, points), 1):
            rounds[team] += rank <= raced.heat.through
            missed_by[team] = max(rank - raced.heat.through, 0)
    order = sorted(teams, key=lambda team: (-rounds[team], missed_by[team]))
    wins = Counter(best.team for raced in races if (best := raced.result.marbles[0]).place)
    return _table(order, rounds, wins, [scores(raced, points) for raced in races])


def _table(
    order: Sequence[str],
    totals: Mapping[str, int],
    wins: Mapping[str, int],
    scored: Collection[Mapping[str, int]],
) -> list[Standing]:
    return [
        Standing(place, team, totals[team], wins[team], tuple(race.get(team) for race in scored))
        for place, team in enumerate(order, 1)
    ]

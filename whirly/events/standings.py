"""A season's table."""

import math
from collections import Counter
from collections.abc import Sequence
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
        teams[marble.team] += score if marble.place else 0
    return teams


def heat_order(raced: Raced, points: Sequence[int]) -> list[str]:
    """By points, and then by the better marble."""
    scored = scores(raced, points)
    return sorted(scored, key=lambda team: -scored[team])


def points_table(
    teams: Sequence[str], races: Sequence[Raced], points: Sequence[int]
) -> list[Standing]:
    """Ties go to more wins, then more second places and so on, then to the latest race."""
    totals: Counter[str] = Counter()
    places: dict[str, list[float]] = {team: [math.inf] for team in teams}
    for raced in races:
        totals.update(scores(raced, points))
        for marble in raced.result.marbles:
            places[marble.team] += [marble.place] if marble.place else []
    latest = heat_order(races[-1], points) if races else teams
    order = sorted(latest, key=lambda team: (-totals[team], sorted(places[team])))
    return _table(order, totals, races, points)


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
    return _table(order, rounds, races, points)


def _table(
    order: Sequence[str], totals: Counter[str], races: Sequence[Raced], points: Sequence[int]
) -> list[Standing]:
    scored = [scores(raced, points) for raced in races]
    wins = Counter(best.team for raced in races if (best := raced.result.marbles[0]).place)
    return [
        Standing(place, team, totals[team], wins[team], tuple(race.get(team) for race in scored))
        for place, team in enumerate(order, 1)
    ]

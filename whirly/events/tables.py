"""Draws and seasons as CSV."""

from collections.abc import Sequence

from whirly.events.kept import KeptEvent
from whirly.events.season import Season
from whirly.formats.tables import Cell, csv_bytes


def standings_csv(season: Season) -> bytes:
    """One row for each name or team, with its points in each race."""
    titles = [f"race_{number + 1}" for number in range(len(season.raced))]
    rows: list[Sequence[Cell]] = [["place", "name", "points", "wins", *titles]]
    rows += [[s.place, s.name, s.points, s.wins, *s.scores] for s in season.standings()]
    return csv_bytes(rows)


def winners_csv(draws: Sequence[KeptEvent]) -> bytes:
    """One row for each winner of each draw."""
    rows: list[Sequence[Cell]] = [
        ["drawn", "prize", "name", "entries", "track", "fingerprint", "phrase", "seed", "marks"]
    ]
    for kept in draws:
        terms: list[Cell] = [kept.entries, kept.tracks[0], kept.fingerprint, kept.phrase, kept.seed]
        for prize, name in enumerate(kept.winners, 1):
            rows.append([kept.when, prize, name, *terms, ", ".join(kept.marks)])
    return csv_bytes(rows)

"""A season's standings as CSV."""

from collections.abc import Sequence

from whirly.events.season import Season
from whirly.formats.tables import Cell, csv_bytes


def standings_csv(season: Season) -> bytes:
    """One row for each name or team, with its points in each race, and any doubt about them."""
    titles = [f"race_{number + 1}" for number in range(len(season.raced))]
    doubt = season.verification.marks
    rows: list[Sequence[Cell]] = [
        ["place", "name", "points", "wins", *titles, *["marks"] * len(doubt)]
    ]
    rows += [[s.place, s.name, s.points, s.wins, *s.scores, *doubt] for s in season.standings()]
    return csv_bytes(rows)

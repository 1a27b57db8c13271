"""The table of a batch's results: one row for each marble in each race."""

from collections.abc import Sequence
from typing import NamedTuple

from whirly.formats.tables import byte_order_mark, csv_lines
from whirly.racing.field import Field
from whirly.racing.result import Ending, Outcome, RaceResult


class MarbleRow(NamedTuple):
    race: int
    seed: int
    name: str
    team: str
    slot: int
    outcome: Outcome
    place: int | None
    time: float | None
    mass: float
    radius: float
    ending: Ending
    taps: int


def marble_rows(number: int, race: RaceResult) -> list[MarbleRow]:
    start, end = (number, race.seed), (race.ending, race.taps)
    return [
        MarbleRow(
            *start, m.name, m.team, m.slot, m.outcome, m.place, m.time, m.mass, m.radius, *end
        )
        for m in race.marbles
    ]


class Table:
    """The rows as CSV. With several fields, a last column gives the race's number of marbles."""

    def __init__(self, fields: Sequence[Field]) -> None:
        self._sized = len(fields) > 1
        self._mark = byte_order_mark(*(m.name + m.team for field in fields for m in field.entrants))

    def header(self) -> bytes:
        return self._mark + csv_lines([MarbleRow._fields + ("marbles",) * self._sized])

    def rows(self, number: int, race: RaceResult) -> bytes:
        size = (len(race.marbles),) * self._sized
        return csv_lines((*row, *size) for row in marble_rows(number, race))

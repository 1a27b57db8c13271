"""The CSV table: one row for each marble in each race."""

from collections.abc import Sequence

from whirly.formats.tables import text_cell
from whirly.racing.field import Field
from whirly.racing.result import RaceResult

_HEADER = "race,seed,name,team,slot,outcome,place,time,mass,radius,ending,taps"


class Table:
    """With several fields, a last column gives the number of marbles in the race."""

    def __init__(self, fields: Sequence[Field]) -> None:
        self._sized = len(fields) > 1
        self._names = {
            (entrant.name, entrant.team): f"{text_cell(entrant.name)},{text_cell(entrant.team)}"
            for field in fields
            for entrant in field.entrants
        }

    def header(self) -> bytes:
        """Excel reads UTF-8 only after a byte-order mark. Plain ASCII is safer without one."""
        plain = all(cells.isascii() for cells in self._names.values())
        return f"{_HEADER}{',marbles' * self._sized}\n".encode("utf-8" if plain else "utf-8-sig")

    def rows(self, number: int, race: RaceResult) -> bytes:
        size = f",{len(race.marbles)}" * self._sized
        start, end = f"{number},{race.seed}", f"{race.ending},{race.taps}{size}\n"
        return "".join(
            f"{start},{self._names[m.name, m.team]},{m.slot},{m.outcome},{m.place or ''},"
            f"{'' if m.time is None else m.time},{m.mass},{m.radius},{end}"
            for m in race.marbles
        ).encode()

"""The CSV table: one row for each marble in each race."""

import re

from whirly.racing.field import Field
from whirly.racing.result import RaceResult

_HEADER = "race,seed,name,team,slot,outcome,place,time,mass,radius,ending,taps\n"
_MONTH = (
    "jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    "|oct(ober)?|nov(ember)?|dec(ember)?"
)
# What pandas or a spreadsheet would take for something other than text, quoted or not.
_NOT_TEXT = re.compile(
    rf"""\s*(
        [-=+@'#＝＋－＠].*                              # a formula or an error
        | (na|n/a|<na>|nan|null|none|true|false|inf|infinity|1\.\#\w+)\s*
        | (?=.*\d)([\d\s.,:/%$€£¥()+-]|(?<=[\d.])[et]|[ap]m|{_MONTH})+   # a number or a date
    )""",  # noqa: RUF001
    re.IGNORECASE | re.VERBOSE,
)


class Table:
    def __init__(self, field: Field) -> None:
        self._names = {
            entrant.name: f"{text_cell(entrant.name)},{text_cell(entrant.team)}"
            for entrant in field.entrants
        }

    def header(self) -> bytes:
        """Excel reads UTF-8 only after a byte-order mark. Plain ASCII is safer without one."""
        plain = all(cells.isascii() for cells in self._names.values())
        return _HEADER.encode("utf-8" if plain else "utf-8-sig")

    def rows(self, number: int, race: RaceResult) -> bytes:
        start, end = f"{number},{race.seed}", f"{race.ending},{race.taps}\n"
        return "".join(
            f"{start},{self._names[m.name]},{m.slot},{m.outcome},{m.place or ''},"
            f"{'' if m.time is None else m.time},{m.mass},{m.radius},{end}"
            for m in race.marbles
        ).encode()


def text_cell(text: str) -> str:
    """A leading apostrophe keeps a name as text. Removing one always gives the name back."""
    if _NOT_TEXT.fullmatch(text):
        text = "'" + text
    return '"' + text.replace('"', '""') + '"' if re.search(r'[",;]', text) else text

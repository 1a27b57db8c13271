"""Text cut into rows and cells, and the notes that are made while reading them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from whirly.errors import WhirlyError
from whirly.formats.names.identity import ADDRESS, UNSEEN

MOST_ROWS, MOST_COLUMNS = 50_000, 200
SEPARATORS = "\t;,|"
TITLE = re.compile(r"(?i)[\d:#]|(?:\S+ ){3}|raffle|draw\b|list\b|names")

_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Excel's hint, a fence copied from a chat, or the rule under a Markdown table's headings.
_NOT_A_ROW = re.compile(r'^ *+(?:"?sep=.?"?|```\w*+|(?=.*\|)(?=.*--)[-:| ]++) *+$', re.MULTILINE)
_FACT = re.compile(rf"[#$£€+]?\d[\d\s.,:/-]*+(?:[€%)]|[AP]M)?|https?://\S++|{ADDRESS.pattern}")


class Row(NamedTuple):
    """`filled` are the cells that are not blank, and `gap` says that a blank line stands above."""

    number: int
    cells: list[str]
    filled: list[str]
    gap: bool = False

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Notes:
    """Says where in a list something is, and gathers the warnings about it."""

    def __init__(self, source: str) -> None:
        self.source = source or "The list"
        self._place = f"{source}:" if source else "Line "
        self._kinds: dict[str, list[str]] = {}

    def at(self, line: int, text: str) -> str:
        return f"{self._place}{line}: {text}"

    def error(self, line: int, text: str) -> WhirlyError:
        return WhirlyError(self.at(line, text))

    def add(self, kind: str, line: int, text: str) -> None:
        self._kinds.setdefault(kind, []).append(self.at(line, text))

    def __iter__(self) -> Iterator[str]:
        for first, *more in self._kinds.values():
            yield first + f" (and {len(more):,} more like it)" * bool(more)


def cleaned(text: str) -> str:
    """The text with one kind of line end, and without the lines that only format a table."""
    text = UNSEEN.sub("", _LINE_END.sub("\n", text))
    return _NOT_A_ROW.sub("", unicodedata.normalize("NFC", text))


def rows_of(text: str, separator: str) -> list[Row]:
    """The rows that are not blank. Raises `csv.Error` at a quotation mark that is never closed."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, number, gap, unclosed = [], 1, False, text.count('"') % 2
    for written in reader:
        if unclosed and any(separator in cell.partition("\n")[2] for cell in written):
            raise csv.Error(number)
        cells = [" ".join(cell.split()) for cell in written[:MOST_COLUMNS]]
        if any(cells):
            rows.append(Row(number, cells, [*filter(None, cells)], gap))
        number, gap = reader.line_num + 1, not any(cells)
    return rows


def is_fact(cell: str) -> bool:
    """A number, a date, a price or an address says something about a person, and is no name."""
    return bool(_FACT.fullmatch(cell))

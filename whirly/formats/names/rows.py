"""Text cut into rows and cells, and the notes that are made while reading them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from whirly.errors import WhirlyError
from whirly.formats.names.identity import ADDRESS, UNSEEN, clean_name

MOST_COLUMNS = 200
SEPARATORS = "\t;,|"

_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
# Excel's hint, a fence copied from a chat, or the rule under a Markdown table's headings.
_NOT_A_ROW = re.compile(r'^ *+(?:"?sep=.?"?|```\w*+|(?=.*\|)(?=.*--)[-:| ]++) *+$', re.MULTILINE)
_FACT = re.compile(r"[#$£€+]?\d[\d\s.,:/-]*+(?:[€%)]|[AP]M)?|https?://\S++")
_TITLE = re.compile(r"(?i)[\d:#]|(?:\S+ ){3}|raffle|draw\b|list\b|names")


class Row(NamedTuple):
    """`gap` says that a blank line stands above it."""

    number: int
    cells: list[str]
    gap: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


class Notes:
    """Says where in a list something is, and gathers the warnings about it."""

    def __init__(self, source: str) -> None:
        self.source = source or "The list"
        self._place = f"{source}:" if source else "Line "
        self._firsts: dict[str, str] = {}
        self._counts: Counter[str] = Counter()

    def at(self, line: int, text: str) -> str:
        return f"{self._place}{line}: {text}"

    def error(self, line: int, text: str) -> WhirlyError:
        return WhirlyError(self.at(line, text))

    def add(self, kind: str, line: int, text: str) -> None:
        """Only the first note of a `kind` is spelt out. The rest are counted."""
        self._firsts.setdefault(kind, self.at(line, text))
        self._counts[kind] += 1

    def __iter__(self) -> Iterator[str]:
        for kind, count in self._counts.items():
            yield self._firsts[kind] + f" (and {count - 1:,} more like it)" * (count > 1)


def cleaned(text: str) -> str:
    """The text with one kind of line end, and without the lines that only format a table."""
    return _NOT_A_ROW.sub("", UNSEEN.sub("", _LINE_END.sub("\n", text)))


def rows_of(text: str, separator: str) -> list[Row]:
    """The rows that are not blank. Raises `csv.Error` at a quotation mark that is never closed."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, number, gap, unclosed = [], 1, False, text.count('"') % 2
    for cells in reader:
        if unclosed and any(separator in cell.partition("\n")[2] for cell in cells):
            raise csv.Error(number)
        row = Row(number, [cell and clean_name(cell) for cell in cells[:MOST_COLUMNS]], gap)
        number, gap = reader.line_num + 1, not any(row.cells)
        if not gap:
            rows.append(row)
    return rows


def is_fact(cell: str) -> bool:
    """A number, a date, a price or an address says something about a person, and is no name."""
    return bool(_FACT.fullmatch(cell) or ADDRESS.fullmatch(cell))


def holds_facts(rows: Iterable[Row], index: int) -> bool:
    cells = [row.cell(index) for row in rows if row.cell(index)]
    return bool(cells) and all(map(is_fact, cells))


def may_be_title(text: str) -> bool:
    return bool(_TITLE.search(text))

"""Text cut into lines, or into the rows and cells of a table."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

MOST_COLUMNS = 200
SEPARATORS = "\t;,|"
CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ufffe\uffff]")

_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u2060\ufeff\ud800-\udfff]")
_QUOTED = r'"((?:[^"]|"")*+)"'
# A spreadsheet quotes a cell that holds a comma, a quote or a line break, and pads short rows.
_QUOTED_ROW = re.compile(rf"[ \t,;]*+{_QUOTED}[ \t,;]*+(?:\n|\Z)")
_QUOTED_COLUMNS = re.compile(rf"^{_QUOTED}[,;]|[,;] ?{_QUOTED}$")
# Excel's hint, a fence copied from a chat, or the rule under a Markdown table's headings.
_NOT_A_ROW = re.compile(r'^ *+(?:"?sep=.?"?|```\w*+|(?=.*\|)(?=.*--)[-:| ]++) *+$', re.MULTILINE)
_FILLED = re.compile(r"[^\s,;]")


class Line(NamedTuple):
    """`text` has lost its quotes and padding. `runs_on` if it ended with a comma or the like."""

    number: int
    text: str
    quoted: bool = False
    runs_on: bool = False

    @property
    def has_columns(self) -> bool:
        return not self.quoted and bool("\t" in self.text or _QUOTED_COLUMNS.search(self.text))


class Row(NamedTuple):
    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, index: int | None) -> str:
        return "" if index is None or index >= len(self.cells) else self.cells[index]


def cleaned(text: str) -> str:
    """With one kind of line end, and without what nobody meant as a name."""
    text = _NOT_A_ROW.sub("", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))
    return unicodedata.normalize("NFC", text)


def tidy(cell: str) -> str:
    return " ".join(cell.split())


def lines_of(text: str) -> Iterator[Line]:
    """Those that are not blank."""
    position, counted, number = 0, 0, 1
    while filled := _FILLED.search(text, position):
        start = max(text.rfind("\n", position, filled.start()) + 1, position)
        number, counted = number + text.count("\n", counted, start), start
        if quoted := _QUOTED_ROW.match(text, start):
            line, position = Line(number, tidy(quoted[1].replace('""', '"')), True), quoted.end()
        else:
            position = text.find("\n", start) + 1 or len(text)
            whole = text[start:position].strip()
            line = Line(number, whole.strip(",; \t").strip(), runs_on=whole[-1] in ",;")
        if line.text:
            yield line


def rows_of(text: str, separator: str) -> Iterator[Row]:
    """Those that are not blank. Raises `csv.Error` at a cell of enormous length."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 1
    for cells in reader:
        if any(cells) and any(map(str.strip, cells)):
            # Only a quote left open swallows whole rows.
            if any(separator in cell.partition("\n")[2] for cell in cells) and _unclosed(text):
                raise csv.Error(number)
            yield Row(number, [tidy(cell) for cell in cells[:MOST_COLUMNS]])
        number = reader.line_num + 1


def _unclosed(text: str) -> bool:
    return text.count('"') % 2 == 1

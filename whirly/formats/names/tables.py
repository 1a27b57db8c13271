"""Finding the tables in a file. Each runs from its headings to the next section."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from whirly.formats.names import headings
from whirly.formats.names.headings import role_of, says
from whirly.formats.names.identity import ADDRESS, name_key, without_addresses
from whirly.formats.names.rows import SEPARATORS, TITLE, Row, is_fact, rows_of

_HEADINGS_WITHIN = 40  # rows
_NEAR = 8  # the rows that show what a column holds
_SURE = 2  # signs of headings; with fewer, the row could be somebody's


@dataclass
class Table:
    header: list[str]  # empty if there are no headings
    rows: list[Row] = field(default_factory=list)
    title: str = ""
    is_typed: bool = False  # one column, in which every line is a name

    @cached_property
    def columns(self) -> dict[int, str]:
        """The heading of each column that has something in it."""
        used = {i for row in self.rows for i, cell in enumerate(row.cells) if cell}
        return {i: self.header[i] if i < len(self.header) else "" for i in sorted(used)}

    @cached_property
    def mail(self) -> list[int]:
        """The columns that hold e-mail addresses."""
        rows = [row for row in self.rows if "@" in "".join(row.filled)]
        return [i for i in self.columns if any(ADDRESS.search(row.cell(i)) for row in rows)]

    def values(self, index: int) -> list[str]:
        return [*dict.fromkeys(row.cell(index) for row in self.rows)]

    def holds_facts(self, index: int) -> bool:
        cells = filter(None, (row.cell(index) for row in self.rows))
        return is_fact(next(cells, "")) and all(map(is_fact, cells))

    def headed(self, pattern: str) -> list[int]:
        return [i for i, heading in self.columns.items() if says(heading, pattern)]

    def key(self, index: int) -> str:
        """What an option calls the column: its heading if that is its own, or else its number."""
        heading = self.columns.get(index, "")
        return heading if self.find(heading) == index and not is_fact(heading) else str(index + 1)

    def find(self, key: str) -> int | None:
        known = {str(i + 1): i for i in (*self.columns, *range(len(self.header)))}
        known |= {name_key(cell): i for i, cell in reversed([*enumerate(self.header)]) if cell}
        return known.get(name_key(key))

    def sample(self, *columns: int) -> str:
        cells = (" ".join(filter(None, map(row.cell, columns))) for row in self.rows[:50])
        return ", ".join(without_addresses(cell)[:20] for cell in [*filter(None, cells)][:2]) + "…"


def find_tables(text: str, column: str | None) -> list[Table]:
    """The tables under their headings, or else all the rows as one table with none."""
    unquoted = text.replace('"', "") if text.count('"') % 2 else text
    top = "\n".join(unquoted.split("\n", 3 * _HEADINGS_WITHIN)[: 3 * _HEADINGS_WITHIN])
    asked = {name_key(part) for part in (column, *column.split("+"))} if column else set()
    starts = {each: _first_headings(rows_of(top, each), asked) for each in SEPARATORS}
    separator = max(SEPARATORS, key=lambda s: (starts[s][0], s in top and s != "|", s == "\t"))
    signs, start = starts[separator]
    # "Player, Gary" is a name, where a spreadsheet would have written "Player,Club".
    is_typed = separator == "," and top.count(",") == top.count(", ")
    rows = rows_of(text if signs else unquoted, separator)
    if signs < (_SURE if is_typed else 1) or start >= len(rows):
        return [Table([], rows)]
    return _split(rows, start)


def _first_headings(rows: Sequence[Row], asked: set[str]) -> tuple[int, int]:
    """The signs of the first row that surely holds headings, or of the top row, and its index."""
    for i, row in enumerate(rows[:_HEADINGS_WITHIN]):
        if len(row.filled) > 1 and any(name_key(c) in asked and not is_fact(c) for c in row.filled):
            return 100, i
        if (signs := _signs(rows, i)) >= _SURE:
            return signs, i
    top = next((i for i, row in enumerate(rows[:-1]) if len(row.filled) > 1), None)
    return (0, 0) if top is None else (_signs(rows, top), top)


def _signs(rows: Sequence[Row], index: int) -> int:
    """Counts the signs that a row holds headings: known words, and words above numbers."""
    row, near = rows[index], [*rows[index + 1 : index + _NEAR]]
    if len(row.cells) < 2 or any(map(ADDRESS.search, row.filled)):
        return 0
    below = Table([], near[: next((n for n, each in enumerate(near) if n and each.gap), None)])
    over_facts = [cell for i, cell in enumerate(row.cells) if cell and below.holds_facts(i)]
    named = [c for c in row.filled if says(c, headings.MAYBE_NAMES) and c not in over_facts]
    leads = row.cells[0] in named or any("name" in cell.casefold() for cell in named)
    signs = leads + _SURE * any(says(cell, headings.NAMES) for cell in row.filled)
    if len(row.filled) > 1 and not any(map(is_fact, row.filled)):
        known = [c for c in row.filled if role_of(c) or (named and says(c, headings.EMAIL))]
        signs += len(known) + bool(over_facts)
    return signs


def _split(rows: Sequence[Row], start: int) -> list[Table]:
    """A section starts only after a blank line or a title, which is a row with one cell."""
    header, above = rows[start], rows[start - 1]
    tables = [Table(header.cells, [], above.filled[0] if start and len(above.filled) == 1 else "")]
    # Rows above the headings are a summary, unless the headings were sorted in among the people.
    if (
        not header.gap
        and len({_shape(row) for row in (*rows[:start], *rows[start + 1 :][:1])}) == 1
    ):
        tables.insert(0, Table(header.cells, [r for r in rows[:start] if len(r.filled) > 1]))
    for i, row in enumerate(rows[start + 1 :], start + 1):
        table, above = tables[-1], rows[i - 1]
        titled = len(above.filled) == 1 and not row.gap and above in table.rows[-1:]
        titled = titled and (above.gap or len(row.filled) > 1)
        if row.cells == table.header and not titled:
            continue
        if (row.gap or titled or not table.rows) and _heads_section(rows, i, table, titled=titled):
            tables.append(Table(row.cells, [], table.rows.pop().filled[0] if titled else ""))
        elif titled and above.gap and len(row.filled) > 1 and _is_subheading(above.filled[0]):
            tables.append(Table(table.header, [row], table.rows.pop().filled[0]))
        else:
            table.rows.append(row)
    return [table for table in tables if table.rows] or tables[-1:]


def _heads_section(rows: Sequence[Row], index: int, table: Table, *, titled: bool) -> bool:
    """Whether the row holds headings, or has words where the table above has only facts."""
    row, above = rows[index], Table([], table.rows[:_NEAR])
    if any(map(is_fact, row.filled)):
        return False
    misfits = [i for i in above.columns if row.cell(i) and above.holds_facts(i)]
    # Somebody may have written "none" for an address, but not everybody in a section.
    below = Table([], [*rows[index + 1 : index + _NEAR]])
    loses_mail = bool(above.mail and below.rows) and not below.mail
    differs = loses_mail or len(row.cells) != len(table.header) or (titled and rows[index - 1].gap)
    return _signs(rows, index) >= _SURE or bool(misfits and len(row.filled) > 1 and differs)


def _shape(row: Row) -> tuple[tuple[bool, bool], ...]:
    return tuple((is_fact(cell), "@" in cell) for cell in row.cells)


def _is_subheading(text: str) -> bool:
    return bool(TITLE.search(text)) or says(text, headings.NOT_TAKING_PART)

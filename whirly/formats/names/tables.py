"""Finding the tables in a file: where each starts and ends, and which row holds its headings."""

import csv
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from whirly.formats.names import headings
from whirly.formats.names.headings import names_rank, role_of, says
from whirly.formats.names.identity import ADDRESS, name_key, without_addresses
from whirly.formats.names.rows import (
    SEPARATORS,
    Notes,
    Row,
    holds_facts,
    is_fact,
    rows_of,
)

_HEADINGS_WITHIN = 40  # rows
_NEAR = 8  # the rows below that show what a column holds
Heads = Callable[[Row, Sequence[Row]], bool]


@dataclass
class Table:
    header: list[str]  # empty if there are no headings
    rows: list[Row] = field(default_factory=list)
    title: str = ""

    @cached_property
    def columns(self) -> list[int]:
        """The columns that have something in them."""
        return sorted({i for row in self.rows for i, cell in enumerate(row.cells) if cell})

    @cached_property
    def mail(self) -> list[int]:
        """The columns that hold e-mail addresses."""
        free = [i for i in self.columns if not role_of(self.heading(i))]
        return [i for i in free if any(ADDRESS.search(row.cell(i)) for row in self.rows)]

    def heading(self, index: int) -> str:
        return self.header[index] if index < len(self.header) else ""

    def headed(self, pattern: str) -> list[int]:
        return [i for i in self.columns if says(self.heading(i), pattern)]

    def key(self, index: int) -> str:
        """What an option calls the column: its heading if that is its own, or else its number."""
        heading = self.heading(index)
        alone = [name_key(cell) for cell in self.header].count(name_key(heading)) == 1
        return (
            heading
            if heading and alone and not (is_fact(heading) or "@" in heading)
            else str(index + 1)
        )

    def find(self, key: str) -> int | None:
        known = {str(i + 1): i for i in range(max(len(self.header), *self.columns[-1:], 0) + 1)}
        known |= {name_key(cell): i for i, cell in reversed([*enumerate(self.header)]) if cell}
        return known.get(name_key(key))

    def sample(self, *columns: int) -> str:
        cells = (" ".join(filter(None, map(row.cell, columns))) for row in self.rows[:50])
        return ", ".join(without_addresses(cell)[:20] for cell in [*filter(None, cells)][:2]) + "…"


def headed_tables(text: str, column: str | None, notes: Notes) -> list[Table]:
    """The tables under headings that Whirly knows, or that `column` names."""
    top = "\n".join(text.lstrip().split("\n", 3 * _HEADINGS_WITHIN)[: 3 * _HEADINGS_WITHIN])
    asked = {name_key(part) for part in (column, *column.split("+"))} if column else set()

    def score(row: Row, below: Sequence[Row]) -> int:
        if len(row.cells) < 2 or all(len(each.filled) < 2 for each in (row, *below)):
            return 0
        if any(name_key(cell) in asked and not is_fact(cell) for cell in row.filled):
            return 100
        return _known_headings(row, below)

    best = 0, ""
    for separator in (each for each in SEPARATORS if each in top):
        with suppress(csv.Error):
            rows = rows_of(top if top.count('"') % 2 == 0 else top.replace('"', ""), separator)
            # "Player, Gary" is a name, where a spreadsheet would have written "Player,Club".
            typed = separator == "," and not re.search(r",[^\s\d]|, ?\d|@", top)
            for i, row in enumerate(rows[:_HEADINGS_WITHIN]):
                found = score(row, rows[i + 1 : i + _NEAR])
                if found > 1 or (found and not typed and _starts_block(rows[:-1], i)):
                    best = max(best, (found, separator))
    if not best[0]:
        return []
    rows = rows_of(text, best[1])
    return split_tables(rows, lambda row, below: score(row, below) >= min(best[0], 2), notes)


def heads_facts(row: Row, below: Sequence[Row]) -> bool:
    """Words above a column of numbers or addresses are headings, in any language."""
    worded = len(row.filled) > 1 and not any(map(is_fact, row.filled))
    return (
        worded
        and not any(map(ADDRESS.search, row.filled))
        and any(cell and holds_facts(below, i) for i, cell in enumerate(row.cells))
    )


def split_tables(rows: Sequence[Row], heads: Heads, notes: Notes) -> list[Table]:
    """A table runs from its headings to the next section of the file."""
    tables: list[Table] = []
    table = None
    for i, row in enumerate(rows):
        if table and not _starts_block(rows, i):
            table.rows += [row] * (row.cells != table.header)
            continue
        title = rows[i - 1] if i and not row.gap and len(rows[i - 1].filled) == 1 else None
        below = rows[i + 1 : i + _NEAR]
        below = below[: next((n for n, each in enumerate(below) if n and each.gap), None)]
        if table and row.cells == table.header and not title:
            continue
        is_header = heads(row, below) and not (table and any(map(is_fact, row.filled)))
        if is_header or (
            table and (title or row).gap and _is_other(row, below, table, titled=bool(title))
        ):
            if table and title and title in table.rows[-1:]:
                table.rows.pop()
            table = Table(row.cells, [], title.filled[0] if title else "") if is_header else None
            if table:
                tables.append(table)
            else:
                notes.add("section", row.number, "this section has no names, and is left out")
        elif table and row.gap and len(row.filled) == 1 and _is_subheading(row.filled[0]):
            tables.append(table := Table(table.header, [], row.filled[0]))
        elif table:
            table.rows.append(row)
    return tables


def _is_subheading(text: str) -> bool:
    return text.endswith(":") or says(text, headings.NOT_TAKING_PART)


def _starts_block(rows: Sequence[Row], index: int) -> bool:
    return index < len(rows) and (not index or rows[index].gap or len(rows[index - 1].filled) == 1)


def _known_headings(row: Row, below: Sequence[Row]) -> int:
    """The evidence that the row holds headings. With 1, it could be somebody's row."""
    named = [
        cell
        for i, cell in enumerate(row.cells)
        if names_rank(cell) and (says(cell, headings.WHOLE_NAME) or not holds_facts(below, i))
    ]
    sure = sum("name" in cell.casefold() and headings.heads_a_list(cell) for cell in named)
    others = [c for c in row.filled if role_of(c) or (named and says(c, headings.EMAIL))]
    if any(map(ADDRESS.search, row.filled)):
        return 0
    if not sure and any(map(is_fact, row.filled)) and row.cells[0] not in named:
        return 0
    likely = any(names_rank(cell) > headings.POSSIBLE or cell == row.cells[0] for cell in named)
    return sure + len(others) + likely + bool(named and heads_facts(row, below))


def _is_other(row: Row, below: Sequence[Row], table: Table, *, titled: bool) -> bool:
    """Whether the row heads a section of another shape, with words where the table has facts."""
    above = table.rows[:_NEAR]
    facts = [i for i in range(len(table.header)) if holds_facts(above, i)]
    if not facts or len(row.filled) < 2 or any(map(is_fact, row.filled)):
        return False
    misfits = [i for i in facts if row.cell(i) and not role_of(table.header[i])]
    # Somebody may have written "none" for an address, but not everybody in a section.
    mail = [i for i in misfits if "@" in above[0].cell(i)]
    no_mail = bool(mail and below) and not any("@" in each.cell(mail[0]) for each in below)
    return no_mail or (bool(misfits) and (titled or len(row.cells) != len(table.header)))

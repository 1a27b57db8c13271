"""Which rows of a table are in: the conditions of `--where`, and when to ask for one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from whirly.errors import WhirlyError
from whirly.formats.names import headings
from whirly.formats.names.entries import Choices, ListError
from whirly.formats.names.headings import says
from whirly.formats.names.identity import name_key, shown
from whirly.formats.names.rows import Notes
from whirly.formats.names.tables import Table
from whirly.words import listed

_CONDITION = re.compile(r"(.+?)(!?=)(.*)")


def rows_where(table: Table, where: Sequence[str], notes: Notes) -> Table:
    """The table with only the rows that meet one condition for each column."""
    wanted: dict[tuple[int, str], set[str]] = {}
    for condition in where:
        if not (parts := _CONDITION.fullmatch(condition)):
            raise WhirlyError(f"--where takes COLUMN=VALUE or COLUMN!=VALUE: {shown(condition)}")
        if (i := table.find(parts[1])) is None:
            known = listed([shown(table.key(i)) for i in table.columns][:20])
            cause = f"{notes.source} has no column {shown(parts[1])}, but only {known}"
            raise ListError(cause, "where", {})
        value, values = name_key(parts[3]), {*map(name_key, table.values(i))}
        # A mistyped value would let in the very people whom it was meant to keep out.
        if value not in {*values, "*"} and not says(parts[3], headings.NOT_TAKING_PART):
            cause = f"no row of {notes.source} has {shown(parts[3])} under {shown(parts[1])}"
            raise ListError(cause, "where", _choices(table, i))
        wanted.setdefault((i, parts[2]), set()).update(values if value == "*" else [value])
    rows = table.rows
    for (i, sign), values in wanted.items():
        rows = [row for row in rows if (name_key(row.cell(i)) in values) == (sign == "=")]
    return replace(table, rows=rows)


def check_status(table: Table, columns: Sequence[int], where: Sequence[str], notes: Notes) -> None:
    """Asks who is in, if a column sets some rows apart as refunded, absent or the like."""
    settled = {table.find(each.partition("=")[0]) for each in where}
    for i in (i for i in columns if i not in settled):
        values, heading = table.values(i), table.columns[i]
        odd = [value for value in values if says(value, headings.NOT_TAKING_PART)]
        if not (odd or where) and says(heading, headings.YES_OR_NO):
            odd = [value for value in values if says(value, headings.NO)]
        if not (odd or where) and says(heading, headings.STATUS):
            odd = values[1:]
        if odd and len({*map(name_key, values)}) > 1:
            lines = [row.number for row in table.rows if row.cell(i) == odd[0]]
            cause = f"the column {shown(table.key(i))} has {shown(odd[0]) if odd[0] else 'nothing'}"
            cause += " in some rows, so perhaps not everybody is in"
            raise ListError(notes.at(lines[0], cause), "where", _choices(table, i), lines)


def _choices(table: Table, index: int) -> Choices:
    key, values = table.key(index), table.values(index)
    out = [value for value in values if says(value, headings.NOT_TAKING_PART)]
    choices = {tuple(f"{key}!={v}" for v in out): f"all but {listed(out)}"} if out else {}
    choices |= {(f"{key}={v}",): f"only {v or 'the blanks'}" for v in values[:12] if v not in out}
    return choices | {(f"{key}=*",): "everybody"}

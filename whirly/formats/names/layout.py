"""Telling a table from a list of lines, and from names that run on with commas between."""

import csv
import re
from collections.abc import Sequence
from itertools import islice

from whirly.errors import WhirlyError
from whirly.formats.faults import quoted
from whirly.formats.names import headings, tables
from whirly.formats.names import lines as plain
from whirly.formats.names.collector import Collector
from whirly.formats.names.entries import Column, ListError
from whirly.formats.names.rows import SEPARATORS, Line, Row, cleaned, lines_of, rows_of

WHOLE_LINES = Column("lines", "a name on each line")
EVERY_CELL = Column("all", "every cell is a name")

_SPARE_ROWS = 1000  # for titles, and rows that enter nobody
_ENOUGH_TO_TELL = 600  # lines
# Chinese and Japanese have commas of their own.
_PARTING = re.compile(r"[,;\t\uff0c\uff1b\u3001]")
_AFTER_A_NAME = re.compile(r"(?i)(?:jr|sr|ii|iii|iv|ph\.?d|m\.?d|esq|inc|ltd|llc)\.?")
_COUNT_THEN_MORE = re.compile(r"[*×] ?\d++ ?[,;] ?[^\d\s]")
_EACH_COMMA = "took each comma for the start of a new name"
_DECIMAL_COUNT = re.compile(r"[*×] ?\d++,\d++$")


def collect(text: str, column: str | None, into: Collector) -> None:
    """`column` is a heading, a column's number, "lines" or "all"."""
    text, column = cleaned(text), (column or "").strip() or None
    lines = list(islice(lines_of(text), into.most + _SPARE_ROWS + 1))
    if len(lines) > into.most + _SPARE_ROWS:
        raise into.too_many(lines[into.most].number)
    try:
        if lines and _is_aligned(lines[0]):
            text = re.sub("  +", "\t", text)
        if found := tables.find_header(text, column):
            separator, header = found
            tables.collect_headed(list(rows_of(text, separator)), header, column, into)
        elif lines:
            _collect_bare(text, plain.below_heading(lines, column, into), column, into)
    except csv.Error:
        raise WhirlyError(
            f"{into.source} has a quotation mark that is never closed, or a cell far too long "
            "for a name; put one name on each line"
        ) from None


def _is_aligned(line: Line) -> bool:
    """Whether these are headings, over columns that were lined up with spaces."""
    first, *others = re.split("  +", line.text[:400])
    return headings.names_rank(first) == headings.SURE and any(map(headings.role_of, others))


def _collect_bare(text: str, lines: Sequence[Line], column: str | None, into: Collector) -> None:
    """With no row of headings to go by. A heading over the lines makes each of them a name."""
    if not lines:
        return
    parted = [line for line in lines if not line.quoted and _PARTING.search(line.text)]
    if not parted:
        if column and into.column is None and column not in ("1", "lines", "all"):
            raise WhirlyError(f"{into.source} has only one column, and no {quoted(column)}")
        plain.collect_lines(lines, into)
        return
    counts = {s: sum(s in line.text for line in parted) for s in SEPARATORS[:3]}
    separator = "\t" if counts["\t"] else max(counts, key=counts.__getitem__)
    try:
        rows = [row for row in rows_of(text, separator) if row.number >= lines[0].number]
    except csv.Error:  # no table, but a name may well start with a quotation mark
        rows = [Row(line.number, [line.text]) for line in lines]
    numbered = tables.numbered_columns(rows) if len(rows) > 1 or tables.has_facts(rows) else ()
    into.columns = (*numbered, EVERY_CELL, WHOLE_LINES)
    way = column if into.column is None else WHOLE_LINES.key
    way = way or _likely_way(lines[:_ENOUGH_TO_TELL], rows[:_ENOUGH_TO_TELL], into)
    into.column = way
    if way == WHOLE_LINES.key:
        plain.collect_lines(lines, into)
    elif way == EVERY_CELL.key:
        plain.collect_lines(_run_on(lines, into), into)
    elif way is None or way in [each.key for each in numbered]:
        tables.collect_unheaded(rows, way, into)
    else:
        raise ListError(f"{into.source} has no column {quoted(way)}", "column", into.columns)


def _likely_way(lines: Sequence[Line], rows: Sequence[Row], into: Collector) -> str | None:
    """The key of one of the two ways, or None for a table."""
    first = lines[0]
    if len(lines) == 1:
        if _DECIMAL_COUNT.search(first.text):
            return WHOLE_LINES.key
        if tables.has_facts(rows):
            return None
        if len(_parts(first, into.most)) == 2 and not _COUNT_THEN_MORE.search(first.text):
            into.note("way", first.number, _EACH_COMMA, "column")
        return EVERY_CELL.key
    if tables.has_facts(rows):
        return None
    if any(_COUNT_THEN_MORE.search(line.text) for line in lines if not line.quoted):
        return EVERY_CELL.key
    widths = [len(_parts(line, into.most)) for line in lines]
    runs_on = all(line.runs_on for line in lines[:-1]) and not lines[-1].runs_on
    if min(widths[:-1]) >= 2 and runs_on:
        if max(widths) == 2:
            into.note("way", first.number, _EACH_COMMA, "column")
        return EVERY_CELL.key
    if any(line.has_columns for line in lines):
        return None
    tight = [line for line in lines if not line.quoted and re.search(r";|,\S", line.text)]
    if min(widths[:-1]) >= 3 and widths[-1] >= 2:
        if tight or tables.has_repeats(rows):
            return None
        into.note("way", first.number, _EACH_COMMA, "column")
        return EVERY_CELL.key
    wide = [line for line, width in zip(lines, widths, strict=True) if width >= 3]
    if doubted := wide or tight:
        into.note(
            "way", doubted[0].number, f"took {quoted(doubted[0].text)} for one name", "column"
        )
    return WHOLE_LINES.key


def _run_on(lines: Sequence[Line], into: Collector) -> list[Line]:
    """As in "Names: Ann, Bo and Cy"."""
    every = (part for line in lines for part in _parts(line, into.most))
    parts = list(islice(every, into.most + 1))
    if len(parts) < 2:
        return parts
    label, _, first = parts[0].text.partition(":")
    if first.strip() and headings.names_rank(label) == headings.SURE:
        parts[0] = parts[0]._replace(text=first.strip())
    last = parts.pop()
    ending = re.split("(?:^| )and ", last.text, maxsplit=1)
    if len(ending) == 2 and ending[0]:
        into.note("and", last.number, f"took {quoted(last.text)} for two names")
    return parts + [last._replace(text=name) for name in ending if name]


def _parts(line: Line, most: int) -> list[Line]:
    """The names on a line, or just over `most` of them. "Jr." stays with the one before it."""
    if line.quoted:
        return [line]
    parts: list[str] = []
    for found in re.finditer(r' *+"((?:[^"]|"")*+)" *+(?![^,;\t])|[^,;\t，；、]+', line.text):  # noqa: RUF001
        part = (found[1].replace('""', '"') if found[1] is not None else found[0]).strip()
        if parts and _AFTER_A_NAME.fullmatch(part):
            parts[-1] += f", {part}"
        elif part:
            parts.append(part)
        if len(parts) > most + 1:
            break
    return [Line(line.number, part) for part in parts]

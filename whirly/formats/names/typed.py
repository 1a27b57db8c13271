"""A list with no headings that Whirly knows: lines, names parted by commas, or bare columns."""

import csv
import re
from collections.abc import Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from whirly.formats.names import headings
from whirly.formats.names.columns import column_choices, people_in
from whirly.formats.names.entries import Answers, Choices, ListError
from whirly.formats.names.identity import ADDRESS, clean_name, name_key, shown
from whirly.formats.names.people import MOST_ROWS, Person
from whirly.formats.names.rows import Notes, Row, holds_facts, may_be_title, rows_of
from whirly.formats.names.tables import Table, heads_facts, split_tables

WAYS: Choices = {("lines",): "each line is a name", ("all",): "each cell is a name"}

_QUOTED = r'"((?:[^"]|"")*+)"'
# A spreadsheet quotes a cell that holds a comma, a quote or a line break, and pads short rows.
_LINE = re.compile(rf"^[ \t,;]*+{_QUOTED}[ \t,;]*+$|^.++", re.MULTILINE)
_COMMAS = ",;\t\uff0c\uff1b\u3001"
_PART = re.compile(rf" *+{_QUOTED}( *+<[^>]*+>)? *+(?![^{_COMMAS}])|[^{_COMMAS}]++")
_AFTER_A_NAME = re.compile(r"(?i)(?:jr|sr|ii|iii|iv|ph\.?d|m\.?d|esq|inc|ltd|llc)\.?")
_NUMBERED = re.compile(r"[(#]?(\d{1,6})(?:[.):](?!\d)| +[-–]\s| ?\t)\s*+(?=\S)|#(\d{1,6}) ++")
_BARE_NUMBER = re.compile(r"(\d{1,6}) ++")
_BULLET = re.compile(r"(?:[-*–]\s++(?:\[[ xX]\] )?|[•◦▪·]\s*+)(?=\S)")
_LABEL = re.compile(r"(?i)^(?:to|b?cc|from|names?|players|participants|entrants): *(?=\S)")


class _Line(NamedTuple):
    number: int
    text: str
    quoted: bool = False
    runs_on: bool = False  # it ended with a comma


def typed_people(text: str, answers: Answers, notes: Notes) -> tuple[list[Person], Choices]:
    """The people, and the other ways to read them."""
    every, column = _lines(text), answers.column
    lines = _below_heading(every, column, notes)
    is_headed = column and any(_is_called(line, column) for line in every[: -len(lines) or None])
    parted = [line for line in lines if len(_parts(line)) > 1]
    if not parted or is_headed:
        if column and not is_headed and column not in ("1", "lines", "all"):
            raise ListError(f"{notes.source} has no column {shown(column)}", "column", WAYS)
        return _one_each(lines, answers, notes), {}
    tables = _bare_tables(text, lines, parted, notes)
    choices = {**(column_choices(tables[-1]) if len(lines) > 1 else {}), **WAYS}
    way = column or _plain_way(lines, parted, tables[-1])
    if way is None:
        cause = f"{shown(parted[0].text)} could be one name, several, or a row of a table"
        first = tables[-1].rows[0].filled * (len(parted) == len(lines) and not tables[-1].header)
        choices |= {
            (cell,): f"the names under the heading {cell}" for cell in first[:3] if "@" not in cell
        }
        numbers = [line.number for line in parted]
        raise ListError(notes.at(numbers[0], cause), "column", choices, numbers)
    if way == "lines":
        return _one_each(lines, answers, notes), choices
    if way == "all":
        return _one_each(_run_on(lines, notes), answers, notes), choices
    return people_in(tables, answers, notes), choices


def _lines(text: str) -> list[_Line]:
    lines, number, counted = [], 1, 0
    for found in _LINE.finditer(text):
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        whole = found[0].strip()
        if found[1] is not None:
            lines.append(_Line(number, found[1].replace('""', '"').strip(), quoted=True))
        else:
            lines.append(_Line(number, whole.strip(",; \t"), runs_on=whole.endswith((",", ";"))))
    return [line for line in lines if clean_name(line.text)]


def _is_called(line: _Line, column: str) -> bool:
    return column not in ("1", "lines", "all") and (
        name_key(line.text).rstrip(":") == name_key(column).rstrip(":")
    )


def _below_heading(lines: list[_Line], column: str | None, notes: Notes) -> list[_Line]:
    """Drops a heading such as "Name", with any title above it."""
    for i, line in enumerate(lines):
        text, above = clean_name(line.text), lines[:i]
        if column and i < 5 and _is_called(line, column):
            return lines[i + 1 :]
        if len(lines) < 2 or not headings.heads_a_list(text):
            if not i and len(lines) > 1 and headings.names_rank(text) >= headings.LIKELY:
                advice = "if it is a heading, end it with a colon"
                notes.add("first", line.number, f"{shown(text)} will race; {advice}")
            continue
        if i == 0 and len(lines) > 2 and headings.says(lines[1].text, headings.WHOLE_NAME):
            continue  # this is a title, such as "Raffle names"
        if i and not re.search(r"(?i)name|[s:]$", text):
            continue  # a marble may be called Player
        set_apart = i and (line.number > above[-1].number + 1 or text.endswith(":"))
        if (set_apart and i == 1) or (i < 5 and all(may_be_title(each.text) for each in above)):
            advice = f"write {text}*1 if it is a name"
            notes.add("heading", line.number, f"took {shown(text)} for a heading; {advice}")
            return lines[i + 1 :]
        if column is None and "name" in text.casefold():
            choices = {(text,): "only the lines below it"} if i < 5 else {}
            cause = notes.at(line.number, f"{shown(text)} looks like a heading among the names")
            raise ListError(cause, "column", choices | {("lines",): "it is a name"}, [line.number])
    return lines


def _parts(line: _Line) -> list[str]:
    """The cells on a line. "Jr." stays with the name before it, and so does a decimal count."""
    if line.quoted or re.fullmatch(r"[^,]*[*×] ?\d++,\d++", line.text):
        return [line.text]
    if (
        "<" in line.text
        and '"' not in line.text
        and (";" in line.text or line.text.count("@") == 1)
    ):
        return [*filter(str.strip, line.text.split(";"))]  # Outlook writes Lee, Ann <...>; ...
    parts: list[str] = []
    for found in islice(_PART.finditer(_LABEL.sub("", line.text)), MOST_ROWS):
        part = found[0] if found[1] is None else found[1].replace('""', '"') + (found[2] or "")
        if parts and _AFTER_A_NAME.fullmatch(part.strip()):
            parts[-1] += f", {part.strip()}"
        elif part.strip():
            parts.append(part.strip())
    return parts


def _bare_tables(
    text: str, lines: Sequence[_Line], parted: Sequence[_Line], notes: Notes
) -> list[Table]:
    counts = {each: sum(each in line.text for line in parted) for each in "\t;,"}
    separator = "\t" if counts["\t"] else max(counts, key=counts.__getitem__)
    try:
        rows = [row for row in rows_of(text, separator) if row.number >= lines[0].number]
    except csv.Error:  # this is no table, but a name may well start with a quotation mark
        rows = rows_of(text.replace('"', ""), separator)
    rows = rows or [Row(line.number, [line.text]) for line in lines]
    # A gradebook's headings end with its row of points or averages.
    tops = [
        i for i, row in enumerate(rows[:5]) if headings.says(row.cell(0), headings.NOT_A_PERSON)
    ]
    if tops and "@" not in str(rows[: tops[-1] + 1]) and "@" in str(rows[tops[-1] + 1 :][:3]):
        return [Table([], rows[tops[-1] + 1 :])]
    wide = next((i for i, row in enumerate(rows) if len(row.filled) > 1), 0)
    if heads_facts(rows[wide], rows[wide + 1 : wide + 50]):
        tables = [table for table in split_tables(rows, heads_facts, notes) if table.rows]
        if tables:
            return tables
    titled = all(may_be_title(row.filled[0]) for row in rows[:wide]) or rows[wide].gap
    return [Table([], rows[wide if titled and wide < 3 else 0 :])]


def _plain_way(lines: Sequence[_Line], parted: Sequence[_Line], table: Table) -> str | None:
    """How anybody would read these lines, or None if people would differ."""
    texts = [line.text for line in parted]
    if any(re.search(r"[*×] ?\d++ ?[,;] ?[^\d\s]|@[\w.-]++>", text) for text in texts):
        return "all"
    if _unnumbered(lines) and not any(re.search(r"\t.*\t", text) for text in texts):
        return "lines"
    facts = [holds_facts(table.rows, i) for i in table.columns]
    is_table = any(facts) and not all(facts) and 2 * len(parted) >= len(lines)
    if is_table and (len(lines) > 1 or facts == [False, True]):
        return "table"
    runs_on = all(line.runs_on for line in lines[:-1]) and (
        len(lines) == 1 or not lines[-1].runs_on
    )
    if (runs_on and len(parted) >= len(lines) - 1) or all(map(ADDRESS.match, texts)):
        return "all"
    # "Smith, Ann" is how one person is written.
    is_one = all(len(_parts(line)) == 2 for line in parted)
    return (
        "lines" if is_one and not any(re.search(r'[;\t]|,\S|", |, "', t) for t in texts) else None
    )


def _run_on(lines: Sequence[_Line], notes: Notes) -> list[_Line]:
    """Splits lines such as "Names: Ann, Bo and Cy"."""
    *parts, last = [_Line(line.number, part) for line in lines for part in _parts(line)]
    ending = re.split("(?:^| )and ", last.text, maxsplit=1) if "@" not in last.text else [last.text]
    if len(ending) == 2 and ending[0]:
        notes.add("and", last.number, f"took {shown(last.text)} for two names")
    return parts + [last._replace(text=name) for name in ending if name]


def _one_each(lines: Sequence[_Line], answers: Answers, notes: Notes) -> list[Person]:
    if answers.where or answers.tickets not in (None, "none"):
        cause = f"{notes.source} is a plain list, with no columns to choose from"
        raise ListError(cause, "where" if answers.where else "tickets", {})
    names = _unnumbered(lines)
    if len(lines) > 2 and names is None and not _NUMBERED.match(lines[0].text):
        names = _unnumbered(lines[1:])
        if names or lines[0].text.endswith(":"):
            title, *lines = lines
            notes.add("title", title.number, f"took {shown(title.text)} for a title")
    names = names or [
        _LABEL.sub("", line.text) if "@" in line.text else line.text for line in lines
    ]
    return [Person(n.number, clean_name(name), {}) for n, name in zip(lines, names, strict=True)]


def _unnumbered(lines: Sequence[_Line]) -> list[str] | None:
    """The names, if all have a bullet or a rising number. `1. FC Köln` alone keeps its own."""
    for pattern in (_BULLET, _NUMBERED, _BARE_NUMBER):
        marks = [mark for line in lines if (mark := pattern.match(line.text))]
        if len(marks) < max(len(lines), 2):
            continue
        numbers = [int(mark[mark.lastindex]) for mark in marks if mark.lastindex]
        if pattern is _BARE_NUMBER:
            counts = len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
        else:
            rises = [later > earlier for earlier, later in pairwise(numbers)]
            counts = sum(rises) >= 0.75 * len(rises)  # people do skip or repeat a number
        if counts:
            return [mark.string[mark.end() :] for mark in marks]
    return None

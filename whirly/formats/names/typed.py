"""Lists with no row of headings: a name on each line, or names with commas between them."""

import re
from itertools import islice, pairwise

from whirly.formats.names import headings
from whirly.formats.names.columns import column_choices, people_in
from whirly.formats.names.entries import Answers, Choices, ListError
from whirly.formats.names.headings import says
from whirly.formats.names.identity import ADDRESS, clean_name, name_key, shown
from whirly.formats.names.people import Person
from whirly.formats.names.rows import MOST_ROWS, TITLE, Notes
from whirly.formats.names.tables import Table

WAYS: Choices = {("lines",): "each line is a name", ("all",): "each cell is a name"}
Lines = dict[int, str]  # by their numbers

_COMMAS = ",;\t\uff0c\uff1b\u3001"
# A cell is quoted, or runs to a comma. "Jr." and the decimals of a count stay with their name.
_CELL = re.compile(
    rf' *+"((?:[^"]|"")*+)" *+(?![^{_COMMAS}])|(?:[*×] ?\d++,\d|[^{_COMMAS}])++'
    rf"(?i:, *(?:jr|sr|ii|iii|iv|ph\.?d|m\.?d|esq|inc|ltd|llc)\.?(?![^{_COMMAS}]))?"
)
_LINE = re.compile(r'^[ \t,;]*+"(?:[^"]|"")*+"[ \t,;]*+$|^.++', re.MULTILINE)
_MARK = re.compile(
    r"(?:[-*–]\s++(?:\[[ xX]\] )?|[•◦▪·]|[(#]?(\d{1,6})(?:[.):](?!\d)| +[-–]\s|\s))\s*+(?=\S)"
)
_LABEL = re.compile(r"(?i)^(?:to|b?cc|from|an|names?|players|participants|entrants): *(?=\S)")


def typed_people(
    text: str, table: Table, answers: Answers, notes: Notes
) -> tuple[list[Person], Choices]:
    """The people, and the other ways to read them. `table` is the same text cut into columns."""
    every, column = _lines(text), answers.column
    lines = _below_heading(every, column, notes)
    if column and any(_is_called(every[number], column) for number in every.keys() - lines):
        column = "lines"
    parted = {number: line for number, line in lines.items() if len(_cells(line)) > 1}
    table = Table([], [row for row in table.rows if row.number >= min(lines, default=0)])
    choices = {**(column_choices(table) if len(lines) > 1 else {}), **WAYS} if parted else {}
    way = column or (_plain_way(lines, parted, table) if parted else "lines")
    if way is None:
        top = table.rows[0].filled[:3] if len(parted) == len(lines) and table.rows else []
        choices |= {(c,): f"the names under the heading {c}" for c in top if "@" not in c}
        cause = f"{shown(parted[min(parted)])} could be one name, several, or a row of a table"
        raise ListError(notes.at(min(parted), cause), "column", choices, [*parted])
    if (way,) not in WAYS and (parted or way != "1"):
        return people_in([_below_title(table, notes)], answers, notes), choices
    if answers.where or answers.tickets not in (None, "none"):
        cause = f"{notes.source} is a plain list, with no columns to choose from"
        raise ListError(cause, "where" if answers.where else "tickets", {})
    names = [
        (number, name)
        for number, line in (_unmarked(lines) or lines).items()
        for name in (_cells(line) if way == "all" or number not in parted else [line.strip(",; ")])
    ]
    if way == "all" and names and "@" not in text:  # the last of "Ann, Bo and Cy"
        number, last = names.pop()
        names += [(number, name) for name in re.split("(?:^| )and ", last, maxsplit=1) if name]
        if " and " in last:
            notes.add("and", number, f"took {shown(last)} for two names")
    return [Person(number, clean_name(name), {}) for number, name in names], choices


def _lines(text: str) -> Lines:
    """The lines that are not blank. A quoted name may run over several."""
    lines, number, counted = {}, 1, 0
    for found in _LINE.finditer(text):
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        lines[number] = found[0].strip()
    return {number: line for number, line in lines.items() if line.strip(',; \t"')}


def _cells(line: str) -> list[str]:
    """A mail program's line parts after each address, and any other at its commas."""
    if "<" in line and ADDRESS.search(line):
        cells = re.sub(rf"({ADDRESS.pattern}>?) *[,;]", "\\1\0", _LABEL.sub("", line)).split("\0")
    else:
        is_list = "@" in line or re.search(f"[{_COMMAS}] *\\S", line)
        found = islice(_CELL.finditer(_LABEL.sub("", line) if is_list else line), MOST_ROWS)
        cells = [cell[0] if cell[1] is None else cell[1].replace('""', '"') for cell in found]
    return [cell.strip() for cell in cells if cell.strip()]


def _is_called(line: str, column: str | None) -> bool:
    is_heading = column not in (None, "1", "lines", "all")
    return is_heading and name_key(line).strip(':,;"') == name_key(column or "").rstrip(":")


def _below_heading(lines: Lines, column: str | None, notes: Notes) -> Lines:
    """Drops a heading such as "Name", with any title above it."""
    numbers, texts, start = [*lines], [line.strip(',; \t"') for line in lines.values()], 0
    for i, text in enumerate(texts if len(texts) > 1 else ()):
        if i < 5 and _is_called(text, column):
            return dict([*lines.items()][i + 1 :])
        is_heading = says(text, f"{headings.SURELY_NAMES}|e-?mails?(?: address(?:es)?)?")
        if i and not (is_heading and re.search(r"(?i)name|[s:]$", text)):
            continue  # a marble may be called Player
        is_titled = i < 5 and all(map(TITLE.search, texts[start:i]))
        if not i and len(texts) > 2 and not _MARK.match(text):
            is_heading = is_heading or bool(_unmarked(dict(enumerate(texts[1:]))))
        if (is_heading or text.endswith(":")) and (
            is_titled or (i == 1 and numbers[1] > numbers[0] + 1)
        ):
            start = i + 1
            notes.add(
                "heading",
                numbers[i],
                f"took {shown(text)} for a heading; write {text}*1 if it is a name",
            )
        elif is_heading and column is None and "name" in text.casefold():
            choices = {(text,): "only the lines below it"} if i < 5 else {}
            cause = notes.at(numbers[i], f"{shown(text)} looks like a heading among the names")
            raise ListError(cause, "column", choices | {("lines",): "it is a name"}, [numbers[i]])
        elif not i and says(text, r"(?!no )(?:\w+ ){1,2}names?|names? of .*"):
            advice = "if it is a heading, end it with a colon"
            notes.add("first", numbers[i], f"{shown(text)} will race; {advice}")
    return dict([*lines.items()][start:])


def _below_title(table: Table, notes: Notes) -> Table:
    """Drops a title, or the rows above a gradebook's first address."""
    top, start = table.rows[:6], 0
    while (
        start < len(top) - 1 and len(top[start].filled) == 1 and TITLE.search(top[start].filled[0])
    ):
        start += 1
    first = next((i for i, row in enumerate(top) if any(map(ADDRESS.search, row.filled))), 0)
    if any(says(row.cell(0), headings.NOT_A_PERSON) for row in top[:first]):
        start = first
    if start:
        notes.add("heading", top[0].number, f"took {shown(top[0].filled[0])} for a title")
    return Table([], table.rows[start:])


def _plain_way(lines: Lines, parted: Lines, table: Table) -> str | None:
    """How anybody would read lines that have commas in them, or None if people would differ."""
    text = "\n".join(line.rstrip(",;") for line in parted.values())
    if re.search(r"[*×] ?\d++ ?[,;] ?[^\d\s]|@[\w.-]++>", text):
        return "all"
    if _unmarked(lines) and not re.search(r"\t.*\t", text):
        return "lines"
    facts = [*map(table.holds_facts, table.columns)]
    is_table = any(facts) and not all(facts) and 2 * len(parted) >= len(lines)
    if is_table and (len(lines) > 1 or facts == [False, True]):
        return "table"
    *runs_on, last = (line.endswith((",", ";")) for line in lines.values())
    if not runs_on or (all(runs_on) and not last) or all(map(ADDRESS.match, parted.values())):
        return "all"
    # "Smith, Ann" is how one person is written.
    is_one = all(len(_cells(line)) == 2 for line in parted.values())
    return "lines" if is_one and not re.search(r'[;\t]|,\S|", |, "', text) else None


def _unmarked(lines: Lines) -> Lines | None:
    """The names, if all have a bullet or a rising number. `1. FC Köln` alone keeps its own."""
    marks = {number: mark for number, line in lines.items() if (mark := _MARK.match(line))}
    numbers = [int(mark[1]) for mark in marks.values() if mark[1]]
    rises = [later > earlier for earlier, later in pairwise(numbers)]
    # People do skip or repeat a number, but bare ones, as in "50 Cent", must count from 1.
    is_bare = all(re.fullmatch(r"\d+ +", mark[0]) for mark in marks.values())
    counts = numbers[:3] == [1, 2, 3] if is_bare else sum(rises) >= 0.75 * len(rises)
    if len(marks) < max(len(lines), 2) or not counts:
        return None
    return {number: mark.string[mark.end() :] for number, mark in marks.items()}

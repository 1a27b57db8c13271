"""Lists with no row of headings: a name on each line, or names with commas between them."""

import re
from itertools import islice, pairwise

from whirly.formats.names import headings
from whirly.formats.names.columns import column_choices
from whirly.formats.names.entries import Choices, ListError
from whirly.formats.names.headings import says
from whirly.formats.names.identity import ADDRESS, clean_name, name_key, shown
from whirly.formats.names.rows import MOST_ROWS, TITLE, Notes, Row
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
_LABEL = re.compile(r"(?i)^(?:to|b?cc|from|an|à|para|names?|players|participants|entrants) ?: *+")
_HEADING = f"{headings.NAMES}|{headings.PEOPLE}|e-?mails?(?: address(?:es)?)?"


def typed_tables(
    text: str, table: Table, column: str | None, notes: Notes
) -> tuple[list[Table], Choices]:
    """The list as tables, and the other ways to read it. `table` is the text cut into columns."""
    sections = _sections(_lines(text), column, notes)
    lines = {number: line for each in sections.values() for number, line in each.items()}
    parted = {number: line for number, line in lines.items() if len(_cells(line, 2)) > 1}
    table = Table([], [row for row in table.rows if row.number in lines])
    choices = {**(column_choices(table) if len(lines) > 1 else {}), **WAYS} if parted else {}
    way = "lines" if any(_is_called(title, column) for title in sections) else column
    if not (way := way or _plain_way(lines, parted, table, notes)):
        top = table.rows[0].filled[:3] if len(parted) == len(lines) and table.rows else []
        choices = {(c,): f"the names under the heading {c}" for c in top if "@" not in c} | choices
        cause = f"{shown(parted[min(parted)])} could be one name, several, or a row of a table"
        raise ListError(notes.at(min(parted), cause), "column", choices, [*parted])
    if (way,) not in WAYS and (parted or way != "1"):
        return [table], choices
    tables = [Table([], [], title, is_typed=True) for title in sections]
    for each, section in zip(tables, sections.values(), strict=True):
        for number, line in (_unmarked(section) or section).items():
            names = _cells(line) if way == "all" or number not in parted else [line.strip(",; ")]
            if way == "all" and len(names) > 1 and "@" not in line:  # as in "Elk, Fox and Owl"
                names[-1:] = filter(None, re.split("(?:^| )(?:and|und|et) ", names[-1], maxsplit=1))
            each.rows += [Row(number, [name], [name]) for name in map(clean_name, names)]
    return tables, choices


def _lines(text: str) -> Lines:
    """The lines that are not blank. A quoted name may run over several."""
    lines, number, counted = {}, 1, 0
    for found in _LINE.finditer(text):
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        lines[number] = found[0].strip()
    return {number: line for number, line in lines.items() if line.strip(',; \t"')}


def _cells(line: str, most: int = MOST_ROWS) -> list[str]:
    """A mail program's line parts after each address, and any other at its commas."""
    line = _LABEL.sub("", line) or line
    if "<" in line and ADDRESS.search(line):
        cells = re.sub(rf"({ADDRESS.pattern}>?) *[,;]", "\\1\0", line).split("\0")
    else:
        found = islice(_CELL.finditer(line), most + 1)
        cells = [cell[0] if cell[1] is None else cell[1].replace('""', '"') for cell in found]
    return [cell.strip() for cell in cells if cell.strip()]


def _is_called(title: str, column: str | None) -> bool:
    return bool(column and column != "1") and name_key(title).rstrip(":") == name_key(column or "")


def _sections(lines: Lines, column: str | None, notes: Notes) -> dict[str, Lines]:
    """The lines under each heading, such as Name, or any line that ends with a colon."""
    sections: dict[str, Lines] = {"": {}}
    title, numbered = "", len(lines) > 2 and _unmarked(dict([*lines.items()][1:]))
    for i, (number, line) in enumerate(lines.items()):
        text = line.strip(',; \t"')
        # Below the top, a marble may be called Player.
        is_low = i > 4 or (i and text.casefold() == "player")
        is_heading = says(text, headings.NAMES if is_low else _HEADING)
        is_heading |= text.endswith(":") or bool(numbered and not _MARK.match(text))
        if len(lines) > 1 and (_is_called(text, column) or (is_heading and not (i and column))):
            above = sections[""]
            follows_title = all(map(TITLE.search, above.values())) or number > i + 1 == 2
            if not title and i < 5 and (follows_title or _is_called(text, column)):
                above.clear()
            title, doubt = text, f"took {shown(text)} for a heading; add *1 if it is a name"
            notes.add("heading", number, doubt)
            continue
        if not i and says(text, r"(?!no )(?:\w+ ){1,2}names?|names? of .*") and len(lines) > 1:
            notes.add("first", number, f"{shown(text)} will race; end a heading with a colon")
        sections.setdefault(title, {})[number] = line
    return {title: section for title, section in sections.items() if section}


def _plain_way(lines: Lines, parted: Lines, table: Table, notes: Notes) -> str | None:
    """How anybody would read the commas in these lines, or None if people would differ."""
    text = "\n".join(line.rstrip(",;") for line in parted.values())
    if re.search(r"[*×] ?\d++ ?[,;] ?[^\d\s]|@[\w.-]++>", text):
        return "all"
    if not parted or (_unmarked(lines) and not re.search(r"\t.*\t", text)):
        return "lines"
    facts = [*map(table.holds_facts, table.columns)]
    is_table = any(facts) and not all(facts) and 2 * len(parted) >= len(lines)
    if is_table and (len(lines) > 1 or facts == [False, True]):
        return "table"
    # "Otter, Sea" is how one person is written.
    is_one = all(len(_cells(line, 3)) == 2 for line in parted.values())
    *runs_on, last = (line.endswith((",", ";")) for line in lines.values())
    if not runs_on and (is_one or re.search(r"[^,;] (?:and|und|et) [^,]*$", text)):
        notes.add("two", min(parted), "took this for several names; put quotes round a whole one")
    if not runs_on or (all(runs_on) and not last) or all(map(ADDRESS.match, parted.values())):
        return "all"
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

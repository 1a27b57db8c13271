"""A list in columns: finding its headings, and which column holds what."""

import csv
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice

from whirly.formats.faults import quoted
from whirly.formats.names import headings
from whirly.formats.names.collector import Collector
from whirly.formats.names.entries import Column, ListError
from whirly.formats.names.headings import Role
from whirly.formats.names.rows import SEPARATORS, Row, rows_of
from whirly.words import listed

_HEADER_WITHIN = 12  # rows
# A number, a date, a price or an address: something said about a person, not their name.
_FACT = re.compile(r"[#$£€+]?\d[\d\s.,:/-]*+[€%)]?|[^\s@]++@[^\s@.]++\.\S++|https?://\S++")
_TOTAL = re.compile(r"(?i)(?:grand )?(?:totals?|sum):?")


def find_header(text: str, column: str | None) -> tuple[str, int] | None:
    """The separator, and which row holds the headings, if one does."""
    best, found = 0, None
    for separator in (each for each in SEPARATORS if each in text):
        rows: list[Row] = []
        with suppress(csv.Error):
            rows.extend(islice(rows_of(text, separator), _HEADER_WITHIN + 1))
        # "Player, Gary" is a name, where a spreadsheet would have written "Player,Club".
        typed = separator == "," and not re.search(r",\S", text[:2000]) and not has_facts(rows)
        for index in range(len(rows)):
            score = _header_score(rows, index, column)
            if score > best and (score > 4 or not typed or _surely_says_name(rows[index])):
                best, found = score, (separator, index)
    return found


def _header_score(rows: Sequence[Row], index: int, column: str | None) -> int:
    row, below = rows[index], rows[index + 1 :]
    cells = row.filled
    if len(row.cells) < 2:
        return 0
    if len(cells) < 2 and all(len(other.filled) < 2 for other in below):
        return 0
    scores = [
        10
        if _is_called(cell, column)
        else 2
        if headings.role_of(cell)
        else headings.names_rank(cell)
        for cell in cells
    ]
    if not below or (index and any(map(_FACT.fullmatch, cells)) and max(scores) < 10):
        return sum(scores) if all(scores) or (below and sum(scores) > 4) else 0
    # "Ann, Player, Cy" is a row of names if there are rows like it above.
    titled = all(len(above.filled) < max(len(cells), 2) for above in rows[:index])
    if not (titled or _says_name(row) or sum(scores) > 4):
        return 0
    return sum(scores) if any(len(other.cells) > 1 for other in below) or all(scores) else 0


def _says_name(row: Row) -> bool:
    return any("name" in cell.casefold() and headings.names_rank(cell) > 1 for cell in row.cells)


def _surely_says_name(row: Row) -> bool:
    return any("name" in cell.casefold() and headings.heads_a_list(cell) for cell in row.cells)


def collect_headed(rows: Sequence[Row], index: int, column: str | None, into: Collector) -> None:
    header, body = rows[index], rows[index + 1 :]
    width = len(header.cells)
    used = [i for i in range(width) if header.cells[i] or any(row.cell(i) for row in body)]
    keys = {i: _key(header, i) for i in used}
    into.columns = tuple(Column(keys[i], header.cells[i] or f"column {i + 1}") for i in used)
    names = _asked(header, column, into) if column else _likely(header, body, used, into)
    into.column = "+".join(keys.get(i, str(i + 1)) for i in names)
    if len(names) > 1:
        into.columns = (Column(into.column, into.column), *into.columns)
    roles: dict[Role, int] = {}
    for i in (i for i in used if i not in names):
        if (role := headings.role_of(header.cells[i])) and roles.setdefault(role, i) != i:
            taken, left = quoted(header.cells[roles[role]]), quoted(header.cells[i])
            into.note(role + "s", header.number, f"took the {role} from {taken}, not from {left}")
    if "tickets" not in roles and "ticket" in (cell.casefold() for cell in header.cells):
        advice = "if it holds how many each name has, head it Tickets"
        into.note("serial", header.number, f"the column Ticket is ignored; {advice}")
    for row in body:
        if any(row.cells[width:]):
            raise into.error(
                row.number,
                "this row has more cells than there are headings; "
                'put a name that holds a comma in quotes, as in "Smith, Ann"',
            )
    _collect([row for row in body if row.cells != header.cells], names, roles, into)


def collect_unheaded(rows: Sequence[Row], column: str | None, into: Collector) -> None:
    """With no heading that is known. The first row may still be headings, in another language."""
    first, width = rows[0], max((len(row.cells) for row in rows), default=0)
    facts = [i for i in range(width) if _holds_facts(rows[1:], i)]
    if any(first.cell(i) and not _FACT.fullmatch(first.cell(i)) for i in facts) or (
        len(first.filled) == 1 and all(len(row.filled) > 1 for row in rows[1:]) and not facts
    ):
        into.note("heading", first.number, f"took {quoted(', '.join(first.filled))} for headings")
        rows = rows[1:]
    used = [i for i in range(width) if any(row.cell(i) for row in rows)]
    if column:
        _collect(rows, [int(column) - 1], {}, into)
        return
    worded = [i for i in used if not _holds_facts(rows, i)]
    if len(worded) != 1:
        cause = f"{into.source} has several columns, and no heading says which holds the names"
        raise ListError(cause, "column", into.columns)
    names, roles = worded[0], dict[Role, int]()
    doubt = f"with no headings to go by, took column {names + 1} for the names"
    if used == [names, names + 1] and all(re.fullmatch(r"\d{0,4}", r.cell(used[1])) for r in rows):
        roles["tickets"] = names + 1
        doubt += f" and column {names + 2} for their tickets"
    else:
        into.column = str(names + 1)
    into.note("way", rows[0].number, doubt, "column")
    _collect(rows, [names], roles, into)


def numbered_columns(rows: Sequence[Row]) -> tuple[Column, ...]:
    """Each is labelled with its first cells."""
    width = max((len(row.cells) for row in rows), default=0)
    firsts = [list(islice(filter(None, (row.cell(i) for row in rows)), 2)) for i in range(width)]
    return tuple(
        Column(str(i + 1), ", ".join(cell[:20] for cell in cells) + "...")
        for i, cells in enumerate(firsts)
        if cells and width > 1
    )


def has_facts(rows: Sequence[Row]) -> bool:
    """Whether most rows have a name, and beside it a column of numbers, dates or addresses."""
    wide = [row for row in rows if len(row.filled) > 1]
    if len(wide) < max(len(rows) / 2, min(len(rows), 2), 1):
        return False
    facts = [_holds_facts(wide[len(wide) > 2 :], i) for i in range(min(len(wide[-1].cells), 30))]
    return any(facts) and not all(facts) and (len(rows) > 1 or facts == [False, True])


def has_repeats(rows: Sequence[Row]) -> bool:
    """Whether some column repeats itself, as one of classes or teams would."""
    columns = [[row.cell(i) for row in rows if row.cell(i)] for i in range(1, 30)]
    return any(cells and len(set(cells)) <= len(cells) / 2 for cells in columns)


def _holds_facts(rows: Sequence[Row], index: int) -> bool:
    cells = [row.cell(index) for row in rows[:50] if row.cell(index)]
    return bool(cells) and all(map(_FACT.fullmatch, cells))


def _key(header: Row, index: int) -> str:
    heading = header.cells[index]
    alone = [cell.casefold() for cell in header.cells].count(heading.casefold()) == 1
    return heading if heading and alone else str(index + 1)


def _is_called(cell: str, column: str | None) -> bool:
    """Whether `column` names this heading, alone or as one side of `First+Last`."""
    if not column or column.isdecimal() or column in ("all", "lines"):
        return False
    return cell.casefold() in [part.strip().casefold() for part in (column, *column.split("+"))]


def _asked(header: Row, column: str, into: Collector) -> list[int]:
    known = {str(i + 1): i for i in range(len(header.cells))}
    known |= {cell.casefold(): i for i, cell in reversed(list(enumerate(header.cells))) if cell}
    wanted = column.casefold()
    parts = [wanted] if wanted in known else [part.strip() for part in wanted.split("+")]
    if not all(part in known for part in parts):
        raise ListError(f"{into.source} has no column {quoted(column)}", "column", into.columns)
    return [known[part] for part in parts]


def _likely(header: Row, body: Sequence[Row], used: Sequence[int], into: Collector) -> list[int]:
    """The column of names, or the two that make up a whole name."""
    cells = header.cells
    free = [i for i in used if not headings.role_of(cells[i])]
    plain = [i for i in free if headings.is_plain_name(cells[i])]
    given = [i for i in free if headings.is_given_name(cells[i])]
    family = [i for i in free if headings.is_family_name(cells[i])]
    if len(given) == len(family) == 1 and not plain:
        return given + family
    if len(plain) == len(family) == 1 and not given and "full" not in cells[plain[0]].casefold():
        return plain + family
    ranks = {i: headings.names_rank(cells[i]) for i in free}
    named = [i for i in free if ranks[i] >= headings.LIKELY] or [i for i in free if ranks[i]]
    worded = [i for i in free if not _holds_facts(body, i)]
    teams = [i for i in used if headings.role_of(cells[i]) == "team"]
    team_names = [i for i in teams if headings.names_rank(cells[i])]
    choices = plain or named or team_names or worded or teams
    if len(choices) != 1:
        which = listed([quoted(cells[i]) for i in choices[:6]], "or") if named else "any column"
        cause = f"{into.where(header.number)}: the names could be in {which}"
        raise ListError(cause, "column", into.columns)
    return choices


def _collect(
    rows: Sequence[Row], names: Sequence[int], roles: Mapping[Role, int], into: Collector
) -> None:
    for row in rows:
        name = " ".join(filter(None, map(row.cell, names)))
        if not name:
            into.note("nameless", row.number, "this row has no name, and is left out")
        elif row is rows[-1] and "tickets" in roles and _TOTAL.fullmatch(name):
            into.note("total", row.number, f"took {name!r} for a sum, and left it out")
        else:
            into.add(row.number, name, **{role: row.cell(i) for role, i in roles.items()})

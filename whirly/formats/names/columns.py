"""Reading people from a table: which column names them, and which holds their tickets."""

import re
from collections.abc import Sequence
from dataclasses import replace

from whirly.formats.names import headings
from whirly.formats.names.entries import Answers, Choices, ListError
from whirly.formats.names.headings import Role, role_of, says
from whirly.formats.names.identity import ADDRESS, name_key, shown
from whirly.formats.names.people import Person, hide_address
from whirly.formats.names.rows import TITLE, Notes, Row
from whirly.formats.names.tables import Table
from whirly.formats.names.where import check_status, rows_where
from whirly.words import listed, plural

Way = tuple[int, ...]  # a column of names, or two that are joined
_SHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC)!)")


def people_in(tables: list[Table], answers: Answers, notes: Notes) -> list[Person]:
    if len(tables) > 1:
        parts = {each[5:] for each in answers.where if each.startswith("part=")}
        where = tuple(each for each in answers.where if not each.startswith("part="))
        tables, answers = _chosen_parts(tables, parts, notes), replace(answers, where=where)
    return [person for table in tables if table.rows for person in _people(table, answers, notes)]


def column_choices(table: Table) -> Choices:
    """Every way to take names from the table, with the likeliest first."""
    worded = [i for i in table.columns if not table.holds_facts(i) or i in table.mail]
    pair = [] if table.header or len(worded) < 2 else [(worded[0], worded[1])]
    ways = [way for rank in _ranked_ways(table) for way in rank]
    ways += [*((i,) for i in worded or table.columns), *pair]
    return {("+".join(map(table.key, way)),): table.sample(*way) for way in dict.fromkeys(ways)}


def _chosen_parts(tables: list[Table], asked: set[str], notes: Notes) -> list[Table]:
    """Of several tables of people, the first is read if it has everybody."""
    parts = {str(number): table for number, table in enumerate(tables, 1)}
    if asked and asked <= {*parts, "*"}:
        return [table for number, table in parts.items() if {number, "*"} & asked]
    real = [t for t in tables if len(t.rows) > 1 or not t.headed(headings.SUMMARY)] or tables
    real = [table for table in real if _ranked_ways(table)] or real
    ways = [next(iter(_ranked_ways(table)), [(0,)])[0] for table in real]
    names = [{name_key(_name(r, way)) for r in t.rows} for t, way in zip(real, ways, strict=True)]
    is_repeated = len({tuple(table.header) for table in real}) < len(real)
    if not (asked or is_repeated) and all(each - {""} <= names[0] for each in names):
        return real[:1]
    choices = {
        (f"part={number}",): f"{table.title or table.sample(0)}: {plural(len(table.rows), 'row')}"
        for number, table in parts.items()
    }
    cause = f"{notes.source} has {len(tables)} parts, which may not all be in"
    lines = [table.rows[0].number for table in tables]
    raise ListError(cause, "where", choices | {("part=*",): "all of them"}, lines)


def _people(table: Table, answers: Answers, notes: Notes) -> list[Person]:
    for row in table.rows:
        if table.header and any(row.cells[len(table.header) :]):
            cause = "this row has more cells than there are headings; put a name that holds a comma"
            raise notes.error(row.number, f'{cause} in quotes, as in "Otter, Sea"')
    table = rows_where(table, answers.where, notes)
    names = (
        (0,) if table.is_typed or not table.rows else _name_columns(table, answers.column, notes)
    )
    table = replace(table, rows=_rows_of_people(table, names, notes))
    others = {i: role_of(heading) for i, heading in table.columns.items() if i not in names}
    check_status(table, [i for i in others if not others[i]], answers.where, notes)
    roles: dict[Role, int] = {role: i for i, role in reversed(others.items()) if role}
    roles.pop("tickets", None)
    if (tickets := _tickets_column(table, [*others], answers.tickets, notes)) is not None:
        roles["tickets"] = tickets
    is_log = bool(table.headed(headings.VISIT))
    mail = [i for i in table.mail if i in others and not says(table.columns[i], headings.HOST)]
    # In a log of visits or answers, the ID belongs to the row and not to the person.
    row_ids = table.headed("id") if is_log else []
    marks = mail + [i for i in table.headed(headings.PERSONAL_NUMBER) if i not in row_ids]
    groups = [i for i in table.headed(headings.GROUP) if i in others]
    is_own = all(role or i == tickets for i, role in others.items())
    people = [
        Person(
            row.number,
            _name(row, names),
            {role: _name(row, [i]) if role == "team" else row.cell(i) for role, i in roles.items()},
            marks=tuple(map(row.cell, marks)),
            group=_name(row, groups[:1]),
            adds_up=is_own or (tickets is not None and any(map(row.cell, marks))),
            visitor=_name(row, mail[:1]) if is_log else "",
        )
        for row in table.rows
    ]
    addresses = sum(bool(ADDRESS.fullmatch(person.name)) for person in people)
    if addresses and addresses == len(people) and not answers.column:
        way = "all" if table.is_typed else table.key(names[0])
        cause = f"{notes.source} has only e-mail addresses, which everybody would see"
        raise ListError(cause, "column", {(way,): "show the addresses"})
    for person in () if answers.column and 2 * addresses > len(people) else people:
        hide_address(person, notes)
    return people


def _name(row: Row, columns: Sequence[int]) -> str:
    cells = [cell for cell in map(row.cell, columns) if not _SHEET_ERROR.fullmatch(cell)]
    return " ".join(cell for cell in cells if cell and (cell != "N/A" or len(columns) == 1))


def _rows_of_people(table: Table, names: Way, notes: Notes) -> list[Row]:
    """Leaves out rows with no name, and those of a table that give a title, points or a sum."""
    rows: list[Row] = []
    for row in table.rows:
        name = _name(row, names)
        is_sum = says(name, headings.NOT_A_PERSON) or (row is table.rows[-1] and says(name, "sum"))
        is_title = not (table.header or rows) and len(row.filled) == 1 and TITLE.search(name)
        if error := next(filter(_SHEET_ERROR.fullmatch, row.filled), None):
            notes.add("error", row.number, f"{error} is a spreadsheet's error, and is left out")
        if not name_key(name):
            notes.add("nameless", row.number, "this row has no name, and is left out")
        elif (is_sum or is_title) and not (table.is_typed or "@" in "".join(row.filled)):
            notes.add("sum", row.number, f"{shown(name)} is not a person, and is left out")
            # A gradebook with no headings has its title and dates above the points.
            if table.mail and not table.header and not Table([], rows[:9]).mail:
                rows.clear()
        else:
            rows.append(row)
    return rows


def _ranked_ways(table: Table) -> list[list[Way]]:
    """The columns whose headings say that they hold names, in ranks from the surest down."""
    free = [i for i, cell in table.columns.items() if not (role_of(cell) or table.holds_facts(i))]

    def headed(pattern: str) -> list[int]:
        return [i for i in free if says(table.columns[i], pattern)]

    whole, family = headed(headings.WHOLE_NAME), headed(headings.FAMILY_NAME)
    pairs: list[Way] = [*zip(headed(headings.GIVEN_NAME) or whole, family, strict=False)]
    if not family:  # the German Name is a family name beside Vorname
        pairs = [*zip(headed("vorname"), whole, strict=False)]
    alone = [i for i in whole if not any(i in pair for pair in pairs)]
    likely = headed(rf"{headings.NAMES}|{headings.PEOPLE}|\w+ names?")
    maybe = headed(headings.MAYBE_NAMES)
    ranks: list[list[Way]] = [[(i,) for i in r if i in maybe] for r in (alone, likely, maybe)]
    return [rank for rank in (ranks[0], pairs, *ranks[1:]) if rank]


def _name_columns(table: Table, asked: str | None, notes: Notes) -> Way:
    """The one column of names. It must name everybody whom another column knows of."""
    if asked:
        found = [*map(table.find, [asked] if table.find(asked) is not None else asked.split("+"))]
        if None in found:
            cause = f"{notes.source} has no column {shown(asked)}"
            raise ListError(cause, "column", column_choices(table))
        return tuple(index for index in found if index is not None)
    ranks = _ranked_ways(table)
    best = ranks[0] if ranks else [(i,) for i in table.headed(f"{headings.WHOLE_NAME}|team ?name")]
    # The only column of words will do, unless the people are known by their addresses instead.
    expects_names = any(says(cell, headings.MAYBE_NAMES) for cell in table.header)
    if not (best or expects_names or (table.header and table.mail)):
        worded = [i for i, h in table.columns.items() if not (role_of(h) or table.holds_facts(i))]
        best = [(i,) for i in worded or table.headed("teams?")]
    if best and says(table.columns[best[0][0]], headings.OTHERS_NAMES):
        best = [*best, *(way for rank in ranks for way in rank if {*way}.isdisjoint(best[0]))]
    if len(best) != 1:
        cause = f"{notes.source} does not say which of its columns holds the names"
        raise ListError(cause, "column", column_choices(table))
    known = [*table.mail, *(i for rank in ranks for way in rank for i in way)]
    if missed := [
        row.number for row in table.rows if not _name(row, best[0]) and _name(row, known)
    ]:
        cause = f"the column {shown('+'.join(map(table.key, best[0])))} is blank in "
        cause += f"{plural(len(missed), 'row')}, and choosing it leaves those people out"
        raise ListError(notes.at(missed[0], cause), "column", column_choices(table), missed)
    return best[0]


def _tickets_column(table: Table, free: list[int], asked: str | None, notes: Notes) -> int | None:
    """Small numbers under a heading that may or may not mean tickets need asking about."""
    if asked == "none" or (asked and table.find(asked) is not None):
        return None if asked == "none" else table.find(asked)
    sure = [i for i in free if role_of(table.columns[i]) == "tickets"]
    small = [i for i in free if all(re.fullmatch(r"\d{0,3}", row.cell(i)) for row in table.rows)]
    is_known = any(says(cell, headings.MAYBE_NAMES) or role_of(cell) for cell in table.header)
    # Under unknown headings any column may be, but for a first one, which counts the rows.
    suspects = table.headed(headings.MAYBE_TICKETS) if is_known else [i for i in free if i]
    maybe = [i for i in suspects if i in small and {*table.values(i)} - {"", "1"}]
    if not asked and (len(sure) == 1 or not (sure or maybe)):
        return next(iter(sure), None)
    choices = {(table.key(i),): table.sample(i) for i in (small if asked else sure or maybe)}
    if asked:
        cause = f"{notes.source} has no column {shown(asked)}"
    else:
        which = listed([shown(key) for (key,) in choices], "or")
        cause = f"{notes.source} has numbers in the column {which}, which may or may not be tickets"
    raise ListError(cause, "tickets", choices | {("none",): "one ticket a row"})

"""Reading people from a table: which column names them, who is in, and with how many tickets."""

import re
from collections.abc import Sequence

from whirly.errors import WhirlyError
from whirly.formats.names import headings
from whirly.formats.names.entries import Answers, Choices, ListError
from whirly.formats.names.headings import names_rank, role_of, says
from whirly.formats.names.identity import ADDRESS, name_key, shown
from whirly.formats.names.people import Person
from whirly.formats.names.rows import Notes, Row, holds_facts, is_fact
from whirly.formats.names.tables import Table
from whirly.words import listed, plural

_CONDITION = re.compile(r"(.+?)(!?=)(.*)")
_YES_OR_NO = r"y(?:es)?|no?|true|false|[01x✓✔]|"


def people_in(tables: Sequence[Table], answers: Answers, notes: Notes) -> list[Person]:
    tables = [table for table in tables if table.rows]
    where = answers.where
    if len(tables) > 1:
        parts = [each[5:] for each in where if each.startswith("part=")]
        where = tuple(each for each in where if not each.startswith("part="))
        tables = _chosen_parts(tables, parts, notes)
    return [person for table in tables for person in _people(table, answers, where, notes)]


def column_choices(table: Table) -> Choices:
    """Every way to take names from the table, with the likeliest first."""
    worded = [i for i in table.columns if not holds_facts(table.rows, i) or i in table.mail]
    pair = [] if table.header or len(worded) < 2 else [(worded[0], worded[1])]
    ways = [*_name_columns(table), *((i,) for i in worded or table.columns), *pair]
    return {("+".join(map(table.key, way)),): table.sample(*way) for way in dict.fromkeys(ways)}


def _chosen_parts(tables: list[Table], asked: list[str], notes: Notes) -> list[Table]:
    """Of several tables, the first is read if it has everybody."""
    parts = {str(number): table for number, table in enumerate(tables, 1)}
    if asked and set(asked) <= {*parts, "*"}:
        return [table for number, table in parts.items() if {number, "*"} & set(asked)]
    real = [t for t in tables if len(t.rows) > 1 or not t.headed(headings.SUMMARY)] or tables
    real = [table for table in real if any(map(names_rank, table.header))] or real
    names = [{name_key(_name(row, _likeliest(t))) for row in t.rows} - {""} for t in real]
    if not asked and all(each <= names[0] for each in names):
        return real[:1]
    choices = {
        (f"part={n}",): f"{t.title or t.sample(*_likeliest(t))}: {plural(len(t.rows), 'row')}"
        for n, t in parts.items()
    }
    cause = f"{notes.source} has {len(tables)} tables, with different people in them"
    lines = [table.rows[0].number for table in tables]
    raise ListError(cause, "where", choices | {("part=*",): "all of them"}, lines)


def _people(table: Table, answers: Answers, where: Sequence[str], notes: Notes) -> list[Person]:
    for row in table.rows:
        if table.header and any(row.cells[len(table.header) :]):
            advice = 'put a name that holds a comma in quotes, as in "Smith, Ann"'
            raise notes.error(
                row.number, f"this row has more cells than there are headings; {advice}"
            )
    mail = table.mail
    rows, settled = _meeting(table, where, notes)
    names = _asked(table, answers.column, notes) if answers.column else _names(table, rows, notes)
    is_log = bool(table.headed(headings.VISIT))
    numbers = table.headed(headings.PERSONAL_NUMBER)
    marks = [
        *(i for i in mail if i not in names),
        *(i for i in numbers if not (is_log and says(table.heading(i), "id"))),
    ]
    if rows and says(_name(rows[-1], names), "sum"):
        notes.add("sum", rows[-1].number, "this row is a sum, and is left out")
        rows = rows[:-1]
    # A host's or a teacher's address, which many rows share, says nothing of who is who.
    people = len({_name(row, names) for row in rows})
    own_mail = [i for i in mail if is_log and 2 * len({row.cell(i) for row in rows}) >= people]
    own_mail = [i for i in own_mail if not re.search("(?i)host|organi", table.heading(i))]
    rows = [row for row in rows if _is_person(row, _name(row, names), notes)]
    others = [i for i in table.columns if i not in names]
    unsettled = [i for i in others if i not in settled and not role_of(table.heading(i))]
    _check_status(table, rows, unsettled, bool(where), notes)
    roles = {role: i for i in reversed(others) if (role := role_of(table.heading(i)))}
    roles.pop("tickets", None)
    if (tickets := _tickets(table, rows, others, answers.tickets, notes)) is not None:
        roles["tickets"] = tickets
    own = all(role_of(table.heading(i)) or i == tickets for i in others)
    groups = [i for i in table.headed(headings.GROUP) if i in others]
    return [
        Person(
            row.number,
            _name(row, names),
            {role: row.cell(i) for role, i in roles.items()},
            marks=tuple(row.cell(i) for i in marks),
            group=row.cell(groups[0]) if groups else "",
            repeats="tickets" if own else "sale" if tickets is not None else "unknown",
            visitor=row.cell(own_mail[0]) if own_mail else "",
        )
        for row in rows
    ]


def _name(row: Row, columns: Sequence[int]) -> str:
    return " ".join(cell for cell in map(row.cell, columns) if cell not in ("", "N/A"))


def _is_person(row: Row, name: str, notes: Notes) -> bool:
    if not name:
        notes.add("nameless", row.number, "this row has no name, and is left out")
    elif says(name, headings.NOT_A_PERSON) and not any(map(ADDRESS.search, row.cells)):
        notes.add("sum", row.number, f"{shown(name)} is not a person, and is left out")
    else:
        return True
    return False


def _name_columns(table: Table) -> list[tuple[int, ...]]:
    """The columns, or pairs of them, whose headings say that they hold names."""
    worded = [i for i in table.columns if not holds_facts(table.rows, i)]
    free = [i for i in worded if not role_of(table.heading(i))]
    whole, given, family = (
        [i for i in table.headed(pattern) if i in free]
        for pattern in (headings.WHOLE_NAME, headings.GIVEN_NAME, headings.FAMILY_NAME)
    )
    if not given and len(whole) == len(family) == 1 and says(table.heading(whole[0]), "name"):
        given, whole = whole, []
    ways = [*((i,) for i in whole), *zip(given, family, strict=False)]
    rest = [i for i in free if names_rank(table.heading(i)) and not any(i in way for way in ways)]
    return ways + [(i,) for i in sorted(rest, key=lambda i: -names_rank(table.heading(i)))]


def _likeliest(table: Table) -> tuple[int, ...]:
    return next(iter(_name_columns(table)), (table.columns[0],))


def _names(table: Table, rows: Sequence[Row], notes: Notes) -> tuple[int, ...]:
    """The one column of names. It must name everybody whom another column knows of."""
    ways = _name_columns(table)
    best = (
        [way for way in ways if len(way) > 1 or says(table.heading(way[0]), headings.WHOLE_NAME)]
        or [way for way in ways if names_rank(table.heading(way[0])) >= headings.LIKELY]
        or ways
        or [(i,) for i in table.headed(headings.WHOLE_NAME) or table.headed("team ?name")]
    )
    # The only column of words will do, unless the people are known by their addresses instead.
    if not (best or (table.header and table.mail) or any(map(names_rank, table.header))):
        worded = [i for i in table.columns if not holds_facts(table.rows, i)]
        best = [
            (i,)
            for i in [i for i in worded if not role_of(table.heading(i))] or table.headed("teams?")
        ]
    if not best or (len(best) > 1 and len(best[0]) == len(best[1])):
        cause = f"{notes.source} does not say which of its columns holds the names"
        raise ListError(cause, "column", column_choices(table))
    missed = [
        row.number
        for row in rows
        if not _name(row, best[0])
        and (any(_name(row, way) for way in ways) or any(map(ADDRESS.search, row.cells)))
    ]
    if missed:
        heading = shown("+".join(map(table.key, best[0])))
        cause = f"the column {heading} is blank in {plural(len(missed), 'row')}, "
        cause += "and choosing it leaves those people out"
        raise ListError(notes.at(missed[0], cause), "column", column_choices(table), missed)
    return best[0]


def _asked(table: Table, column: str, notes: Notes) -> tuple[int, ...]:
    parts = [column] if table.find(column) is not None else column.split("+")
    found = tuple(index for index in map(table.find, parts) if index is not None)
    if len(found) < len(parts):
        cause = f"{notes.source} has no column {shown(column)}"
        raise ListError(cause, "column", column_choices(table))
    return found


def _meeting(table: Table, where: Sequence[str], notes: Notes) -> tuple[list[Row], set[int]]:
    """The rows that meet the conditions, and the columns whose wanted values were named."""
    rows, wanted = table.rows, dict[tuple[int, str], set[str]]()
    for condition in where:
        if not (parts := _CONDITION.fullmatch(condition)):
            raise WhirlyError(f"--where takes COLUMN=VALUE or COLUMN!=VALUE: {shown(condition)}")
        if (i := table.find(parts[1])) is None:
            known = listed([shown(table.key(i)) for i in table.columns[:20]])
            cause = f"{notes.source} has no column {shown(parts[1])}, but only {known}"
            raise ListError(cause, "where", {})
        values = {name_key(row.cell(i)) for row in table.rows}
        if (value := name_key(parts[3])) != "*" and value not in values:
            cause = f"no row of {notes.source} has {shown(parts[3])} under {shown(parts[1])}"
            # A mistyped value would let in the very people whom it was meant to keep out.
            if parts[2] == "=" or not says(value, headings.NOT_TAKING_PART):
                raise ListError(cause, "where", _where_choices(table, table.rows, i))
        wanted.setdefault((i, parts[2]), set()).update(values if value == "*" else [value])
    for (i, sign), values in wanted.items():
        rows = [row for row in rows if (name_key(row.cell(i)) in values) == (sign == "=")]
    return rows, {i for i, sign in wanted if sign == "="}


def _check_status(
    table: Table, rows: Sequence[Row], columns: Sequence[int], filtered: bool, notes: Notes
) -> None:
    """Asks who is in, if a column sets some rows apart as refunded, absent or the like."""
    for i in columns:
        values, heading = dict.fromkeys(row.cell(i) for row in rows), table.heading(i)
        is_status = says(heading, headings.STATUS)
        if (len(values) > 12 and not is_status) or len(set(map(name_key, values))) < 2:
            continue
        out = [value for value in values if says(value, headings.NOT_TAKING_PART)]
        yes_or_no = says(heading, headings.YES_OR_NO) and any(
            says(value, "no?|false") for value in values
        )
        ticked = says(heading, headings.YES_OR_NO) and all(says(v, _YES_OR_NO) for v in values)
        if out or (not filtered and (yes_or_no or ticked or is_status)):
            odd = out or [*values][1:]
            lines = [row.number for row in rows if row.cell(i) in odd]
            cause = f"the column {shown(table.key(i))} says {shown(odd[0])} in some rows, "
            cause += "so perhaps not everybody is in"
            choices = _where_choices(table, rows, i)
            raise ListError(notes.at(lines[0], cause), "where", choices, lines)


def _where_choices(table: Table, rows: Sequence[Row], index: int) -> Choices:
    key, values = table.key(index), [*dict.fromkeys(row.cell(index) for row in rows)][:12]
    out = [value for value in values if says(value, headings.NOT_TAKING_PART)]
    choices = {tuple(f"{key}!={v}" for v in out): f"all but {listed(out)}"} if out else {}
    choices |= {(f"{key}={v}",): f"only {v or 'the blanks'}" for v in values if v not in out}
    return choices | {(f"{key}=*",): "everybody"}


def _tickets(
    table: Table, rows: Sequence[Row], columns: Sequence[int], asked: str | None, notes: Notes
) -> int | None:
    """The column of tickets. Numbers under a heading that may or may not mean them need asking."""
    if asked == "none" or (asked and table.find(asked) is not None):
        return None if asked == "none" else table.find(asked)
    sure = [i for i in columns if role_of(table.heading(i)) == "tickets"]
    small = [i for i in columns if all(re.fullmatch(r"\d{0,3}", row.cell(i)) for row in rows)]
    uneven = [i for i in small if {row.cell(i) for row in rows} - {"", "1"}]
    if any(names_rank(cell) or role_of(cell) for cell in table.header):
        maybe = [i for i in uneven if says(table.heading(i), headings.MAYBE_TICKETS)]
    else:  # a first column of numbers only counts the rows
        maybe = [i for i in uneven if i or not is_fact(rows[0].cell(0))]
    if not asked and (len(sure) == 1 or not (sure or maybe)):
        return next(iter(sure), None)
    offered = small if asked else sure or maybe
    choices = {(table.key(i),): table.sample(i) for i in offered}
    if asked:
        cause = f"{notes.source} has no column {shown(asked)}"
    else:
        which = listed([shown(table.key(i)) for i in offered], "or")
        cause = f"{notes.source} has numbers in the column {which}, which may or may not be tickets"
    raise ListError(cause, "tickets", choices | {("none",): "one ticket a row"})

"""From the rows of a list to its entries: counts, addresses, repeated names and namesakes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Literal

from whirly.errors import WhirlyError
from whirly.formats.names.entries import Answers, Choices, Entry, ListError, spelt_alike
from whirly.formats.names.headings import Role
from whirly.formats.names.identity import ADDRESS, name_key, shown, spellings, without_addresses
from whirly.formats.names.looks import looks_of
from whirly.formats.names.rows import Notes
from whirly.words import listed

LONGEST_NAME = 200
REPEATS: Choices = {
    ("once",): "one person, entered once",
    ("tickets",): "one person, a ticket a row",
    ("apart",): "different people",
}

_COUNT = re.compile(r"[*×\uff0a]\s*+([-+−]?\d[\d.,]*+)$")
_WHOLE = re.compile(r"[*×x]? ?(\d{1,100})(?:[.,]0{1,2})?")
_SHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|REF|VALUE|NUM|NULL|SPILL|CALC)!)")
# Other marble racers take `Ann/5` for a weight, before or after the count.
_WEIGHT = re.compile(r"(?:[^\d\s/]\s*+|(\*\d++))(/\d++)(?:\*\d++)?$")
_WRAPPED_ADDRESS = re.compile(rf"[<(\[]?(?:mailto:)?{ADDRESS.pattern}[>)\]]?")


@dataclass
class Person:
    """A row as it was written, with whatever shows who is behind it."""

    line: int
    name: str
    cells: Mapping[Role, str]
    marks: tuple[str, ...] = ()  # addresses and personal numbers, the surest first
    group: str = ""  # a class or the like, which may be shown to tell namesakes apart
    # What a second row means. A sale adds tickets only if it is known to be the same person's.
    repeats: Literal["tickets", "sale", "unknown"] = "tickets"
    visitor: str = ""  # in a log of visits, an address is one person under any name
    tickets: int = 1


def entries_of(
    people: Sequence[Person], answers: Answers, way: str, folder: Path, most: int, notes: Notes
) -> list[Entry]:
    """`way` is the value of `column` that asks for these names."""
    if answers.repeats and (answers.repeats,) not in REPEATS:
        raise ListError(f"{shown(answers.repeats)} is no way to count repeats", "repeats", REPEATS)
    addresses = sum(bool(ADDRESS.fullmatch(person.name)) for person in people)
    if addresses and addresses == len(people) and not answers.column:
        cause = f"{notes.source} has only e-mail addresses, which everybody would see"
        raise ListError(cause, "column", {(way,): "show the addresses"})
    if not (answers.column and 2 * addresses > len(people)):
        people = [_without_address(person, notes) for person in people]
    people = [person for person in people if _count_tickets(person, answers, notes)]
    entries, tickets, faults = [], 0, dict[Path, str | None]()
    for person in _told_apart(people, answers.repeats, notes):
        if (tickets := tickets + person.tickets) > most:
            unit = "marbles" if most <= 500 else "tickets"
            raise notes.error(person.line, f"this makes over {most:,} {unit}; list fewer")
        team = without_addresses(person.cells.get("team", ""))
        if _SHEET_ERROR.fullmatch(team):
            notes.add("team", person.line, f"{team} is a spreadsheet's error, and is no team")
            team = ""
        looks = looks_of(person.cells, person.line, folder, faults, notes)
        entries.append(Entry(person.name, person.tickets, team or None, *looks))
    if not entries:
        raise WhirlyError(f"{notes.source} has no names in it; put one name on each line")
    return spelt_alike(entries)


def _without_address(person: Person, notes: Notes) -> Person:
    """An address beside a name says who it is. One that stands alone loses its @ and the rest."""
    if not (address := ADDRESS.search(person.name)):
        return person
    name = " ".join(_WRAPPED_ADDRESS.sub("", person.name).split()).strip("\"' ,;:|-–<>")
    if not name or name.startswith("*"):
        name = re.split("[@\uff20]", address[0])[0] + name
        notes.add("address", person.line, "an address has no name, so its first part stands in")
    repeats = "unknown" if not person.cells else person.repeats
    return replace(person, name=name, marks=(*person.marks, address[0]), repeats=repeats)


def _count_tickets(person: Person, answers: Answers, notes: Notes) -> int:
    """Sets the person's tickets, from their cell or from a count such as `Ann*3`."""
    line, name, cell = person.line, person.name, person.cells.get("tickets", "")
    if max(len(name), len(person.cells.get("team", ""))) > LONGEST_NAME:
        cause = f"a name may have {LONGEST_NAME} characters at most; put one on each line"
        raise notes.error(line, cause)
    if _SHEET_ERROR.fullmatch(name) or not name_key(name):
        notes.add("error", line, f"{name} is a spreadsheet's error, and is left out")
        return 0
    if weight := _WEIGHT.search(name):
        doubt = f"{weight[2]} in {shown(name)} means nothing here, since all marbles weigh the "
        doubt += "same; for more chances give more marbles, as in Ann*5"
        if weight[1]:
            raise notes.error(line, doubt)
        notes.add("weight", line, doubt)
    if (times := re.search(r"\sx(\d++)$", name)) and not (answers.tickets or cell):
        cause = f"{shown(name)} may mean tickets, which are written *{times[1]}"
        raise ListError(notes.at(line, cause), "tickets", {("none",): "it is a name"}, [line])
    if counted := _COUNT.search(name):
        person.name = name[: counted.start()].strip()
        if not name_key(person.name):
            raise notes.error(line, f"{shown(name)} needs a name before the count, as in Ann*3")
        if not counted[1].isdecimal() or int(counted[1]) < 1:
            cause = f"{shown(person.name)} needs a whole number from 1, not {counted[1]}"
            raise notes.error(line, cause)
        if cell:
            raise notes.error(line, f"{shown(name)} has a count, and tickets too; keep only one")
        person.tickets = int(counted[1])
    elif whole := _WHOLE.fullmatch(cell or "1"):
        person.tickets = int(whole[1])
    else:
        cause = f"needs a whole number of tickets, in digits alone, not {shown(cell)}"
        raise notes.error(line, f"{shown(name)} {cause}")
    if not person.tickets:
        notes.add("none", line, f"{shown(name)} has 0 tickets, and is left out")
    return person.tickets


def _told_apart(people: Sequence[Person], repeats: str | None, notes: Notes) -> list[Person]:
    """The rows that count, with a name of its own for each namesake."""
    by_name: dict[str, list[Person]] = {}
    visitors: dict[str, Person] = {}
    for person in people:
        if ADDRESS.fullmatch(person.visitor) and repeats != "apart":
            first = visitors.setdefault(person.visitor.casefold(), person)
            if name_key(first.name) != name_key(person.name):
                cause = f"{shown(first.name)} and {shown(person.name)} have the same address"
                if not repeats:
                    lines = [first.line, person.line]
                    raise ListError(notes.at(person.line, cause), "repeats", REPEATS, lines)
                notes.add("visitor", person.line, f"{cause}, and count as one person")
                person.name = first.name
        by_name.setdefault(name_key(person.name), []).append(person)
    taken, dropped = set(by_name), set[int]()
    for rows in (rows for rows in by_name.values() if len(rows) > 1):
        namesakes = [[row] for row in rows] if repeats == "apart" else _same(rows, repeats, notes)
        if repeats == "once":
            for own in namesakes:
                dropped |= set(map(id, own)) - {id(max(own, key=lambda row: row.tickets))}
        if len(namesakes) > 1:
            _label(namesakes, taken, notes)
    return [person for person in people if id(person) not in dropped]


def _same(rows: list[Person], repeats: str | None, notes: Notes) -> list[list[Person]]:
    """Sorts the rows of one name into people, by their addresses or numbers."""
    columns = [*zip(*(row.marks for row in rows), strict=False)]
    marks = next(filter(all, columns), None) or next(filter(any, columns), [""] * len(rows))
    people: dict[str, list[Person]] = {}
    usual, all_known = max(marks), all(marks)
    for row, mark in zip(rows, marks, strict=True):
        known = name_key(mark or usual)
        people.setdefault(known if "@" in known else re.sub(r"\W", "", known), []).append(row)
    for own in people.values():
        is_typed = own[0].repeats == "tickets" and len({name_key(r.group) for r in own}) == 1
        if len(own) > 1 and not (repeats or is_typed or (own[0].repeats == "sale" and all_known)):
            lines = [row.line for row in own]
            cause = f"{shown(own[0].name)} is on {len(own)} rows"
            raise ListError(notes.at(lines[1], cause), "repeats", REPEATS, lines)
    return [people[mark] for mark in sorted(people)]


def _label(namesakes: list[list[Person]], taken: set[str], notes: Notes) -> None:
    """Adds each one's class or team to the name if those differ, or else a number."""
    name, *_ = spellings(row.name for own in namesakes for row in own).values()
    labels = [f"{name} ({without_addresses(own[0].group)[:30]})" for own in namesakes]
    keys = set(map(name_key, labels))
    if len(keys) < len(labels) or keys & taken or f"{name} ()" in labels:
        numbered = (f"{name} ({number})" for number in count(1))
        labels = [next(n for n in numbered if name_key(n) not in taken) for _ in namesakes]
    for own, label in zip(namesakes, labels, strict=True):
        taken.add(name_key(label))
        for row in own:
            row.name = label
    places = [f"{shown(own[0].name)} is on line {own[0].line}" for own in namesakes[:6]]
    notes.add(name, namesakes[0][0].line, f"different people share a name: {listed(places)}")

"""From the rows of a list to its entries: counts, addresses, repeated names and namesakes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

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

_COUNT = re.compile(r"(.*?)\s*+[*×\uff0a]\s*+([-+−]?\d[\d.,]*+)")
_MAYBE_COUNT = re.compile(r"(?i)\sx ?\d++\)?$|^\d++ ?x\s|\d (?:tickets?|entries)\)?$")
_WHOLE = re.compile(r"[*×x]? ?(\d{1,100})(?:[.,]0{1,2})?")
# Other marble racers take `Otter/5` for a weight, before or after the count.
_WEIGHT = re.compile(r"(?:[^\d\s/]\s*+|(\*\d++))(/\d++)(?:\*\d++)?$")
_WRAPPED_ADDRESS = re.compile(rf"[<(\[]?(?:mailto:)?{ADDRESS.pattern}[>)\]]?")


@dataclass(eq=False)
class Person:
    """A row as it was written, with whatever shows who is behind it."""

    line: int
    name: str
    cells: Mapping[Role, str]
    marks: tuple[str, ...]  # addresses and personal numbers, the surest first
    group: str  # a class or the like, which may be shown to tell namesakes apart
    adds_up: bool  # a second row can only mean more tickets
    visitor: str  # in a log of visits, an address is one person under any name
    tickets: int = 1


def entries_of(
    people: list[Person], answers: Answers, folder: Path, most: int, notes: Notes
) -> list[Entry]:
    if answers.repeats and (answers.repeats,) not in REPEATS:
        raise ListError(f"{shown(answers.repeats)} is no way to count repeats", "repeats", REPEATS)
    for person in people:
        _count_tickets(person, answers, notes)
    entries, tickets, faults = [], 0, dict[Path, str | None]()
    for person in _told_apart([each for each in people if each.tickets], answers.repeats, notes):
        if (tickets := tickets + person.tickets) > most:
            unit = "marbles" if most <= 500 else "tickets"
            raise notes.error(person.line, f"this makes over {most:,} {unit}; list fewer")
        team = without_addresses(person.cells.get("team", "")) or None
        looks = looks_of(person.cells, person.line, folder, faults, notes)
        entries.append(Entry(person.name, person.tickets, team, *looks))
    if not entries:
        raise WhirlyError(f"{notes.source} has no names in it; put one name on each line")
    return spelt_alike(entries)


def hide_address(person: Person, notes: Notes) -> None:
    """An address beside a name says who it is. One that stands alone loses its @ and the rest."""
    if address := ADDRESS.search(person.name):
        if _beside_address(person.name)[:1] in ("", "*"):
            notes.add("address", person.line, "an address has no name, so its first part stands in")
        person.name, person.marks = public_name(person.name), (*person.marks, address[0])
        person.adds_up = "tickets" in person.cells


def public_name(text: str) -> str:
    """What `hide_address` makes of a name."""
    if not (address := ADDRESS.search(text)):
        return text
    name = _beside_address(text)
    return re.split("[@\uff20]", address[0])[0] + name if name[:1] in ("", "*") else name


def _beside_address(text: str) -> str:
    return " ".join(_WRAPPED_ADDRESS.sub("", text).split()).strip("\"' ,;:|-–<>")


def _count_tickets(person: Person, answers: Answers, notes: Notes) -> None:
    """Sets the person's tickets, from their cell or from a count such as `Otter*3`."""
    line, name, cell = person.line, person.name, person.cells.get("tickets", "")
    if max(len(name), len(person.cells.get("team", ""))) > LONGEST_NAME:
        cause = f"a name may have {LONGEST_NAME} characters at most; put one on each line"
        raise notes.error(line, cause)
    if weight := _WEIGHT.search(name):
        doubt = f"{weight[2]} in {shown(name)} means nothing here; for more chances, write Otter*5"
        if weight[1]:
            raise notes.error(line, doubt)
        notes.add("weight", line, doubt)
    if _MAYBE_COUNT.search(name) and not (answers.tickets or cell):
        cause = f"{shown(name)} may mean tickets, which are written as in Otter*3"
        raise ListError(notes.at(line, cause), "tickets", {("none",): "it is a name"}, [line])
    if counted := _COUNT.fullmatch(name):
        if cell:
            raise notes.error(line, f"{shown(name)} has a count, and tickets too; keep only one")
        person.name, cell = counted.groups()
    if not name_key(person.name):
        raise notes.error(line, f"{shown(name)} needs a name before the count, as in Otter*3")
    if not (whole := _WHOLE.fullmatch(cell or "1")) or (counted and not int(whole[1])):
        cause = f"needs a whole number of tickets, in digits alone, not {shown(cell)}"
        raise notes.error(line, f"{shown(person.name)} {cause}")
    person.tickets = int(whole[1])
    if not person.tickets:
        notes.add("none", line, f"{shown(name)} has 0 tickets, and is left out")


def _told_apart(people: Sequence[Person], repeats: str | None, notes: Notes) -> list[Person]:
    """The rows that count, with a name of its own for each namesake."""
    by_name: dict[str, list[Person]] = {}
    visitors: dict[str, Person] = {}
    for person in people:
        is_known = "@" in person.visitor and repeats != "apart"
        first = visitors.setdefault(person.visitor.casefold(), person) if is_known else person
        by_name.setdefault(name_key(first.name), []).append(person)
    taken, dropped = set(by_name), set[Person]()
    for rows in (rows for rows in by_name.values() if len(rows) > 1):
        namesakes = [[row] for row in rows] if repeats == "apart" else _by_marks(rows)
        for own in namesakes:
            adds_up = all(
                row.adds_up and name_key(row.group) == name_key(own[0].group) for row in own
            )
            if len(own) > 1 and not (repeats or adds_up):
                lines = [row.line for row in own]
                cause = f"{shown(own[0].name)} is on {len(own)} rows, by name or by address"
                raise ListError(notes.at(lines[1], cause), "repeats", REPEATS, lines)
            if repeats == "once":
                dropped |= {*own} - {max(own, key=lambda row: row.tickets)}
        for own, name in zip(namesakes, _labels(namesakes, taken, notes), strict=True):
            for row in own:
                row.name = name
    return [person for person in people if person not in dropped]


def _by_marks(rows: list[Person]) -> list[list[Person]]:
    """Sorts the rows of one name into people, by their addresses or numbers."""
    columns = [*zip(*(row.marks for row in rows), strict=False)]
    marks = next(filter(all, columns), None) or next(filter(any, columns), [""] * len(rows))
    people: dict[str, list[Person]] = {}
    usual = max(marks)
    for row, mark in zip(rows, marks, strict=True):
        known = name_key(mark or usual)
        people.setdefault(known if "@" in known else re.sub(r"\W", "", known), []).append(row)
    return [people[mark] for mark in sorted(people)]


def _labels(namesakes: list[list[Person]], taken: set[str], notes: Notes) -> list[str]:
    """The name, with each one's class or team if those differ, or else with a number."""
    name = spellings(row.name for own in namesakes for row in own)[namesakes[0][0].name]
    if len(namesakes) == 1:
        return [name]
    labels = [f"{name} ({without_addresses(own[0].group)[:30]})" for own in namesakes]
    if len({*map(name_key, labels)} - taken - {name_key(f"{name} ()")}) < len(labels):
        numbered = (f"{name} ({number})" for number in count(1))
        labels = [next(n for n in numbered if name_key(n) not in taken) for _ in namesakes]
    pairs = zip(labels[:6], namesakes, strict=False)
    places = listed([f"{shown(label)} is on line {own[0].line}" for label, own in pairs])
    notes.add(name, namesakes[0][0].line, f"different people share a name: {places}")
    return labels

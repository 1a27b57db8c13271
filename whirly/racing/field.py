"""Who races: the marbles, their teams, the Thunderball and the order of loading."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from whirly.checks import is_whole
from whirly.errors import WhirlyError
from whirly.formats.names.entries import Entry, spelt_alike
from whirly.formats.names.identity import name_key
from whirly.formats.records import Record
from whirly.store.pictures import picture_name, picture_path

MAX_MARBLES = 500
THUNDERBALL_NAME = "thunderball"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")

Load = Literal["shuffled", "listed"]
Marbles = int | str | Mapping[str, int] | Sequence[str | Entry]


@dataclass(frozen=True)
class Entrant:
    """A marble. Its colour, emoji, picture, look and paint are as in `Entry`.

    None of them changes a result.
    """

    name: str
    team: str
    colour: str | None = None
    emoji: str | None = None
    picture: str | None = None
    look: str | None = None
    paint: int | None = None


@dataclass(frozen=True)
class Field:
    entrants: tuple[Entrant, ...]
    thunderball: bool = False
    load: Load = "shuffled"

    @property
    def teams(self) -> dict[str, int]:
        """Each team's number of marbles, in the order listed."""
        counts: dict[str, int] = {}
        for entrant in self.entrants:
            counts[entrant.team] = counts.get(entrant.team, 0) + 1
        return counts


def make_field(
    marbles: Marbles = 12, *, thunderball: bool = False, load: str = "shuffled"
) -> Field:
    """`marbles` is a count, text such as "red=3,blue=2", a count per team, or a list of names.

    Each name in a list is a team of one marble; a repeated name, however it is spelt, is a team of
    several.
    """
    if load not in ("shuffled", "listed"):
        raise WhirlyError(f"load must be shuffled or listed, not {load!r}")
    entrants = _entrants(_parse(marbles) if isinstance(marbles, str) else marbles)
    return Field(entrants, bool(thunderball), "listed" if load == "listed" else "shuffled")


def stored_field(names: Sequence[str]) -> Field:
    """A marble for each name as it is spelt, since a stored result may tell Elk from elk."""
    return Field(_named([Entry(name) for name in names], exact=True))


def field_options(field: Field) -> Record:
    """The field as a record's `options`."""
    return {
        "marbles": [_entrant_keys(entrant) for entrant in field.entrants],
        "thunderball": field.thunderball,
        "load": field.load,
    }


def with_local_picture(stored: Entrant) -> Entrant:
    """An entrant from a record, with its picture found on this machine."""
    return replace(stored, picture=picture_path(stored.picture)) if stored.picture else stored


def _entrant_keys(entrant: Entrant) -> Record:
    keys = {**vars(entrant), "picture": entrant.picture and picture_name(entrant.picture)}
    return {key: value for key, value in keys.items() if value is not None}


def _parse(text: str) -> int | dict[str, int]:
    if "=" not in text:
        return _count(text, f"{text!r} is neither a count, such as 12, nor teams, as red=3,blue=2")
    teams: dict[str, int] = {}
    for part in filter(str.strip, text.split(",")):
        team, _, count = (word.strip() for word in part.rpartition("="))
        if not team:
            raise WhirlyError(f"{part.strip()!r} needs a team and a count, as in red=3")
        if team in teams:
            raise WhirlyError(f"the team {team!r} is listed twice; give it one count")
        teams[team] = _count(count, f"the team {team!r} needs a whole number, not {count!r}")
    return teams


def _count(text: str, complaint: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise WhirlyError(complaint) from None


def _entrants(marbles: int | Mapping[str, int] | Sequence[str | Entry]) -> tuple[Entrant, ...]:
    if isinstance(marbles, Mapping):
        for team, count in marbles.items():
            if not is_whole(count) or count < 1:
                raise WhirlyError(f"the team {team!r} needs at least 1 marble, not {count!r}")
        return _named([Entry(team, count) for team, count in marbles.items()], number_all=True)
    if isinstance(marbles, Sequence):
        return _named([each if isinstance(each, Entry) else Entry(each) for each in marbles])
    if not is_whole(marbles):
        raise WhirlyError(f"marbles must be a count, teams or a list of names, not {marbles!r}")
    _check_size(marbles)
    return _named([Entry(f"marble {n}") for n in range(1, marbles + 1)])


def _named(
    entries: Sequence[Entry], *, number_all: bool = False, exact: bool = False
) -> tuple[Entrant, ...]:
    """Number the marbles of one name so that no two balls share it."""
    _check_size(sum(entry.tickets for entry in entries))
    for entry in entries:
        for name in (entry.name, entry.team or entry.name):
            if (
                not isinstance(name, str)
                or not (name.strip() if exact else name_key(name))
                or _CONTROL.search(name)
            ):
                raise WhirlyError(f"{name!r} cannot be a name: use visible characters, on one line")
    entries = entries if exact else spelt_alike(entries)
    tickets = [entry for entry in entries for _ in range(entry.tickets)]
    counts = Counter(entry.name for entry in tickets)
    bare = set() if number_all else {n for n in counts if counts[n] == 1} - {THUNDERBALL_NAME}
    taken = set(bare)
    entrants = []
    for entry in tickets:
        name = entry.name
        if name not in bare:
            numbered = (f"{entry.name} {n}" for n in range(1, 2 * MAX_MARBLES))
            name = next(name for name in numbered if name not in taken)
            taken.add(name)
        team = entry.team or entry.name
        looks = entry.colour, entry.emoji, entry.picture, entry.look, entry.paint
        entrants.append(Entrant(name, team, *looks))
    return tuple(entrants)


def _check_size(count: int) -> None:
    if not 1 <= count <= MAX_MARBLES:
        raise WhirlyError(f"a race takes from 1 to {MAX_MARBLES} marbles, not {count}")

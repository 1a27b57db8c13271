"""Who races: the marbles, their teams, the Thunderball and the order of loading."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from whirly.checks import is_whole
from whirly.errors import WhirlyError
from whirly.files.records import Record

MAX_MARBLES = 500
THUNDERBALL_NAME = "thunderball"
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")

Load = Literal["shuffled", "listed"]
Marbles = int | str | Mapping[str, int] | Sequence[str]


@dataclass(frozen=True)
class Entrant:
    name: str
    team: str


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

    Each name in a list is a team of one marble; a repeated name is a team of several.
    """
    if load not in ("shuffled", "listed"):
        raise WhirlyError(f"load must be shuffled or listed, not {load!r}")
    entrants = _entrants(_parse(marbles) if isinstance(marbles, str) else marbles)
    return Field(entrants, bool(thunderball), "listed" if load == "listed" else "shuffled")


def field_options(field: Field) -> Record:
    """The field as a record's `options`."""
    return {
        "marbles": [{"name": entrant.name, "team": entrant.team} for entrant in field.entrants],
        "thunderball": field.thunderball,
        "load": field.load,
    }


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


def _entrants(marbles: int | Mapping[str, int] | Sequence[str]) -> tuple[Entrant, ...]:
    if isinstance(marbles, Mapping):
        for team, count in marbles.items():
            if not is_whole(count) or count < 1:
                raise WhirlyError(f"the team {team!r} needs at least 1 marble, not {count!r}")
        _check_size(sum(marbles.values()))
        teams = [team for team, count in marbles.items() for _ in range(count)]
        return _named(teams, number_all=True)
    if isinstance(marbles, Sequence):
        _check_size(len(marbles))
        return _named(marbles, number_all=False)
    if not is_whole(marbles):
        raise WhirlyError(f"marbles must be a count, teams or a list of names, not {marbles!r}")
    _check_size(marbles)
    return _named([f"marble {n}" for n in range(1, marbles + 1)], number_all=False)


def _named(teams: Sequence[str], *, number_all: bool) -> tuple[Entrant, ...]:
    """Number a team's marbles so that no two balls share a name."""
    for team in teams:
        if not isinstance(team, str) or not team.strip() or _CONTROL.search(team):
            raise WhirlyError(f"{team!r} cannot be a name: use visible characters, on one line")
    bare = set() if number_all else {t for t in teams if teams.count(t) == 1} - {THUNDERBALL_NAME}
    taken = set(bare)
    entrants = []
    for team in teams:
        name = team
        if team not in bare:
            numbered = (f"{team} {n}" for n in range(1, 2 * MAX_MARBLES))
            name = next(name for name in numbered if name not in taken)
            taken.add(name)
        entrants.append(Entrant(name, team))
    return tuple(entrants)


def _check_size(count: int) -> None:
    if not 1 <= count <= MAX_MARBLES:
        raise WhirlyError(f"a race takes from 1 to {MAX_MARBLES} marbles, not {count}")

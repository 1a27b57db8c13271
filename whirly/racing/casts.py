"""The shipped casts: sets of marbles with names and looks, which race as numbered ones would."""

import re
from functools import cache

import pydantic

from whirly.errors import WhirlyError
from whirly.formats.yaml.load import load_yaml
from whirly.racing.field import Entrant, Field, make_field
from whirly.store.folders import shipped_folder
from whirly.words import listed

CASTS = ("toybox", "swirls", "cats-eyes", "gems", "planets")
DEFAULT_CAST = CASTS[0]
CAST_SIZE = 12
MOST_IN_CASTS = CAST_SIZE * len(CASTS)


class Member(pydantic.BaseModel, frozen=True, extra="forbid"):
    """`colour` is its trail's, `about` introduces it, and `look` says how it is painted."""

    name: str
    colour: str
    about: str
    look: str

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.name, self.name, self.colour, look=self.look)


class Cast(pydantic.BaseModel, frozen=True, extra="forbid"):
    title: str
    marbles: tuple[Member, ...]


@cache
def load_cast(name: str) -> Cast:
    return load_yaml(shipped_folder("assets") / "casts" / f"{_find(name)}.yaml", Cast)


def members(name: str = DEFAULT_CAST, count: int = CAST_SIZE) -> list[Member]:
    """The first `count` of a cast. A larger field borrows from the other casts."""
    if not 1 <= count <= MOST_IN_CASTS:
        raise WhirlyError(f"the casts fill a field of 1 to {MOST_IN_CASTS} marbles, not {count}")
    needed = [*dict.fromkeys((_find(name), *CASTS))][: -(-count // CAST_SIZE)]
    return [member for each in needed for member in load_cast(each).marbles][:count]


def cast_field(
    name: str = DEFAULT_CAST,
    count: int = CAST_SIZE,
    *,
    thunderball: bool = False,
    load: str = "shuffled",
) -> Field:
    entrants = tuple(member.entrant for member in members(name, count))
    numbered = make_field(count, thunderball=thunderball, load=load)
    return Field(entrants, numbered.thunderball, numbered.load)


def member_called(name: str) -> Member | None:
    found = (each for cast in CASTS for each in load_cast(cast).marbles if each.name == name)
    return next(found, None)


def is_cast(field: Field) -> bool:
    """Whether these are the casts' own marbles, and not people who have borrowed their looks."""
    return all(entrant.look and member_called(entrant.name) for entrant in field.entrants)


def _find(name: str) -> str:
    """Letter case, spaces and punctuation are ignored, so that "Cat's eyes" is found."""
    by_letters = {_letters(cast): cast for cast in CASTS}
    if found := by_letters.get(_letters(name)):
        return found
    raise WhirlyError(f"there is no cast called {name!r}; choose {listed(CASTS, 'or')}")


def _letters(name: str) -> str:
    return re.sub(r"\W|_", "", name.casefold())

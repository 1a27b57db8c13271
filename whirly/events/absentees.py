"""Leaving people out of a list: those who are absent, and those who have won before."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from whirly.errors import WhirlyError
from whirly.formats.names.entries import Entry
from whirly.formats.names.identity import name_key, shown
from whirly.words import listed

_NAMESAKE = re.compile(r"(.*) \(([^()]*)\)")


class Winner(NamedTuple):
    """`rivals` are the names in the draw that was won, which show how namesakes were numbered.

    A name that the host gave has none.
    """

    name: str
    rivals: Sequence[str] = ()


def leave_out(
    entries: Sequence[Entry], absent: Sequence[str], winners: Sequence[Winner] = ()
) -> list[Entry]:
    """Each of the `absent` must be on the list. Earlier `winners` need not be."""
    names = {name_key(entry.name): entry.name for entry in entries}
    named = set(map(name_key, absent))
    for name in absent:
        if name_key(name) not in names:
            if alike := in_doubt(Winner(name), names):
                raise _which_of(alike, name)
            raise WhirlyError(f"cannot leave out {shown(name)}: nobody on the list has that name")
    out = set(named)
    named |= {name_key(winner.name) for winner in winners if not winner.rivals}
    for winner in winners:
        if not (alike := in_doubt(winner, names)):
            out.add(name_key(winner.name))
        elif named.isdisjoint(map(name_key, alike)):
            raise _which_of(alike, winner.name)
    if not (left := [entry for entry in entries if name_key(entry.name) not in out]):
        raise WhirlyError("everybody on the list is left out")
    return left


def in_doubt(winner: Winner, names: Mapping[str, str]) -> list[str]:
    """Who on a list may be the winner, if the name does not settle it. `names` are by their keys.

    Namesakes' labels depend on who else has the name, so one that arrives or leaves changes them.
    """
    key = name_key(winner.name)
    bare, label = _split(key)
    alike = {each: _split(each)[1] for each in names if _split(each)[0] == bare}
    if key in names:
        then = _last_number(map(name_key, winner.rivals), bare)
        is_renumbered = label.isdecimal() and winner.rivals and then != _last_number(alike, bare)
        return [names[each] for each in alike] if is_renumbered else []
    # Two different classes are two different people.
    return [names[each] for each in alike if not (_is_class(label) and _is_class(alike[each]))]


def _split(key: str) -> tuple[str, str]:
    """The bare name, and the label that tells it from its namesakes."""
    return (found[1], found[2]) if (found := _NAMESAKE.fullmatch(key)) else (key, "")


def _is_class(label: str) -> bool:
    return bool(label) and not label.isdecimal()


def _last_number(keys: Iterable[str], bare: str) -> int:
    """At least 2, since an Otter (1) shows that there was an Otter (2), even an absent one."""
    labels = (label for name, label in map(_split, keys) if name == bare)
    return max([2, *(int(label) for label in labels if label.isdecimal())])


def _which_of(alike: Sequence[str], name: str) -> WhirlyError:
    which = listed(map(shown, alike), "or")
    return WhirlyError(f"{shown(name)} may be {which} now; leave out the right one by that name")

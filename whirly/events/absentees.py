"""Leaving people out of a list: those who are absent, and those who have won before."""

import re
from collections.abc import Sequence

from whirly.errors import WhirlyError
from whirly.formats.names.entries import Entry
from whirly.formats.names.identity import name_key, shown
from whirly.words import listed

_NAMESAKE_LABEL = re.compile(r" \([^()]*\)$")


def leave_out(
    entries: Sequence[Entry], absent: Sequence[str], winners: Sequence[str] = ()
) -> list[Entry]:
    """Each of the `absent` must be on the list. Earlier `winners` need not be."""
    names = {name_key(entry.name): entry.name for entry in entries}
    out = set(map(name_key, absent))
    for name in (name for name in (*absent, *winners) if name_key(name) not in names):
        alike = namesakes_of(name, names)
        if alike and (name in absent or out.isdisjoint(map(name_key, alike))):
            which = listed(map(shown, alike), "or")
            raise WhirlyError(f"{shown(name)} may be {which}; leave out the right one by that name")
        if name in absent:
            raise WhirlyError(f"cannot leave out {shown(name)}: nobody on the list has that name")
    out |= set(map(name_key, winners))
    if not (left := [entry for entry in entries if name_key(entry.name) not in out]):
        raise WhirlyError("everybody on the list is left out")
    return left


def namesakes_of(name: str, names: dict[str, str]) -> list[str]:
    """Otter may be listed as Otter (1) or Otter (2), and the reverse. `names` are by their keys."""
    key = name_key(name)
    bare = _NAMESAKE_LABEL.sub("", key)
    return [
        spelt
        for each, spelt in names.items()
        if each == bare or _NAMESAKE_LABEL.sub("", each) == key
    ]

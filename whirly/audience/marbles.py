"""The marbles that a guest can pick from, and how a phone is told to draw one."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from whirly.formats.names.entries import Entry
from whirly.formats.records import Record
from whirly.racing.casts import MOST_IN_CASTS, members


class Marble(NamedTuple):
    """Its colour and look are as in `Entry`."""

    colour: str
    look: str | None = None


@cache
def cast_marbles() -> Mapping[str, Marble]:
    """By name, in the order of their pictures in assets/phones/marbles.webp."""
    return {each.name: Marble(each.colour, each.look) for each in members(count=MOST_IN_CASTS)}


@cache
def _picture_numbers() -> Mapping[str | None, int]:
    return {marble.look: number for number, marble in enumerate(cast_marbles().values())}


def marble_keys(entry: Entry) -> Record:
    number = _picture_numbers().get(entry.look)
    return {"name": entry.name, "colour": entry.colour, "sprite": number}

"""Counts and lists as English says them."""

from collections.abc import Iterable


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(things: Iterable[object], joint: str = "and") -> str:
    *most, last = map(str, things)
    return f"{', '.join(most)} {joint} {last}" if most else last


def ordinal(place: int) -> str:
    ending = {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{'th' if 10 < place % 100 < 14 else ending}"

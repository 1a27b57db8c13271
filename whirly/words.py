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


def percent(chance: float) -> str:
    """Only what is impossible is 0%, and nothing is 100%."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if chance > 0.99 else f"{chance:.0%}"

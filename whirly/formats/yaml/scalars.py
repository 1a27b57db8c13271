"""Numbers, truth values and choices as people type them. A ValueError gives cause and cure."""

import difflib
import math
import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from whirly.formats.faults import quoted
from whirly.formats.yaml.nodes import plain_key
from whirly.words import listed

T = TypeVar("T")

_NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:_[0-9]{3})*(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")
_NOT_FINITE = re.compile(r"[-+]?\.?(?:nan|inf|infinity)", re.IGNORECASE)
_WITH_UNIT = re.compile(r"[-+]?[0-9.,]{1,20}\s*(%|°|[a-zA-Z/]+)")
_TYPOGRAPHY = str.maketrans({"−": "-", "–": "-", "“": None, "”": None, "‘": None, "’": None})
_TYPOGRAPHY |= {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}  # full width
_TRUTH = {"true": True, "yes": True, "on": True, "y": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "n": False, "0": False}


def read_number(text: str) -> float:
    typed = text.strip() if text.isascii() else text.translate(_TYPOGRAPHY).strip()
    if not _NUMBER.fullmatch(typed):
        raise ValueError(_why_not_a_number(typed))
    if "," in typed and _THOUSANDS.fullmatch(typed):
        either, other = typed.replace(",", ""), typed.replace(",", ".")
        raise ValueError(f"{quoted(typed)} is ambiguous; write {either} or {other}")
    number = float(typed.replace(",", "."))
    if math.isinf(number):
        raise ValueError(f"{quoted(typed)} is too large; write a smaller number")
    return number + 0.0  # no negative zero


def read_whole_number(text: str) -> int:
    number = read_number(text)
    if not number.is_integer():
        raise ValueError(f"must be a whole number, not {quoted(text)}; round it")
    return int(number)


def read_truth(text: str) -> bool:
    try:
        return _TRUTH[text.strip().casefold()]
    except KeyError:
        raise ValueError(f"must be true or false, not {quoted(text)}") from None


def read_choice(text: str, choices: Mapping[str, T]) -> T:
    typed = plain_key(text.translate(_TYPOGRAPHY))
    for name, choice in choices.items():
        if plain_key(name) == typed:
            return choice
    guess = closest(text, choices)
    hint = f"; did you mean {guess}?" if guess else ""
    raise ValueError(f"must be {listed(choices, 'or')}, not {quoted(text)}{hint}")


def closest(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` is probably a slip for."""
    by_plain = {plain_key(name): name for name in names}
    plain = plain_key(typed[:60])
    near = difflib.get_close_matches(plain, by_plain, n=1, cutoff=0.65)
    near = near or [name for name in by_plain if sorted(name) == sorted(plain)]
    near = near or [name for name in by_plain if len(plain) > 2 and plain in name]
    return by_plain[near[0]] if near else None


def _why_not_a_number(typed: str) -> str:
    if not typed:
        return "has no value; give it a number"
    if _NOT_FINITE.fullmatch(typed):
        return f"must be a finite number, not {quoted(typed)}; write it in digits"
    if "#" in typed:
        return f"must be a number, not {quoted(typed)}; put a space before a comment's #"
    if unit := _WITH_UNIT.fullmatch(typed):
        cure = "write a fraction, as 0.05 for 5%" if unit[1] == "%" else "leave out the unit"
        return f"must be a plain number, not {quoted(typed)}; {cure}"
    return f"must be a number, not {quoted(typed)}; write it in digits, as 12 or 0.5"

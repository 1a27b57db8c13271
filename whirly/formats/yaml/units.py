"""What to write for a number with a unit: `15 cm` is 150, and a slope of `11°` is 0.1944."""

import math
import re

from whirly.formats.faults import quoted
from whirly.formats.yaml.scalars import read_number

_NUMBER = r"[-+−]?[0-9]{0,20}[.,]?[0-9]{1,20}"
_WITH_UNIT = re.compile(rf"({_NUMBER})\s*([^\s0-9.,#][^0-9#]{{0,24}})")
_RATIO = re.compile(rf"({_NUMBER})\s*(?::|/|in)\s*({_NUMBER})")
_SLOPE = "mm/mm"


def _table(sizes: dict[str, float]) -> dict[str, float]:
    return {name: size for names, size in sizes.items() for name in names.split()}


_LENGTHS = _table({
    "mm millimetre millimeter": 1, "cm centimetre centimeter": 10, "dm": 100,
    "m metre meter": 1000, "km": 1e6, 'in inch inche " ″ ”': 25.4, "ft foot feet '": 304.8,
})  # fmt: skip
_TIMES = _table({"s sec second": 1, "ms millisecond": 0.001, "min minute": 60, "h hr hour": 3600})
_MASSES = _table({"g gram": 1, "mg": 0.001, "kg kilogram": 1000, "oz": 28.3495, "lb": 453.592})
_ANGLES = _table({"° º deg degree": 1, "rad radian": 180 / math.pi, "turn rev": 360})
_SHARES = _table({"% percent": 0.01, "‰": 0.001})


def _rates(sizes: dict[str, float]) -> dict[str, float]:
    return {f"{a}/{b}": size / time for a, size in sizes.items() for b, time in _TIMES.items()}


# By a key's unit: its name, and what every other unit of that measure comes to in it.
_MEASURES = {
    "mm": ("millimetres", _LENGTHS),
    "s": ("seconds", _TIMES),
    "g": ("grams", _MASSES),
    "°": ("degrees", _ANGLES),
    "mm/s": ("millimetres a second", _rates(_LENGTHS) | {"mph": 447.04, "kph": 1e6 / 3600}),
    "mm/s²": ("millimetres a second squared", {f"{a}/s²": size for a, size in _LENGTHS.items()}),
    "°/s": ("degrees a second", _rates(_ANGLES) | {"rpm": 6, "rps": 360, "hz": 360}),
    _SLOPE: ("rise over run", _SHARES | {_SLOPE: 1}),
    "": ("", _SHARES),
}


def unit_advice(text: str, wanted: str | None) -> str | None:
    """For a key whose unit is `wanted`. None if the text is not a number with a unit."""
    ratio = _RATIO.fullmatch(text.strip()) if wanted == _SLOPE else None
    found = ratio or _WITH_UNIT.fullmatch(text.strip())
    if not found or wanted not in _MEASURES:
        return None
    name = _MEASURES[wanted][0]
    try:
        number = read_number(found[1])
        value = number / read_number(found[2]) if ratio else _converted(number, found[2], wanted)
    except (ValueError, ZeroDivisionError):
        return None
    opening = f"must be a plain number, not {quoted(text.strip())}"
    if value is None:
        return f"{opening}; give the {name}, with no unit" if name else None
    if value == number and not ratio:
        return f"{opening}; leave out the unit"
    figures = 4 if wanted == _SLOPE else 6
    return f"{opening}; write {value:.{figures}g}" + (f" ({name})" if name else "")


def _converted(number: float, typed: str, wanted: str) -> float | None:
    words = re.sub(r" (?:per|a) ", "/", typed.casefold()).replace(" ", "").split("/")
    unit = "/".join(w if w in ("s", "ms", "rps") else w.removesuffix("s") for w in words)
    if wanted == _SLOPE and unit in _ANGLES:
        degrees = number * _ANGLES[unit]
        return math.tan(math.radians(degrees)) if abs(degrees) < 90 else None
    if wanted == "°" and unit in _SHARES:  # a gradient, as on a spirit level
        return math.degrees(math.atan(number * _SHARES[unit]))
    size = _MEASURES[wanted][1].get(unit)
    return None if size is None else number * size

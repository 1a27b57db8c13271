"""Which columns of a table hold a time, an x and a y, and in what units."""

import re
import unicodedata
from typing import NamedTuple

_SPELLINGS = {
    "s": "s|secs?|seconds?",
    "ms": "ms|msec|milliseconds?",
    "min": "min|minutes?",
    "m": "m|met(?:er|re)s?",
    "cm": "cm|centimet(?:er|re)s?",
    "mm": "mm|millimet(?:er|re)s?",
    "in": "in|inch|inches",
    "ft": "ft|feet",
    "pixels": "px|pixels?",
}
_ANY_UNIT = "|".join(_SPELLINGS.values())
_HEADING = re.compile(
    rf"""\#?\s*+(?:[^:]*:\s*)?                   # a data set's name, as "VideoAnalysis:"
    (?:pos(?:ition)?[ _.-]?)?
    (?P<role>t|time|x|y)
    (?:[ _-]?(?:pos(?:ition)?|coordinate)|_\{{.*\}})?
    (?:\ \d+|,?\ ?object\ ?\#?\d+)?           # one of several marbles
    (?:\s*[(\[]\s*(?:in\ )?(?P<bracketed>[^\W\d]+)\s*[)\]]
      | \s*[/_ ]\s*(?:in\ )?(?P<bare>{_ANY_UNIT}))?
    (?:,?\ ?run\ ?\#?\d+)?""",
    re.VERBOSE,
)


class Column(NamedTuple):
    number: int
    unit: str | None


class PathColumns(NamedTuple):
    time: Column
    x: Column
    y: Column


def path_columns(headings: list[str], rows_below: list[list[str]]) -> list[PathColumns]:
    """Each pair of x and y is a path, timed by the nearest time to its left, or else the first.

    A column whose heading names no unit takes one that stands alone in `rows_below`.
    """
    found: dict[str, list[Column]] = {"t": [], "x": [], "y": []}
    for number, heading in enumerate(headings):
        if match := _HEADING.fullmatch(unicodedata.normalize("NFKC", heading).casefold()):
            below = (row[number].casefold().strip("()[]") for row in rows_below if row[number:])
            unit = match["bracketed"] or match["bare"] or next(filter(_known_unit, below), None)
            found[match["role"][0]].append(Column(number, unit and (_known_unit(unit) or unit)))
    times = found["t"]
    return [
        PathColumns(max((t for t in times if t.number < x.number), default=times[0]), x, y)
        for x, y in zip(found["x"], found["y"], strict=False)
        if times
    ]


def _known_unit(word: str) -> str | None:
    return next((unit for unit, forms in _SPELLINGS.items() if re.fullmatch(forms, word)), None)

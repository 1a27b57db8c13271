"""A list with a name on each line, perhaps under a heading, perhaps numbered."""

import re
from collections.abc import Sequence
from itertools import pairwise

from whirly.formats.faults import quoted
from whirly.formats.names import headings
from whirly.formats.names.collector import Collector
from whirly.formats.names.rows import Line

_NUMBERED = re.compile(r"[(#]?(\d{1,6})(?:[.):](?!\d)| +[-–]\s| ?\t)\s*+(?=\S)|#(\d{1,6}) ++")
_BARE_NUMBER = re.compile(r"(\d{1,6}) ++")
_BULLET = re.compile(r"(?:[-*–]\s++(?:\[[ xX]\] )?|[•◦▪·]\s*+)(?=\S)")
_TITLE = re.compile(r"[\d:#]|(?:\S+ ){3}")
_TITLE_LINES = 4


def below_heading(lines: Sequence[Line], column: str | None, into: Collector) -> Sequence[Line]:
    """Without a heading and any title above it. If `column` names it, that is `into.column`."""
    for index, line in enumerate(lines[: min(_TITLE_LINES + 1, len(lines) - 1)]):
        text, rank = line.text, headings.names_rank(line.text)
        if column and text.casefold().rstrip(":") == column.casefold().rstrip(":"):
            into.column = column
            return lines[index + 1 :]
        if index == 0 and rank >= headings.LIKELY:
            if headings.names_rank(lines[1].text) == headings.SURE and len(lines) > 2:
                continue  # a title, such as "Raffle names"
            if not (headings.heads_a_list(text) or _unnumbered(lines[1:])):
                advice = "if it is a heading, delete it or end it with a colon"
                into.note("heading", line.number, f"{text!r} will race; {advice}")
                continue
            advice = f"write {text}*1 if it is a name"
            into.note("heading", line.number, f"took {text!r} for a heading; {advice}")
            return lines[1:]
        if rank == headings.SURE:
            if headings.heads_a_list(text) and _is_under_title(line, lines[:index]):
                above = f"took {text!r} for a heading, and {quoted(lines[0].text)} for a title"
                into.note("heading", line.number, f"{above}; write {text}*1 if it is a name")
                return lines[index + 1 :]
            advice = "if it is a heading, delete down to it"
            into.note("heading", line.number, f"{text!r} will race; {advice}")
    return lines


def _is_under_title(heading: Line, above: Sequence[Line]) -> bool:
    """A marble may be called Player, and sorting a sheet can put its heading among the names."""
    if not re.search(r"(?i)name|[s:]$", heading.text):
        return False
    set_apart = heading.number > above[-1].number + 1 or heading.text.endswith(":")
    return set_apart or len(above) == 1 or all(_TITLE.search(line.text) for line in above)


def collect_lines(lines: Sequence[Line], into: Collector) -> None:
    names = _unnumbered(lines)
    if len(lines) > 2 and names is None and not _NUMBERED.match(lines[0].text):
        names = _unnumbered(lines[1:])
        if names or lines[0].text.endswith(":"):
            title, *lines = lines
            into.note("title", title.number, f"took {quoted(title.text)} for a title")
    for line, name in zip(lines, names or [line.text for line in lines], strict=True):
        into.add(line.number, name)


def _unnumbered(lines: Sequence[Line]) -> list[str] | None:
    """The names, if all have a bullet or a rising number: `1. FC Köln` alone keeps its own."""
    for pattern in (_BULLET, _NUMBERED, _BARE_NUMBER):
        marks = [mark for line in lines if (mark := pattern.match(line.text))]
        if len(marks) < max(len(lines), 2):
            continue
        numbers = [int(mark[mark.lastindex]) for mark in marks if mark.lastindex]
        if pattern is _BARE_NUMBER:
            counts = len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
        else:
            rises = [later > earlier for earlier, later in pairwise(numbers)]
            counts = sum(rises) >= 0.75 * len(rises)  # people do skip or repeat a number
        if counts:
            return [mark.string[mark.end() :] for mark in marks]
    return None

"""Cuts in a YAML text: one entry replaced, added or removed, in the style of its neighbours."""

import re
from collections.abc import Mapping
from typing import Any

from whirly.formats.yaml.splice.emit import (
    block_lines,
    flow_text,
    is_list,
    is_nested,
    item_lines,
    pair_text,
)
from whirly.formats.yaml.splice.spans import Entry, Span, next_token

_LINE_END = re.compile(r"\r\n?|\n")
_REST_OF_LINE = re.compile(r"[ \t]*(#[^\r\n]*)?(?:\r\n?|\n|\Z)")
_NEXT_COMMENT_LINE = re.compile(r"(?:\r\n?|\n)([ \t]*)#[^\r\n]*")
_COMMENT_LINE = re.compile(r"([ \t]*)#")
_JSON_START = re.compile(r'\s*\{\s*"')
_FIRST_INDENT = re.compile(r"(?:^|[\r\n])([ \t]+)[^\s#]")


def replace(text: str, parent: Span, entry: Entry, value: Any) -> str:
    old, written = entry.value, flow_text(value, quoted=_is_json(text))
    if parent.is_block and entry.key and old.is_empty and is_nested(value):
        indent, step = _indent(text, entry.start), _step(text)
        lines = [indent + step + line for line in block_lines(value, step)]
        return _lines_after(_swap(text, entry.opened, old.end, ""), entry.opened, lines)
    if old.is_block:
        return _collapse(text, entry, written)
    if old.start == old.end:
        written = (" " if text[entry.opened - 1] in ":-" else ": ") + written
    elif old.body > old.start:
        written = " " + written
    if old.kind == "scalar":
        return text[: old.body] + written + text[old.end :]
    return _swap(text, old.body, old.end, written)


def add_key(text: str, parent: Span, name: str, value: Any, after: Entry | None = None) -> str:
    """At the end of the map, unless it is to come `after` another key."""
    if not parent.is_block:
        index = parent.entries.index(after) + 1 if after else len(parent.entries)
        return _add_in_flow(text, parent, index, pair_text(name, value, quoted=_is_json(text)))
    lines = block_lines({name: value}, _step(text))
    return _add_in_block(text, after or parent.entries[-1], lines)


def add_item(text: str, parent: Span, index: int, value: Any) -> str:
    if not parent.is_block:
        return _add_in_flow(text, parent, index, flow_text(value, quoted=_is_json(text)))
    neighbour = parent.entries[max(index - 1, 0)]
    has_parts = (is_list(value) or isinstance(value, Mapping)) and bool(value)
    lines = item_lines(value, _step(text), spread=neighbour.value.is_block and has_parts)
    if index > 0:
        return _add_in_block(text, neighbour, lines)
    gap = _newline(text) + _indent(text, neighbour.start)
    return text[: neighbour.start] + gap.join(lines) + gap + text[neighbour.start :]


def remove(text: str, parent: Span, entry: Entry, owner: Entry | None) -> str:
    """`owner` is the entry whose value is `parent`."""
    if not parent.is_block:
        return _remove_in_flow(text, parent, entry)
    if len(parent.entries) > 1:
        return _cut(text, entry.start, entry.value.end, keep_comment=entry.key is not None)
    if owner is None:
        return _swap(text, entry.start, entry.value.end, "{}")
    return _collapse(text, owner, "[]" if parent.kind == "list" else "{}")


def exchange(text: str, parent: Span, first: Entry, second: Entry) -> str:
    """Two neighbouring items change places. In a block, each takes its comments along."""
    if parent.is_block and _begins_line(text, first.start):
        (a, b), (c, d) = _with_comments(text, first), _with_comments(text, second)
    else:
        a, b, c, d = first.start, first.value.end, second.start, second.value.end
    return text[:a] + text[c:d] + text[b:c] + text[a:b] + text[d:]


def _with_comments(text: str, entry: Entry) -> tuple[int, int]:
    """Whole lines: the entry's own, and the comments that stand directly above or under it."""
    start = _line_start(text, entry.start)
    indent = entry.start - start
    while start:
        above = _line_start(text, start - (2 if text.endswith("\r\n", 0, start) else 1))
        comment = _COMMENT_LINE.match(text, above)
        if comment is None or len(comment[1]) > indent:
            break
        start = above
    return start, _past_comments(text, entry)


def _past_comments(text: str, entry: Entry) -> int:
    """The end of an entry's last line, or of the comments that are indented under it."""
    indent, at = _indent(text, entry.start), _line_end(text, entry.value.end)
    while (comment := _NEXT_COMMENT_LINE.match(text, at)) and len(comment[1]) > len(indent):
        at = comment.end()
    return at


def _collapse(text: str, entry: Entry, written: str) -> str:
    """Put one line's worth of text where a block stood."""
    block = entry.value
    lead = block.body if block.body > block.start else entry.opened
    first = block.entries[0].start
    if not _LINE_END.search(text, lead, first):
        return _swap(text, first, block.end, written)
    text = _cut(text, first, block.end, keep_comment=block.kind == "mapping")
    return f"{text[:lead]} {written}{text[lead:]}"


def _add_in_block(text: str, previous: Entry, lines: list[str]) -> str:
    indent = _indent(text, previous.start)
    return _lines_after(text, _past_comments(text, previous), [indent + line for line in lines])


def _add_in_flow(text: str, parent: Span, index: int, written: str) -> str:
    if not parent.entries:
        opened = next_token(text, parent.body) + 1
        return text[:opened] + written + text[opened:]
    neighbour = parent.entries[max(index - 1, 0)]
    start, end = neighbour.start, neighbour.value.end
    indent = _indent(text, start)
    gap = _newline(text) + indent if _begins_line(text, start) else " "
    if index == 0:
        return f"{text[:start]}{written},{gap}{text[start:]}"
    following = next_token(text, end)
    if gap != " " and text[following] == "," and _REST_OF_LINE.match(text, following + 1):
        return _lines_after(text, following, [f"{indent}{written},"])
    if gap != " " and text[following] != "," and _REST_OF_LINE.match(text, end):
        return _lines_after(f"{text[:end]},{text[end:]}", end, [indent + written])
    comma = " ," if start < end == neighbour.opened else ","  # "key:," would be one word
    return f"{text[:end]}{comma}{gap}{written}{text[end:]}"


def _remove_in_flow(text: str, parent: Span, entry: Entry) -> str:
    start, end = entry.start, entry.value.end
    index = parent.entries.index(entry)
    comma = next_token(text, end)
    if text[comma] != ",":
        comma = next_token(text, parent.entries[index - 1].value.end) if index else -1
    if comma >= end and not text[end:comma].strip():
        end = len(text) - len(text[comma + 1 :].lstrip(" \t"))
        end = comma + 1 if text.startswith("#", end) else end
    elif comma >= end:
        text = text[:comma] + text[comma + 1 :]
    elif comma >= 0 and not text[comma + 1 : start].strip(" \t"):
        start = comma
    elif comma >= 0:
        text, start, end = text[:comma] + text[comma + 1 :], start - 1, end - 1
    return _cut(text, start, end, keep_comment=entry.key is not None)


def _cut(text: str, start: int, end: int, *, keep_comment: bool) -> str:
    """Remove a span, and its lines if that empties them. Comments on their own lines stay."""
    rest = _REST_OF_LINE.match(text, end)
    if rest is None:
        return _swap(text, start, end, "")
    if not _begins_line(text, start):
        return _swap(text, len(text[:start].rstrip(" \t")), end, "")
    kept = _comment_lines(text[start:end])
    if keep_comment and rest[1]:
        kept.append(_indent(text, start) + rest[1])
    lines = "".join(line + _newline(text) for line in kept)
    return text[: _line_start(text, start)] + lines + text[rest.end() :]


def _swap(text: str, start: int, end: int, written: str) -> str:
    kept = _comment_lines(text[start:end])
    return _lines_after(text[:start] + written + text[end:], start, kept)


def _comment_lines(span: str) -> list[str]:
    return [line for line in _LINE_END.split(span)[1:] if line.lstrip().startswith("#")]


def _lines_after(text: str, at: int, lines: list[str]) -> str:
    end = _line_end(text, at)
    ending = _newline(text[end : end + 2] or text)  # the line keeps its own, in a mixed file
    return text[:end] + "".join(ending + line for line in lines) + text[end:]


def _line_start(text: str, at: int) -> int:
    return max(text.rfind("\n", 0, at), text.rfind("\r", 0, at)) + 1


def _line_end(text: str, at: int) -> int:
    found = _LINE_END.search(text, at)
    return found.start() if found else len(text)


def _begins_line(text: str, at: int) -> bool:
    return not text[_line_start(text, at) : at].strip()


def _indent(text: str, at: int) -> str:
    """Blanks that reach the same column as `at`, with the same tabs."""
    return re.sub(r"\S", " ", text[_line_start(text, at) : at])


def _newline(text: str) -> str:
    found = _LINE_END.search(text)
    return found[0] if found else "\n"


def _step(text: str) -> str:
    found = _FIRST_INDENT.search(text)
    return found[1] if found else "  "


def _is_json(text: str) -> bool:
    return bool(_JSON_START.match(text))

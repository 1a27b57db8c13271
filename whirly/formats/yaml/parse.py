"""Text to nodes, within limits.

PyYAML's own composer recurses in C, and deep nesting crashes it. Its event stream does not.
"""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import yaml

from whirly.formats.faults import FaultsError, place, quoted, refusal
from whirly.formats.text import MEGABYTE
from whirly.formats.yaml.nodes import MAX_DEPTH, TOO_DEEP, Node
from whirly.formats.yaml.repairs import Repaired, repairs

_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_HARMLESS_TAGS = {"!"} | {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map")
}
_NO_SPACE_AFTER_COLON = re.compile(r"[ \t-]*[A-Za-z][\w -]*(?::(?=[^\s/])|\s*=)")
_INDENT_CURE = "indent the keys of one block alike, and write each as `key: value`"
_CURES = (
    ("',' or ']'", "close the [ with a ], and put commas between its items"),
    ("',' or '}'", "close the { with a }, and put commas between its entries"),
    ("quoted scalar", "close the quotes, and write a backslash inside double quotes as \\\\"),
    ("mapping values", f"{_INDENT_CURE}; put text that holds a colon in quotes"),
    ("cannot start any token", "put text that starts with a symbol in quotes"),
    ("flow node", "close the bracket or brace, and remove any doubled comma"),
)


class _RefusedError(Exception):
    def __init__(self, offset: int, message: str) -> None:
        self.offset, self.message = offset, message


def parse(text: str, name: str) -> Node | None:
    """The one document in `text`, or None if it holds only comments and space."""
    failures = []
    for repaired in repairs(text):
        try:
            with _collector_paused():
                return _compose(repaired)
        except _RefusedError as refused:
            where = place(name, text, repaired.typed_offset(refused.offset))
            raise refusal(where, refused.message) from None
        except yaml.YAMLError as error:
            failures.append(_explained(error, repaired, text))
    # The reading that got furthest is the likeliest to be what the writer meant.
    raise _syntax_error(name, text, *max(failures))


def _compose(repaired: Repaired) -> Node | None:
    """One flat loop, because a file at the size limit has half a million events."""
    next_event = _PARSER(repaired.text).get_event
    documents: list[Node] = []
    siblings = documents
    # Each open collection: its node, its siblings, and `weight` and `deepest` as it began.
    opened: list[tuple[Node, list[Node], int, int]] = []
    anchors: dict[str, tuple[Node, int, int]] = {}
    weight = deepest = 0  # the characters and the depth that expanding every alias would give
    while (event := next_event()) is not None:
        kind = type(event)
        if kind is yaml.ScalarEvent:
            value = event.value
            start, end = event.start_mark.index, event.end_mark.index
            node = Node("scalar", start, end, value, event.style or "")
            siblings.append(node)
            weight += len(value) + 1
            if event.tag or event.anchor:
                _label(node, event)
                anchors[event.anchor] = node, len(value) + 1, 0
        elif kind is yaml.SequenceStartEvent or kind is yaml.MappingStartEvent:
            node = Node("list" if kind is yaml.SequenceStartEvent else "mapping")
            node.start, node.style = event.start_mark.index, "flow" if event.flow_style else ""
            if event.tag or event.anchor:
                _label(node, event)
            siblings.append(node)
            opened.append((node, siblings, weight, deepest))
            node.children = siblings = []
            weight += 1
            if (deepest := len(opened)) > MAX_DEPTH:
                raise _RefusedError(node.start, TOO_DEEP)
        elif kind is yaml.SequenceEndEvent or kind is yaml.MappingEndEvent:
            node, siblings, weight_before, deepest_before = opened.pop()
            node.end = event.end_mark.index
            if node.anchor:
                anchors[node.anchor] = node, weight - weight_before, deepest - len(opened)
            if deepest_before > deepest:
                deepest = deepest_before
        elif kind is yaml.AliasEvent:
            start = event.start_mark.index
            if event.anchor not in anchors:
                raise _RefusedError(start, _unknown_alias(event.anchor))
            target, size, height = anchors[event.anchor]
            siblings.append(Node("alias", start, event.end_mark.index, children=[target]))
            weight, deepest = weight + size, max(deepest, len(opened) + height)
            _check_expansion(start, weight, deepest)
    return _only_document(documents, repaired)


def _label(node: Node, event: Any) -> None:
    node.anchor = event.anchor
    if event.tag and event.tag not in _HARMLESS_TAGS:
        tag = quoted(event.tag.replace("tag:yaml.org,2002:", "!!"))
        raise _RefusedError(
            node.start, f"the tag {tag} is not allowed; remove it, or quote the text"
        )


def _unknown_alias(anchor: str) -> str:
    return (
        f"the alias {quoted('*' + anchor)} names no anchor that ends before it; "
        "define the anchor first, or put text that starts with * in quotes"
    )


def _check_expansion(offset: int, weight: int, deepest: int) -> None:
    if deepest > MAX_DEPTH:
        raise _RefusedError(offset, f"with aliases expanded, {TOO_DEEP}")
    if weight > MEGABYTE:
        message = "with aliases expanded, the file is over the limit of 1 MB; use fewer aliases"
        raise _RefusedError(offset, message)


def _only_document(documents: list[Node], repaired: Repaired) -> Node | None:
    filled = [node for node in documents if not node.is_nothing]
    if len(filled) > 1:
        message = "a second document starts here; remove the --- line, or split the file"
        raise _RefusedError(filled[1].start, message)
    if not filled:
        return None
    waiting = [filled[0]] if repaired.shifts else []
    while waiting:
        node = waiting.pop()
        node.start, node.end = repaired.typed_offset(node.start), repaired.typed_offset(node.end)
        if node.kind != "alias":
            waiting += node.children
    return filled[0]


def _explained(error: yaml.YAMLError, repaired: Repaired, text: str) -> tuple[int, int, str]:
    """How far the parser got, where the fault probably is, and what it is."""
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        odd = re.search(r"[\x80-\x84\x86-\x9f]", text)
        return 0, odd.start() if odd else 0, "an unprintable character is here; remove it"
    reached = offset = repaired.typed_offset(error.problem_mark.index)
    said = f"{error.problem} {error.context or ''}".strip()
    if "nesting depth" in said:
        return reached, offset, TOO_DEEP
    # An open bracket or quote is noticed long after the place where it wants mending.
    if error.context_mark and re.search("flow (seq|map)|quoted|simple key", said):
        offset = repaired.typed_offset(error.context_mark.index)
    if (run_on := _run_on_key(text, offset)) is not None:
        return reached, run_on, "a key needs a colon and then a space; write `key: value`"
    cure = next((cure for symptom, cure in _CURES if symptom in said), _INDENT_CURE)
    return reached, offset, f"{said}; {cure}"


def _run_on_key(text: str, offset: int) -> int | None:
    """`radius:150` reads as text, and trips the parser on that line or the next."""
    this_line = text.rfind("\n", 0, offset) + 1
    for start in (text.rfind("\n", 0, max(this_line - 1, 0)) + 1, this_line):
        if found := _NO_SPACE_AFTER_COLON.match(text, start, start + 200):
            return found.end() - 1
    return None


def _syntax_error(name: str, text: str, _reached: int, offset: int, message: str) -> FaultsError:
    return refusal(place(name, text, offset), f"not valid YAML: {message}")


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Nodes form no cycles, and looking for some would double the time a large file takes."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()

"""The loader's nodes, with what a cut needs besides: dashes, colons, true ends and aliases."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from whirly.errors import WhirlyError
from whirly.formats.yaml.nodes import MERGE_KEY, Node, plain_key
from whirly.formats.yaml.parse import parse

_BLANKS_AND_COMMENTS = re.compile(r"(?:\s+|#[^\r\n]*)*+")
_ANCHOR_AND_TAG = re.compile(r"(?:(?:\s+|#[^\r\n]*)*+[&!][^\s,\[\]{}]*)*+")


@dataclass(eq=False)
class Span:
    """`body` is past the anchor and the tag, and `end` comes before any comment."""

    node: Node
    start: int
    body: int
    end: int
    entries: list["Entry"] = field(default_factory=list)
    target: "Span | None" = None  # what an alias stands for
    aliases: list["Span"] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.node.kind

    @property
    def is_block(self) -> bool:
        return self.kind in ("list", "mapping") and self.node.style != "flow"

    @property
    def is_empty(self) -> bool:
        return self.node.is_nothing or (self.kind == "list" and not self.entries)

    def find(self, name: str) -> "Entry | None":
        if self.kind == "list":
            known = name.isdecimal() and int(name) < len(self.entries)
            return self.entries[int(name)] if known else None
        return next((e for e in self.entries if plain_key(e.name) == plain_key(name)), None)

    def walk(self) -> Iterator["Span"]:
        yield self
        for entry in self.entries:
            yield from entry.key.walk() if entry.key else ()
            yield from entry.value.walk()

    def data(self) -> Any:
        """Lists, dicts, strings and None, with aliases and merges resolved."""
        if self.target:
            return self.target.data()
        if self.kind == "list":
            return [entry.value.data() for entry in self.entries]
        if self.kind == "mapping":
            own = {e.name: e.value.data() for e in self.entries if e.name != MERGE_KEY}
            return _merged(own, self.inherited())
        return None if self.node.is_nothing else self.node.text

    def inherited(self) -> dict[str, Any]:
        """What a mapping takes from others through `<<`."""
        merge = self.find(MERGE_KEY)
        sources = merge.value.data() if merge else []
        inherited: dict[str, Any] = {}
        for source in sources if isinstance(sources, list) else [sources]:
            inherited = _merged(inherited, source) if isinstance(source, dict) else inherited
        return inherited


@dataclass(eq=False)
class Entry:
    """It starts at its key or dash. `opened` is just past the colon or dash, if there is one."""

    key: Span | None
    value: Span
    start: int
    opened: int

    @property
    def name(self) -> str:
        return self.key.node.resolved.text if self.key else ""


def by_plain_key(values: Mapping[str, Any]) -> dict[str, Any]:
    return {plain_key(name): value for name, value in values.items()}


def next_token(text: str, at: int) -> int:
    return _match_end(_BLANKS_AND_COMMENTS, text, at)


@lru_cache(maxsize=2)
def outline(text: str) -> Span:
    root = parse(text, "text")
    if root is None or root.kind != "mapping":
        raise WhirlyError("only a text of `key: value` lines can be edited")
    return _Outliner(text).span(root, root.start)


class _Outliner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._anchored: dict[Node, Span] = {}

    def span(self, node: Node, opened: int) -> Span:
        text, start = self._text, next_token(self._text, opened)
        if node.start == node.end:
            return Span(node, opened, opened, opened)
        # At the head of a block, an anchor may belong to its first key instead.
        is_marked = bool(node.anchor) or text.startswith("!", start)
        body = _match_end(_ANCHOR_AND_TAG, text, start) if is_marked else start
        span = Span(node, start, body, node.end)
        if node.kind == "alias":
            span.target = self._anchored[node.resolved]
            span.target.aliases.append(span)
        elif node.kind == "scalar":
            span.end = start + len(text[start : node.end].rstrip())
            span.body = min(body, span.end)
        else:
            self._fill(span)
        if node.anchor:
            self._anchored[node] = span
        return span

    def _fill(self, span: Span) -> None:
        reached = span.body
        items: Sequence[tuple[Node | None, Node]] = span.node.pairs
        for key, value in items or [(None, item) for item in span.node.children]:
            if key:
                entry = self._pair(key, value)
            else:
                start = next_token(self._text, reached) if span.is_block else value.start
                opened = start + span.is_block
                entry = Entry(None, self.span(value, opened), start, opened)
            span.entries.append(entry)
            reached = entry.value.end
        if span.is_block:
            span.end = reached

    def _pair(self, key: Node, value: Node) -> Entry:
        name = self.span(key, key.start)
        colon = next_token(self._text, name.end)
        opened = colon + 1 if self._text.startswith(":", colon) else name.end
        return Entry(name, self.span(value, opened), name.start, opened)


def _merged(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    taken = by_plain_key(first)
    return first | {name: value for name, value in second.items() if plain_key(name) not in taken}


def _match_end(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at

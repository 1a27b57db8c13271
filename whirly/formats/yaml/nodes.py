"""YAML's structure with no types guessed: every scalar is text, and knows where it stood."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from whirly.formats.faults import KeyPath, refusal

MAX_DEPTH = 20
MERGE_KEY = "<<"
TOO_DEEP = f"nesting is over the limit of {MAX_DEPTH} levels; look for brackets left open"

_NOTHING = ("", "~", "null", "Null", "NULL")
_MAX_VALUES = 1_000_000


@dataclass(slots=True, eq=False)
class Node:
    """`start` and `end` are offsets into the text as typed.

    A block list or mapping ends where the next thing begins, so past any comments that follow it.
    An alias has its own span, and its anchor's node as its only child.
    """

    kind: Literal["scalar", "list", "mapping", "alias"]
    start: int = 0
    end: int = 0
    text: str = ""
    style: str = ""  # a scalar's quote, "|" or ">"; "flow" for brackets and braces
    children: list["Node"] | tuple[()] = field(default=())  # a mapping's run key, value, key...
    anchor: str | None = None

    @property
    def resolved(self) -> "Node":
        return self.children[0] if self.kind == "alias" and self.children else self

    @property
    def pairs(self) -> list[tuple["Node", "Node"]]:
        """A mapping's own keys and values, as typed."""
        if self.kind != "mapping":
            return []
        return list(zip(self.children[::2], self.children[1::2], strict=True))

    @property
    def is_nothing(self) -> bool:
        return self.kind == "scalar" and not self.style and self.text in _NOTHING

    def entry(self, key: str) -> tuple["Node", "Node"] | None:
        """The key and value that a mapping has for `key`, however spelt, its own or merged in."""
        pairs, wanted = self.resolved.pairs, plain_key(key)
        for pair in pairs:
            if plain_key(pair[0].resolved.text) == wanted:
                return pair
        merged = (other for name, value in pairs if is_merge(name) for other in merges(value))
        return next(filter(None, (other.entry(key) for other in merged)), None)

    def trail(self, path: KeyPath) -> list[tuple["Node", "Node"]]:
        """The key and value at each step of `path`, as far as it exists. An item is its own key."""
        steps, node = [], self
        for part in path:
            holder = node.resolved
            if holder.kind == "list" and isinstance(part, int) and part < len(holder.children):
                step = holder.children[part], holder.children[part]
            elif found := holder.entry(str(part)):
                step = found
            else:
                break
            steps.append(step)
            node = step[1]
        return steps

    def find(self, path: KeyPath) -> "Node | None":
        steps = [(self, self), *self.trail(path)]
        return steps[-1][1] if len(steps) > len(path) else None


def plain_key(key: str) -> str:
    """What `Time Limit`, `time-limit`, `timeLimit` and `time_limit` have in common."""
    composed = unicodedata.normalize("NFC", key.casefold())  # macOS keeps accents apart
    return "".join(composed.replace("_", " ").replace("-", " ").split())


def is_merge(key: Node) -> bool:
    return key.text == MERGE_KEY and not key.style


def merges(value: Node) -> list[Node]:
    """What a `<<` key merges in. The first has the last word."""
    value = value.resolved
    return [item.resolved for item in value.children] if value.kind == "list" else [value]


def node_from_data(data: object, name: str) -> Node:
    """Python values as if they had been typed, so that they are read by the same rules."""
    count = 0

    def convert(value: object, depth: int) -> Node:
        nonlocal count
        count += 1
        if depth > MAX_DEPTH:
            raise refusal(name, TOO_DEEP)
        if count > _MAX_VALUES:
            raise refusal(name, f"over the limit of {_MAX_VALUES:,} values; give fewer")
        if isinstance(value, BaseModel):
            # Not dumped: a copy made in code may hold any key, with a value of any type.
            fields = type(value).model_fields
            value = {(key in fields and fields[key].alias) or key: part for key, part in value}
        if hasattr(value, "tolist"):
            value = value.tolist()
        if isinstance(value, Mapping):
            parts = [convert(part, depth + 1) for pair in value.items() for part in pair]
            return Node("mapping", children=parts)
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            return Node("list", children=[convert(item, depth + 1) for item in value])
        if value is None:
            return Node("scalar", text="null")
        # Python refuses to print a whole number of thousands of digits.
        huge = isinstance(value, int) and value.bit_length() > 1024
        return Node("scalar", text="inf" if huge else str(value), style='"')

    return convert(data, 0)

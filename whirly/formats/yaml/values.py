"""Nodes to plain data. The schema, never the text, says what type each value is."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any

from pydantic import BaseModel

from whirly.formats.faults import MAX_FAULTS, Fault, FaultsError, KeyPath, quoted
from whirly.formats.yaml.nodes import Node, is_merge, merges, plain_key
from whirly.formats.yaml.scalars import read_choice, read_number, read_truth, read_whole_number
from whirly.formats.yaml.schema import (
    TAG,
    Shape,
    example,
    field_at,
    field_name,
    shape_of,
    unknown_key,
)
from whirly.formats.yaml.units import unit_advice

# Stands in the data where a value could not be read. No model accepts it.
UNREADABLE: Any = object()

_SCALAR_READERS: dict[str, Callable[[str], Any]] = {
    "number": read_number,
    "whole": read_whole_number,
    "truth": read_truth,
    "text": str.strip,
    "any": str.strip,
}
_WANTED = {
    "number": "a number",
    "whole": "a whole number",
    "truth": "true or false",
    "text": "text (in quotes, if it has brackets or a colon)",
    "list": "a list, in [brackets] or with a dash before each item",
}
_RUN_ON_KEY = re.compile(r"[\w -]{1,50}:\S")
_KEYS = "a block of `key: value` lines"
_DECIMAL_COMMA = (
    "a decimal comma is ambiguous inside brackets or braces, where commas separate values; "
    "write {0}.{1}"
)


class Reader:
    """Reads on past every fault. `unsure` lists the keys whose values cannot be relied on."""

    def __init__(self, root: type[BaseModel], locate: Callable[[Node], str]) -> None:
        self.faults: list[Fault] = []
        self.unsure: list[KeyPath] = []
        self._root, self._locate = root, locate

    def read(self, node: Node, shape: Shape, path: KeyPath = ()) -> Any:
        node = node.resolved
        if shape.optional and node.is_nothing and (node.text or shape.kind != "number"):
            return None
        if shape.kind == "either":
            return self._either(node, shape, path)
        if shape.kind in ("model", "mapping"):
            if node.kind == "mapping" or node.is_nothing:
                return self._mapping(node, _of_its_kind(node, shape), path)
        elif shape.kind in ("list", "row"):
            if node.kind == "list" or node.is_nothing:
                return self._list(node, shape, path)
        elif node.kind == "scalar":
            try:
                return _scalar(node.text, shape)
            except ValueError as error:
                advice = shape.kind == "number" and unit_advice(node.text, self._unit(path))
                return self._unreadable(node, path, advice or str(error))
        found = {"scalar": quoted(node.text), "list": "a list"}.get(node.kind, "a block of keys")
        if shape.kind in ("model", "mapping") and _RUN_ON_KEY.match(node.text):
            found += "; put a space after each colon"
        return self._unreadable(node, path, f"must be {self._wanted(shape, path)}, not {found}")

    def _list(self, node: Node, shape: Shape, path: KeyPath) -> Any:
        items = node.children
        if shape.kind == "list":
            inner = shape_of(shape.parts[0])
            return [self.read(item, inner, (*path, i)) for i, item in enumerate(items)]
        if len(items) == len(shape.parts):
            inners = map(shape_of, shape.parts)
            return [self.read(items[i], inner, (*path, i)) for i, inner in enumerate(inners)]
        message = f"must be {self._wanted(shape, path)}, but has {len(items)}"
        halves = next((pair for pair in pairwise(items) if _split_by_comma(*pair)), None)
        if halves and len(items) > len(shape.parts):
            message += ": " + _DECIMAL_COMMA.format(halves[0].text, halves[1].text)
        return self._unreadable(node, path, message)

    def _mapping(self, node: Node, shape: Shape, path: KeyPath) -> dict[Any, Any]:
        data: dict[Any, Any] = {}
        merged: dict[Any, Any] = {}
        seen: dict[Any, Node] = {}
        guesses = []
        previous, name = None, None
        for key, value in node.pairs:
            if is_merge(key):
                merged = self._merged(value, shape, path) | merged
            elif previous and value.is_nothing and _split_by_comma(previous, key):
                at = path if name is None else (*path, name)
                message = _DECIMAL_COMMA.format(previous.text, key.text)
                data[name] = self._unreadable(previous, at, message)
            elif (name := self._key(key.resolved, shape, path)) is None:
                guesses.append((self._unknown(key.resolved, shape, path), value))
            elif name in seen:
                self._duplicate(key, seen[name], (*path, name))
            else:
                seen[name] = key
                data[name] = self.read(value, shape.inside(name) or shape, (*path, name))
            previous = value
        # Read under the name that was meant, a misspelt key is not also reported as missing.
        for guess, value in guesses:
            if guess and guess not in data:
                # But the guess may be wrong, and then so would be all that is said of its value.
                attempt = Reader(self._root, self._locate)
                with suppress(FaultsError):
                    data[guess] = attempt.read(value, shape.inside(guess) or shape, (*path, guess))
                self.unsure.append((*path, guess))
        return {key: value for key, value in (merged | data).items() if key is not None}

    def _merged(self, value: Node, shape: Shape, path: KeyPath) -> dict[Any, Any]:
        data: dict[Any, Any] = {}
        for other in merges(value):
            if other.kind == "mapping":
                data = self._mapping(other, shape, path) | data
            else:
                self._fault(value, path, "<< merges blocks of keys; give it an alias of one")
        return data

    def _key(self, key: Node, shape: Shape, path: KeyPath) -> Any:
        if key.kind != "scalar":
            return None
        if shape.kind == "model":
            return field_name(shape, key.text)
        try:
            return _scalar(key.text, shape_of(shape.parts[0]))
        except ValueError as error:
            self._fault(key, path, f"each key {error}")
            return None

    def _unknown(self, key: Node, shape: Shape, path: KeyPath) -> str | None:
        """Report a key that has no place, and return the one that was probably meant."""
        if key.kind != "scalar":
            self._fault(key, path, "a key must be a word; look for a stray bracket or brace")
        elif shape.kind == "model":
            message, guess = unknown_key(key.text, shape, self._root)
            self._fault(key, path, message)
            return guess
        return None

    def _duplicate(self, key: Node, first: Node, path: KeyPath) -> None:
        *_, line, _ = ["", "", *self._locate(first).split(":")]
        earlier = f", first given on line {line}" if line.isdigit() else ""
        self._unreadable(key, path, f"duplicate key{earlier}; keep one of the two")

    def _either(self, node: Node, shape: Shape, path: KeyPath) -> Any:
        """The first reading without a fault, or else the faults of the closest."""
        attempts = []
        for option in map(shape_of, shape.parts):
            attempt = Reader(self._root, self._locate)
            value = attempt.read(node, option, path)
            if not attempt.faults:
                return value
            attempts.append((value is UNREADABLE, len(attempt.faults), option))
        return self.read(node, min(attempts, key=lambda attempt: attempt[:2])[2], path)

    def _unit(self, path: KeyPath) -> str | None:
        """That of the key, or of the list that the value is in. None if the schema has no units."""
        while path and isinstance(path[-1], int):
            path = path[:-1]
        field = field_at(self._root, path)
        extra = field.json_schema_extra if field else None
        return str(extra["unit"]) if isinstance(extra, dict) and "unit" in extra else None

    def _wanted(self, shape: Shape, path: KeyPath) -> str:
        if shape.kind == "row":
            wanted = f"{len(shape.parts)} values in brackets"
        else:
            wanted = _WANTED.get(shape.kind, "one word" if shape.kind == "choice" else _KEYS)
        if shape.kind == "model":
            return f"{wanted}, such as `{next(iter(shape.fields))}: ...`"
        sample = example(field_at(self._root, path))
        return f"{wanted}, such as {sample}" if sample else wanted

    def _unreadable(self, node: Node, path: KeyPath, message: str) -> Any:
        self._fault(node, path, message)
        self.unsure.append(path)
        return UNREADABLE

    def _fault(self, node: Node, path: KeyPath, message: str) -> None:
        self.faults.append(Fault(path, message, where=self._locate(node)))
        if len(self.faults) >= MAX_FAULTS:
            raise FaultsError(self.faults)


def _of_its_kind(node: Node, shape: Shape) -> Shape:
    """With no sound `kind` key, a block is read for the keys of every kind."""
    tag = node.find((TAG,)) if shape.kinds else None
    return shape.kinds.get(plain_key(tag.resolved.text), shape) if tag else shape


def _scalar(text: str, shape: Shape) -> Any:
    if shape.kind != "choice":
        return _SCALAR_READERS.get(shape.kind, str.strip)(text)
    return read_choice(text, {str(choice): choice for choice in shape.parts})


def _split_by_comma(before: Node, after: Node) -> bool:
    """Whether two values are the halves of a number such as 0,2."""
    whole, fraction = before.text.lstrip("+-"), after.text.partition("e")[0]
    touching = after.start == before.end + 1 and not (before.style or after.style)
    return touching and whole.isdigit() and fraction.isdigit() and len(whole + fraction) < 40

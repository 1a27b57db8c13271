"""The one strict loader, for every YAML file in the product."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from whirly.formats.faults import Fault, FaultsError, KeyPath, overlap, place, refusal
from whirly.formats.text import Source, read_text
from whirly.formats.yaml.nodes import Node, node_from_data
from whirly.formats.yaml.overrides import apply_overrides
from whirly.formats.yaml.parse import parse
from whirly.formats.yaml.schema import shape_of
from whirly.formats.yaml.validation import Check, M, validate
from whirly.formats.yaml.values import UNREADABLE, Reader


@dataclass(frozen=True)
class Document:
    """Nodes and the text they point into. Made from Python values, it has no text."""

    name: str
    root: Node
    text: str | None = None

    def locate(self, node: Node) -> str:
        return self.name if self.text is None else place(self.name, self.text, node.start)

    def locate_key(self, path: KeyPath) -> str:
        """Where a value stands; for a block or a missing value, the nearest key above it."""
        steps = self.root.trail(path)
        key, value = steps[-1] if steps else (self.root, self.root)
        on_its_line = value.kind == "scalar" or value.style == "flow"
        return self.locate(value if on_its_line and len(steps) == len(path) else key)


def load_yaml(path: Source, model: type[M]) -> M:
    return build(text_document(read_text(path), os.fspath(path)), model)


def text_document(text: str, name: str) -> Document:
    root = parse(text, name)
    if root is None:
        raise refusal(f"{name}:1:1", "the file is empty; write its settings as `key: value` lines")
    return Document(name, root, text)


def data_document(data: object, name: str = "") -> Document:
    return Document(name, node_from_data(data, name))


def build(
    document: Document,
    model: type[M],
    *,
    check: Check[M] | None = None,
    defaults: Mapping[str, Any] | None = None,
    overrides: Mapping[str, object] | None = None,
) -> M:
    """The document as `model`, or a FaultsError that lists all that is wrong with it.

    `check` yields the faults that lie between fields. `defaults` fills in top-level keys.
    """
    reader = Reader(model, document.locate)
    data = reader.read(document.root, shape_of(model))
    if data is UNREADABLE:
        raise FaultsError(reader.faults)
    origins, override_faults, unsure = apply_overrides(data, model, overrides or {})
    for key, value in (defaults or {}).items():
        if data.get(key, "") == "":
            data[key] = value
    built, faults = validate(data, model, check, [*reader.unsure, *unsure])
    placed = [replace(fault, where=_blame(fault, document, origins)) for fault in faults]
    if found := [*reader.faults, *override_faults, *placed]:
        raise FaultsError(sorted(dict.fromkeys(found), key=_reading_order))
    assert built is not None
    return built


def _blame(fault: Fault, document: Document, origins: Mapping[KeyPath, str]) -> str:
    """The override that brought a fault about, or else the first of its keys in the file."""
    keys = (fault.path, *fault.involves)
    for key in keys:
        for path, origin in origins.items():
            if overlap(key, path):
                return origin
    return document.locate_key(next((key for key in keys if document.root.find(key)), fault.path))


def _reading_order(fault: Fault) -> tuple[float, ...]:
    position = re.search(r":(\d+):(\d+)$", fault.where)
    return tuple(map(int, position.groups())) if position else (float("inf"),)

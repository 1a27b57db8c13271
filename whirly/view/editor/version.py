"""One text of a track file, read as far as it can be."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from whirly.formats.faults import Fault, FaultsError, KeyPath, overlap
from whirly.formats.yaml.load import Document, text_document
from whirly.formats.yaml.nodes import Node
from whirly.formats.yaml.schema import shape_of
from whirly.formats.yaml.validation import validate
from whirly.formats.yaml.values import UNREADABLE, Reader
from whirly.track.limits import refuse_outsize
from whirly.track.load import track_from_document
from whirly.track.model import Track


@dataclass(frozen=True, eq=False)
class Version:
    """`track` is None unless the text is sound.

    `sketch` is for drawing and editing whatever the faults. It has stand-ins at the keys in
    `guessed`, and is None if the text cannot be read as a track at all.
    """

    text: str
    root: Node | None = None
    track: Track | None = None
    sketch: Track | None = None
    faults: tuple[Fault, ...] = ()
    guessed: tuple[KeyPath, ...] = ()

    def typed(self, path: KeyPath) -> str | None:
        """A single value as the file spells it, or None if the file leaves it out."""
        node = self._node(path)
        return node.text if node and node.kind == "scalar" and not node.is_nothing else None

    def count(self, path: KeyPath) -> int:
        node = self._node(path)
        return len(node.children) if node and node.kind == "list" else 0

    def is_guessed(self, path: KeyPath) -> bool:
        return any(overlap(path, key) for key in self.guessed)

    def is_faulty(self, path: KeyPath) -> bool:
        return any(overlap(path, key) for key in self._blamed)

    @cached_property
    def _blamed(self) -> set[KeyPath]:
        return {fault.path for fault in self.faults if fault.path} | set(self.guessed)

    def _node(self, path: KeyPath) -> Node | None:
        node = self.root.find(path) if self.root else None
        return node.resolved if node else None


def read_version(text: str, name: str, earlier: Track | None = None) -> Version:
    """A number that cannot be read stays as it was in `earlier`, so its part is marked in place."""
    try:
        document = text_document(text, name)
        refuse_outsize(document)
    except FaultsError as error:
        return Version(text, faults=error.faults)
    try:
        track = track_from_document(document)
    except FaultsError as error:
        sketch, guessed = _sketch(document)
        if sketch and earlier:
            sketch = _sized_like(earlier, sketch, guessed)
        return Version(text, document.root, None, sketch, error.faults, guessed)
    return Version(text, document.root, track, track)


def _sketch(document: Document) -> tuple[Track | None, tuple[KeyPath, ...]]:
    reader = Reader(Track, document.locate)
    try:
        data = reader.read(document.root, shape_of(Track))
    except FaultsError:
        return None, ()
    if data is UNREADABLE or not {"surface", "launcher"} & data.keys():
        return None, ()
    sketch, faults = validate(data, Track, None, reader.unsure)
    guessed = (*reader.unsure, *(fault.path for fault in faults))
    # A newer format may mean anything by its keys.
    return (None, ()) if ("format",) in guessed else (sketch, guessed)


def _sized_like(earlier: Track, sketch: Track, guessed: tuple[KeyPath, ...]) -> Track:
    for path in guessed:
        number = value_at(earlier, path)
        if isinstance(number, float) and isinstance(value_at(sketch, path), float):
            sketch = with_value(sketch, path, number)
    return sketch


def value_at(holder: Any, path: KeyPath) -> Any:
    """What a track, or any block of one, has at a key. None if it has nothing there."""
    try:
        for step in path:
            holder = holder[step] if isinstance(step, int) else getattr(holder, step)
    except (AttributeError, IndexError, TypeError):
        return None
    return holder


def with_value(holder: Any, path: KeyPath, value: object) -> Any:
    """A copy with one value changed, which is not checked."""
    if not path:
        return value
    step, inner = path[0], with_value(value_at(holder, path[:1]), path[1:], value)
    if isinstance(step, int):
        return *holder[:step], inner, *holder[step + 1 :]
    return holder.model_copy(update={step: inner})

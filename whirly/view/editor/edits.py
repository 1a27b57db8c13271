"""The changes that the editor makes to a track's text."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from whirly.formats.faults import KeyPath, dotted
from whirly.formats.yaml import splice

Edit = Callable[[str], str]
# A part's or a stage's keys, as plain data.
Keys = dict[str, Any]


def setting(values: Mapping[KeyPath, object]) -> Edit:
    return lambda text: splice.set_values(text, {dotted(path): values[path] for path in values})


def changing(block: KeyPath, **values: object) -> Edit:
    """Set some keys of one block."""
    return setting({(*block, name): value for name, value in values.items()})


def adding(path: KeyPath, value: object, index: int | None = None) -> Edit:
    return lambda text: splice.insert_item(text, dotted(path), value, index)


def appending(lists: Mapping[KeyPath, Sequence[object]]) -> Edit:
    def edit(text: str) -> str:
        for path, values in lists.items():
            text = splice.append_items(text, dotted(path), values)
        return text

    return edit


def deleting(path: KeyPath) -> Edit:
    return lambda text: splice.delete_value(text, dotted(path))


def deleting_keys(paths: Sequence[KeyPath]) -> Edit:
    return lambda text: splice.delete_keys(text, map(dotted, paths))


def deleting_items(items: Iterable[KeyPath]) -> Edit:
    lists: dict[KeyPath, list[int]] = {}
    for path in items:
        lists.setdefault(path[:-1], []).append(int(path[-1]))

    def edit(text: str) -> str:
        for path, indices in lists.items():
            text = splice.delete_items(text, dotted(path), indices)
        return text

    return edit


def exchanging(path: KeyPath, index: int) -> Edit:
    """A list's item at `index` and the next change places."""
    return lambda text: splice.exchange_items(text, dotted(path), index)


def replacing(block: KeyPath, old: str, new: str, value: object) -> Edit:
    """Give a block the key `new`, where `old` stood."""

    def edit(text: str) -> str:
        text = splice.set_value(text, dotted((*block, new)), value, after=old)
        return splice.delete_value(text, dotted((*block, old)))

    return edit

"""Edits to YAML text that keep its comments, its key order and every line they do not concern.

The text is as `files.text` decodes it. A key is a dotted path such as `pegs.0.radius`.
Each edit changes that key alone: where an anchor shares the value with other keys, those are first
written out in full.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import Any

from whirly.errors import WhirlyError
from whirly.formats.yaml.nodes import MERGE_KEY, plain_key
from whirly.formats.yaml.scalars import read_number
from whirly.formats.yaml.splice import cuts
from whirly.formats.yaml.splice.emit import flow_text, is_list
from whirly.formats.yaml.splice.spans import Entry, Span, by_plain_key, outline

Path = tuple[str, ...]
# Where it applies (the outer first, of two in one place), and the change.
_Cut = tuple[tuple[int, int], Callable[[str], str]]


def set_value(text: str, key: str, value: Any, *, after: str = "") -> str:
    """A key that the text leaves out is added: last, or `after` the neighbour of that name."""
    return _set(text, _path(key), value, after)


def insert_item(text: str, key: str, value: Any, index: int | None = None) -> str:
    """Add to the list at `key`, which need not exist yet. The default place is the end."""
    return _insert(text, _path(key), value, index)


def delete_value(text: str, key: str) -> str:
    """Remove a key, or a list's item with the comment beside it. A missing key is no error."""
    return _delete(text, _path(key))


def set_values(text: str, values: Mapping[str, Any]) -> str:
    """As `set_value` for each. Plain values are all cut in with one reading of the text."""
    planned: list[_Cut] = []
    grown: set[Span] = set()
    others = {}
    for key, value in values.items():
        path = _path(key)
        spans, entries = _follow(text, path)
        last, is_single = spans[-1], isinstance(value, int | float)
        if not _is_plain(spans):
            others[path] = value
        elif len(entries) == len(path) and last.kind == "scalar" and is_single:
            planned += _replacements([(spans[-2], entries[-1], value)])
        elif len(entries) == len(path) and (scalars := _scalars_alike(last, value)) is not None:
            planned += _replacements(scalars)
        elif (
            len(entries) == len(path) - 1
            and last.kind == "mapping"
            and last.entries
            and last not in grown
        ):
            grown.add(last)
            add = partial(cuts.add_key, parent=last, name=path[-1], value=value)
            planned.append(((last.entries[-1].value.end, -len(path)), add))
        else:
            others[path] = value
    text = _cut_backwards(text, planned)
    for path, value in others.items():
        text = _set(text, path, value)
    return text


def delete_keys(text: str, keys: Iterable[str]) -> str:
    """As `delete_value` for one key in each of several maps."""
    planned: list[_Cut] = []
    others = []
    for path in map(_path, keys):
        spans, entries = _follow(text, path)
        is_found = len(entries) == len(path)
        if (
            is_found
            and _is_plain(spans)
            and spans[-1].kind == "scalar"
            and len(spans[-2].entries) > 1
        ):
            remove = partial(cuts.remove, parent=spans[-2], entry=entries[-1], owner=None)
            planned.append(((entries[-1].start, 0), remove))
        elif is_found or not _is_plain(spans):
            others.append(path)
    return reduce(_delete, others, _cut_backwards(text, planned))


def append_items(text: str, key: str, values: Sequence[Any]) -> str:
    """As `insert_item` for each, with a few readings of the text however many there are."""
    if not values:
        return text
    text = insert_item(text, key, values[0])
    items = _follow(text, _path(key))[0][-1]
    for value in reversed(values[1:]):
        text = cuts.add_item(text, items, len(items.entries), value)
    return text


def delete_items(text: str, key: str, indices: Iterable[int]) -> str:
    """As `delete_value` for several of a list's items."""
    path, doomed = _path(key), sorted(set(indices), reverse=True)
    text = _unshare(text, path)
    items = _follow(text, path)[0][-1]
    if items.kind == "list" and items.is_block and not any(s.aliases for s in items.walk()):
        # Cut from the end backwards, the spans before stay true. The last may empty the list.
        while len(doomed) > 1:
            text = cuts.remove(text, items, items.entries[doomed.pop(0)], None)
    for index in doomed:
        text = _delete(text, (*path, str(index)))
    return text


def exchange_items(text: str, key: str, index: int) -> str:
    """The list's item at `index` and the next change places."""
    path = _path(key)
    text = _unshare(text, path)
    items = _follow(text, path)[0][-1]
    if items.kind != "list" or not 0 <= index < len(items.entries) - 1:
        raise WhirlyError(f"there is no {key}.{index + 1} to move")
    first, second = items.entries[index : index + 2]
    # An anchor must not end up after its alias.
    if (expanded := _expand(text, first.value.walk())) != text:
        return exchange_items(expanded, key, index)
    return cuts.exchange(text, items, first, second)


def _set(text: str, path: Path, value: Any, after: str = "") -> str:
    spans, entries = _follow(text, path)
    if len(entries) == len(path) and _same(spans[-1].data(), value):
        return text
    text = _unshare(text, path)
    spans, entries = _follow(text, path)
    last, missing = spans[-1], path[len(entries) :]
    if not missing and last.kind == "mapping" and isinstance(value, Mapping):
        return _set_map(text, path, last, value)
    if not missing and last.kind == "list" and last.entries and is_list(value):
        return _set_list(text, path, last, value)
    if not missing and (expanded := _expand(text, last.walk())) != text:
        return _set(expanded, path, value)
    if missing and (last.kind == "list" or any(name.isdecimal() for name in missing)):
        raise WhirlyError(f"there is no {'.'.join(path)} to set")
    for name in reversed(missing):
        value = {name: value}
    if missing and last.kind == "mapping":
        return cuts.add_key(text, last, missing[0], value[missing[0]], last.find(after))
    return cuts.replace(text, spans[-2], entries[-1], value)


def _set_map(text: str, path: Path, old: Span, value: Mapping[str, Any]) -> str:
    for name, part in value.items():
        text = _set(text, (*path, name), part)
    for name in old.data():
        text = text if plain_key(name) in by_plain_key(value) else _delete(text, (*path, name))
    return text


def _set_list(text: str, path: Path, old: Span, value: Any) -> str:
    if (scalars := _scalars_alike(old, value)) is not None:
        return _cut_backwards(text, _replacements(scalars))
    for i, item in enumerate(value):
        is_new = i >= len(old.entries)
        text = _insert(text, path, item, i) if is_new else _set(text, (*path, str(i)), item)
    for i in reversed(range(len(value), len(old.entries))):
        text = _delete(text, (*path, str(i)))
    return text


def _is_plain(spans: list[Span]) -> bool:
    """Whether no anchor, alias or merge has a part in what they mean."""
    merges = (span.find(MERGE_KEY) for span in spans if span.kind == "mapping")
    return not any(span.aliases or span.target for span in spans) and not any(merges)


def _replacements(scalars: list[tuple[Span, Entry, Any]]) -> list[_Cut]:
    return [
        ((entry.value.start, 0), partial(cuts.replace, parent=parent, entry=entry, value=new))
        for parent, entry, new in scalars
        if not _same(entry.value.data(), new)
    ]


def _cut_backwards(text: str, planned: list[_Cut]) -> str:
    """From the end, so that each finds the text before it as it was read."""
    for _, cut in sorted(planned, key=lambda cut: cut[0], reverse=True):
        text = cut(text)
    return text


def _scalars_alike(old: Span, value: Any) -> list[tuple[Span, Entry, Any]] | None:
    """Each scalar of nested lists with its new value, if nothing else differs or is shared."""
    if old.kind != "list" or not is_list(value) or len(old.entries) != len(value) or old.aliases:
        return None
    found = []
    for entry, new in zip(old.entries, value, strict=True):
        if entry.value.kind == "scalar" and not entry.value.aliases:
            found.append((old, entry, new))
        elif (inner := _scalars_alike(entry.value, new)) is not None:
            found += inner
        else:
            return None
    return found


def _insert(text: str, path: Path, value: Any, index: int | None) -> str:
    text = _unshare(text, path)
    spans, entries = _follow(text, path)
    items = spans[-1]
    if len(entries) < len(path) or items.is_empty:
        return _set(text, path, [value])
    if items.kind != "list":
        raise WhirlyError(f"{'.'.join(path)} is not a list")
    count = len(items.entries)
    return cuts.add_item(text, items, count if index is None else min(index, count), value)


def _delete(text: str, path: Path) -> str:
    text = _unshare(text, path)
    spans, entries = _follow(text, path)
    if len(entries) < len(path):
        return text
    if plain_key(path[-1]) in by_plain_key(spans[-2].inherited()):
        return _delete(_flatten(text, path[:-1], spans[-2]), path)
    if (expanded := _expand(text, spans[-1].walk())) != text:
        return _delete(expanded, path)
    return cuts.remove(text, spans[-2], entries[-1], entries[-2] if len(entries) > 1 else None)


def _follow(text: str, path: Path) -> tuple[list[Span], list[Entry]]:
    """The spans from the top down, as far as the text has them, and the entries between."""
    spans, entries = [outline(text)], list[Entry]()
    for name in path:
        entry = spans[-1].find(name)
        if entry is None:
            break
        spans.append(entry.value)
        entries.append(entry)
    return spans, entries


def _unshare(text: str, path: Path) -> str:
    """Give `path` text of its own, which no other key reads."""
    while True:
        spans, entries = _follow(text, path)
        last, missing = spans[-1], path[len(entries) :]
        if last.kind == "alias":
            text = _write_out(text, [last])
        elif any(span.aliases for span in spans):
            text = _expand(text, spans)
        elif missing and plain_key(missing[0]) in (inherited := by_plain_key(last.inherited())):
            text = cuts.add_key(text, last, missing[0], inherited[plain_key(missing[0])])
        else:
            return text


def _flatten(text: str, path: Path, span: Span) -> str:
    """Replace a map's `<<` with the keys that it brought."""
    for name in span.inherited():
        text = _unshare(text, (*path, name))
    return _delete(text, (*path, MERGE_KEY))


def _expand(text: str, anchored: Iterable[Span]) -> str:
    return _write_out(text, [alias for span in anchored for alias in span.aliases])


def _write_out(text: str, aliases: list[Span]) -> str:
    for alias in sorted(aliases, key=lambda alias: -alias.start):
        text = text[: alias.start] + flow_text(alias.data()) + text[alias.end :]
    return text


def _same(written: Any, value: Any) -> bool:
    if isinstance(value, Mapping):
        if not isinstance(written, dict):
            return False
        old, new = by_plain_key(written), by_plain_key(value)
        return old.keys() == new.keys() and all(_same(old[name], new[name]) for name in new)
    if is_list(value):
        same_length = isinstance(written, list) and len(written) == len(value)
        return same_length and all(map(_same, written, value))
    if isinstance(value, int | float) and isinstance(written, str):
        with suppress(ValueError):
            return read_number(written) == value
    return bool(written == value)


def _path(key: str) -> Path:
    return tuple(key.split("."))

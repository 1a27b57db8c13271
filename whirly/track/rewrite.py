"""A changed track as the original's text, with only the changed values rewritten."""

from collections.abc import Iterable
from contextlib import suppress

from whirly.formats.faults import dotted
from whirly.formats.yaml.load import text_document
from whirly.formats.yaml.overrides import resolve_key, value_at
from whirly.formats.yaml.splice import delete_value, insert_item, set_value
from whirly.track.model import Track


def rewritten(text: str, changed: Track, keys: Iterable[str]) -> str:
    """`keys` are all that differ from the text: those overridden, and those tuned or fitted."""
    data = changed.model_dump(mode="json", exclude_none=True)
    brief = changed.model_dump(mode="json", exclude_defaults=True)
    for key in keys:
        path, _ = resolve_key(Track, key)
        try:
            value = value_at(data, path)
        except LookupError:
            text = delete_value(text, dotted(path))
            continue
        if isinstance(value, list):  # of parts, perhaps, whose usual keys would clutter the file
            with suppress(LookupError):
                value = value_at(brief, path)
        if isinstance(path[-1], int) and not text_document(text, "").root.find(path):
            text = insert_item(text, dotted(path[:-1]), value)  # `--set` may add a last item
        else:
            text = set_value(text, dotted(path), value)
    return text

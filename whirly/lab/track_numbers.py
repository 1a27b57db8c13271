"""Every number of a track, by its key, whatever kinds of part and stage it has."""

from collections.abc import Iterator

from whirly.formats.faults import KeyPath
from whirly.track.model import Track


def track_numbers(track: Track) -> Iterator[tuple[KeyPath, float]]:
    """In the order of the schema. A key that is unset, and has no default, is left out."""
    return _numbers(track.model_dump(mode="json", exclude_none=True, by_alias=True), ())


def _numbers(data: object, path: KeyPath) -> Iterator[tuple[KeyPath, float]]:
    if isinstance(data, dict | list):
        for part, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _numbers(inner, (*path, part))
    elif isinstance(data, int | float) and not isinstance(data, bool):
        yield path, data

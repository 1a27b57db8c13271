"""Where a stored value differs from the one that it should be, in words."""

from collections.abc import Iterator
from typing import Any

from whirly.formats.faults import quoted


def differences(key: str, stored: Any, again: Any) -> Iterator[str]:
    """Keys that only the record has are passed over: they decide nothing."""
    if isinstance(again, dict) and isinstance(stored, dict):
        for name in sorted(again, key=lambda name: name != "marbles"):
            yield from differences(f"{key}.{name}".lstrip("."), stored.get(name), again[name])
    elif isinstance(again, list) and isinstance(stored, list) and len(again) == len(stored):
        for number, pair in enumerate(zip(stored, again, strict=True)):
            yield from differences(f"{key}.{number}", *pair)
    elif stored != again:
        yield f"{key} is {_shown(stored)} in the record, but comes to {_shown(again)}"


def _shown(value: object) -> str:
    if isinstance(value, list):
        return f"a list of {len(value):,}"
    return quoted(value) if isinstance(value, str) else "missing" if value is None else f"{value}"

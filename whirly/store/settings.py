"""What the window remembers between runs. Losing a setting is never worth an error."""

import json
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from whirly.errors import WhirlyError
from whirly.formats.atomic import write_file
from whirly.store.folders import user_folder

_FORMAT = 1
_Value = TypeVar("_Value", bool, int, float, str)


def recall(name: str, default: _Value) -> _Value:
    value = _stored(_path()).get(name)
    return value if type(value) is type(default) else default


def remember(name: str, value: bool | int | float | str) -> None:
    path = _path()
    if _stored(path).get(name) == value:
        return
    _stored(path)[name] = value
    on_disk = _read(path)  # another window may have changed other settings
    if on_disk.get("format", _FORMAT) == _FORMAT:
        with suppress(OSError, WhirlyError):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, json.dumps({"format": _FORMAT, **on_disk, name: value}, indent=2))


def _path() -> Path:
    return user_folder("settings.json")


@lru_cache(maxsize=1)
def _stored(path: Path) -> dict[str, Any]:
    """A newer version's settings are neither read nor overwritten."""
    settings = _read(path)
    return settings if settings.get("format") == _FORMAT else {}


def _read(path: Path) -> dict[str, Any]:
    try:
        settings = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return settings if isinstance(settings, dict) else {}

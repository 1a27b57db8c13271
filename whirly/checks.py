"""Checks on values that come from a user's program."""

from collections.abc import Sized
from os import PathLike
from pathlib import Path
from typing import SupportsIndex

from whirly.errors import WhirlyError


def is_whole(value: object) -> bool:
    """numpy's integers count. `True` and `2.0` do not."""
    return isinstance(value, SupportsIndex) and not isinstance(value, bool)


def checked_path(path: object) -> Path:
    if not isinstance(path, str | PathLike) or "\0" in str(path):
        raise WhirlyError(f"a file must be given by its path, not as {path!r}")
    return Path(path)


def checked_flag(value: object, name: str) -> bool:
    """Text such as "no" would otherwise count as true."""
    if isinstance(value, Sized) or value not in (True, False, None):
        raise WhirlyError(f"{name} must be True or False, not {value!r}")
    return bool(value)

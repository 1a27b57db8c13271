"""Checks on values that come from a user's program."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from os import PathLike
from pathlib import Path
from typing import Any, SupportsIndex

from whirly.errors import WhirlyError


def is_whole(value: object) -> bool:
    """numpy's integers count. `True` and `2.0` do not."""
    return isinstance(value, SupportsIndex) and not isinstance(value, bool)


def checked_path(path: object) -> Path:
    if not isinstance(path, str | PathLike) or "\0" in str(path):
        raise WhirlyError(f"a file must be given by its path, not as {path!r}")
    return Path(path)


def public(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function as `whirly` offers it: it takes numpy's values, and checks its switches."""
    parameters = inspect.signature(function).parameters
    switches = {name for name, each in parameters.items() if isinstance(each.default, bool)}

    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        with suppress(RecursionError):  # what holds itself is refused by the function
            arguments, options = _plain((arguments, options), {})
        for name in switches & options.keys():
            if not isinstance(value := options[name], int | None):  # text such as "no" is true
                raise WhirlyError(f"{name} must be True or False, not {value!r}")
        return function(*arguments, **options)

    call.__module__ = "whirly"  # where pickle will look for it
    return call


def _plain(value: Any, done: dict[int, Any]) -> Any:
    """Arrays become lists, and numpy's numbers Python's. What is shared is converted only once."""
    if hasattr(value, "dtype") and hasattr(value, "tolist"):
        return value.tolist()
    if type(value) not in (list, tuple, dict):
        return value
    if id(value) not in done:
        if isinstance(value, dict):
            done[id(value)] = {_plain(k, done): _plain(v, done) for k, v in value.items()}
        else:
            done[id(value)] = type(value)(_plain(each, done) for each in value)
    return done[id(value)]

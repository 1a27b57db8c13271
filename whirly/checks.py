"""Checks on values that come from a user's program."""

from typing import SupportsIndex


def is_whole(value: object) -> bool:
    """numpy's integers count. `True` and `2.0` do not."""
    return isinstance(value, SupportsIndex) and not isinstance(value, bool)

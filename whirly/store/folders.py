"""Where shipped files and the user's own files live."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Literal

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped_folder(name: Literal["tracks", "assets"]) -> Path:
    """A wheel carries these inside the package; a checkout keeps them beside it."""
    packaged = _PACKAGE / "_data" / name
    return packaged if packaged.is_dir() else _PACKAGE.parent / name


def user_folder(name: str = "") -> Path:
    """A folder for the user's saves, races, tracks or settings. It may not exist yet."""
    return _within(os.environ.get("WHIRLY_HOME"), name)


@lru_cache(maxsize=64)
def _within(home: str | None, name: str) -> Path:
    """The window asks for its settings several times in each frame."""
    return Path(home or platformdirs.user_data_dir("whirly", appauthor=False)) / name

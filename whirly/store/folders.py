"""Where shipped files and the user's own files live."""

import os
from collections.abc import Collection
from itertools import count
from pathlib import Path
from typing import Literal

import platformdirs

from whirly.errors import WhirlyError

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped_folder(name: Literal["tracks", "assets"]) -> Path:
    """A wheel carries these inside the package; a checkout keeps them beside it."""
    packaged = _PACKAGE / "_data" / name
    return packaged if packaged.is_dir() else _PACKAGE.parent / name


def user_folder(name: str = "") -> Path:
    """A folder for the user's saves, races, tracks or settings. It may not exist yet."""
    root = os.environ.get("WHIRLY_HOME") or platformdirs.user_data_dir("whirly", appauthor=False)
    return Path(root) / name


def free_path(folder: Path, stem: str, suffix: str, taken: Collection[str] = ()) -> Path:
    """`stem`, or `stem-2` and so on: the first that is neither in the folder nor `taken`."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WhirlyError(f"cannot make {folder}: {error.strerror or error}") from None
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = (folder / f"{each}{suffix}" for each in stems if each not in taken)
    return next(path for path in paths if not os.path.lexists(path))

"""Names for files that the editor writes unasked, so that none replaces another."""

import os
from collections.abc import Collection
from itertools import count
from pathlib import Path

from whirly.errors import WhirlyError


def free_path(folder: Path, stem: str, suffix: str, taken: Collection[str] = ()) -> Path:
    """`stem`, or `stem-2` and so on: the first that is neither in the folder nor `taken`."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WhirlyError(f"cannot make {folder}: {error.strerror or error}") from None
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = (folder / f"{each}{suffix}" for each in stems if each not in taken)
    return next(path for path in paths if not os.path.lexists(path))

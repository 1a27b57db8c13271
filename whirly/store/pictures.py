"""A record names a picture by a hash of its content. Only the user's folder knows where it is."""

import hashlib
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from whirly.errors import WhirlyError
from whirly.formats.atomic import make_folder
from whirly.store.folders import user_folder

_NAME = re.compile(r"picture-[0-9a-f]{24}")


def picture_name(picture: str) -> str | None:
    """What a record calls the picture at this path, or None if there is no such file."""
    return picture if _NAME.fullmatch(picture) else _enter(Path(picture), user_folder("pictures"))


def picture_path(name: str) -> str | None:
    """Where a record's picture is, if this machine knows. The first records held paths."""
    if not _NAME.fullmatch(name):
        return name
    try:
        return (user_folder("pictures") / name).read_text("utf-8")
    except (OSError, ValueError):
        return None


@lru_cache(maxsize=1024)
def _enter(picture: Path, index: Path) -> str | None:
    name = None
    with suppress(OSError, ValueError, WhirlyError):
        if picture.is_file():
            with picture.open("rb") as file:
                name = f"picture-{hashlib.file_digest(file, 'sha256').hexdigest()[:24]}"
            make_folder(index)
            (index / name).write_text(str(picture.absolute()), "utf-8")
    return name

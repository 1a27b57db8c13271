"""Results and saves kept in the user's folder: one JSON file each, on a shelf."""

import json
import re
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from whirly.errors import WhirlyError
from whirly.formats.atomic import free_path, make_folder, write_file
from whirly.formats.records import Record
from whirly.store.folders import user_folder
from whirly.store.verification import Verification, note_key, note_path, write_note

# The folder in which each kind of record is kept.
SHELVES = {
    "race": "races",
    "draw": "draws",
    "season": "seasons",
    "show": "shows",
    "derby": "games",
    "polar": "games",
}


class Stamp(NamedTuple):
    """It changes whenever its file does."""

    modified: int
    size: int
    inode: int


class Listed(NamedTuple):
    path: Path
    stamp: Stamp

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.stamp.modified / 1e9)


class KeptFile:
    """Where one record is kept. Give `path` to go on with the file that it came from.

    The record moves to a new file if that one is outside the user's folder, or if anything else,
    such as a second window on the same game, has written to it.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path if path and is_kept(path) else None
        self._as_left = stamp_of(path) if path else None

    def keep(self, record: Record, found: Verification) -> Path:
        """`found` is what is known of the record: all that this build has just raced holds."""
        path, kind = self.path, record["kind"]
        make_folder(folder := user_folder(SHELVES[kind]))
        if path is None or stamp_of(path) != self._as_left:
            path = folder / f"{kind}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}.json"
        # Indenting takes five times as long, which a frame cannot spare after every move.
        content = f"{json.dumps(record, allow_nan=False)}\n".encode()
        path = write_file(path, content)
        self.path, self._as_left = path, stamp_of(path)
        write_note(path, note_key(content, record["engine"]), found)
        return path


def kept_files(shelf: str) -> list[Listed]:
    """The latest first. No file is opened."""
    files = []
    with suppress(OSError):
        for path in user_folder(shelf).glob("[!.]*.json"):
            if stamp := stamp_of(journal_path(path)) or stamp_of(path):
                files.append(Listed(path, stamp))
    return sorted(files, key=lambda file: (file.stamp.modified, file.path), reverse=True)


def is_kept(path: Path) -> bool:
    return path.resolve().parent in {user_folder(shelf).resolve() for shelf in SHELVES.values()}


def discard(path: Path) -> None:
    """Delete a kept file, with all that is kept beside it."""
    try:
        beside = motion_path, journal_path, guests_path, lock_path, note_path
        for each in (path, *(companion(path) for companion in beside)):
            each.unlink(missing_ok=True)
    except OSError as error:
        raise WhirlyError(f"cannot delete {path}: {error.strerror}") from error


def motion_path(record: Path) -> Path:
    return record.with_suffix(".motion")


def journal_path(record: Path) -> Path:
    return record.with_suffix(".journal")


def guests_path(record: Path) -> Path:
    return record.with_suffix(".guests")


def lock_path(record: Path) -> Path:
    return record.with_suffix(".lock")


def export_path(name: str, suffix: str) -> Path:
    """A new file among the user's exports, named for the present time and for `name`."""
    stem = "-".join([f"{datetime.now():%Y-%m-%d-%H%M%S}", *re.findall(r"\w+", name[:40].lower())])
    return free_path(user_folder("exports"), stem, suffix)


def stamp_of(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_mtime_ns, status.st_size, status.st_ino)

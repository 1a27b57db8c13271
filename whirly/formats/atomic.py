"""Writes that either finish or leave the old file as it was."""

import os
import secrets
import shutil
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from whirly.errors import WhirlyError, WhirlyWarning


@dataclass
class Replacement:
    """Write to `draft`. Once the block is over, `path` is where that went."""

    draft: Path
    path: Path


def check_writable(path: Path) -> None:
    """Refuse a destination now, before the work that would fill it."""
    with reported(path):
        if not is_stream(path):
            with _draft(path):
                pass


@contextmanager
def replacing(path: Path) -> Iterator[Replacement]:
    """The draft has the same suffix, and replaces `path` only if the block succeeds."""
    with reported(path):
        if is_stream(path):
            yield Replacement(path, path)
            return
        with _draft(path) as draft:
            yield (new := Replacement(draft, path))
            new.path = publish(draft, path)


def write_file(path: Path, content: str | bytes) -> Path:
    """Text is written as UTF-8 with its line ends untouched. Returns as `publish` does."""
    data = content.encode() if isinstance(content, str) else content
    with reported(path):
        if is_stream(path):
            path.write_bytes(data)
            return path
        with _draft(path) as draft:
            draft.write_bytes(data)
            return publish(draft, path)


def publish(draft: Path, path: Path) -> Path:
    """Move a closed draft to `path`, and return where it went.

    Windows cannot replace a file that another program has open, so then it goes beside that file.
    """
    target = path.resolve()
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    if target.exists():
        shutil.copymode(target, draft)
    try:
        draft.replace(target)
    except PermissionError:
        kept = draft.rename(free_path(target.parent, target.stem, target.suffix, [target.stem]))
        cause = f"cannot replace {path}, which may be open in another program"
        warnings.warn(f"{cause}; the new file is {kept}", WhirlyWarning, stacklevel=2)
        return kept
    return path


def free_path(folder: Path, stem: str, suffix: str, taken: Collection[str] = ()) -> Path:
    """`stem`, or `stem-2` and so on: the first that is neither in the folder nor `taken`."""
    make_folder(folder)
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = (folder / f"{each}{suffix}" for each in stems if each not in taken)
    return next(path for path in paths if not os.path.lexists(path))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WhirlyError(f"cannot make the folder {folder}: {error.strerror or error}") from None


def is_stream(path: Path) -> bool:
    """A pipe or a device is written to, never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def holds_something(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


@contextmanager
def _draft(path: Path) -> Iterator[Path]:
    target = path.resolve()
    if target.is_dir():
        raise WhirlyError(f"cannot write {path}: it is a folder; name a file")
    if not target.parent.is_dir():
        raise WhirlyError(f"cannot write {path}: there is no folder {path.parent}")
    if target.exists() and not os.access(target, os.W_OK):
        raise WhirlyError(f"cannot write {path}: it is read-only")
    draft = target.with_name(f".whirly-{secrets.token_hex(6)}{path.suffix}")
    draft.touch(exist_ok=False)
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def reported(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WhirlyError(f"cannot write {path}: {error.strerror or error}") from error

"""Writes that either finish or leave the old file as it was."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from whirly.errors import WhirlyError


def check_writable(path: Path) -> None:
    """Refuse a destination now, before the work that would fill it."""
    with reported(path):
        if not is_stream(path):
            _new_draft(path).unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft with the same suffix, which replaces `path` only if the block succeeds."""
    with reported(path):
        if is_stream(path):
            yield path
            return
        target = path.resolve()
        draft = _new_draft(path)
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def write_file(path: Path, content: str | bytes) -> None:
    """Text is written as UTF-8 with its line ends untouched."""
    with replacing(path) as draft:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)


def is_stream(path: Path) -> bool:
    """A pipe or a device is written to, never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _new_draft(path: Path) -> Path:
    target = path.resolve()
    if target.is_dir():
        raise WhirlyError(f"cannot write {path}: it is a folder; name a file")
    if not target.parent.is_dir():
        raise WhirlyError(f"cannot write {path}: there is no folder {path.parent}")
    if target.exists() and not os.access(target, os.W_OK):
        raise WhirlyError(f"cannot write {path}: it is read-only")
    draft = target.with_name(f".whirly-{secrets.token_hex(6)}{path.suffix}")
    draft.touch(exist_ok=False)
    return draft


@contextmanager
def reported(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WhirlyError(f"cannot write {path}: {error.strerror or error}") from error

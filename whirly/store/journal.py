"""A kept record that grows for hours. Each addition is one line in a journal beside it.

So saving takes no longer as the record grows, and a kill can tear only the line being written.
"""

import json
import os
from pathlib import Path

import filelock

from whirly.errors import WhirlyError
from whirly.formats.atomic import reported
from whirly.formats.json_files import EVENT_LIMIT
from whirly.formats.records import Record
from whirly.formats.text import read_bytes
from whirly.store.kept import KeptFile, journal_path, lock_path
from whirly.store.verification import Verification, note_hash, write_note


class Journal:
    """`path` is a kept file to go on with. Only one program at a time may add to a record."""

    def __init__(self, record: Record, found: Verification, path: Path | None = None) -> None:
        self._file, self._found = KeptFile(path), found
        self._lock: filelock.BaseFileLock | None = None
        if self._file.path:
            self._hold(self._file.path)
        self.rewrite(record)
        if self._lock is None:
            self._hold(self.path)

    def rewrite(self, record: Record) -> None:
        """Keep the whole record, which must hold all that was added, and empty the journal."""
        self.path = self._file.keep(record, self._found)
        with reported(self.path):
            journal_path(self.path).unlink(missing_ok=True)
            self._hash = note_hash(self.path.read_bytes(), record["engine"])
        self._length, self._unwritten = 0, b""

    def add(self, line: Record) -> None:
        """A line that cannot be written is kept, and is tried again with the next."""
        self._unwritten += f"{json.dumps(line, allow_nan=False)}\n".encode()
        with reported(path := journal_path(self.path)), path.open("ab") as journal:
            journal.truncate(self._length)
            journal.write(self._unwritten)
            journal.flush()
            os.fsync(journal.fileno())
        self._hash.update(self._unwritten)
        self._length, self._unwritten = self._length + len(self._unwritten), b""
        write_note(self.path, self._hash.hexdigest(), self._found)

    def lines(self) -> list[Record]:
        written = journal_bytes(self.path)[: self._length]
        return parse_lines(written + self._unwritten, self.path)

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def _hold(self, path: Path) -> None:
        lock = filelock.FileLock(lock_path(path), thread_local=False)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            raise WhirlyError(f"{path} is still running in another Whirly; stop that") from None
        self._lock = lock


def journal_bytes(kept: Path) -> bytes:
    """The whole lines of a record's journal, if it has one."""
    path = journal_path(kept)
    content = read_bytes(path, limit=EVENT_LIMIT) if path.is_file() else b""
    return content[: content.rfind(b"\n") + 1]


def parse_lines(content: bytes, kept: Path) -> list[Record]:
    try:
        return [dict(json.loads(line)) for line in content.splitlines()]
    except (ValueError, TypeError, RecursionError):
        raise WhirlyError(f"{journal_path(kept)} is damaged: a line is not a record") from None

"""Entries from a text file that another program adds to, one name a line."""

import codecs
import re
import threading
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from whirly.audience.guests import GuestList, RefusedError, checked_name
from whirly.errors import WhirlyError
from whirly.formats.names.identity import ADDRESS, name_key
from whirly.formats.text import MEGABYTE, read_bytes
from whirly.store.kept import Stamp, stamp_of

FILE_LIMIT = 4 * MEGABYTE
# A line with no line break may be half-written. Once the file has been still for the first of these
# seconds, the host is told of it. After the second it counts: a person must have typed it so.
_PATIENCE, _SETTLED = 3, 30


class JoinFile:
    """A file that no longer starts with the lines already read is read again from the top.

    What it tells never quotes a line, because the audience may see it.
    """

    def __init__(self, path: Path, guests: GuestList, tell: Callable[[str], None]) -> None:
        if not path.parent.is_dir() or (path.exists() and not path.is_file()):
            raise WhirlyError(f"cannot follow {path}: name a text file in a folder that exists")
        self.path, self._guests, self._tell = path, guests, tell
        self._lock, self.unended = threading.Lock(), False
        self._lines: list[str] = []
        self._mixed = b""  # the content as it was when two encodings were seen in it
        self._stamp: Stamp | None = None
        self._has_told, self._changed_at = False, 0.0
        self._addresses: dict[str, str] = {}  # the first that came with each name
        if not path.exists():
            tell(f"There is no {path.name} yet. Its names will enter once it is there.")

    @property
    def why_unended(self) -> str:
        return (
            f"The last line of {self.path.name} has no line break, and may be half-written. It "
            f"enters once it has one, or the file has been still for {_SETTLED} s."
        )

    def read(self, *, is_closing: bool = False) -> None:
        """Enter the names on any new lines. `is_closing` means that entries are about to close."""
        with self._lock:
            if (stamp := stamp_of(self.path)) != self._stamp:
                self._stamp, self._has_told = stamp, False
                # A file on another machine's disk may be dated ahead of this one's clock.
                self._changed_at = min(stamp.modified / 1e9 if stamp else 0, time.time())
                try:
                    self._take(read_bytes(self.path, limit=FILE_LIMIT) if stamp else b"")
                except WhirlyError as error:
                    self._tell(str(error))
            if stamp and self.unended:
                self._settle(time.time() - self._changed_at, is_closing)

    def _settle(self, still_for: float, is_closing: bool) -> None:
        if still_for > _SETTLED:
            self._enter_up_to(len(self._lines))
        elif (is_closing or still_for > _PATIENCE) and not self._has_told:
            self._has_told = True
            self._tell(self.why_unended)

    def _take(self, content: bytes) -> None:
        # Windows PowerShell's >> writes UTF-16.
        wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = content.decode("utf-16" if wide else "utf-8-sig", "replace")
        # UTF-8 reads as valid letters in UTF-16, so only its lost line break gives it away.
        if "\0" in text or (content.endswith(b"\n") and not text.endswith("\n")):
            self._mixed = content
        if self._mixed and content.startswith(self._mixed):
            self.unended = False
            raise WhirlyError(
                f"{self.path.name} is not read, because it mixes UTF-8 and UTF-16, or is not text. "
                "Empty it, and let only one program write to it."
            )
        is_first, self._lines = not self._lines, re.split(r"\r\n?|\n", text)
        count, _ = mark = self._guests.file_mark
        if mark != self._mark(count):
            self._guests.file_mark = self._mark(0)
        elif is_first:  # the show has been resumed
            for line in self._lines[:count]:
                with suppress(RefusedError):
                    self._check_address(line)
        self._enter_up_to(len(self._lines) - 1)

    def _mark(self, count: int) -> tuple[int, int]:
        return count, zlib.crc32("\n".join(self._lines[:count]).encode())

    def _enter_up_to(self, end: int) -> None:
        start, faults = self._guests.file_mark[0], []
        for number, line in enumerate(self._lines[start:end], start + 1):
            try:
                self._enter(line)
            except RefusedError as refusal:
                faults.append(f"Line {number:,} of {self.path.name} is left out. {refusal}")
        self._guests.file_mark = self._mark(end := max(start, end))
        self.unended = any(map(str.strip, self._lines[end:]))
        if faults:
            more = f" So are {len(faults) - 1:,} more lines." * (len(faults) > 1)
            self._tell(faults[0] + more)

    def _enter(self, line: str) -> None:
        if "\N{REPLACEMENT CHARACTER}" in line:
            raise RefusedError("It is not in UTF-8.")
        self._check_address(line)
        if line.strip() and not self._guests.has_name(name := checked_name(line)):
            self._guests.join(f"file:{name_key(name)}", name)

    def _check_address(self, line: str) -> None:
        if found := ADDRESS.search(line):
            address = found[0].casefold()
            if self._addresses.setdefault(name_key(checked_name(line)), address) != address:
                raise RefusedError("Somebody with another address has that name, so change one.")

"""Entries from a text file that another program adds to, one name a line."""

import threading
import time
from collections.abc import Callable
from pathlib import Path

from whirly.audience.guests import GuestList, RefusedError, checked_name
from whirly.errors import WhirlyError
from whirly.formats.names.identity import ADDRESS, name_key, shown
from whirly.formats.text import MEGABYTE, read_bytes
from whirly.store.kept import Stamp, stamp_of

FILE_LIMIT = 4 * MEGABYTE
# A line with no line break may be half-written. Once the file has been still for the first of these
# seconds, the host is told of it. After the second it counts: a person must have typed it so.
_PATIENCE, _SETTLED = 3, 30


class JoinFile:
    """A file that no longer starts with the lines already read is read again from the top."""

    def __init__(self, path: Path, guests: GuestList, tell: Callable[[str], None]) -> None:
        if not path.parent.is_dir() or (path.exists() and not path.is_file()):
            raise WhirlyError(f"cannot follow {path}: name a text file in a folder that exists")
        self.path, self._guests, self._tell = path, guests, tell
        self._lock, self._read, self.unended = threading.Lock(), "", ""
        self._stamp: Stamp | None = None
        self._has_told, self._changed_at = False, 0.0
        self._addresses: dict[str, str] = {}  # the first that came with each name
        if not path.exists():
            tell(f"There is no {path.name} yet. Its names will enter once it is there.")

    @property
    def why_unended(self) -> str:
        return (
            f"{shown(self.unended)} has no line break, and may be half-written. It enters once it "
            f"has one, or {self.path.name} has been still for {_SETTLED} s."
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
            if fault := self._enter(self.unended):
                self._tell(fault)
            self.unended = ""
        elif (is_closing or still_for > _PATIENCE) and not self._has_told:
            self._has_told = True
            self._tell(self.why_unended)

    def _take(self, content: bytes) -> None:
        # Only UTF-8: any bytes that a second program adds to UTF-16 would read as valid letters.
        text = content.decode("utf-8-sig", "replace").replace("\r", "\n")
        if "\0" in text:
            self.unended = ""
            raise WhirlyError(
                f"{self.path.name} is not read, because it holds UTF-16 or is not text. Keep it in "
                "UTF-8: in PowerShell, use Add-Content -Encoding UTF8 and not >>."
            )
        end = text.rfind("\n") + 1
        start = len(self._read) if text.startswith(self._read) else 0
        self._read, self.unended = text[:end], text[end:].strip()
        faults = [fault for line in text[start:end].split("\n") if (fault := self._enter(line))]
        if faults:
            more = f" So are {len(faults) - 1:,} more lines." * (len(faults) > 1)
            self._tell(faults[0] + more)

    def _enter(self, line: str) -> str | None:
        """Returns why the line is left out, unless it is blank or its name is already in."""
        if "\N{REPLACEMENT CHARACTER}" in line:
            return f"{shown(line)} is left out, because {self.path.name} is not in UTF-8."
        try:
            if line.strip() and self._is_new(name := checked_name(line), line):
                self._guests.join(f"file:{name_key(name)}", name)
        except RefusedError as refusal:
            return f"{shown(line)} is left out. {refusal}"
        return None

    def _is_new(self, name: str, line: str) -> bool:
        if found := ADDRESS.search(line):
            address = found[0].casefold()
            if self._addresses.setdefault(name_key(name), address) != address:
                raise RefusedError("Somebody with another address has that name, so change one.")
        return not self._guests.has_name(name)

"""A copy of unsaved work among the user's tracks, in case the program ends without asking."""

import time
import warnings
from contextlib import suppress
from pathlib import Path

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.view.editor.document import Document

_EVERY_SECONDS = 2.0


class Recovery:
    """The copy is kept up while editing, since a power cut or a lost display gives no notice."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._path: Path | None = None
        self._text: str | None = None
        self._written = time.monotonic()

    def update(self, *, at_once: bool = False) -> None:
        if not self._document.is_unsaved:
            self.discard()
        elif at_once or time.monotonic() - self._written > _EVERY_SECONDS:
            with suppress(WhirlyError):  # saving reports a disk that cannot be written
                self._write()

    def rescue(self) -> None:
        """Bring the copy up to date for the last time, and say where it is."""
        try:
            self._write()
            outcome = f"the unsaved track was kept as {self._path}"
        except WhirlyError as error:
            outcome = f"the unsaved track could not be kept: {error}"
        with suppress(OSError):  # the terminal may be what has gone
            warnings.warn(outcome, WhirlyWarning, stacklevel=2)

    def discard(self) -> None:
        if self._path:
            with suppress(OSError):
                self._path.unlink()
        self._path = self._text = None

    def _write(self) -> None:
        self._written, text = time.monotonic(), self._document.now.text
        if text != self._text or not (self._path and self._path.exists()):
            self._path, self._text = self._document.write_recovery(self._path), text

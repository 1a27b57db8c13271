"""A list of names as the menu holds it: its text, how it is read, and what that comes to."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from whirly.errors import WhirlyError
from whirly.formats.names.entries import Column, Entry, ListError, NameList, Note
from whirly.formats.names.read import MOST_NAMES, parse_list, read_list_text
from whirly.store import settings
from whirly.view.kit import window_text

# A longer list would slow every setting that is saved with it.
_MOST_REMEMBERED = 500_000


class Reading(NamedTuple):
    """`fault` says why there is no list. `columns` are the ways to read it, even then."""

    names: NameList | None = None
    fault: str = ""
    columns: tuple[Column, ...] = ()


class Roster:
    """Remembered between runs under `key`, and at first the same as the race's list."""

    def __init__(self, key: str = "names", most: int = MOST_NAMES) -> None:
        self._key, self._most = key, most
        stored = key if settings.recall(key, "\0") != "\0" else "names"
        self.text = settings.recall(stored, "")
        self.column = settings.recall(f"{stored}_column", "") or None
        self._folder = settings.recall(f"{stored}_folder", "") or None
        # A file that is not Unicode, while it may yet be read in another encoding.
        self.file: Path | None = None
        self.encoding: str | None = None
        self._file_notes: tuple[Note, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not self.text or self.text.isspace()

    @property
    def reading(self) -> Reading:
        if self.is_empty:
            return Reading()
        reading = _read(self.text, self.column, self._folder, self._most)
        if reading.fault and self.column and self.column not in dict(reading.columns):
            return _read(self.text, None, self._folder, self._most)  # that column has gone
        return reading

    @property
    def notes(self) -> list[str]:
        names = self.reading.names
        return [note.text for note in (*self._file_notes, *(names.notes if names else ()))]

    def entries(self) -> tuple[Entry, ...]:
        names, fault, _ = self.reading
        if names is None:
            raise WhirlyError(fault or "There are no names yet. Type, paste or open a list.")
        return names.entries

    def load(self, path: Path, encoding: str | None = None) -> None:
        text, self.encoding, self._file_notes = read_list_text(path, encoding=encoding)
        doubtful = encoding or any(note.option == "encoding" for note in self._file_notes)
        self._file_notes = tuple(
            note._replace(text=note.text.replace(str(path), path.name)) for note in self._file_notes
        )
        self.text, self.column, self._folder = text, None, str(path.parent)
        self.file = path if doubtful else None

    def clear(self) -> None:
        self.text, self.column, self.file, self._file_notes = "", None, None, ()

    def remember(self) -> None:
        settings.remember(self._key, self.text if len(self.text) <= _MOST_REMEMBERED else "")
        settings.remember(f"{self._key}_column", self.column or "")
        settings.remember(f"{self._key}_folder", self._folder or "")


@lru_cache(maxsize=4)
def _read(text: str, column: str | None, folder: str | None, most: int) -> Reading:
    try:
        names = parse_list(text, column=column, folder=folder, most=most)
    except ListError as error:
        return Reading(None, window_text(error), error.columns)
    except WhirlyError as error:
        return Reading(None, window_text(error))
    return Reading(names, "", names.columns)

"""A list of names as the menu holds it: its text, how it is read, and who is left out."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from whirly.errors import WhirlyError
from whirly.formats.names.entries import Answers, Entry, ListError, NameList, Option
from whirly.formats.names.identity import ADDRESS
from whirly.formats.names.read import MOST_NAMES, parse_list, read_list_text
from whirly.store import settings
from whirly.store.lists import KeptList
from whirly.view.kit import window_text
from whirly.view.kit.teams import team_paints

# A longer list would slow every setting that is saved with it.
_MOST_REMEMBERED = 500_000


class Reading(NamedTuple):
    """`fault` says why there are no `names`. It may be a `question` that a click answers."""

    names: NameList | None = None
    fault: str = ""
    question: ListError | None = None
    has_addresses: bool = False


class Roster:
    """Remembered between runs under `key`, and at first the same as the race's list.

    Who is `out` is not remembered, so that nobody is left out of next week's draw by oversight.
    """

    def __init__(self, key: str = "names", most: int = MOST_NAMES) -> None:
        self._key, self._most = key, most
        stored = key if settings.recall(key, "\0") != "\0" else "names"
        answers = Answers(settings.recall(f"{stored}_column", "") or None)
        with suppress(ValueError):
            answers = TypeAdapter(Answers).validate_json(settings.recall(f"{stored}_answers", ""))
        folder = settings.recall(f"{stored}_folder", "") or None
        self.take(KeptList("", settings.recall(stored, ""), answers, folder))

    def take(self, kept: KeptList, notes: tuple[str, ...] = ()) -> None:
        self.name, self.text, self.answers = kept.name, kept.text, kept.answers
        self._folder, self._file_notes = kept.folder, notes
        self.out: set[str] = set()

    def as_kept(self, name: str) -> KeptList:
        return KeptList(name, self.text, self.answers, self._folder)

    def load(self, path: Path, encoding: str | None = None) -> None:
        text, notes = read_list_text(path, encoding=encoding)
        notes = tuple(note.replace(str(path), path.name) for note in notes)
        self.take(KeptList("", text, folder=str(path.parent)), notes)

    def edit(self, text: str) -> None:
        """Answers were given about one table, so they lapse when its first line changes."""
        if text != self.text:
            if text.lstrip().partition("\n")[0] != self.text.lstrip().partition("\n")[0]:
                self.answers = Answers()
            self.text = text

    def answer(self, option: Option, values: tuple[str, ...]) -> None:
        if option == "where":
            self.answers = replace(self.answers, where=self.answers.where + values)
        else:
            given: dict[str, Any] = {option: values[0]}
            self.answers = replace(self.answers, **given)

    def leave_out(self, names: Iterable[str]) -> None:
        self.out |= set(names)

    @property
    def is_empty(self) -> bool:
        return not self.text or self.text.isspace()

    @property
    def reading(self) -> Reading:
        if self.is_empty:
            return Reading()
        return _read(self.text, self.answers, self._folder, self._most)

    @property
    def notes(self) -> list[str]:
        names = self.reading.names
        return [*self._file_notes, *(names.notes if names else ())]

    @property
    def present(self) -> NameList:
        """Everybody who is not left out."""
        names = self.reading.names or NameList(())
        if not self.out:
            return names
        return NameList(tuple(entry for entry in names.entries if entry.name not in self.out))

    def entries(self, *, for_a_draw: bool = False) -> tuple[Entry, ...]:
        """Those who are in, each painted as it is in the whole list."""
        names, fault, *_ = self.reading
        if names is None:
            raise WhirlyError(fault or "There are no names yet. Type, paste or open a list.")
        if not (entries := self.present.entries):
            raise WhirlyError("Everybody on the list is left out.")
        if len(entries) == len(names.entries):
            return entries
        teams = {e: e.name if for_a_draw else e.team or e.name for e in names.entries}
        paints = team_paints(sorted(teams.values()) if for_a_draw else teams.values())
        return tuple(replace(entry, paint=paints.get(teams[entry])) for entry in entries)

    def remember(self) -> None:
        settings.remember(self._key, self.text if len(self.text) <= _MOST_REMEMBERED else "")
        settings.remember(f"{self._key}_answers", json.dumps(asdict(self.answers)))
        settings.remember(f"{self._key}_folder", self._folder or "")


@lru_cache(maxsize=4)
def _read(text: str, answers: Answers, folder: str | None, most: int) -> Reading:
    private = bool(ADDRESS.search(text))
    try:
        return Reading(parse_list(text, answers, folder=folder, most=most), has_addresses=private)
    except WhirlyError as error:
        question = error if isinstance(error, ListError) and error.choices else None
        return Reading(None, window_text(error), question, private)

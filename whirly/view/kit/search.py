"""A text box that finds names in a long list."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cached_property

from whirly.view.kit.box import Box
from whirly.view.kit.entry import TextEntry
from whirly.view.kit.ui import Ui

_NUMBER = re.compile("[0-9]+")


class NameSearch:
    """`found` holds the names that contain what was typed, or is None if nothing was."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names, self._entry = names, TextEntry(placeholder="Find a name")
        self.found: list[str] | None = None

    def draw(self, ui: Ui, box: Box) -> None:
        if ui.entry(box, "Find a name", self._entry, invalid=self.found == []):
            wanted = folded(self._entry.text)
            self.found = (
                [name for name, plain in self._plain if wanted in plain] if wanted else None
            )

    @cached_property
    def _plain(self) -> list[tuple[str, str]]:
        return [(name, folded(name)) for name in self._names]


def folded(text: str) -> str:
    """Without case or accents, so that "zoe" finds "Zoë"."""
    parts = unicodedata.normalize("NFKD", text.casefold().strip())
    return "".join(part for part in parts if not unicodedata.combining(part))


def in_order(names: Iterable[str]) -> list[str]:
    """Alphabetical, but with "marble 2" before "marble 10"."""
    return sorted(names, key=lambda name: _NUMBER.sub(lambda n: n[0].zfill(20), name.casefold()))

"""What a list of names holds once it is read, and what can be said against it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from whirly.formats.advice import AdviceError
from whirly.words import plural

Option = Literal["column", "encoding"]

_COMMAND_ADVICE = {
    "column": "to read it another way, use --column",
    "encoding": "if the names look wrong, name the right one with --encoding, as cp1250 or gbk",
}


@dataclass(frozen=True)
class Entry:
    """One row. `colour` is a CSS name or #rrggbb, and `picture` the path of an image file."""

    name: str
    tickets: int = 1
    team: str | None = None
    colour: str | None = None
    emoji: str | None = None
    picture: str | None = None


class Column(NamedTuple):
    """A way to read a list: `key` is what `column` takes, and `label` is for a menu."""

    key: str
    label: str


class Note(NamedTuple):
    """A doubt about a list. `text` names no flag; `option` is the one that would settle it."""

    text: str
    option: Option | None = None
    columns: tuple[Column, ...] = ()

    def __str__(self) -> str:
        if self.option is None:
            return self.text
        return f"{self.text}; {_COMMAND_ADVICE[self.option]} {_keys(self.columns)}".rstrip()


class ListError(AdviceError):
    """A list that can be read once `option` is given: as one of `columns`, or an encoding."""

    def __init__(self, cause: str, option: Option = "column", columns: Sequence[Column] = ()):
        if option == "column":
            command, window = f"choose with --column {_keys(columns)}", "pick the column of names"
        else:
            command = "save it as UTF-8, or name its encoding with --encoding, such as cp1250"
            window = "save it as UTF-8, or pick its encoding"
        super().__init__(cause, command.rstrip(), window)
        self.option, self.columns = option, tuple(columns)


@dataclass(frozen=True)
class NameList:
    """`columns` are the ways to read it, if there is a choice, and `column` the key in use."""

    entries: tuple[Entry, ...]
    columns: tuple[Column, ...] = ()
    column: str | None = None
    notes: tuple[Note, ...] = ()

    @cached_property
    def tickets(self) -> int:
        return sum(entry.tickets for entry in self.entries)

    @property
    def names(self) -> list[str]:
        """One for each ticket."""
        return [entry.name for entry in self.entries for _ in range(entry.tickets)]

    @cached_property
    def summary(self) -> str:
        names = len({entry.name for entry in self.entries})
        teams = len({entry.team for entry in self.entries} - {None})
        parts = [plural(names, "name")]
        if self.tickets != names:
            parts.append(plural(self.tickets, "ticket"))
        if teams:
            parts.append(plural(teams, "team"))
        return ", ".join(parts)


def _keys(columns: Sequence[Column]) -> str:
    """As they would be typed, each with its label unless that is the same."""
    shown = [repr(key) if key == label else f"{key} ({label})" for key, label in columns[:12]]
    return ", ".join([*shown[:-2], " or ".join(shown[-2:])])

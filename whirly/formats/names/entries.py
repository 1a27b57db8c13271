"""What a list of names holds once it is read, and the questions that it can raise."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from whirly.formats.advice import AdviceError
from whirly.formats.names.identity import spellings, without_addresses
from whirly.words import listed, plural

Option = Literal["column", "tickets", "repeats", "where", "encoding"]
# The values of an option, and what they do in words.
Choices = Mapping[tuple[str, ...], str]


@dataclass(frozen=True)
class Entry:
    """One row. `colour` is a CSS name or #rrggbb, and `picture` the path of an image file."""

    name: str
    tickets: int = 1
    team: str | None = None
    colour: str | None = None
    emoji: str | None = None
    picture: str | None = None
    look: str | None = None  # of a cast's marble that a guest has picked
    paint: int | None = None  # numbers its colour and symbol, which then outlast an absentee


@dataclass(frozen=True)
class Answers:
    """How to read a list. Each is the command's option of that name."""

    column: str | None = None
    tickets: str | None = None
    repeats: str | None = None
    where: tuple[str, ...] = ()


class ListError(AdviceError):
    """A question about a list, which one of `choices` for `option` answers."""

    def __init__(self, cause: str, option: Option, choices: Choices, lines: Sequence[int] = ()):
        ways = [
            " ".join(f"--{option} {_typed(value)}" for value in values) + f" ({label})"
            for values, label in [*choices.items()][:8]
        ]
        advice = f"add {listed(ways, 'or')}" if ways else f"correct --{option}"
        super().__init__(without_addresses(cause), without_addresses(advice))
        self.option, self.lines = option, tuple(lines)  # the lines that raise the question
        self.choices = {values: without_addresses(label) for values, label in choices.items()}


@dataclass(frozen=True)
class NameList:
    """`columns` are the other ways to read the names, and `notes` say what was left out."""

    entries: tuple[Entry, ...]
    columns: Choices = field(default_factory=dict)
    notes: tuple[str, ...] = ()

    @cached_property
    def tickets(self) -> int:
        return sum(entry.tickets for entry in self.entries)

    @property
    def names(self) -> list[str]:
        """One name for each ticket."""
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


def spelt_alike(entries: Sequence[Entry]) -> list[Entry]:
    """The entries, with one spelling for names or teams that are the same."""
    spelt = spellings(name for entry in entries for name in (entry.name, entry.team) if name)
    return [replace(e, name=spelt[e.name], team=spelt.get(e.team or "")) for e in entries]


def _typed(value: str) -> str:
    """Double quotes suit every shell, unless the value holds something that one would expand."""
    quoted = shlex.quote(value)
    return f'"{value}"' if quoted != value and not set(value) & set('"$`!\\') else quoted

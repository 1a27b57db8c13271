"""The list of those who have entered, and its rules. Any thread may use it."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice

import regex

from whirly.audience.marbles import Marble, cast_marbles
from whirly.errors import WhirlyError
from whirly.formats.names.entries import Entry
from whirly.formats.names.identity import clean_name, name_key
from whirly.formats.names.people import public_name

LONGEST_NAME = 40
MOST_GUESTS = 500

_VISIBLE = regex.compile(r"[[\p{L}\p{N}\p{P}\p{S}]--[\u2800\p{DI}]]", regex.VERSION1)
# A tower of accents would reach into the lines above and below.
_STACKED_MARKS = regex.compile(r"(\p{M}{4})\p{M}+")


class RefusedError(WhirlyError):
    """A guest may not do this. The message is addressed to the guest."""


@dataclass(frozen=True)
class Guest:
    """`key` stands for one browser, chat account or line, as in "chat:otter". It is never shown."""

    key: str
    entry: Entry
    approved: bool = True

    @property
    def name(self) -> str:
        return self.entry.name

    @property
    def source(self) -> str:
        """One of "phone", "chat", "file" and "list"."""
        return self.key.partition(":")[0]


@dataclass
class Roll:
    """All that a list must remember to carry on after a restart.

    `barred` maps a key to its name. `owners` maps the name key of everyone who has raced to their
    key and spelling, so that nobody else can take over their points. `file_mark` is how many lines
    of the join file have been dealt with, and their checksum.
    """

    guests: dict[str, Guest] = field(default_factory=dict)
    barred: dict[str, str] = field(default_factory=dict)
    owners: dict[str, tuple[str, str]] = field(default_factory=dict)
    is_open: bool = True
    needs_approval: bool = False
    dealt: int = 0
    file_mark: tuple[int, int] = (0, 0)


class GuestList:
    """`most` limits the marbles. `changes` rises whenever anything changes."""

    def __init__(self, most: int = MOST_GUESTS, roll: Roll | None = None) -> None:
        self.most, self.changes = most, 0
        self._roll, self._lock = roll or Roll(), threading.RLock()
        self._index()

    @property
    def roll(self) -> Roll:
        """A copy, which later changes leave alone."""
        with self._lock:
            now = self._roll
            return replace(now, guests={**now.guests}, barred={**now.barred}, owners={**now.owners})

    @property
    def guests(self) -> list[Guest]:
        """In the order of their arrival."""
        with self._lock:
            return list(self._roll.guests.values())

    @property
    def entries(self) -> list[Entry]:
        """Those who will race."""
        return [guest.entry for guest in self.guests if guest.approved]

    @property
    def barred(self) -> dict[str, str]:
        with self._lock:
            return dict(self._roll.barred)

    @property
    def is_open(self) -> bool:
        return self._roll.is_open

    @property
    def needs_approval(self) -> bool:
        return self._roll.needs_approval

    @property
    def file_mark(self) -> tuple[int, int]:
        return self._roll.file_mark

    @file_mark.setter
    def file_mark(self, mark: tuple[int, int]) -> None:
        with self._changing() as roll:
            roll.file_mark = mark

    def has_name(self, name: str) -> bool:
        return name_key(name) in self._names

    def add_listed(self, entries: Iterable[Entry]) -> None:
        """The host's own list. A name is passed over if it is in, or was and has been taken out."""
        with self._changing() as roll:
            known = {*self._names, *roll.owners, *map(name_key, roll.barred.values())}
            for entry in entries:
                if name_key(entry.name) not in known:
                    roll.dealt += 1
                    key = f"list:{roll.dealt}"
                    roll.guests[key] = Guest(key, entry)
            self._index()

    def join(self, key: str, name: str, marble: Marble | None = None) -> None:
        """A guest who picks no marble is dealt one."""
        name = checked_name(name)
        plain = name_key(name)
        with self._changing() as roll:
            owner, name = roll.owners.get(plain, ("", name))
            if key in roll.barred or plain in map(name_key, roll.barred.values()):
                raise RefusedError("The host has barred this entry.")
            if key in roll.guests:
                raise RefusedError("You are already in.")
            if not roll.is_open:
                raise RefusedError("Entries are closed.")
            if plain in self._names or owner not in ("", key):
                raise RefusedError("Somebody has that name already. Try another.")
            if self._marbles >= self.most:
                raise RefusedError(f"There is room for only {self.most:,}, and it is full.")
            colour, look = marble or self._deal()
            entry = Entry(name, colour=colour, look=look)
            roll.guests[key] = Guest(key, entry, approved=not roll.needs_approval)
            roll.dealt += 1
            self._names.add(plain)
            self._marbles += 1

    def leave(self, key: str) -> None:
        if key in self._roll.guests:
            with self._changing() as roll:
                if (guest := roll.guests.pop(key, None)) and guest.source == "list":
                    self._index()  # its name or team may stand on other rows too
                elif guest:
                    self._names.discard(name_key(guest.name))
                    self._marbles -= 1

    def remove(self, key: str, *, bar: bool = False) -> None:
        """The name is free again, unless it is barred along with its browser or account."""
        with self._changing() as roll:
            if guest := roll.guests.get(key):
                self.leave(key)
                if name_key(guest.name) in roll.owners:
                    roll.owners[name_key(guest.name)] = "", guest.name
                if bar:
                    roll.barred[key] = guest.name

    def unbar(self, key: str) -> None:
        with self._changing() as roll:
            roll.barred.pop(key, None)

    def approve(self, key: str) -> None:
        with self._changing() as roll:
            if key in roll.guests:
                roll.guests[key] = replace(roll.guests[key], approved=True)

    def set_open(self, is_open: bool) -> None:
        with self._changing() as roll:
            roll.is_open = is_open

    def require_approval(self, needed: bool) -> None:
        """Those who are in stay in, and those who are waiting still wait."""
        with self._changing() as roll:
            roll.needs_approval = needed

    def follow(self, old: str, new: str) -> None:
        """A chat account has changed its nick, and takes its entry or its bar along."""
        with self._lock:
            roll = self._roll
            if old in roll.barred:
                roll.barred[new] = roll.barred.pop(old)
            elif old in roll.guests and new not in roll.guests:
                guest = roll.guests[new] = replace(roll.guests.pop(old), key=new)
                if name_key(guest.name) in roll.owners:
                    roll.owners[name_key(guest.name)] = new, guest.name
            else:
                return
            self.changes += 1

    def take_entries(self) -> Sequence[Entry]:
        """The entries for a race. From now on each of these names belongs to its guest."""
        with self._changing() as roll:
            racing = [guest for guest in roll.guests.values() if guest.approved]
            roll.owners |= {name_key(guest.name): (guest.key, guest.name) for guest in racing}
            return [guest.entry for guest in racing]

    @contextmanager
    def _changing(self) -> Iterator[Roll]:
        with self._lock:
            yield self._roll
            self.changes += 1

    def _deal(self) -> Marble:
        """One that nobody has, for as long as there is one."""
        marbles, roll = list(cast_marbles().values()), self._roll
        taken = {guest.entry.look for guest in islice(roll.guests.values(), 2 * len(marbles))}
        free = (marble for marble in marbles if marble.look not in taken)
        return next(free, marbles[roll.dealt % len(marbles)])

    def _index(self) -> None:
        """A team's name is taken too, or a guest who took it would score with that team."""
        entries = [guest.entry for guest in self._roll.guests.values()]
        self._marbles = sum(entry.tickets for entry in entries)
        self._names = {name_key(name) for e in entries for name in (e.name, e.team) if name}


def checked_name(text: str) -> str:
    """An e-mail address is left out of it, as in a list.

    A draw's entries may be kept as a join file, so the name must read back from one unchanged.
    """
    too_long = len(text) > 10 * LONGEST_NAME
    name = "" if too_long else text.replace("\N{REPLACEMENT CHARACTER}", "")
    while name != (tidier := _STACKED_MARKS.sub(r"\1", public_name(clean_name(name)))):
        name = tidier
    if too_long or len(name) > LONGEST_NAME:
        raise RefusedError(f"A name may have {LONGEST_NAME} characters at most.")
    if not _VISIBLE.search(name):
        raise RefusedError("Type a name first.")
    return name

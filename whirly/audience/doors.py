"""The ways in to one list of guests. Nothing listens or connects until the host asks."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from whirly.audience.chat import Channel, Chat
from whirly.audience.desk import EntryDesk, News
from whirly.audience.guests import GuestList
from whirly.audience.join_file import JoinFile
from whirly.audience.phones.link import Desk, Phones, new_code
from whirly.errors import WhirlyError
from whirly.formats.names.entries import Entry

USUAL_WAIT = 30.0
MOST_DRAW_GUESTS = 5000
_POLL_SECONDS = 0.25


@dataclass(frozen=True)
class Ways:
    """Which ways in the host has asked for."""

    phones: bool = False
    host: str | None = None
    port: int | None = None
    file: Path | None = None
    chat: Channel | None = None
    approve: bool = False

    @property
    def is_live(self) -> bool:
        return bool(self.phones or self.chat)

    def __bool__(self) -> bool:
        return self.is_live or self.file is not None


class Doors:
    """`notices` collects what the host should be told. Phones talk to `desk`, which may change.

    `keep` is called, off the main thread, soon after any change to the list.
    """

    def __init__(
        self,
        entry_desk: EntryDesk,
        ways: Ways,
        *,
        code: str | None = None,
        pictures: Mapping[str, bytes] | None = None,
    ) -> None:
        self.entry_desk, self.guests = entry_desk, entry_desk.guests
        self.desk: Desk = entry_desk
        self.code, self._ways, self._pictures = code or new_code(), ways, pictures or {}
        self.notices: deque[str] = deque(maxlen=20)
        self.keep: Callable[[], None] | None = None
        self.phones: Phones | None = None
        self.chat: Chat | None = None
        self.file: JoinFile | None = None
        self._closed, self._keeping = threading.Event(), threading.Lock()
        self._kept, self._fault = -1, ""
        if ways.approve:
            self.guests.require_approval(True)
        if ways.file:
            self.follow_file(ways.file)
        if ways.phones:
            self.open_phones()
        if ways.chat:
            self.open_chat(ways.chat)
        self._upkeep = threading.Thread(target=self._keep_up, daemon=True)
        self._upkeep.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def open_phones(self) -> None:
        ways = self._ways
        self.phones = Phones(lambda: self.desk, self.code, ways.host, ways.port, self._pictures)

    def close_phones(self) -> None:
        if self.phones:
            self.phones.close()
        self.phones = None

    def open_chat(self, channel: Channel | None) -> None:
        """Any chat that was being read is left."""
        if self.chat:
            self.chat.close()
        self.chat = Chat(channel, self.guests, self.notices.append) if channel else None

    def follow_file(self, path: Path | None) -> None:
        self.file = JoinFile(path, self.guests, self.notices.append) if path else None
        if self.file:
            self.file.read()

    def catch_up(self) -> bool:
        """Take the latest lines of the file. Returns False if its last name is still to come."""
        if file := self.file:
            file.read(is_closing=True)
        return not (file and file.unended and self.guests.is_open)

    @contextmanager
    def closing_entries(self) -> Iterator[Sequence[Entry]]:
        """Close the list and yield its entries. If the block refuses them, it opens again."""
        was_open = self.guests.is_open
        self.guests.set_open(False)
        try:
            yield self.guests.take_entries()
        except WhirlyError:
            self.guests.set_open(was_open)
            raise
        self.entry_desk.is_final = True
        self.entry_desk.news = News("It is about to start")

    def keep_guests(self) -> None:
        with self._keeping:
            if self.keep and (changes := self.guests.changes) != self._kept:
                self._kept = changes
                try:
                    self.keep()
                except WhirlyError as error:
                    if self._fault != str(error):
                        self._fault = str(error)
                        self.notices.append(f"The entries are not being saved: {error}")

    def close(self) -> None:
        self._closed.set()
        self._upkeep.join()
        self.open_chat(None)
        self.close_phones()
        self.keep_guests()

    def _keep_up(self) -> None:
        while not self._closed.wait(_POLL_SECONDS):
            if file := self.file:
                file.read()
            self.keep_guests()


def draw_doors(ways: Ways, listed: Sequence[Entry]) -> Doors:
    """`listed` are the host's own entries. A draw takes no notice of their teams."""
    guests = GuestList(sum(entry.tickets for entry in listed) + MOST_DRAW_GUESTS)
    guests.add_listed(replace(entry, team=None) for entry in listed)
    return Doors(EntryDesk(guests, "Draw"), ways)

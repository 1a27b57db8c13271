"""Entries without a window: the terminal lists them, and takes the host's commands."""

import math
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

import segno

from whirly.audience.desk import News, draw_news
from whirly.audience.doors import Doors, Ways, draw_doors
from whirly.audience.guests import Guest, GuestList
from whirly.cli import output
from whirly.cli.join_options import announce
from whirly.cli.repeat import command_line
from whirly.events.draw import Draw
from whirly.formats.atomic import write_file
from whirly.formats.names.entries import Entry
from whirly.formats.names.identity import name_key
from whirly.store.kept import export_path
from whirly.words import listed

COMMANDS = "Type remove NAME, bar NAME, approve NAME, close or open, and press Enter."
_POLL_SECONDS = 0.1


class EntriesConsole:
    def __init__(self, doors: Doors) -> None:
        self._doors = doors
        self._seen: dict[str, Guest] = {}
        if doors.phones and output.err.is_terminal:
            segno.make(doors.phones.url).terminal(sys.stderr, compact=True, border=2)
        if sys.stdin and sys.stdin.isatty() and (doors.phones or doors.chat or doors.file):
            output.note(COMMANDS)
            if hasattr(signal, "SIGTTIN"):  # or reading would stop a job in the background
                signal.signal(signal.SIGTTIN, signal.SIG_IGN)
            threading.Thread(target=self._take_commands, daemon=True).start()

    def wait(self, is_due: Callable[[float], bool]) -> None:
        """Report on the entries until `is_due`, which is given the seconds since it was asked."""
        asked = time.monotonic()
        while True:
            self.report()
            before, asked = asked, time.monotonic()
            if is_due(asked - before):
                return
            time.sleep(_POLL_SECONDS)

    def report(self) -> None:
        while self._doors.notices:
            output.note(self._doors.notices.popleft())
        guests = {guest.name: guest for guest in self._doors.guests.guests}
        new = [guest for name, guest in guests.items() if self._seen.get(name) != guest]
        new = [guest for guest in new if guest.source != "list"]
        for heading, names in (
            ("In", [guest.name for guest in new if guest.approved]),
            ("Waiting for approval", [guest.name for guest in new if not guest.approved]),
            ("Out", [name for name in self._seen if name not in guests]),
        ):
            if names:
                output.note(f"{heading}: {listed(names)}")
        self._seen = guests

    def _take_commands(self) -> None:
        # Python cannot shut down while a thread is reading its buffered standard input.
        with suppress(OSError), open(sys.stdin.fileno(), "rb", 0, closefd=False) as typed:
            for line in typed:
                answer = obey(line.decode(sys.stdin.encoding, "replace"), self._doors.guests)
                self._doors.notices.extend(filter(None, [answer]))


def hold_open_draw(
    ways: Ways,
    given: Sequence[Entry],
    seconds: float,
    least: int,
    hold: Callable[[Sequence[Entry]], Draw | None],
) -> Draw | None:
    """Take entries for so long, and then for as long as a live audience has fewer than `least`."""
    closes_at = time.monotonic() + seconds

    def is_due(_: float) -> bool:
        left = math.ceil(closes_at - time.monotonic())
        doors.entry_desk.news = News(
            f"Entries close in {left} s" if left > 0 else "Entries are open"
        )
        if left > 0 or not doors.catch_up():
            return False
        return len(doors.guests.entries) >= least or not ways.is_live

    with draw_doors(ways, given) as doors:
        announce(doors)
        if seconds:
            output.note(f"Entries close in {seconds:g} seconds.")
        console = EntriesConsole(doors)
        console.wait(is_due)
        with doors.closing_entries() as entries:
            console.report()
            draw = hold(entries)
        if draw:
            doors.entry_desk.news = draw_news(draw.winners)
        elif ways.is_live:
            _keep_for_later(doors.guests)
    return draw


def _keep_for_later(guests: GuestList) -> None:
    """Only the fingerprint was asked for, and the draw itself will need the same entries."""
    joined = [guest.name for guest in guests.guests if guest.approved and guest.source != "list"]
    path = write_file(export_path("entries", ".txt"), "".join(f"{name}\n" for name in joined))
    again = command_line(["--join-file", path])
    output.note(f"The entries are kept. To hold this draw, give {again} as the only way to join.")


def obey(line: str, guests: GuestList) -> str | None:
    """Returns an answer for the host, unless the change in the entries says it all."""
    command, _, name = line.strip().partition(" ")
    command = command.casefold()
    if command in ("close", "open") and not name:
        guests.set_open(command == "open")
        return f"Entries are {'open' if command == 'open' else 'closed'}."
    if command not in ("remove", "bar", "approve") or not name:
        return COMMANDS
    keys = [guest.key for guest in guests.guests if name_key(guest.name) == name_key(name)]
    for key in keys:
        if command == "approve":
            guests.approve(key)
        else:
            guests.remove(key, bar=command == "bar")
    return None if keys else f"Nobody is called {name!r}."

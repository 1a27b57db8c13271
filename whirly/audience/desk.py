"""What a guest's phone shows of a show or a draw, and what the guest may ask for there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from whirly.audience.guests import LONGEST_NAME, GuestList, RefusedError
from whirly.audience.marbles import Marble, cast_marbles, marble_keys
from whirly.audience.phones.link import Message
from whirly.formats.names.entries import Entry
from whirly.words import ordinal, percent

ROWS = 5


class Own(NamedTuple):
    """A guest's own news: a word or two in large type, a line under it, and one more.

    `chance` is their chance of winning the race that is running, from 0 to 1, if that is known.
    """

    big: str
    line: str = ""
    footnote: str = ""
    chance: float | None = None
    medal: int | None = None

    def message(self) -> Message:
        odds = None if self.chance is None else f"{percent(self.chance)} chance to win"
        return self._asdict() | {"odds": odds}


@dataclass(frozen=True)
class News:
    """`rows` are names, each with a figure. `own` is by name, and `others` is for the rest."""

    status: str = ""
    heading: str = ""
    rows: Sequence[tuple[str, str]] = ()
    own: Mapping[str, Own] = field(default_factory=dict)
    others: Own = Own("You're in", "Look for your marble on the big screen.")  # noqa: RUF009


def draw_news(winners: Sequence[str]) -> News:
    own = {
        name: Own("You won!", f"{ordinal(prize)} prize" * (len(winners) > 1), medal=1)
        for prize, name in enumerate(winners, 1)
    }
    rows = [(name, "") for name in winners[:ROWS]]
    heading = "The winner" if len(winners) == 1 else "The winners"
    return News("The draw is over", heading, rows, own, Own("Not this time", "Thanks for playing."))


class EntryDesk:
    """Set `news` from any thread. A guest picks from `marbles`, which are the casts' by default."""

    def __init__(
        self, guests: GuestList, title: str, marbles: Mapping[str, Marble] | None = None
    ) -> None:
        self.guests, self.title, self.news = guests, title, News()
        self._marbles = marbles or cast_marbles()
        offered = (Entry(name, colour=c, look=look) for name, (c, look) in self._marbles.items())
        self._form = {"marbles": list(map(marble_keys, offered)), "longest": LONGEST_NAME}
        self.is_final = False  # the entries have gone into a draw or a game

    @property
    def _may_leave(self) -> bool:
        return self.guests.is_open or not self.is_final

    def act(self, key: str, request: Message) -> None:
        match request:
            case {"do": "join", "name": str(name), "marble": str(marble)}:
                if marble not in self._marbles:
                    raise RefusedError("Pick one of the marbles on the page.")
                self.guests.join(key, name, self._marbles[marble])
            case {"do": "leave"} if self._may_leave:
                self.guests.leave(key)

    def views(self) -> tuple[Message, dict[str, Message]]:
        roll, news = self.guests.roll, self.news
        entries = {guest.entry.team or guest.name: guest.entry for guest in roll.guests.values()}
        rows = [
            marble_keys(entries.get(name, Entry(name))) | {"name": name, "figure": figure}
            for name, figure in news.rows
        ]
        used = {Marble(entry.colour or "", entry.look) for entry in entries.values()}
        taken = [number for number, marble in enumerate(self._marbles.values()) if marble in used]
        shared: Message = {
            "title": self.title,
            "status": news.status,
            "heading": news.heading,
            "rows": rows,
            "notice": "" if roll.is_open else "Entries are closed.",
            "form": self._form | {"taken": taken} if roll.is_open else None,
        }
        barred = {"form": None, "notice": "The host has barred this entry."}
        own: dict[str, Message] = dict.fromkeys(roll.barred, barred)
        for guest in roll.guests.values():
            if guest.source == "phone":
                told = news.own.get(guest.name, news.others) if guest.approved else _WAITING
                me = marble_keys(guest.entry) | told.message()
                own[guest.key] = {
                    "form": None,
                    "notice": "",
                    "me": me,
                    "may_leave": self._may_leave,
                }
        return shared, own


_WAITING = Own("Nearly in", "The host will let you in.")

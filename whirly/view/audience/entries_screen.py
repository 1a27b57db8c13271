"""Taking entries before a draw or a game. It stays beneath what follows, to serve the phones."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

import pygame

from whirly.audience.desk import News, draw_news
from whirly.audience.doors import Doors
from whirly.events.draw import Draw
from whirly.formats.names.entries import Entry
from whirly.view.audience import join_card
from whirly.view.audience.following import RaceFollower
from whirly.view.audience.guest_panel import GuestPanel
from whirly.view.events.screen import EventScreen
from whirly.view.kit import Box, Dialog, Screen, Ui, page


class EntriesScreen(Screen, ABC):
    """`onward` makes the next screen from the entries, which are closed before it is called."""

    button, only_phones = "Close entries", False

    def __init__(self, doors: Doors, onward: Callable[[Sequence[Entry]], Screen]) -> None:
        self.doors, self._onward = doors, onward
        self.caption, self.keys = doors.entry_desk.title, (("Enter", self.button),)
        self.panel = GuestPanel(self, doors.guests)
        self._has_gone_on = False

    @abstractmethod
    def follow(self, top: Screen) -> None:
        """Keep the phones up with what has come after the entries."""

    def closed(self) -> None:
        self.doors.close()

    def ask_to_leave(self, leave: Callable[[], None]) -> None:
        if self._has_gone_on or all(guest.source == "list" for guest in self.doors.guests.guests):
            leave()
        else:
            why = "Everyone who has joined would have to join again."
            self.app.push(Dialog("Give up these entries?", why, {"Stay": None, "Leave": leave}))

    def update(self, dt: float) -> None:
        if self.doors.notices:
            self.app.toast(self.doors.notices.popleft())
        if self.doors.guests.is_open:
            self.doors.entry_desk.news = News("Entries are open")

    def draw(self, ui: Ui) -> None:
        doors, space = self.doors, page(ui, self, self.caption)
        side, space = space.cut_left(join_card.WIDTH + 40, 12)
        start, card = side.cut_bottom(54, 12)
        join_card.draw_join_card(ui, card, self, doors, controls=True, only_phones=self.only_phones)
        self.panel.refresh()
        self.panel.draw(ui, self.draw_beside(ui, space), controls=True)
        if ui.button(start, self.button, "primary", icon="flag", key=pygame.K_RETURN):
            self._go_on()

    def draw_beside(self, ui: Ui, space: Box) -> Box:
        """Draw anything more, and return the space that is left for the guests."""
        return space

    def _go_on(self) -> None:
        if not self.doors.catch_up() and self.doors.file:
            self.app.toast(self.doors.file.why_unended)
            return
        with self.doors.closing_entries() as entries:
            self.app.push(self._onward(entries))
        self._has_gone_on = True


class DrawEntries(EntriesScreen):
    def opened(self) -> None:
        self._follower = RaceFollower(self.doors)

    def follow(self, top: Screen) -> None:
        self._follower.follow(top)
        if isinstance(top, EventScreen) and isinstance(top.event, Draw):
            news = draw_news(top.event.winners) if top.has_ended else News("The draw is on")
            self.doors.entry_desk.news = news

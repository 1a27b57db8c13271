"""Taking seats in Whirly Derby by phone, and then serving those phones through the game."""

import io
from collections.abc import Callable, Sequence

import pygame

from whirly.audience.derby_desk import DerbyDesk, picture_name, seat_guests
from whirly.audience.desk import EntryDesk
from whirly.audience.doors import Doors, Ways
from whirly.audience.guests import GuestList
from whirly.audience.marbles import Marble
from whirly.errors import WhirlyError
from whirly.formats.names.entries import Entry
from whirly.games.derby.cards import ICONS, Card
from whirly.games.derby.chance import team_of
from whirly.games.game import AnyGame
from whirly.games.seats import COLORS, MAX_SEATS, Seat
from whirly.games.session import Session
from whirly.view.audience.entries_screen import EntriesScreen
from whirly.view.audience.following import race_news
from whirly.view.games.derby.pictures import picture
from whirly.view.games.derby.table import DerbyTable
from whirly.view.games.shared.screen import GameScreen
from whirly.view.games.shared.table import seat_look
from whirly.view.kit import Box, Screen, Ui, theme, window_text
from whirly.view.kit.listing import draw_name, section

_PICTURE_PIXELS = 192


class DerbySeats(EntriesScreen):
    """`given` are the seats that the host has set out for bots and for the keyboard."""

    button, only_phones = "Start", True

    def __init__(
        self,
        make_game: Callable[[int], AnyGame],
        given: Sequence[Seat],
        ways: Ways,
        seed: int | None = None,
    ) -> None:
        guests = GuestList(MAX_SEATS - sum(not seat.is_person for seat in given))
        desk = EntryDesk(guests, "Whirly Derby", {colour: Marble(colour) for colour in COLORS})
        super().__init__(Doors(desk, ways, pictures=_card_pictures()), self._start)
        self._make_game, self._given, self._seed = make_game, given, seed
        self._keys: dict[str, int] = {}
        self._game: GameScreen | None = None

    def follow(self, top: Screen) -> None:
        """Playing again opens another game screen, with the same seats."""
        if isinstance(top, GameScreen) and top is not self._game and not top.flow.replaying:
            self._game, session = top, top.flow.session
            assert isinstance(top.flow.table, DerbyTable)
            desk = DerbyDesk(session.seats, self._keys, session.state)
            self.doors.desk = top.flow.table.phones = desk
        if self._game and isinstance(table := self._game.flow.table, DerbyTable):
            table.tell_phones(self._game.flow.history[-1] if self._game.flow.history else "")
            heat, seats = table.running_heat, self._keys.values()
            own = race_news(heat.show, heat.time).own if heat else {}
            assert table.phones
            table.phones.racing = {s: own[team_of(s)] for s in seats if team_of(s) in own}

    def resumed(self) -> None:
        if self._game:
            self._game, self.doors.desk = None, self.doors.entry_desk
            self.doors.guests.set_open(True)

    def draw_beside(self, ui: Ui, space: Box) -> Box:
        panel, space = space.cut_right(space.w * 0.46, 12)
        box = section(ui, panel, "The table")
        try:
            seats, by_name = seat_guests(self._given, self.doors.guests.entries)
        except WhirlyError as error:
            ui.paragraph(window_text(error), box, theme.BODY, theme.BAD)
            return space
        looks = {name: seat_look(seats[number].color) for name, number in by_name.items()}
        self.panel.looks = {**self.panel.looks, **looks}
        for number, (seat, row) in enumerate(zip(seats, box.cut_top(264)[0].rows(6), strict=False)):
            how = "phone" if number in by_name.values() else "keyboard" * seat.is_person
            used = ui.text(how, row, theme.BODY, theme.INK_SOFT, "right")
            name = row.cut_right(used.w, 8)[1]
            draw_name(ui, name, seat.name, seat_look(seat.color), theme.HEADING)
        return space

    def _start(self, entries: Sequence[Entry]) -> Screen:
        seats, by_name = seat_guests(self._given, entries)
        guests = self.doors.guests.guests
        self._keys = {guest.key: by_name[guest.name] for guest in guests if guest.name in by_name}
        return GameScreen(Session(self._make_game(len(seats)), seats, self._seed))


def _card_pictures() -> dict[str, bytes]:
    files = {}
    for icon in (*ICONS, None):
        pygame.image.save(picture(icon, _PICTURE_PIXELS), file := io.BytesIO(), "png")
        files[picture_name(Card(0, icon))] = file.getvalue()
    return files

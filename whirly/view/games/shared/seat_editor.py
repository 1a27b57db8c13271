"""The list of players on the set-up screen. It opens as it was last used, in either game."""

import json
from dataclasses import dataclass

from whirly.errors import WhirlyError
from whirly.games.bots import LEVELS
from whirly.games.seats import (
    BOT_PREFIX,
    COLORS,
    MAX_NAME_LENGTH,
    MAX_SEATS,
    MIN_SEATS,
    USUAL_PLAYERS,
    Seat,
    make_seats,
)
from whirly.store import settings
from whirly.view.games.shared.table import seat_look
from whirly.view.kit import Box, TextEntry, Ui, theme

_PERSON = "person"
_KINDS = (_PERSON, *LEVELS)
_ABOUT = {
    "random": "A bot that plays by luck",
    "casual": "A bot with simple habits",
    "expert": "A bot that plays to win",
}
_SETTING = "game_seats"


@dataclass
class _Row:
    kind: str
    color: str
    name: TextEntry


class SeatEditor:
    def __init__(self) -> None:
        self.rows = []
        for number, seat in enumerate(_last_seats(), 1):
            named = seat.is_person and seat.player != _unnamed(number)
            self.rows.append(_Row(seat.level or _PERSON, seat.color, _name(seat.player * named)))

    def seats(self) -> tuple[Seat, ...]:
        players = [
            (row.name.text.strip() or _unnamed(number))
            if row.kind == _PERSON
            else BOT_PREFIX + row.kind
            for number, row in enumerate(self.rows, 1)
        ]
        return make_seats(players, [row.color for row in self.rows])

    def remember(self) -> None:
        settings.remember(_SETTING, json.dumps([(s.player, s.color) for s in self.seats()]))

    def draw(self, ui: Ui, box: Box) -> None:
        heading, box = box.cut_top(30, 10)
        ui.text("Players", heading, theme.HEADING)
        hint = "Click a marble to change its colour"
        ui.text(hint, heading, theme.SMALL, theme.INK_SOFT, "right")
        places = box._replace(h=min(box.h, 430)).rows(MAX_SEATS, 8)
        for number, (row, place) in enumerate(zip(list(self.rows), places, strict=False), 1):
            self._draw_row(ui, place.place(place.w, 42), number, row)
        if len(self.rows) < MAX_SEATS:
            add = places[len(self.rows)].place(170, 40, "left")
            if ui.button(add, "Add a player", icon="plus"):
                free = [c for c in COLORS if all(row.color != c for row in self.rows)]
                self.rows.append(_Row("casual", free[0], _name("")))

    def _draw_row(self, ui: Ui, box: Box, number: int, row: _Row) -> None:
        marble, box = box.cut_left(42, 8)
        remove, box = box.cut_right(34, 8)
        kinds, name = box.cut_right(276, 8)
        touch = ui.touch(marble, f"Colour {number}")
        ui.badge(seat_look(row.color), marble.centre, 20 if touch.hovered else 18)
        ui.focus_ring(touch, marble, 21)
        if touch.clicked:
            self._next_color(row)
        if row.kind == _PERSON:
            row.name.placeholder = _unnamed(number)
            ui.entry(name, f"Name {number}", row.name)
        else:
            ui.text(_ABOUT[row.kind], name.inset(4, 0), theme.BODY, theme.INK_SOFT)
        row.kind = ui.choice(kinds, _KINDS, row.kind, [kind.capitalize() for kind in _KINDS])
        label, spare = f"Remove player {number}", len(self.rows) > MIN_SEATS
        if ui.button(remove.place(34, 34), label, "quiet", icon="close", enabled=spare):
            self.rows.remove(row)

    def _next_color(self, row: _Row) -> None:
        """The next colour that is free. If none is, swap with the seat that has the next."""
        after = COLORS.index(row.color) + 1
        options = (*COLORS[after:], *COLORS[: after - 1])
        owners = {other.color: other for other in self.rows}
        color = next((c for c in options if c not in owners), options[0])
        if color in owners:
            owners[color].color = row.color
        row.color = color


def _unnamed(number: int) -> str:
    return f"Player {number}"


def _name(text: str) -> TextEntry:
    return TextEntry(text, limit=MAX_NAME_LENGTH)


def _last_seats() -> tuple[Seat, ...]:
    try:
        players, colors = zip(*json.loads(settings.recall(_SETTING, "")), strict=True)
        return make_seats(players, colors)
    except (ValueError, TypeError, WhirlyError):
        return make_seats(USUAL_PLAYERS)

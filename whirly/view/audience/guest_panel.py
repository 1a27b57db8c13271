"""Everyone who has entered, and what the host can do about them."""

import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from whirly.audience.guests import Guest, GuestList
from whirly.formats.names.entries import Entry
from whirly.racing.field import Entrant
from whirly.view import sound
from whirly.view.events.parts import Looks
from whirly.view.kit import Box, Dialog, Screen, TextEntry, Ui, ease, entrant_looks, theme
from whirly.view.kit.choosers import OptionChooser
from whirly.view.kit.listing import cells, section
from whirly.view.kit.search import folded

_SOURCES = {
    "phone": "Joined by phone.",
    "chat": "Joined from the chat.",
    "file": "Came from the file.",
    "list": "Is on your own list.",
}
_POP_SECONDS, _CELL_WIDTH = 0.45, 140


class GuestPanel:
    """The newest come first, so that each guest sees their marble arrive."""

    def __init__(self, screen: Screen, guests: GuestList) -> None:
        self._screen, self._guests = screen, guests
        self._search = TextEntry(placeholder="Find a name")
        self._arrived: dict[str, float] = {}
        self._listed: list[Guest] = []
        self._as_of, self._waiting = -1, 0
        self.looks: Looks = {}

    def refresh(self, earlier: Iterable[Entrant] = ()) -> None:
        """Catch up with the list. `earlier` are marbles that have raced, and need looks too."""
        if self._as_of == (changes := self._guests.changes):
            return
        guests, now, self._as_of = self._guests.guests, time.monotonic(), changes
        self.looks = looks_by_team([*earlier, *(guest.entry for guest in guests)])
        self._listed = sorted(guests, key=lambda guest: not guest.approved)[::-1]
        self._waiting = sum(not guest.approved for guest in guests)
        self._arrived = {guest.key: self._arrived.get(guest.key, now) for guest in guests}
        if now in self._arrived.values():
            sound.play("clack")

    def draw(self, ui: Ui, panel: Box, *, controls: bool) -> None:
        """Without controls the audience is watching, so names that await approval are hidden."""
        shown, waiting = self._listed if controls else self._listed[self._waiting :], self._waiting
        count = f"{len(self._listed) - waiting:,}" + f", and {waiting:,} waiting" * bool(waiting)
        box = section(ui, panel, "Who is in", count)
        across = max(int(box.w / (_CELL_WIDTH if len(shown) > 12 else 190)), 1)
        if controls:
            box = self._draw_switches(ui, box)
            if len(shown) * 30 > box.h * across or self._search.text:
                row, box = box.cut_top(30, 6)
                ui.entry(row, "Find a name", self._search)
        if not shown:
            ui.paragraph("Nobody yet. Be the first!", box, theme.HEADING, theme.INK_SOFT, "centre")
        if wanted := folded(self._search.text) * controls:
            shown = [guest for guest in shown if wanted in folded(guest.name)]
        height = ease.clamp(box.h // max(-(-len(shown) // across), 1), 30, 54)
        for number, cell in cells(ui, box, "Who is in", len(shown), height, across):
            self._draw_guest(ui, cell.inset(0, 2), shown[number], controls)

    def _draw_guest(self, ui: Ui, cell: Box, guest: Guest, controls: bool) -> None:
        if not guest.approved:
            tick, cell = cell.cut_right(28, 4)
            if ui.button(tick.place(28, 26), f"Let {guest.name} in", "chosen", icon="check"):
                self._guests.approve(guest.key)
        touch = ui.touch(cell, guest.name, enabled=controls)
        face = theme.PAPER_SHADE if guest.approved else theme.lighten(theme.GOLD, 0.5)
        ui.rect(cell, theme.EDGE if touch.hovered else face, cell.h / 2)
        marble, label = cell.cut_left(cell.h, 5)
        grown = round(ease.pop((time.monotonic() - self._arrived[guest.key]) / _POP_SECONDS), 1)
        look = self.looks[guest.entry.team or guest.name]
        ui.badge(look, marble.centre, max((cell.h / 2 - 2) * grown, 1))
        name = guest.name + f" ×{guest.entry.tickets}" * (guest.entry.tickets > 1)
        ui.text(name, label.cut_right(8)[1], theme.HEADING if cell.h > 44 else theme.STRONG)
        ui.focus_ring(touch, cell, cell.h / 2)
        if touch.clicked:
            answers: dict[str, Callable[[], None] | None] = {
                "Keep": None,
                "Remove": partial(self._guests.remove, guest.key),
                "Bar": partial(self._guests.remove, guest.key, bar=True),
            }
            advice = "Someone who is removed may join again, and someone who is barred may not."
            self._screen.app.push(Dialog(guest.name, f"{_SOURCES[guest.source]} {advice}", answers))

    def _draw_switches(self, ui: Ui, box: Box) -> Box:
        guests = self._guests
        if barred := guests.barred:
            row, box = box.cut_bottom(28, 4)
            if ui.button(row, f"Barred: {len(barred):,}", "quiet"):
                chooser = OptionChooser("Lift the bar on", barred, None, guests.unbar)
                self._screen.app.push(chooser)
        is_wide = box.w > 400
        rows, box = box.cut_bottom(28 if is_wide else 56, 8)
        first, second = rows.rows(2)
        if is_wide:
            first, second = rows.place(150, rows.h, "left"), rows.place(190, rows.h, "right")
        if ui.toggle(first, "Take entries", guests.is_open) != guests.is_open:
            guests.set_open(not guests.is_open)
        if ui.toggle(second, "Approve each one", guests.needs_approval) != guests.needs_approval:
            guests.require_approval(not guests.needs_approval)
        return box


def looks_by_team(marbles: Sequence[Entrant | Entry]) -> Looks:
    """Where a name comes twice, its later marble counts."""
    teams = [marble.team or marble.name for marble in marbles]
    return dict(zip(teams, entrant_looks(marbles), strict=True))

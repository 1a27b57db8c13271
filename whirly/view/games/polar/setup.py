"""Polar Derby's part of the set-up: its variants, and who starts."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path

import pygame

from whirly.games.polar.game import Polar, make_polar
from whirly.games.seats import Seat
from whirly.store import settings
from whirly.view.games.polar.cover import draw_cover
from whirly.view.games.shared.table import GameOptions
from whirly.view.kit import Box, Canvas, Screen, Ui, theme
from whirly.view.kit.controls import ENTER_KEYS
from whirly.view.kit.dialogs import card
from whirly.view.kit.screen import Host

_VARIANTS = {
    "kids": ("Kids", "Every bear is worth 1."),
    "no_risk": ("No risk", "A bust loses nothing."),
    "match": ("Match", "One game per player; scores add up."),
}


class PolarOptions(GameOptions):
    blurb = "Roll two dice and pull bears off the rink. Roll on for more, or stop before you bust."

    def __init__(self) -> None:
        self.variants = {name: settings.recall(f"polar_{name}", False) for name in _VARIANTS}

    def draw(self, ui: Ui, box: Box, app: Host) -> None:
        for name, (label, meaning) in _VARIANTS.items():
            row, box = box.cut_top(46, 6)
            switch, note = row.cut_top(26)
            self.variants[name] = ui.toggle(switch, label, self.variants[name])
            settings.remember(f"polar_{name}", self.variants[name])
            ui.text(meaning, note, theme.SMALL, theme.INK_SOFT)
        draw_cover(ui, box.place(box.w, min(box.h, 160)))

    def make_game(self, seats: int, rules: Path | None) -> Polar:
        return make_polar(seats, rules=rules, overrides=None, **self.variants)

    def arrange(
        self, seats: Sequence[Seat], app: Host, start: Callable[[Sequence[Seat]], None]
    ) -> None:
        app.push(IceCreamQuestion(seats, start))


class IceCreamQuestion(Screen):
    """The answer takes the first seat. The others keep their order round the table."""

    overlay = resting = True
    keys = (("1–6", "Choose who starts"),)

    def __init__(self, seats: Sequence[Seat], start: Callable[[Sequence[Seat]], None]) -> None:
        self.seats = seats
        self.start = start

    def draw(self, ui: Ui) -> None:
        body = card(ui, "Who last ate vanilla ice cream?", 600, 226)
        picture, body = body.cut_left(130, 16)
        _draw_cone(ui, picture)
        note, body = body.cut_top(22, 8)
        ui.text("They start, and play passes to the left.", note, colour=theme.INK_SOFT)
        foot, body = body.cut_bottom(36, 12)
        cells = [cell for row in body.rows(3, 8) for cell in row.columns(2, 8)]
        for index, (seat, cell) in enumerate(zip(self.seats, cells, strict=False)):
            key, cell = cell.cut_left(20, 5)
            ui.keycap(str(index + 1), key.centre, "centre")
            if ui.button(cell, seat.name, key=pygame.K_1 + index):
                self._answer(index)
        if ui.button(foot.place(96, 36, "right"), "Back", "quiet"):
            self.back()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in ENTER_KEYS:
            self._answer(0)

    def _answer(self, first: int) -> None:
        self.app.remove(self)
        self.start([*self.seats[first:], *self.seats[:first]])


def _draw_cone(canvas: Canvas, box: Box) -> None:
    wafer, lattice, vanilla = (226, 168, 92), (188, 126, 58), (255, 240, 190)
    canvas.rect(box, theme.ICE, theme.RADIUS)
    x, top, tip = box.centre[0], box.y + 104, box.bottom - 16
    canvas.polygon([(x - 36, top), (x + 36, top), (x, tip)], wafer)
    for side in (-1, 1):
        for share in (0.25, 0.5, 0.75):
            end = (x + side * 35 * (1 - share), top + (tip - top) * share)
            canvas.line([(x + side * (35 - 70 * share), top), end], lattice, 2)
    scoop = [((x, top - 36), 42.0)]
    scoop += [((x + 17 * n, top + 3 * math.cos(n)), 12) for n in range(-2, 3)]
    for colour, spread in ((lattice, 2), (vanilla, 0)):
        for centre, radius in scoop:
            canvas.circle(centre, radius + spread, colour)
    canvas.circle((x - 17, top - 54), 8, theme.WHITE)

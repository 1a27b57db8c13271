"""Before the pour: the marbles of a cast, their form, and the viewer's pick."""

import math
from collections.abc import Callable

import pygame

from whirly.history.form import podiums, recent_form
from whirly.racing.casts import member_called
from whirly.racing.field import Field
from whirly.view import sound
from whirly.view.kit import (
    CORNER_WIDTH,
    Box,
    Look,
    Screen,
    Ui,
    corner_buttons,
    ease,
    entrant_looks,
    theme,
)
from whirly.view.kit.glass import painter
from whirly.view.kit.listing import draw_places
from whirly.view.race.favourite import favourite, set_favourite
from whirly.words import plural

_SECONDS, _SECONDS_ONCE_PICKED = 8.0, 2.0
_PLACES_SHOWN = 5
# Marbles arrive one by one, which also spreads the work of painting them.
_ARRIVAL_SECONDS = 0.5
_MOST_SPINNING = 12
_WIDEST, _TALLEST_CARD = 1000, 230


class LineUp(Screen):
    """It closes by itself, but not while the viewer is choosing.

    `race` is the screen beneath, and `idle` keeps its sound going. `streaming` hides the buttons.
    """

    keys = (("Click", "Pick a marble"), ("Enter", "Start"))

    def __init__(
        self, field: Field, race: Screen, idle: Callable[[float], None], *, streaming: bool
    ) -> None:
        self._streaming = streaming
        self._names = [entrant.name for entrant in field.entrants]
        self._looks = entrant_looks(field.entrants)
        self._race, self._idle, self._form = race, idle, recent_form()
        self.caption = race.caption
        self._age, self._left, self._has_picked = 0.0, _SECONDS, False

    def update(self, dt: float) -> None:
        self._idle(dt)
        self._age += dt
        self._left -= dt
        if self._left <= 0:
            self.app.remove(self)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.KEYDOWN) and not self._has_picked:
            self._left = _SECONDS

    def back(self) -> None:
        self.app.remove(self._race)

    def draw(self, ui: Ui) -> None:
        ui.table()
        space = ui.box.place(min(ui.box.w, _WIDEST), ui.box.h).inset(theme.MARGIN, 14)
        bar, space = space.cut_top(38, 12)
        foot, grid = space.cut_bottom(46, 12)
        if not self._streaming:
            back, bar = bar.cut_left(88, 16)
            corner, bar = bar.cut_right(CORNER_WIDTH, 14)
            corner_buttons(ui, self, corner)
            if ui.button(back, "Back", "dark", icon="left"):
                self.back()
        ui.text("Pick your marble", bar, theme.TITLE, theme.PAPER, shadow=True)
        ui.text(self.caption, bar, theme.HEADING, theme.CREAM_SOFT, "right", room=bar.w / 2)
        about = favourite() if favourite() in self._names else None
        for number, card in enumerate(_cards(grid, len(self._names))):
            if self._draw_card(ui, card, number):
                about = self._names[number]
        start, words = foot.cut_right(170, 14)
        self._draw_about(ui, words, about)
        ui.progress_bar(start._replace(y=start.bottom + 3, h=4), self._left / _SECONDS)
        is_pressed = (
            ui.shortcut(pygame.K_RETURN)
            if self._streaming
            else ui.button(start, "Start", "primary", icon="flag", key=pygame.K_RETURN)
        )
        if is_pressed or ui.shortcut(pygame.K_SPACE):
            self.app.remove(self)

    def _draw_card(self, ui: Ui, card: Box, number: int) -> bool:
        """Returns whether the viewer is pointing at it."""
        name, form = self._names[number], self._form.get(self._names[number], [])
        touch = ui.touch(card, name)
        if touch.clicked:
            self._has_picked = not (self._has_picked and favourite() == name)
            set_favourite(name if self._has_picked else "")
            self._left = _SECONDS_ONCE_PICKED if self._has_picked else _SECONDS
            sound.play("score" if self._has_picked else "click")
        card = card.moved(0, -3 * ui.glide(touch.identity, float(touch.hovered)))
        is_picked = favourite() == name
        ui.rect(card, theme.TEAL if is_picked else theme.SMOKE, 12)
        if touch.hovered or is_picked:
            ui.rect(card, theme.GOLD if is_picked else theme.CREAM_SOFT, 12, width=2)
        ui.focus_ring(touch, card, 12)
        is_small = card.h < 130 or card.w < 120
        places, rest = card.inset(4, 3 if is_small else 10).cut_bottom(15 if is_small else 22)
        label, stage = rest.cut_bottom(17 if is_small else 30)
        ui.text(name, label, theme.TAG if is_small else theme.HEADING, theme.PAPER, "centre")
        if form:
            draw_places(ui, places, form[:_PLACES_SHOWN])
        else:
            ui.text("No races yet", places, theme.Style("regular", 12), theme.CREAM_SOFT, "centre")
        age = self._age - _ARRIVAL_SECONDS * number / len(self._names)
        if age > 0:
            self._draw_marble(ui, stage, self._looks[number], age)
        if is_picked:
            ui.icon("heart", (card.right - 17, card.y + 17), 19, theme.GOLD)
        return touch.hovered or touch.focused

    def _draw_marble(self, ui: Ui, stage: Box, look: Look, age: float) -> None:
        radius = min(stage.w, stage.h) * 0.46
        x, y = stage.moved(0, -14 * (1 - ease.pop(age / 0.35))).centre
        if look.design and len(self._names) <= _MOST_SPINNING:
            pixels = radius * ui.scale
            axes, side = painter.showing_off(age - 1), painter.map_side(0.75 * pixels)
            ui.image(painter.paint(look.design, pixels, axes, side=side), (x, y))
        else:
            ui.badge(look, (x, y), radius)

    def _draw_about(self, ui: Ui, box: Box, name: str | None) -> None:
        upper, lower = box.rows(2)
        if name is None:
            heading = "Click a marble to cheer for it."
            detail = "Its latest places stand under its name, the newest on the right."
        else:
            form, member = self._form.get(name, []), member_called(name)
            heading = f"{name}. {member.about}" if member else name
            detail = "This is its first race."
            if form:
                wins, races = plural(form.count(1), "win"), plural(len(form), "recent race")
                detail = f"{wins} and {plural(podiums(form), 'podium')} in {races}."
        ui.text(heading, upper, theme.HEADING, theme.PAPER)
        ui.text(detail, lower, theme.BODY, theme.CREAM_SOFT)


def _cards(box: Box, count: int) -> list[Box]:
    """In rows, as nearly square as they can be. A short last row is centred."""
    across = max(range(1, count + 1), key=lambda n: min(box.w / n, box.h / math.ceil(count / n)))
    down, gap = math.ceil(count / across), 10 if count <= 24 else 5
    w, h = min(box.w / across, _TALLEST_CARD), min(box.h / down, _TALLEST_CARD)
    cards: list[Box] = []
    for row in box.place(box.w, down * h).rows(down, gap):
        here = min(across, count - len(cards))
        cards += row.place(here * w, row.h).columns(here, gap)
    return cards

"""Choosing the cast that races when there is no list of names. The choice is remembered."""

from functools import lru_cache

from whirly.racing.casts import CAST_SIZE, CASTS, DEFAULT_CAST, MOST_IN_CASTS, cast_field, load_cast
from whirly.racing.field import Field, make_field
from whirly.store import settings
from whirly.view import sound
from whirly.view.kit import Box, Look, Screen, Ui, entrant_looks, theme
from whirly.view.kit.dialogs import card

NUMBERED = "numbered"
_ROW = 62


def chosen_cast(count: int = CAST_SIZE) -> str:
    """A field too large for the casts is numbered."""
    name = settings.recall("cast", DEFAULT_CAST)
    if count > MOST_IN_CASTS:
        return NUMBERED
    return name if name in (*CASTS, NUMBERED) else DEFAULT_CAST


def cast_title(name: str) -> str:
    return "Numbered" if name == NUMBERED else load_cast(name).title


@lru_cache(maxsize=8)
def field_of(name: str, count: int, *, thunderball: bool = False) -> Field:
    if name == NUMBERED:
        return make_field(count, thunderball=thunderball)
    return cast_field(name, count, thunderball=thunderball)


@lru_cache(maxsize=8)
def looks_in(name: str, count: int = CAST_SIZE) -> list[Look]:
    return entrant_looks(field_of(name, count).entrants)


def draw_cast_button(ui: Ui, box: Box, count: int) -> bool:
    """Three of the marbles that will race. Returns whether it was clicked."""
    name = chosen_cast(count)
    touch = ui.touch(box, "Cast", enabled=count <= MOST_IN_CASTS)
    ui.rect(box, theme.EDGE if touch.hovered else theme.PAPER_SHADE, 10)
    for place in (2, 1, 0):
        ui.badge(looks_in(name)[place], box.moved(15 * (place - 1), 0).centre, 12)
    if touch.hovered or touch.focused:
        ui.tip = f"Cast: {cast_title(name)}", box
    ui.focus_ring(touch, box)
    return touch.clicked


class CastPicker(Screen):
    overlay = resting = True

    def draw(self, ui: Ui) -> None:
        names = (*CASTS, NUMBERED)
        foot, box = card(ui, "Choose a cast", 840, _ROW * len(names) + 50).cut_bottom(40, 10)
        for name, row in zip(names, box.rows(len(names), 4), strict=True):
            if self._draw_cast(ui, row, name):
                settings.remember("cast", name)
                sound.play("click")
                self.app.remove(self)
        cancel, note = foot.cut_right(110, 10)
        words = f"A cast changes no result. More than {CAST_SIZE} marbles borrow from the others."
        ui.text(words, note, theme.SMALL, theme.INK_SOFT)
        if ui.button(cancel, "Cancel"):
            self.back()

    def _draw_cast(self, ui: Ui, row: Box, name: str) -> bool:
        touch = ui.touch(row, cast_title(name))
        colour = theme.TEAL if name == chosen_cast() else theme.WOOD_DARK
        ui.rect(row, theme.lighten(colour, 0.14 * touch.hovered), 12)
        title, shelf = row.inset(14, 0).cut_left(120)
        ui.text(cast_title(name), title, theme.HEADING, theme.PAPER)
        for place, cell in enumerate(shelf.columns(CAST_SIZE)):
            ui.badge(looks_in(name)[place], cell.centre, 23)
            if cell.contains(ui.mouse):
                ui.tip = field_of(name, CAST_SIZE).entrants[place].name, cell
        ui.focus_ring(touch, row, 12)
        return touch.clicked

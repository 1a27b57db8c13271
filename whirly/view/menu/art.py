"""The menu's logo, its tiles and its large buttons."""

from whirly.view import sound
from whirly.view.kit import Box, Canvas, Colour, Ui, team_looks, theme
from whirly.view.menu.modes import Mode

_LOGO_DEPTH = 5


def draw_logo(canvas: Canvas, box: Box) -> None:
    """Raised letters, with a marble for the dot of the i."""
    word = "Wh\N{LATIN SMALL LETTER DOTLESS I}rly"
    x, y = box.centre[0] - canvas.measure(word, theme.HUGE) / 2, box.centre[1] - 3
    for depth in range(_LOGO_DEPTH, 0, -1):
        side = theme.darken(theme.TOMATO, 0.6 if depth == _LOGO_DEPTH else 0.05)
        canvas.text(word, (x + depth * 0.4, y + depth), theme.HUGE, side)
    canvas.text(word, (x, y), theme.HUGE, theme.PAPER)
    stem = (canvas.measure(word[:2], theme.HUGE) + canvas.measure(word[:3], theme.HUGE)) / 2
    canvas.badge(team_looks(["yellow"])["yellow"]._replace(symbol="star"), (x + stem, y - 21), 9)


def tile(ui: Ui, box: Box, mode: Mode) -> bool:
    """A box lid that lifts under the mouse. Returns whether it was clicked."""
    touch = ui.touch(box, mode.title)
    box = box.moved(0, -4 * ui.glide(touch.identity, float(touch.hovered and not touch.held)))
    ui.panel(box)
    words, mat = box.inset(5).cut_bottom(46)
    ui.rect(mat, mode.mat, 10)
    with ui.clipped(mat):
        mode.draw_cover(ui, mat.inset(4))
    title, about = words.inset(9, 0).moved(0, 3).cut_top(24)
    ui.text(mode.title, title, theme.HEADING, theme.TEAL if touch.hovered else theme.INK)
    ui.text(mode.about, about._replace(h=theme.SMALL.line), theme.SMALL, theme.INK_SOFT)
    ui.focus_ring(touch, box, theme.RADIUS)
    if touch.clicked:
        sound.play("click")
    return touch.clicked


def job(ui: Ui, box: Box, title: str, about: str, icon: str, colour: Colour, key: int) -> bool:
    """One of the three large buttons. Returns whether it was pressed."""
    touch = ui.touch(box, title)
    face = box._replace(h=box.h - 4)
    ui.rect(face.moved(0, 4), theme.darken(colour, 0.3), 12)
    face = face.moved(0, 4 * (touch.held and touch.hovered))
    ui.rect(face, theme.lighten(colour, 0.14 * touch.hovered), 12)
    mark, words = face.place(min(face.w - 20, 140), 50).cut_left(30, 9)
    ui.icon(icon, mark.centre, 30, theme.WHITE)
    upper, lower = words.cut_top(32)
    ui.text(title, upper, theme.TITLE, theme.WHITE)
    ui.text(about, lower, theme.SMALL, theme.WHITE)
    ui.focus_ring(touch, box, 12)
    if pressed := touch.clicked or ui.shortcut(key):
        sound.play("click")
    return pressed

"""The frame that screens share: a title bar, the corner buttons, tips and toasts."""

from collections.abc import Sequence

from whirly.view import sound
from whirly.view.kit import ease, theme
from whirly.view.kit.box import Box
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.screen import Screen
from whirly.view.kit.ui import Ui
from whirly.view.kit.volume_card import VolumeCard

CORNER_WIDTH = 3 * 34 + 2 * 6


def page(ui: Ui, screen: Screen, title: str) -> Box:
    """The table, a bar with Back and the title, and the screen's keys. Returns the space left."""
    ui.table()
    bar, rest = ui.box.inset(theme.MARGIN, 14).cut_top(38, 12)
    hints, rest = rest.cut_bottom(18, 12)
    back, bar = bar.cut_left(88, 16)
    if ui.button(back, "Back", "dark", icon="left"):
        screen.back()
    ui.text(title, bar, theme.TITLE, theme.PAPER, room=bar.w - CORNER_WIDTH - 10, shadow=True)
    corner_buttons(ui, screen, bar)
    ui.hints([*screen.keys, ("Esc", "Back"), ("F1", "All keys")], hints)
    return rest


def corner_buttons(ui: Ui, screen: Screen, bar: Box) -> None:
    """Sound, full screen and help, in the `CORNER_WIDTH` at the right end of `bar`."""
    volume, full, keys = bar.place(CORNER_WIDTH, 34, "right").columns(3, 6)
    if ui.button(volume, "Sound (M mutes)", "dark", icon="mute" if sound.is_muted() else "sound"):
        screen.app.push(VolumeCard())
    if ui.button(full, "Full screen (F11)", "dark", icon="expand"):
        screen.app.toggle_full_screen()
    if ui.button(keys, "Keys (F1)", "dark", icon="help"):
        screen.app.show_help()


def draw_tip(canvas: Canvas, text: str, beside: Box) -> None:
    w = min(canvas.measure(text, theme.SMALL) + 18, canvas.box.w - 8)
    x = ease.clamp(beside.centre[0] - w / 2, 4, canvas.box.w - w - 4)
    box = Box(x, beside.y - 30 if beside.y > 60 else beside.bottom + 6, w, 24)
    canvas.rect(box, theme.INK, 7)
    canvas.text(text, box.inset(6, 0), theme.SMALL, theme.PAPER, "centre")


def toast_place(canvas: Canvas, text: str, controls: Sequence[Box]) -> Box:
    """As high as it can be without covering a control, or else where it covers least."""

    def covered(place: Box) -> float:
        shared = (place.inset(-4).overlap(control) for control in controls)
        return round(sum(each.w * each.h for each in shared))

    lines = canvas.wrap(text, 640, theme.STRONG)[:3]
    w = max(canvas.measure(line, theme.STRONG) for line in lines) + 44
    h = len(lines) * theme.STRONG.line + 18
    tops = range(16, max(int(canvas.box.h - h), 17), 8)
    return min((Box.at((canvas.box.w / 2, top), w, h, "top") for top in tops), key=covered)


def draw_toast(canvas: Canvas, text: str, place: Box, shown: float) -> None:
    """`shown` runs from 0, above the window, to 1."""
    box = place._replace(y=ease.lerp(-place.h - 16, place.y, ease.out(shown)))
    canvas.panel(box, theme.GOLD, 18)
    canvas.paragraph(text, box.inset(20, 8), theme.STRONG, theme.INK, "centre")

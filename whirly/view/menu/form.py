"""What the right-hand panels of the set-up screens share."""

from whirly.racing.field import MAX_MARBLES
from whirly.view.kit import Box, TextEntry, Ui, theme
from whirly.view.tracks.cards import TrackCard


def labelled(ui: Ui, box: Box, label: str) -> tuple[Box, Box]:
    """The place for a control under its label, and the space left."""
    heading, box = box.cut_top(20, 3)
    ui.text(label, heading, theme.STRONG)
    return box.cut_top(theme.CONTROL_HEIGHT, 12)


def aside(ui: Ui, box: Box, text: str) -> Box:
    """A remark on the control above. Returns the space left."""
    return box.cut_top(ui.paragraph(text, box.moved(0, -7), theme.SMALL, theme.INK_SOFT), 4)[1]


class CountControl:
    """A number of marbles, typed or dragged."""

    def __init__(self) -> None:
        self._entry = TextEntry(limit=3)

    def draw(self, ui: Ui, row: Box, count: int, *, named: bool) -> int:
        if named:
            ui.rect(row, theme.PAPER_SHADE, 10)
            ui.text("As in the list", row, theme.BODY, theme.INK_SOFT, "centre")
            return count
        entry = self._entry
        box, rail = row.cut_left(56, 6)
        typed = int(entry.text) if entry.text.isdecimal() else 0
        if 1 <= typed <= MAX_MARBLES and entry.focused:
            count = typed
        elif not entry.focused:
            entry.text = str(count)
        ui.entry(box, "Marbles", entry, invalid=entry.focused and typed != count)
        # Small fields are the usual ones, so they get most of the rail.
        return round(
            ui.slider(rail, "More or fewer", count ** (1 / 3), 1, MAX_MARBLES ** (1 / 3)) ** 3
        )


def draw_offer(ui: Ui, box: Box, card: TrackCard) -> bool:
    """A track that suits a large field better. Returns whether it was taken."""
    label = f"Large field? {card.title} is fairer"
    touch = ui.touch(box, label)
    ui.rect(box, theme.lighten(theme.GOLD, 0.15 if touch.hovered else 0.45), box.h / 2)
    arrow, words = box.inset(8, 0).cut_right(12, 2)
    ui.text(label, words, theme.Style("bold", 13), theme.INK, "centre")
    ui.icon("right", arrow.centre, 11)
    ui.focus_ring(touch, box)
    return touch.clicked

"""The small flat buttons that the editor's panels share."""

from whirly.view.kit import Box, Colour, Ui, theme


def tab_face(
    ui: Ui, box: Box, label: str, *, chosen: bool, faulty: bool = False, flat: bool = False
) -> tuple[bool, Colour]:
    """Returns whether it was clicked, and the ink for whatever the caller draws on it."""
    touch = ui.touch(box, label)
    rest = theme.PAPER if flat else theme.PAPER_SHADE
    face = theme.TEAL if chosen else theme.EDGE if touch.hovered else rest
    ui.rect(box, face, 7)
    if faulty:
        ui.rect(box, theme.BAD, 7, width=2)
    ui.focus_ring(touch, box, 7)
    return touch.clicked, theme.ink_on(face)


def tab(
    ui: Ui, box: Box, text: str, *, chosen: bool = False, faulty: bool = False, label: str = ""
) -> bool:
    clicked, ink = tab_face(ui, box, label or text, chosen=chosen, faulty=faulty)
    ui.text(text + " !" * faulty, box, theme.TAG, ink, "centre")
    return clicked


def by_width(ui: Ui, row: Box, texts: list[str], gap: float = 2) -> list[Box]:
    """A row shared out so that each text has the same room to spare."""
    widths = [ui.measure(text, theme.TAG) for text in texts]
    spare = (row.w - sum(widths) - gap * (len(texts) - 1)) / len(texts)
    cells = []
    for width in widths:
        cell, row = row.cut_left(width + spare, gap)
        cells.append(cell)
    return cells


def action_button(ui: Ui, box: Box, text: str, *, enabled: bool = True) -> bool:
    """Outlined, to tell it from a tab."""
    touch = ui.touch(box, text, enabled=enabled)
    ui.rect(box, theme.PAPER_SHADE if touch.hovered else theme.WHITE if enabled else theme.PAPER, 7)
    ui.rect(box, theme.EDGE, 7, width=1)
    ui.text(text, box, theme.TAG, theme.TEAL if enabled else theme.EDGE, "centre")
    ui.focus_ring(touch, box, 7)
    return touch.clicked

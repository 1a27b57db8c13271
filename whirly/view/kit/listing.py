"""Panels that list names, in the window or in a video."""

from collections.abc import Iterator, Sequence

from whirly.view.kit import theme
from whirly.view.kit.box import Box
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.teams import Look
from whirly.view.kit.theme import Colour
from whirly.view.kit.ui import Ui


def draw_name(
    canvas: Canvas,
    box: Box,
    name: str,
    look: Look,
    style: theme.Style = theme.STRONG,
    colour: Colour = theme.INK,
    *,
    among: Sequence[str] = (),
) -> Box:
    """A marble and its name, which if it must be cut stays distinct from those `among`.

    Returns the space that the name took.
    """
    radius = min(box.h / 2 - 2, style.size * 0.8)
    marble, label = box.cut_left(2 * radius, radius * 0.6)
    canvas.badge(look, marble.centre, radius)
    if among and canvas.measure(name, style) > label.w:
        name = canvas.shorten_names(among, label.w, style)[name]
    return canvas.text(name, label, style, colour)


def draw_places(canvas: Canvas, box: Box, latest_first: Sequence[int | None]) -> None:
    """As many discs as fit, the newest on the right. None is a race that was not finished."""
    shown = latest_first[: int(box.w // (box.h + 3))][::-1]
    row = box.place(len(shown) * (box.h + 3), box.h)
    for place, cell in zip(shown, row.columns(len(shown)), strict=True):
        colour = theme.MEDALS[place - 1] if place and place <= 3 else theme.WOOD_LIGHT
        canvas.circle(cell.centre, box.h / 2, colour)
        style = theme.Style("bold", 10 if box.h < 18 else 12)
        ink = theme.PAPER if colour == theme.WOOD_LIGHT else theme.INK
        canvas.text(str(place or "–"), cell.centre, style, ink, "centre")


def cells(
    canvas: Canvas, box: Box, label: str, count: int, height: float, across: int = 1
) -> Iterator[tuple[int, Box]]:
    """A list that scrolls in the window. In video, what does not fit is counted instead."""
    lines = -(-count // across)
    if isinstance(canvas, Ui):
        rows = canvas.rows(box, label, lines, height)
    else:
        shown = lines if lines * height <= box.h else int(box.h / height) - 1
        first = box._replace(h=height)
        rows = ((line, first.moved(0, line * height)) for line in range(shown))
        if shown < lines:
            rest = f"and {count - shown * across:,} more"
            canvas.text(rest, first.moved(0, shown * height), theme.BODY, theme.INK_SOFT, "centre")
    for line, row in rows:
        yield from zip(range(line * across, count), row.columns(across, 10), strict=False)


def section(canvas: Canvas, panel: Box, title: str, note: str = "") -> Box:
    """A panel with a heading. Returns the space under that."""
    canvas.panel(panel)
    heading, rest = panel.inset(16, 14).cut_top(28, 8)
    used = canvas.text(title, heading, theme.HEADING)
    canvas.text(note, heading.cut_left(used.w, 10)[1], theme.BODY, theme.INK_SOFT, "right")
    return rest

"""Players' names, whole wherever there is room, and never cut so that two look alike."""

from collections.abc import Sequence

from whirly.view.kit import Box, Canvas, Colour, theme
from whirly.view.kit.theme import Style


def fit_sentence(
    canvas: Canvas, sentence: str, names: Sequence[str], seat: int, room: float, *styles: Style
) -> tuple[str, Style]:
    """`sentence` with the name at its `{}`, in the first style that fits, or cut in the last."""
    before, _, after = sentence.partition("{}")
    for style in styles:
        if canvas.measure(whole := before + names[seat] + after, style) <= room:
            return whole, style
    spare = room - canvas.measure(before + after, styles[-1])
    return before + canvas.shorten_names(names, spare, styles[-1])[names[seat]] + after, styles[-1]


def draw_name(
    canvas: Canvas, names: Sequence[str], seat: int, box: Box, colour: Colour = theme.INK
) -> None:
    """Smaller, and then on two lines, before it is cut."""
    text, style = fit_sentence(canvas, "{}", names, seat, box.w, theme.LABEL, theme.TAG)
    lines = canvas.wrap(names[seat], box.w, theme.TAG)
    if text != names[seat] and " ".join(lines) == names[seat] and len(lines) == 2 and box.h >= 28:
        for line, row in zip(lines, box.place(box.w, 26).rows(2), strict=True):
            canvas.text(line, row, theme.TAG, colour)
    else:
        canvas.text(text, box, style, colour)

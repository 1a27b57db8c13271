"""A hand of trophies, for the menu."""

from whirly.games.derby.cards import Card
from whirly.view.games.derby.cards import ASPECT, draw_flying
from whirly.view.kit import Box, Canvas

_HAND = ((Card(3, "lava_lamp"), -1), (Card(2, "donut"), 1), (Card(4, "cactus"), 0))


def draw_cover(canvas: Canvas, box: Box) -> None:
    width = min(box.w * 0.42, box.h * 0.64)
    for card, side in _HAND:
        place = box.place(width, width * ASPECT).moved(side * width * 0.62, abs(side) * 7 - 4)
        draw_flying(canvas, card, place, turned=1, tilt=-14 * side)

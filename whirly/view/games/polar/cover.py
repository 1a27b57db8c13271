"""Polar Derby's picture on the menu."""

from whirly.view.games.polar.bear import Mood, bear_picture
from whirly.view.games.polar.die import resting_die
from whirly.view.games.polar.looks import face_looks
from whirly.view.kit import Box, Canvas

_LOOKS = face_looks(("green", "blue", "white", "pink", "orange"))
# Places and sizes are in hundredths of the picture's height, from its centre.
_BEARS: tuple[tuple[str, int, Mood, float, float, float], ...] = (
    ("green", 4, "calm", -43, -12, 62),
    ("pink", 5, "calm", 43, -12, 62),
    ("blue", 6, "eager", 0, -2, 88),
)
_DICE = (("orange", -0.2, -50), ("skate", 0.25, 50))


def draw_cover(canvas: Canvas, box: Box) -> None:
    unit, (x, y) = min(box.h, box.w / 1.36) / 100, box.centre
    for color, number, mood, across, down, height in _BEARS:
        picture = bear_picture(_LOOKS[color], number, mood, canvas.px(height * unit))
        canvas.image(picture, (x + across * unit, y + down * unit))
    for face, twist, across in _DICE:
        die = resting_die((_LOOKS[face], *_LOOKS.values()), twist, canvas.px(25 * unit))
        canvas.image(die, (x + across * unit, y + 34 * unit))

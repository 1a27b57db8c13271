"""The two dice in their tray: they tumble in, bounce and settle."""

import math

from whirly.games.polar.state import Dice, Rules
from whirly.view.games.polar.die import die_picture, resting_die, turned
from whirly.view.games.polar.looks import face_looks, face_name
from whirly.view.kit import Box, Canvas, Point, ease, theme

_EDGE = 54
_BOUNCES = 3


def draw_dice(
    canvas: Canvas, box: Box, rules: Rules, dice: Dice | None, throw: int, progress: float
) -> None:
    """`throw` varies the tumble from roll to roll. With no `dice`, they wait to be thrown."""
    canvas.panel(box, theme.darken(theme.FELT, 0.25))
    canvas.rect(box.inset(4), theme.FELT, theme.RADIUS - 4)
    names, felt = box.inset(6).cut_bottom(20)
    looks = face_looks(rules.colors)
    for index, (cell, label) in enumerate(zip(felt.columns(2), names.columns(2), strict=True)):
        others = list(rules.dice[index])
        top = dice[index] if dice else others[-index]
        others.remove(top)
        faces = tuple(looks[face] for face in (top, *others))
        twist = round(0.16 * math.sin(2.4 * throw + 4 * index), 2)
        # The second die rolls a little longer, as real ones never stop together.
        left = 1 - ease.clamp(progress / (0.78 + 0.17 * index))
        hop = left**1.5 * abs(math.sin(_BOUNCES * math.pi * left**1.4))
        x, y = cell.centre
        x += left * (18 * index - 9 + 8 * math.cos(7 * left + throw))
        _draw_shadow(canvas, (x, y), hop)
        edge = canvas.px(_EDGE * (1 + 0.08 * hop))
        if left:
            axis = (math.cos(throw + 2 * index), math.sin(throw + 2 * index), 0.3)
            attitude = turned((0, 0, 1), twist + 5 * left**2) @ turned(axis, 15 * left**1.8)
            canvas.image(die_picture(faces, attitude, edge), (x, y - 46 * hop))
        else:
            canvas.image(resting_die(faces, twist, edge), (x, y), opacity=1 if dice else 0.55)
        if dice and not left:
            canvas.text(face_name(top), label, theme.TAG, theme.PAPER, "centre")


def _draw_shadow(canvas: Canvas, centre: Point, hop: float) -> None:
    box = Box.at(centre, _EDGE, _EDGE).moved(2, 5)
    canvas.shadow(box, 14, blur=7, opacity=round(0.5 - 0.3 * hop, 1))

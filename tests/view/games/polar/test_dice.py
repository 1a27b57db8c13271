import pygame
import pytest

from whirly.games.polar.game import make_polar
from whirly.view.games.polar.dice import draw_dice
from whirly.view.games.polar.looks import face_looks
from whirly.view.kit import Box, Canvas

RULES = make_polar(2).rules
TRAY = Box(40, 60, 168, 118)


def picture(dice, progress):
    pygame.init()
    canvas = Canvas(pygame.Surface((960, 600)))
    draw_dice(canvas, TRAY, RULES, dice, 3, progress)
    return canvas.surface


def chief_face(surface, half):
    region = surface.subsurface(TRAY.columns(2)[half])
    areas = {
        face: pygame.mask.from_threshold(region, look.colour, (6, 6, 6)).count()
        for face, look in face_looks(RULES.colors).items()
    }
    return max(areas, key=areas.get)


@pytest.mark.parametrize("dice", [("green", "skate"), ("white", "pink"), ("blue", "orange")])
def test_the_dice_tumble_through_other_faces_and_settle_on_those_rolled(dice):
    settled = picture(dice, 1)
    assert (chief_face(settled, 0), chief_face(settled, 1)) == dice
    assert len({chief_face(picture(dice, step / 20), 0) for step in range(12)}) > 1


def test_every_color_of_a_users_own_has_its_own_paint_and_symbol():
    colors = ("light blue", "rot", "gold", "金", "dark-green", "red", "a", "b", "c", "white")
    looks = face_looks(colors)
    assert len({look.colour for look in looks.values()}) == 11
    assert len({look.symbol for look in looks.values()}) == 11
    assert looks["light blue"].colour == pygame.Color("lightblue")[:3]

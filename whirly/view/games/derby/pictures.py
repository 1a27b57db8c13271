"""The pictures on the trophy cards. Each is drawn in a square of 100 units."""

import math
from collections.abc import Callable

import pygame

from whirly.games.derby.cards import Icon
from whirly.view.games.shared.cartoon import Pen, arc
from whirly.view.kit import Box, Colour, sprites, theme

_EDGE: Colour = (70, 42, 40)
_SHINE: Colour = (255, 252, 240)


@sprites.cached
def picture(icon: Icon | None, size: int) -> pygame.Surface:
    """`size` is in pixels. A plain card has a trophy cup."""
    return pygame.transform.smoothscale(_drawing(icon), (max(size, 1),) * 2)


@sprites.cached
def _drawing(icon: Icon | None) -> pygame.Surface:
    pen = Pen(Box(0, 0, 100, 100), _EDGE, pixels_per_unit=5, outline=2)
    _PAINTERS[icon](pen)
    return pen.surface


def _face(pen: Pen, x: float, y: float) -> None:
    for side in (-1, 1):
        pen.oval((x + side * 6, y), 2, 2.6, _EDGE)
        pen.oval((x + side * 6 - 0.6, y - 0.9), 0.7, 0.8, _SHINE)
    pen.line(arc((x, y + 3), 3.6, 3, 20, 160), 1.5, _EDGE)


def _cactus(pen: Pen) -> None:
    green, light = (72, 168, 88), (136, 208, 116)
    left = [(42, 56), *arc((31, 47), 9, 9, 90, 180), (22, 33)]
    right = [(58, 47), *arc((69, 38), 9, 9, 90, 0), (78, 24)]
    limbs = ((left, 13), (right, 13), ([(50, 74), (50, 25)], 27))
    for points, width in limbs:
        pen.line(points, width + 4, _EDGE)
    for points, width in limbs:
        pen.line(points, width, green)
    for x, top, bottom in ((20, 33, 44), (76, 24, 35), (43, 51, 68), (50, 54, 68), (57, 51, 68)):
        pen.line([(x, top), (x, bottom)], 2, light)
    for x, y, dx in ((13, 38, -4), (14, 50, -4), (87, 28, 4), (86, 41, 4), (34, 24, -4)):
        pen.line([(x, y), (x + dx, y - 2)], 1.4, _EDGE)
    for angle in range(0, 360, 72):
        petal = pygame.Vector2(0, -5).rotate(angle) + pygame.Vector2(56, 12)
        pen.oval((petal.x, petal.y), 3.6, 3.6, (255, 118, 160), (190, 60, 110))
    pen.oval((56, 12), 3, 3, theme.GOLD)
    _face(pen, 50, 35)
    pen.shape([(31, 78), (69, 78), (64, 97), (36, 97)], (208, 104, 60), _EDGE)
    pen.shape([(27, 71), (73, 71), (73, 80), (27, 80)], (234, 134, 82), _EDGE)


def _lava_lamp(pen: Pen) -> None:
    steel, wax = (176, 186, 204), (255, 150, 54)
    pen.shape([(41, 16), (59, 16), (71, 62), (69, 68), (31, 68), (29, 62)], (126, 62, 196), _EDGE)
    pen.shape([(45, 18), (55, 18), (63, 62), (37, 62)], (160, 88, 222))
    pen.shape([*arc((50, 67), 18, 9, 180, 360)], wax)
    for x, y, rx, ry in ((55, 48, 7, 8.5), (57, 57, 3.5, 6), (45, 34, 5, 6.5), (53, 23, 3, 3.4)):
        pen.oval((x, y), rx, ry, wax)
    for glint in ((53, 45), (43.5, 32)):
        pen.oval(glint, 1.8, 2.6, (255, 222, 130))
    pen.line([(38, 43), (34.5, 57)], 2, (226, 200, 255))
    pen.shape([(44, 3), (56, 3), (59, 16), (41, 16)], steel, _EDGE)
    pen.shape([(30, 68), (70, 68), (59, 82), (71, 97), (29, 97), (41, 82)], steel, _EDGE)
    pen.shape([(38, 70), (44, 70), (48, 82), (43, 95), (37, 95), (45, 82)], (232, 238, 248))
    pen.line([(47, 6), (46, 13)], 2, (232, 238, 248))


def _donut(pen: Pen) -> None:
    dough = (232, 168, 92)
    pen.oval((50, 54), 44, 39, (204, 132, 66), _EDGE)
    pen.oval((50, 51), 43, 36, dough)
    turns = (step * math.tau / 120 for step in range(120))
    drips = ((angle, 1 + 0.055 * math.sin(9 * angle)) for angle in turns)
    icing = [(50 + 37 * r * math.cos(a), 48 + 29 * r * math.sin(a)) for a, r in drips]
    pen.shape(icing, (255, 132, 176), (222, 84, 138))
    pen.line(arc((50, 48), 31, 23, 200, 245), 3, (255, 204, 222))
    pen.oval((50, 48), 15, 11.5, dough, (222, 84, 138))
    pen.oval((50, 50), 10, 6.5, (0, 0, 0, 0), _EDGE)
    colours = (_SHINE, theme.GOLD, (70, 190, 230), (120, 210, 120))
    for n in range(13):
        reach = 0.82 + 0.2 * (n % 2)
        x, y = pygame.Vector2(reach, 0).rotate(n * 24 - 102)
        dx, dy = pygame.Vector2(2.6, 0).rotate(n * 67)
        x, y = 50 + 28 * x, 48 + 22 * y
        pen.line([(x - dx, y - dy), (x + dx, y + dy)], 2.6, colours[n % 4])


def _cheese(pen: Pen) -> None:
    hole = (224, 150, 30)
    pen.shape([(6, 50), *arc((60, 42), 34, 24, -90, 0), (94, 80), (6, 88)], (255, 228, 120), _EDGE)
    pen.shape([(6, 50), (94, 42), (94, 80), (6, 88)], (252, 196, 52), _EDGE)
    for x, y, radius in ((24, 64, 7), (51, 72, 8.5), (76, 57, 6.5), (84, 72, 3.4), (44, 55, 3)):
        pen.oval((x, y), radius, radius, hole)
        pen.oval((x + radius * 0.2, y + radius * 0.2), radius * 0.72, radius * 0.72, (240, 172, 40))
    pen.oval((14, 79), 3, 3, hole)
    for x, y, radius in ((63, 30, 7), (43, 39, 5), (79, 37, 3.6)):
        pen.oval((x, y), radius, radius * 0.45, (244, 190, 62))


def _jelly(pen: Pen) -> None:
    red, dark, light = (232, 48, 72), (186, 26, 58), (255, 126, 136)
    pen.oval((50, 82), 47, 12, (240, 246, 252), _EDGE)
    pen.oval((50, 82), 39, 8, (206, 220, 236))
    tiers = (
        [[(50 + 11.5 * n, 52), (50 + 14.5 * n, 78 - 0.9 * n * n)] for n in (-2, 2, -1, 1, 0)],
        [[(50 + 9 * n, 29), (50 + 11.5 * n, 43 - n * n)] for n in (-1.5, 1.5, -0.5, 0.5)],
    )
    for lobe in (*tiers[0], *tiers[1]):
        pen.line(lobe, 19, _EDGE)
    for lobe in (*tiers[0], *tiers[1]):
        pen.line(lobe, 15, dark)
        pen.line([(x - 0.6, y - 0.6) for x, y in lobe], 12, red)
        (x0, y0), (x1, y1) = lobe
        pen.line([(x0 - 2.5, y0 + 1), ((x0 + x1) / 2 - 2.5, (y0 + y1) / 2 + 2)], 2.4, light)
    pen.oval((50, 22), 13, 5, _SHINE, _EDGE)
    pen.line([(51, 12), (54, 6), (59, 3)], 1.8, _EDGE)
    pen.oval((50, 15), 5, 5, red, _EDGE)
    pen.oval((48.4, 13.4), 1.4, 1.4, _SHINE)


def _cup(pen: Pen) -> None:
    shade, light = (226, 150, 30), (255, 232, 150)
    for side in (-1, 1):
        handle = [(50 + side * x, y) for x, y in ((24, 19), *arc((24, 22), 17, 26, -8, 100))]
        pen.line(handle, 5, shade, _EDGE)
    pen.shape([(45, 58), (55, 58), (56, 72), (64, 80), (36, 80), (44, 72)], shade, _EDGE)
    pen.shape([(23, 11), (77, 11), *arc((50, 22), 27, 41, 0, 180)], shade, _EDGE)
    pen.shape([(23, 11), (70, 11), *arc((46.5, 22), 23.5, 38, 0, 180)], theme.GOLD)
    pen.line([(21, 10), (79, 10)], 4.5, light, _EDGE)
    pen.line(arc((50, 22), 21, 32, 135, 180), 3, light)
    rays = (pygame.Vector2(0, -6 if n % 2 else -13).rotate(36 * n) for n in range(10))
    pen.shape([(51 + ray.x, 35 + ray.y) for ray in rays], _SHINE)
    pen.shape([(29, 81), (71, 81), (71, 96), (29, 96)], (122, 74, 48), _EDGE)
    pen.line([(42, 88.5), (58, 88.5)], 5, theme.GOLD)


_PAINTERS: dict[Icon | None, Callable[[Pen], None]] = {
    "cactus": _cactus,
    "lava_lamp": _lava_lamp,
    "donut": _donut,
    "cheese": _cheese,
    "jelly": _jelly,
    None: _cup,
}

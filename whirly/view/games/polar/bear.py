"""The picture of a bear: a polar bear on skates, in a hat and jersey of its colour."""

from typing import Literal

import pygame

from whirly.view.games.polar.looks import NIGHT
from whirly.view.games.shared.cartoon import Pen, arc
from whirly.view.kit import Box, Colour, Look, Point, fonts, icons, sprites, theme

Mood = Literal["calm", "eager", "asleep", "startled"]

# The drawing is 100 units tall, about x = 0.
ASPECT = 0.8
_FUR: Colour = (255, 254, 248)
_FUR_SHADE: Colour = (226, 231, 240)
_FUR_EDGE: Colour = (92, 116, 150)
_BLUSH: Colour = (255, 204, 204)
_BLACK: Colour = (30, 32, 46)
_STEEL: Colour = (128, 146, 170)
_PAWS: dict[Mood, Point] = {
    "calm": (32, 66),
    "eager": (32, 40),
    "asleep": (28.5, 72),
    "startled": (32.5, 50),
}


@sprites.cached
def bear_picture(look: Look, number: int | None, mood: Mood, height: int) -> pygame.Surface:
    """`height` is in pixels. With no number, the symbol has the jersey to itself."""
    unit = max(height, 4) / 100
    size = (round(100 * ASPECT * unit), round(100 * unit))
    picture = pygame.transform.smoothscale(_figure(look.colour, mood), size)
    symbol_size = 25 if number is None else 19 if number < 10 else 14
    marks = [icons.icon(look.symbol, round(symbol_size * unit), look.ink)]
    if number is not None:
        number_size = max(round((30 if number < 10 else 24) * unit), 1)
        marks.append(fonts.render(str(number), "display", number_size, look.ink))
    x = (size[0] - sum(mark.get_width() for mark in marks)) // 2
    for mark in marks:
        inked = mark.get_bounding_rect()
        picture.blit(mark, (x, round(66.5 * unit) - inked.centery))
        x += mark.get_width()
    return picture


@sprites.cached
def _figure(colour: Colour, mood: Mood) -> pygame.Surface:
    pen = Pen(Box(-50 * ASPECT, 0, 100 * ASPECT, 100), _FUR_EDGE)
    seam = theme.mix(colour, NIGHT, 0.62)
    for side in (-1, 1):
        _leg(pen, side)
        paw = (side * _PAWS[mood][0], _PAWS[mood][1])
        pen.line([(side * 18, 56), paw], 11.5, _FUR, _FUR_EDGE)
        pen.oval(paw, 2.4, 2.4, _STEEL)
    jersey = [*arc((0, 66), 25, 22, 180, 360), *arc((0, 72), 25, 10, 0, 180)]
    pen.shape(jersey, theme.mix(colour, NIGHT, 0.16), seam)
    pen.shape([*arc((0, 66), 23.5, 21, 180, 360), *arc((0, 70), 23.5, 9, 0, 180)], colour)
    _head(pen)
    _face(pen, mood)
    _hat(pen, colour, seam)
    return pen.surface


def _leg(pen: Pen, side: int) -> None:
    pen.line([(side * 12, 76), (side * 13, 86)], 13, _FUR, _FUR_EDGE)
    blade = [(side * 4, 97.5), (side * 27, 97.5), (side * 30, 96), (side * 31, 93)]
    pen.line(blade, 2.6, _STEEL)
    for post in (10, 22):
        pen.line([(side * post, 92), (side * post, 97)], 2.4, _STEEL)
    pen.line([(side * 9.5, 89), (side * 17, 89), (side * 22.5, 89.6)], 8, NIGHT)
    for lace in (16, 19.5):
        pen.line([(side * lace, 86.6), (side * (lace - 0.8), 89)], 1.3, theme.WHITE)


def _head(pen: Pen) -> None:
    for side in (-1, 1):
        pen.oval((side * 19, 17), 6.6, 6.6, _FUR, _FUR_EDGE)
        pen.oval((side * 19.3, 17), 3.4, 3.4, _FUR_SHADE)
    head = [*arc((0, 35), 23.5, 23, 180, 360), *arc((0, 35), 23.5, 16, 0, 180)]
    pen.shape(head, _FUR_SHADE, _FUR_EDGE)
    pen.oval((0, 31), 22, 18, _FUR)
    for side in (-1, 1):
        pen.oval((side * 16, 38.5), 4, 2.6, _BLUSH)
    pen.oval((0, 41.3), 11.4, 9.2, _FUR_SHADE)
    pen.oval((0, 40.3), 10.4, 8.6, theme.WHITE)


def _face(pen: Pen, mood: Mood) -> None:
    for side in (-1, 1):
        eye = (side * 10.5, 30.5)
        if mood == "asleep":
            pen.line(arc(eye, 3, 2, 10, 170), 1.6, _BLACK)
        else:
            wide = 3.2 if mood == "startled" else 2.6
            pen.oval(eye, wide, wide * 1.12, _BLACK)
            pen.oval((eye[0] - 0.8, eye[1] - 1), 0.9, 0.9, theme.WHITE)
    if mood == "startled":
        pen.oval((0, 45), 2.6, 3, _BLACK)
    elif mood == "eager":
        pen.shape(arc((0, 42.5), 5, 5.4, 0, 180), _BLACK)
        pen.oval((0, 46), 2.7, 1.6, (246, 120, 134))
    else:
        pen.line([(0, 39), (0, 42.5)], 1.3, _BLACK)
        for side in (-1, 1):
            pen.line(arc((side * 3, 42.3), 3, 2.4, 10, 170), 1.3, _BLACK)
    pen.shape([*arc((0, 36), 5.2, 2.4, 180, 360), *arc((0, 36), 5.2, 4.4, 0, 180)], _BLACK)
    pen.oval((-1.4, 35.4), 1.6, 0.8, _STEEL)


def _hat(pen: Pen, colour: Colour, seam: Colour) -> None:
    pen.shape(arc((0, 18), 13.5, 10.5, 180, 360), colour, seam)
    pen.line(arc((0, 21), 13.5, 4, 205, 335), 4, theme.lighten(colour, 0.4), seam)
    pen.oval((0, 5.4), 3.7, 3.7, theme.lighten(colour, 0.4), seam)

"""Trophy cards: their faces, their backs, and how they lie and turn over."""

import math

import pygame

from whirly.games.derby.cards import Card, Icon, kind_name
from whirly.view.games.derby.pictures import picture
from whirly.view.games.shared.cartoon import Pen
from whirly.view.kit import Box, Canvas, Colour, sprites, theme
from whirly.view.kit.theme import Style

ASPECT = 1.4
# A card narrower than this, in layout units, has room only for its number and its picture.
_SMALL = 48
TINTS: dict[Icon | None, Colour] = {
    "cactus": (250, 222, 150),
    "lava_lamp": (214, 196, 250),
    "donut": (176, 230, 226),
    "cheese": (170, 208, 250),
    "jelly": (200, 234, 164),
    None: (255, 204, 182),
}


def draw_card(canvas: Canvas, card: Card | None, box: Box, *, shadow: bool = True) -> None:
    """None is a card face down."""
    if shadow:
        canvas.shadow(box, box.w / 10, blur=max(box.w / 16, 2))
    canvas.image(_side(card, canvas.px(box.w), box.w < _SMALL), box.centre)


def draw_flying(canvas: Canvas, card: Card, box: Box, turned: float, tilt: float) -> None:
    """`turned` runs from 0, face down, to 1. It is scaled from one picture, so none is cached."""
    side = _side(card if turned > 0.5 else None, canvas.px(120), box.w < _SMALL)
    size = max(canvas.px(box.w * abs(math.cos(math.pi * turned))), 1), max(canvas.px(box.h), 1)
    image = pygame.transform.smoothscale(side, size)
    if abs(tilt) > 0.2:
        image = pygame.transform.rotozoom(image, tilt, 1)
    shadow = image.copy()
    shadow.fill((20, 8, 4, 70), special_flags=pygame.BLEND_RGBA_MULT)
    canvas.image(shadow, box.moved(box.w / 24, box.w / 14).centre)
    canvas.image(image, box.centre)


@sprites.cached
def _side(card: Card | None, width: int, small: bool) -> pygame.Surface:
    """Laid out on a card 100 units wide."""
    surface = sprites.blank((width, round(width * ASPECT)), theme.PAPER)
    canvas, whole = Canvas(surface, (100, 140)), Box(0, 0, 100, 140)
    canvas.rect(whole, theme.WHITE, 10)
    if card is None:
        canvas.rect(whole.inset(6), theme.TOMATO, 6)
        canvas.rect(whole.inset(11), theme.lighten(theme.TOMATO, 0.45), 4, width=1.5)
        canvas.image(pygame.transform.smoothscale(_whirl(), (canvas.px(70),) * 2), whole.centre)
    elif small:
        canvas.rect(whole.inset(4), TINTS[card.icon], 8)
        _points(canvas, card, Box(4, 4, 92, 44), 46)
        canvas.image(picture(card.icon, canvas.px(84)), (50, 91))
    else:
        _full_face(canvas, card, whole.inset(5))
    canvas.rect(whole, theme.darken(theme.EDGE, 0.2), 10, width=1 / canvas.scale)
    return surface


def _full_face(canvas: Canvas, card: Card, box: Box) -> None:
    tint = TINTS[card.icon]
    canvas.rect(box, tint, 6)
    for radius, light in ((43, 0.25), (33, 0.55)):
        canvas.circle((50, 72), radius, theme.lighten(tint, light))
    canvas.image(picture(card.icon, canvas.px(78)), (51, 73))
    corner = Box(2, 2, 40, 36)
    canvas.rect(corner, theme.WHITE, 12)
    _points(canvas, card, corner, 30)
    name = kind_name(card.icon).capitalize()
    canvas.text(name, (50, 123), Style("display", 15), theme.darken(tint, 0.7), "centre")


def _points(canvas: Canvas, card: Card, box: Box, size: float) -> None:
    text = str(card.points)
    size *= min((box.w - 8) / canvas.measure(text, Style("display", size)), 1)
    canvas.text(text, box.centre, Style("display", size), theme.INK, "centre")


@sprites.cached
def _whirl() -> pygame.Surface:
    pen = Pen(Box(-50, -50, 100, 100), theme.PAPER)
    coil = [pygame.Vector2(4 + step * 0.31, 0).rotate(-step * 8) for step in range(125)]
    pen.line([(point.x, point.y) for point in coil], 6.5, theme.PAPER)
    pen.oval((coil[-1].x, coil[-1].y), 8, 8, theme.GOLD)
    return pen.surface

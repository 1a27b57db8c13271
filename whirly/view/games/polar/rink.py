"""The ice rink, and the banner that announces things over it."""

import numpy as np
import pygame

from whirly.view.games.polar.layout import BOARDS
from whirly.view.games.polar.looks import ICE_LINE, NIGHT
from whirly.view.kit import Box, Canvas, Colour, ease, icons, sprites, theme

_CORNER = 74
_RED_LINE: Colour = (232, 96, 104, 50)
_BLUE_LINE: Colour = (70, 130, 214, 50)
_SCRATCHES = 46
_FLAKE_ARM = (
    [(0.0, 0.0), (0.0, 0.94)],
    [(-0.2, 0.56), (0.0, 0.36), (0.2, 0.56)],
    [(-0.15, 0.79), (0.0, 0.64), (0.15, 0.79)],
)


def draw_rink(canvas: Canvas, box: Box) -> None:
    canvas.shadow(box, _CORNER)
    place = canvas.pixels(box)
    canvas.surface.blit(_rink(place.size, canvas.scale), place)


def draw_banner(canvas: Canvas, rink: Box, text: str, colour: Colour, progress: float) -> None:
    """It drops in at the top of the rink, and leaves as `progress` nears 1."""
    style = theme.TITLE if canvas.measure(text, theme.TITLE) <= rink.w - 80 else theme.LABEL
    width = min(canvas.measure(text, style) + 56, rink.w - 40)
    drop = min(ease.pop(progress * 6), 1.2 * ease.in_out((1 - progress) * 8))
    box = Box.at((rink.centre[0], rink.y + ease.lerp(-44, 52, drop)), width, 58)
    with canvas.clipped(rink):
        canvas.panel(box, theme.WHITE, 29)
        canvas.rect(box.inset(4), colour, 25)
        canvas.paragraph(text, box.inset(20, 4), style, theme.ink_on(colour), "centre")


@sprites.cached
def _rink(size: tuple[int, int], scale: float) -> pygame.Surface:
    canvas = Canvas(sprites.blank(size, theme.WHITE))
    canvas.scale = scale
    box = Box(0, 0, size[0] / scale, size[1] / scale)
    ice = box.inset(BOARDS)
    canvas.rect(box, (250, 252, 255), _CORNER)
    canvas.rect(box.inset(4), theme.mix(NIGHT, ICE_LINE, 0.35), _CORNER - 4, width=5)
    canvas.rect(ice, theme.ICE, _CORNER - BOARDS)
    canvas.image(_sheen(canvas.pixels(ice).size, canvas.px(_CORNER - BOARDS)), ice.centre)
    for share in (0.27, 0.73):
        canvas.rect(Box(ice.x + ice.w * share - 3, ice.y, 6, ice.h), _BLUE_LINE)
    canvas.circle(ice.centre, 68, _RED_LINE, width=5)
    _snowflake(canvas, ice.place(96, 96))
    for depth, opacity in ((7, 0.16), (4, 0.2), (1.5, 0.7)):
        canvas.rect(ice, theme.faded(ICE_LINE, opacity), _CORNER - BOARDS, width=depth)
    return canvas.surface


def _sheen(size: tuple[int, int], corner: int) -> pygame.Surface:
    """Bands of light, and the curls that skates have cut."""
    x, y = np.linspace(0, 1, 64)[:, None], np.linspace(0, 1, 64)[None, :]
    light = 0.3 + 0.16 * np.sin(11 * (x + 0.5 * y)) - 0.55 * ((x - 0.5) ** 2 + (y - 0.45) ** 2)
    sheen = pygame.transform.smoothscale(sprites.stencil(np.clip(light, 0, 1), theme.WHITE), size)
    luck = np.random.default_rng(3)
    for across, down, radius, start in luck.random((_SCRATCHES, 4)):
        angles = 2 * np.pi * start + np.linspace(0, 1.3, 24)
        curl = np.column_stack([np.cos(angles), 0.7 * np.sin(angles)]) * (0.1 + 0.3 * radius)
        points = (curl * size[1] + (across * size[0], down * size[1])).tolist()
        pygame.draw.aalines(sheen, (255, 255, 255, 170), False, points)
    sheen.blit(sprites.rounded(size, corner, theme.WHITE), (0, 0), None, pygame.BLEND_RGBA_MIN)
    return sheen


def _snowflake(canvas: Canvas, box: Box) -> None:
    size = max(canvas.px(box.w), 1)
    large, centre = sprites.blank((3 * size, 3 * size), ICE_LINE), pygame.Vector2(1.5 * size)
    for angle in range(0, 360, 60):
        for line in _FLAKE_ARM:
            points = [centre + pygame.Vector2(point).rotate(angle) * centre.x for point in line]
            icons.stroke(large, [(p.x, p.y) for p in points], ICE_LINE, size / 8)
    canvas.image(pygame.transform.smoothscale(large, (size, size)), box.centre, opacity=0.4)

"""Painting a design at any size and any way up: its body, the layers in or on it, and the light."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from whirly.view.kit.glass.designs import Design
from whirly.view.kit.glass.maps import (
    COARSEST,
    FINEST,
    Map,
    Pixels,
    design_map,
    facet_normals,
    packed,
)
from whirly.view.kit.glass.shapes import Values
from whirly.view.kit.sprites import cached

# With y up and z toward the viewer. It is the lamp that lights the table.
_LAMP = np.array([-0.46, 0.56, 0.689], np.float32)
# The glass round a core is never thinner than this share of the radius.
_SKIN = 0.04
_FAR_SIDE_OPACITY = 150


class _Lighting(NamedTuple):
    """Each pixel has a normal. The picture is multiplied by `shade` and gains `gloss`."""

    normals: Values
    shade: pygame.Surface
    gloss: pygame.Surface


def map_side(radius: float) -> int:
    """The size of map that looks sharp at this radius in pixels."""
    return int(min(max(2 ** math.ceil(math.log2(3 * radius)), COARSEST), FINEST))


def showing_off(seconds: float) -> Values:
    """The axes of a marble that spins slowly on a tilted pole, which nods."""
    pole = np.array([0.45, 0.84, 0.3 + 0.3 * math.sin(0.7 * seconds)])
    pole /= math.hypot(*pole)
    first = np.cross(pole, [0, 0, 1]) / math.hypot(*pole[:2])
    second, angle = np.cross(pole, first), 0.9 * seconds
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([cos * first + sin * second, cos * second - sin * first], np.float32)


def portrait(design: Design, size: int) -> pygame.Surface:
    """A still picture, `size` pixels across."""
    fine = paint(design, size - 0.5, showing_off(0), side=map_side(size / 2))
    return pygame.transform.smoothscale(fine, (size, size))


def paint(
    design: Design,
    radius: float,
    axes: Values,
    offset: tuple[float, float] = (0.5, 0.5),
    *,
    side: int | None = None,
) -> pygame.Surface:
    """`axes` are two that are fixed in the ball, and `side` is its map's.

    The picture has an odd width, and the ball's centre is `offset` into its middle pixel.
    """
    light = _lighting(radius, offset, design.body)
    chart, size = design_map(design, side or map_side(radius)), light.shade.get_size()
    (a, b, c), (d, e, f) = axes.tolist()
    turn = np.array([(a, b, c), (d, e, f), (b * f - c * e, c * d - a * f, a * e - b * d)], "f4")
    if design.body == "glass":
        picture = _glass(design, chart, turn, light.normals[:2], size)
    else:
        near = turn @ light.normals
        cells = chart.cells(near)
        picture = layers = _surface(chart.pixels.take(cells), size)
        if design.body == "gem":
            picture = _surface(_facets(design, chart, turn, near, chart.facets.take(cells)), size)
            picture.blit(layers, (0, 0))
    picture.blit(light.shade, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    picture.blit(light.gloss, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    return picture


def _glass(
    design: Design, chart: Map, turn: Values, places: Values, size: tuple[int, int]
) -> pygame.Surface:
    """The far side of the core shows faintly through the gaps in its near side."""
    near, far, depth = _hits(design.number, turn, places)
    picture = _surface(np.full(len(depth), packed(np.array(design.colour[:3]))), size)
    rounding = _surface(_core_shades(round(size[0] * design.number / 2)).take(depth), size)
    for points, opacity in ((far, _FAR_SIDE_OPACITY), (near, 255)):
        layers = _surface(chart.pixels.take(chart.cells(points)), size)
        layers.blit(rounding, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
        layers.set_alpha(opacity)
        picture.blit(layers, (0, 0))
    return picture


def _hits(width: float, turn: Values, places: Values) -> tuple[Values, Values, Pixels]:
    """Where each line of sight enters and leaves the core, and how thick that is, out of 255.

    The core is a spindle, which is first stretched into a unit ball in the marble's own axes.
    """
    stretch = turn / (np.array([[width], [width], [1]], np.float32) * (1 - _SKIN))
    sight = stretch[:, 2:] / math.hypot(*stretch[:, 2])
    middle = (stretch[:, :2] - sight * (sight.T @ stretch[:, :2])) @ places
    half = np.sqrt(np.maximum(1 - np.einsum("ij,ij->j", middle, middle), 0))
    along = sight * half
    return middle + along, middle - along, (half * 255).astype(np.uint32)


@lru_cache(maxsize=128)
def _core_shades(radius: int) -> Pixels:
    """By the core's thickness: it darkens toward its outline, and ends there within a pixel."""
    half = np.linspace(0, 1, 256)
    opacity = (half**2 * max(radius, 2) / 2).clip(0, 1)
    return packed(np.tile(255 * (0.5 + 0.5 * half**1.3), (3, 1)), 255 * opacity)


def _facets(
    design: Design, chart: Map, turn: Values, near: Values, facets: NDArray[np.uint8]
) -> Pixels:
    """Each facet catches the lamp, and shows a broken view of the facets behind it."""
    normals = facet_normals(round(design.number))
    seen = normals @ turn
    lit = (seen @ _LAMP).clip(0, 1)
    fire = 0.5 + 0.5 * np.sin(7 * seen[:, 0] + 5 * seen[:, 1] + 2.4 * np.arange(len(seen)))
    tone = (0.34 + 0.42 * lit + 0.5 * lit**12)[:, None] + 0.52 * fire**2
    colour = np.array(design.colour[:3], np.float32)[:, None] / 255
    tone = tone.ravel()
    body = colour ** (2 - tone.clip(0, 1)) * np.minimum(tone * 1.25, 1.1)
    palette = packed(255 * (body + (1 - body) * ((tone - 0.8) * 1.1).clip(0, 1)))
    front = facets.astype(np.intp)
    bent = 1.3 * near - 0.7 * normals.T.take(front, axis=1) - turn[:, 2:]
    return palette.take(front * len(normals) + chart.facets.take(chart.cells(bent)))


@cached
def _lighting(radius: float, offset: tuple[float, float], body: str) -> _Lighting:
    side = 2 * math.ceil(radius + 0.5) + 1
    line = np.arange(side, dtype=np.float32) + 0.5 - side // 2
    x, y = np.tile(line - offset[0], side) / radius, np.repeat(offset[1] - line, side) / radius
    out = np.sqrt(x * x + y * y)
    facing = np.sqrt((1 - out * out).clip(0, 1))
    toward = x * _LAMP[0] + y * _LAMP[1]
    # Light that has come through the glass, or off the table, gathers on the side from the lamp.
    gathered = (-toward / 0.72).clip(0, 1) ** 3 * np.sqrt(facing)
    if body == "stone":
        shade = 0.46 + 0.64 * (toward + facing * _LAMP[2]).clip(0, 1) ** 0.8 + 0.3 * gathered
    else:
        shade = 0.42 + 0.62 * facing**0.7 + 0.3 * gathered
    spot = np.hypot(x + 0.37, y - 0.46)
    gloss = ((0.13 - spot) / (0.04 + 1.2 / radius) + 0.55).clip(0, 1) * 0.9
    gloss += 0.2 * np.exp(-(spot**2) / 0.1)
    if body == "glass":
        gloss += 0.42 * gathered
        gloss += 0.3 * (toward / 0.72).clip(0, 1) ** 2 * np.exp(-(((out - 0.87) / 0.06) ** 2))
    opacity = ((1 - out) * radius + 0.5).clip(0, 1)
    return _Lighting(
        np.stack([x, y, facing]),
        _surface(packed(np.tile(255 * shade, (3, 1)), 255 * opacity), (side, side)),
        _surface(packed(np.tile(255 * gloss, (3, 1))), (side, side)),
    )


def _surface(pixels: Pixels, size: tuple[int, int]) -> pygame.Surface:
    return pygame.image.frombuffer(pixels.data, size, "BGRA")

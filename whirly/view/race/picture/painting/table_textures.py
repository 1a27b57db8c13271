"""What each theme's course stands on. Lengths are in radii of the first bowl.

Each is dark, since titles are written on it.
"""

import math
from collections.abc import Callable

import numpy as np

from whirly.track.themes import Palette
from whirly.view.race.picture.painting.inks import (
    blend,
    cells,
    halo,
    ink,
    inside,
    length,
    line,
    repeat,
    resolved,
)
from whirly.view.race.picture.shading import Plane, cover, grid_noise, line_noise, ramp, soft

# Given a row of x values, a column of y values and the pixels to a unit.
Cloth = Callable[[Plane, Plane, float, Palette], Plane]


def planks(x: Plane, y: Plane, scale: float, palette: Palette) -> Plane:
    across = y / 0.62 + 0.3
    plank = np.floor(across)
    drift = y + plank * 3.7
    grain = drift + 0.05 * grid_noise(x * 1.1, drift * 3.5)
    tone = 0.5 + 0.13 * line_noise(plank * 5, 1) + 0.17 * line_noise(grain * 21, 2)
    tone += 0.13 * line_noise(grain * 85, 3) * resolved(1 / 85, scale)
    tone += 0.1 * grid_noise(x * 9, y * 230) * min(1.0, scale / 330)
    return _toned(palette, tone) * (1 - 0.55 * line(repeat(across, 1) * 0.62, 0.003, scale))


def lawn(x: Plane, y: Plane, scale: float, palette: Palette) -> Plane:
    mown = inside(0.125 - np.abs(repeat(0.87 * x + 0.5 * y, 0.5)), min(scale, 90))
    blades = grid_noise(x * 170, y * 70) * resolved(1 / 170, scale)
    return _toned(palette, 0.42 + 0.2 * mown + 0.2 * blades + 0.08 * grid_noise(x * 9, y * 9))


def blueprint(x: Plane, y: Plane, scale: float, palette: Palette) -> Plane:
    fine, bold = (_grid(x, y, pitch) for pitch in (0.06, 0.3))
    tone = 0.55 + 0.07 * grid_noise(x * 4, y * 4) + 0.25 * line(fine, 0.001, scale)
    return _toned(palette, tone + 0.5 * line(bold, 0.002, scale))


def gingham(x: Plane, y: Plane, scale: float, palette: Palette) -> Plane:
    warp, weft = (inside(0.055 - np.abs(repeat(v, 0.22)), scale) for v in (x, y))
    weave = line_noise(x * 190, 1) + line_noise(y * 190, 2)
    return _toned(palette, 0.25 + 0.25 * (warp + weft) + 0.06 * weave * resolved(1 / 190, scale))


def snowfield(x: Plane, y: Plane, scale: float, palette: Palette) -> Plane:
    """By night."""
    drifts = 0.5 + 0.2 * grid_noise(x * 1.6, y * 4) + 0.07 * grid_noise(x * 6, y * 13)
    picture = _toned(palette, drifts)
    right, up, size = _scattered(x, y, 0.3)
    out = length(right, up) / size
    spoke = np.abs(repeat(np.arctan2(up, right) + 9 * size, math.tau / 6)) * out
    barbs = np.minimum(np.abs(out - spoke - 0.025), np.abs(out - spoke - 0.045))
    arms = np.minimum(spoke, np.where(spoke < 0.013, barbs, 1))
    cover(picture, ink(palette.rim), 0.3 * line(arms * size, 0.002, scale) * (out < 0.068))
    return picture


def dry_earth(x: Plane, y: Plane, scale: float, palette: Palette) -> Plane:
    joint, clod = cells(x * 5.5, y * 5.5)
    dust = grid_noise(x * 120, y * 120) * resolved(1 / 120, scale)
    tone = 0.58 + 0.1 * clod + 0.06 * dust - 0.15 * halo(joint, 0.14)
    return _toned(palette, tone - 0.45 * line(joint / 5.5, 0.003, scale))


def leaves(x: Plane, y: Plane, scale: float, palette: Palette) -> Plane:
    tone = 0.08 + 0.08 * grid_noise(x * 5, y * 5)
    for layer, light in enumerate((0.24, 0.42, 0.68)):
        right, up, size = _scattered(x + 7.13 * layer, y + 3.31 * layer, 0.44, 0.04)
        cos, sin = np.cos(40 * size), np.sin(40 * size)
        along, across = right * cos + up * sin, up * cos - right * sin
        depth = 0.075 * size * (1 - (along / 0.175) ** 2) - np.abs(across)
        veins = np.minimum(np.abs(across), 2 * np.abs(repeat(along - np.abs(across), 0.04)))
        leaf = light * (1 + 2.5 * across + 0.3 * line(veins, 0.003, scale))
        tone = blend(tone * (1 - 0.5 * soft(1 + depth / 0.02)), leaf, inside(depth, scale))
    return _toned(palette, tone)


def magma(x: Plane, y: Plane, scale: float, palette: Palette) -> Plane:
    """A molten lake, streaked with its own crust."""
    swirl = grid_noise(x * 1.9, y * 2.6) + 0.35 * grid_noise(x * 5, y * 6) + 1.3 * y
    folds = line_noise(swirl * 2.6, 1) + 0.3 * line_noise(swirl * 9, 2)
    picture = _toned(palette, 0.42 + 0.3 * folds)
    cover(picture, ink(palette.rim_stripe), 0.45 * soft(folds - 0.4))
    return picture


def waves(x: Plane, y: Plane, scale: float, palette: Palette) -> Plane:
    height = y / 0.16 + 0.3 * np.abs(np.sin(x * 11)) + 0.25 * grid_noise(x * 2, y * 2)
    crest = height - np.floor(height)
    tone = 0.3 + 0.35 * crest * ramp((1 - crest) * 0.16 * scale)
    return _toned(palette, tone + 0.4 * line((crest - 0.94) * 0.16, 0.004, scale))


def sprinkles(x: Plane, y: Plane, scale: float, palette: Palette) -> Plane:
    """On chocolate."""
    picture = _toned(palette, 0.55 + 0.15 * grid_noise(x * 2.5, y * 2.5))
    for layer, colour in enumerate((palette.wall, palette.floor, palette.trim)):
        right, up, size = _scattered(x + 5.17 * layer, y + 2.43 * layer, 0.27)
        cos, sin = np.cos(40 * size), np.sin(40 * size)
        along = (right * cos + up * sin).clip(-0.018, 0.018)
        rod = inside(0.007 - length(right - along * cos, up - along * sin), scale)
        cover(picture, ink(colour), 0.6 * rod)
    return picture


def quilted(x: Plane, y: Plane, scale: float, palette: Palette) -> Plane:
    """Buttoned velvet."""
    one, other = repeat(x + 0.7 * y, 0.34), repeat(x - 0.7 * y, 0.34)
    puff = np.sqrt(np.abs(np.sin(one * (math.pi / 0.34)) * np.sin(other * (math.pi / 0.34))))
    picture = _toned(palette, 0.2 + 0.55 * puff)
    button = inside(0.011 - length(one + other, (one - other) / 0.7) / 2, scale)
    cover(picture, ink(palette.trim), 0.6 * button)
    return picture


def lit_grid(x: Plane, y: Plane, scale: float, palette: Palette) -> Plane:
    grid = _grid(x, y, 0.25)
    return _toned(palette, 0.3 + 0.45 * halo(grid, 0.04) + 1.1 * line(grid, 0.002, scale))


def _toned(palette: Palette, tone: Plane) -> Plane:
    return blend(ink(palette.table_shade), ink(palette.table), tone)


def _grid(x: Plane, y: Plane, pitch: float) -> Plane:
    return np.minimum(np.abs(repeat(x, pitch)), np.abs(repeat(y, pitch)))


def _scattered(x: Plane, y: Plane, pitch: float, stray: float = 0.07) -> tuple[Plane, Plane, Plane]:
    """One thing in each square of a grid: the way from it, and its size, from 0.5 to 1."""
    column, row = np.rint(x / pitch), np.rint(y / pitch)
    right, up, size = (grid_noise(column + 31 * i, row + 17 * i) for i in range(3))
    return repeat(x, pitch) + stray * right, repeat(y, pitch) + stray * up, 0.75 + size / 4

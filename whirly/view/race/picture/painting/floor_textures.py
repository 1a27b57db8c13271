"""What each theme's floor is made of. Lengths are in marbles' radii."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from whirly.track.themes import Palette
from whirly.view.race.picture.painting.inks import (
    BLACK,
    blend,
    cells,
    floor_colour,
    halo,
    ink,
    inside,
    line,
    repeat,
    resolved,
)
from whirly.view.race.picture.shading import Plane, cover, grid_noise, line_noise, ramp, soft


class Ground(NamedTuple):
    """A piece of floor, in terms that fit a bowl and a ramp alike."""

    x: Plane  # a row
    y: Plane  # a column
    scale: float
    uphill: Plane  # from the way out
    span: float  # the most that `uphill` reaches
    turn: Plane  # along a contour, as a share of `girth`
    girth: Plane
    contour: Plane  # the offset from the nearest of the lines at equal steps of height
    inset: Plane  # from a bowl's rim, or a ramp's sides
    sheen: Plane  # the lamp's reflection, were the floor polished
    light: Plane  # from 0 to 1
    is_round: bool

    @property
    def aside(self) -> Plane:
        """Across the way that balls run, which is round a bowl and down a ramp."""
        return self.uphill if self.is_round else self.x

    def flow(self, pitch: float) -> tuple[Plane, Plane]:
        """Along that way and across it, in steps of about `pitch`. Each lane closes on itself."""
        lanes = self.aside / pitch
        along = self.turn * np.rint(math.tau * np.rint(lanes)) if self.is_round else -self.y / pitch
        return along, lanes


Texture = Callable[[Ground, Palette], Plane]


def brushed(g: Ground, palette: Palette) -> Plane:
    """Metal, with scratches of several widths and the contours engraved."""
    brush = 0.5 * line_noise(g.uphill * (40 / g.span), 4)
    phase = math.tau * g.turn + 9 * brush
    for strand, pitch in enumerate((0.2, 0.07, 0.023)):
        if strength := resolved(pitch, g.scale):
            scratches = line_noise(g.uphill / pitch, strand)
            brush = brush + 1.4 * strength * scratches * np.sin(phase + 2 * strand)
    tone = g.light * (0.58 + 0.68 * g.sheen + brush * (0.025 + 0.06 * g.sheen))
    return floor_colour(palette, tone * _engraved(g))


def tarmac(g: Ground, palette: Palette) -> Plane:
    """Grit, streaked with rubber, between a solid line and dashed ones."""
    rubber = line_noise(g.aside * 0.8, 2) + 0.6 * line_noise(g.aside * 3, 3)
    tone = 0.66 + 0.2 * g.sheen + 0.035 * rubber + 0.1 * _grit(g)
    picture = floor_colour(palette, g.light * tone)
    along, lane = g.flow(5.5)
    dash = line(repeat(along, 1) * 5.5, 1.2, g.scale)
    lines = line(repeat(lane, 1) * 5.5, 0.09, g.scale) * dash * (g.inset > 2) * (g.uphill > 4)
    _inlay(picture, g, palette, 0.7 * np.maximum(lines, line(g.inset - 0.8, 0.1, g.scale)))
    return picture


def timber(g: Ground, palette: Palette) -> Plane:
    """Varnished maple, with the contours burnt in."""
    drift = g.x + 2.6 * grid_noise(g.x / 9, g.y / 26) + 0.3 * grid_noise(g.x / 2, g.y / 7)
    rings = drift * 0.62 + 0.3 * line_noise(drift * 0.7, 1)
    rings -= np.floor(rings)
    late = soft(rings * 1.15) * ramp((1 - rings) * min(9.0, g.scale))
    pores = grid_noise(g.x * 9, g.y * 0.6) * resolved(1 / 9, g.scale)
    tone = 0.9 + 0.2 * g.sheen - 0.13 * late + 0.06 * line_noise(drift / 4, 2) + 0.035 * pores
    return floor_colour(palette, g.light * tone * _engraved(g))


def frozen(g: Ground, palette: Palette) -> Plane:
    """Cracked ice, frosted toward the rim."""
    joint, sheet = cells(g.x / 9, g.y / 9)
    cloud = grid_noise(g.x / 5, g.y / 5)
    tone = 0.72 + 0.3 * g.sheen + 0.06 * sheet + 0.04 * cloud + 0.08 * halo(joint, 0.14)
    picture = floor_colour(palette, g.light * tone)
    cracks = line(9 * joint, 0.05, g.scale) * ramp(0.55 + cloud)
    frost = soft(1 - g.inset / (2.6 + cloud)) * (0.55 + 0.2 * _grit(g))
    _inlay(picture, g, palette, ramp(0.75 * cracks + frost + 0.3 * line(g.contour, 0.04, g.scale)))
    return picture


def dunes(g: Ground, palette: Palette) -> Plane:
    """Sand that the wind has rippled."""
    sway = grid_noise(g.x / 7, g.y / 7) + 0.3 * grid_noise(g.x / 2.6, g.y / 2.6)
    phase = (0.2 * g.x - 0.42 * g.y + 0.8 * sway) * math.tau
    ripple = np.sin(phase + 0.6 * np.sin(phase)) * resolved(0.8, g.scale)
    tone = 0.84 + 0.1 * g.sheen + 0.07 * ripple + 0.04 * _grit(g)
    return floor_colour(palette, g.light * tone)


def flagstones(g: Ground, palette: Palette) -> Plane:
    """Old paving, with moss in its joints."""
    joint, stone = cells(g.x / 4.6, g.y / 4.6)
    damp = grid_noise(g.x / 8, g.y / 8) + 0.35 * grid_noise(g.x / 1.1, g.y / 1.1)
    grit = _grit(g)
    tone = 0.74 + 0.1 * g.sheen + 0.09 * stone + 0.04 * grit - 0.16 * halo(joint, 0.1)
    picture = floor_colour(palette, g.light * tone * (1 - 0.4 * line(4.6 * joint, 0.07, g.scale)))
    moss = soft(0.25 + 0.8 * damp + 0.3 * grit - 8 * joint + soft(1 - g.inset / 4))
    _inlay(picture, g, palette, 0.8 * moss)
    return picture


def basalt(g: Ground, palette: Palette) -> Plane:
    """A crust whose cracks glow hotter toward the way out."""
    joint, slab = cells(g.x / 6, g.y / 6)
    tone = 0.56 + 0.2 * g.sheen + 0.09 * slab + 0.07 * _grit(g) - 0.2 * halo(joint, 0.08)
    picture = floor_colour(palette, g.light * tone)
    heat = ramp(0.95 - 0.8 * g.uphill / g.span + 0.3 * grid_noise(g.x / 7, g.y / 7))
    crack = 0.7 * line(6 * joint, 0.02 + 0.05 * heat, g.scale)
    cover(picture, ink(palette.inlay), heat * ramp(0.36 * halo(joint, 0.16) + crack))
    return picture


def shallows(g: Ground, palette: Palette) -> Plane:
    """Clear water that deepens downhill, with the sun's net on its bed."""
    joint, _ = cells(g.x / 4.5, g.y / 4.5)
    swell = grid_noise(g.x / 1.9, g.y / 1.9)
    tone = 0.5 + 0.26 * g.uphill / g.span + 0.2 * g.sheen + 0.03 * swell
    picture = floor_colour(palette, g.light * tone)
    net = halo(joint + 0.025 * swell, 0.17) * (0.2 + 0.12 * grid_noise(g.x / 6, g.y / 6))
    surf = line(g.inset - 0.2 - 0.35 * swell, 0.75, min(g.scale, 2.0))
    _inlay(picture, g, palette, ramp(net + 0.55 * surf))
    return picture


def swirl(g: Ground, palette: Palette) -> Plane:
    """A lollipop."""
    twist = g.turn * 9 + g.uphill / 9
    width = 9 / np.sqrt(1 + (81 / g.girth) ** 2)
    picture = floor_colour(palette, g.light * (0.76 + 0.26 * g.sheen))
    wide = line(repeat(twist, 1) * width, 0.17 * width, g.scale)
    thin = line(repeat(twist + 0.29, 1) * width, 0.025 * width, g.scale)
    _inlay(picture, g, palette, (0.62 + 0.3 * g.sheen) * (wide + thin))
    return picture


def baize(g: Ground, palette: Palette) -> Plane:
    """Felt ruled in gold, inside a roulette wheel's pockets."""
    picture = floor_colour(palette, g.light * (0.66 + 0.14 * g.sheen + 0.05 * _grit(g)))
    depth = min(2.6, 0.14 * g.span)
    pocket, pitch = (g.turn * 36, g.girth / 36) if g.is_round else (g.y / 3, 3.0)
    red = repeat(pocket - 0.5, 2)
    colour = blend(1.8 * BLACK, 0.8 * ink(palette.peg), inside(0.5 - np.abs(red), g.scale * 3))
    band = inside(depth - g.inset, g.scale)
    cover(picture, colour * (0.3 + 0.75 * g.light), band)
    frets = line(repeat(pocket, 1) * pitch, 0.05, g.scale) * band
    rules = 0.4 * line(g.contour, 0.04, g.scale) * (1 - band)
    _inlay(picture, g, palette, ramp(frets + rules + line(g.inset - depth, 0.08, g.scale)))
    return picture


def wireframe(g: Ground, palette: Palette) -> Plane:
    """Dark glass with its contours and its lines of fall lit from within."""
    picture = floor_colour(palette, g.light * (0.5 + 0.5 * g.sheen))
    fall = repeat(g.turn, 1 / 24) * g.girth
    grid = np.minimum(np.abs(g.contour), np.abs(fall))
    cover(picture, ink(palette.inlay), 0.5 * line(grid, 0.04, g.scale) + 0.14 * halo(grid, 0.7))
    cover(picture, ink(palette.rim), 0.55 * halo(g.inset, 3.5))
    return picture


def _engraved(g: Ground) -> Plane:
    groove = g.contour * g.scale
    cut = 0.09 * ramp(1 - np.abs(groove - 1.5)) - 0.16 * ramp(1.2 - np.abs(groove))
    return np.asarray(1 + cut * resolved(0.4, g.scale))


def _grit(g: Ground) -> Plane:
    fineness = 14 if g.scale > 24 else 6
    return grid_noise(g.x * fineness, g.y * fineness) * resolved(1 / fineness, g.scale)


def _inlay(picture: Plane, g: Ground, palette: Palette, share: Plane) -> None:
    cover(picture, ink(palette.inlay) * (0.35 + 0.65 * g.light), share)

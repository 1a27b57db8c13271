"""What lies flat on a floor: coatings, the slots that shutters sink into, and rotors' sweeps."""

import math

import numpy as np

from whirly.track.course import Stage
from whirly.track.geometry import Floats
from whirly.track.primitives import Coating, Rotor, Shutter
from whirly.view.race.picture.painting.extent import around, overlap, window
from whirly.view.race.picture.painting.floor_textures import Ground
from whirly.view.race.picture.painting.floors import FloorPainter
from whirly.view.race.picture.painting.inks import (
    PIT,
    WHITE,
    blend,
    ink,
    inside,
    length,
    line,
    repeat,
    resolved,
)
from whirly.view.race.picture.painting.lines import blocks_near, segment_table
from whirly.view.race.picture.shading import Plane, cover, grid_noise


def shade_markings(
    picture: Plane, stage: Stage, floor: FloorPainter, ground: Ground, x: Plane, y: Plane
) -> None:
    scale, seen = ground.scale / floor.size, window(x, y)
    margin = floor.size + 2 / scale
    coatings = [each for each in stage.coatings if overlap(around(each.points, margin), seen)]
    bare = picture.copy() if coatings else picture
    for coating in coatings:
        own = coating.rolling_resistance
        change = 0 if own is None else own - stage.floor.rolling_resistance
        fill = (_slow if change > 0 else _fast)(floor, ground) if change else bare
        _coat(picture, coating, fill, 0.08 * floor.size, x, y, scale)
    for rotor in stage.rotors:
        if overlap(around(rotor.sweep.points, rotor.sweep.reach + margin), seen):
            _sweep(picture, rotor, floor, x, y, scale)
    for shutter in stage.shutters:
        if overlap(around(shutter.points, shutter.reach + margin), seen):
            _slot(picture, shutter, floor, x, y, scale)


def _slow(floor: FloorPainter, g: Ground) -> Plane:
    """Matt and dotted."""
    row = np.rint(g.y / 0.8)
    dot = length(repeat(g.x + 0.46 * row, 0.92), g.y - 0.8 * row)
    nap = grid_noise(g.x * 7, g.y * 7) * resolved(1 / 7, g.scale)
    tone = 1 + 0.07 * nap - 0.36 * inside(0.17 - dot, g.scale) * resolved(0.4, g.scale)
    return np.asarray(ink(floor.style.palette.slow) * (tone * (0.35 + 0.7 * g.light)))


def _fast(floor: FloorPainter, g: Ground) -> Plane:
    """Glossy, with chevrons that point the way."""
    along, across = g.flow(2.2)
    aside, scale = np.abs(repeat(across, 1)), 2.2 * g.scale
    chevron = line(repeat(along + aside - 0.15, 1), 0.1, 0.7 * scale) * inside(0.33 - aside, scale)
    colour = ink(floor.style.palette.fast)
    mark = WHITE if colour.mean() < 180 else 200 * (colour / 255) ** 2.5
    return blend(blend(colour, WHITE, 0.3 * g.sheen), mark, 0.85 * chevron) * (0.4 + 0.62 * g.light)


def _coat(
    picture: Plane, coating: Coating, fill: Plane, hem: float, x: Plane, y: Plane, scale: float
) -> None:
    outline = np.vstack([coating.points, coating.points[:1]])
    np.copyto(picture, fill, where=_enclosed(outline, x, y))
    # The hem hides the steps of that edge.
    if blocks := blocks_near(segment_table(outline, hem, math.inf), x, y, scale, 0):
        pixels = blocks.take(picture)
        cover(pixels, 0.6 * blocks.take(fill), inside(0.4 / scale - blocks.gap(), scale))
        blocks.put(picture, pixels)


def _enclosed(outline: Floats, x: Plane, y: Plane) -> np.ndarray:
    """The pixels with an odd number of edges to their left."""
    (x0, y0), (x1, y1) = outline[:-1].T, outline[1:].T
    rows, edges = np.nonzero((y0 > y) != (y1 > y))
    share = (y[rows, 0] - y0[edges]) / (y1 - y0)[edges]
    crossings = np.zeros((y.size, x.size + 1), dtype=np.intp)
    np.add.at(crossings, (rows, np.searchsorted(x[0], x0[edges] + share * (x1 - x0)[edges])), 1)
    return np.asarray(crossings.cumsum(axis=1)[:, :-1] % 2 == 1)


def _sweep(
    picture: Plane, rotor: Rotor, floor: FloorPainter, x: Plane, y: Plane, scale: float
) -> None:
    """A dashed ring where the tips pass, and the socket of the axle."""
    x, y, reach, size = x - rotor.at[0], y - rotor.at[1], rotor.sweep.reach, floor.size
    r = np.sqrt(x * x + y * y)
    dashes = max(round(math.tau * reach / (1.3 * size)), 6)
    along = repeat(np.arctan2(y, x), math.tau / dashes) * reach
    ring = line(r - reach, 0.06 * size, scale) * inside(0.38 * size - np.abs(along), scale)
    picture *= 1 - 0.1 * inside(reach - r, scale) - 0.35 * inside(rotor.reach - r, scale)
    cover(picture, ink(floor.style.palette.mover), 0.6 * ring)


def _slot(
    picture: Plane, shutter: Shutter, floor: FloorPainter, x: Plane, y: Plane, scale: float
) -> None:
    segments = segment_table(shutter.points, shutter.reach, scale)
    if blocks := blocks_near(segments, x, y, scale, 0.2 * floor.size):
        pixels, gap = blocks.take(picture), blocks.gap()
        # Faint, so that nobody takes an open gate for a wall.
        cover(pixels, PIT, 0.16 * inside(-gap, scale))
        cover(pixels, ink(floor.style.palette.mover), 0.55 * line(gap, 0.04 * floor.size, scale))
        blocks.put(picture, pixels)

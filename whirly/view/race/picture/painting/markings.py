"""The figures that lie flat on a floor: patches, boosters, wheels' sweeps and painted lines."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import assert_never

import numpy as np

from whirly.track.figures import Area, Mark, MarkPaint
from whirly.track.geometry import Floats
from whirly.view.race.picture.painting.floor_textures import Ground
from whirly.view.race.picture.painting.floors import FloorPainter
from whirly.view.race.picture.painting.inks import (
    BLACK,
    PIT,
    WHITE,
    blend,
    halo,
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
    picture: Plane,
    figures: Sequence[Area | Mark],
    floor: FloorPainter,
    ground: Ground,
    x: Plane,
    y: Plane,
) -> None:
    scale = ground.scale / floor.size
    bare = picture.copy() if any(figure.paint == "bare" for figure in figures) else picture
    for _, group in groupby(figures, key=lambda figure: figure.paint):
        alike = list(group)
        if isinstance(alike[0], Mark):
            # An arrow keeps its point however small it is.
            detail = math.inf if alike[0].paint == "arrow" else scale
            tables = [segment_table(mark.points, mark.reach, detail) for mark in alike]
            _marks(picture, alike[0].paint, np.concatenate(tables, axis=1), floor, x, y, scale)
        for area in alike:
            if isinstance(area, Area):
                _area(picture, area, bare, floor, ground, x, y)


def _area(
    picture: Plane, area: Area, bare: Plane, floor: FloorPainter, g: Ground, x: Plane, y: Plane
) -> None:
    scale = g.scale / floor.size
    match area.paint:
        case "sweep":
            (_fan if len(area.points) > 1 else _ring)(picture, area, floor, x, y, scale)
            return
        case "slow":
            fill = _slow(floor, g)
        case "fast":
            fill = _fast(floor, g)
        case "booster":
            fill = blend(BLACK, ink(floor.style.palette.mover), 0.16 + 0.2 * g.sheen) * (
                0.7 + g.light
            )
        case "bare":
            fill = bare
        case _:
            assert_never(area.paint)
    _coat(picture, area, fill, 0.08 * floor.size, x, y, scale)
    if area.paint == "booster":
        hem = segment_table(_outline(area), 0.1 * floor.size, math.inf)
        _marks(picture, "arrow", hem, floor, x, y, scale)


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
    picture: Plane, area: Area, fill: Plane, hem: float, x: Plane, y: Plane, scale: float
) -> None:
    outline = _outline(area)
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


def _outline(area: Area) -> Floats:
    return np.vstack([area.points, area.points[:1]])


def _ring(
    picture: Plane, area: Area, floor: FloorPainter, x: Plane, y: Plane, scale: float
) -> None:
    """Shaded, with a dashed line where the tips pass."""
    (at_x, at_y), reach, size = area.points[0].tolist(), area.reach, floor.size
    x, y = x - at_x, y - at_y
    r = np.sqrt(x * x + y * y)
    dashes = max(round(math.tau * reach / (1.3 * size)), 6)
    along = repeat(np.arctan2(y, x), math.tau / dashes) * reach
    ring = line(r - reach, 0.06 * size, scale) * inside(0.38 * size - np.abs(along), scale)
    picture *= 1 - 0.1 * inside(reach - r, scale) - 0.35 * inside(0.25 * size - r, scale)
    cover(picture, ink(floor.style.palette.mover), 0.6 * ring)


def _fan(picture: Plane, area: Area, floor: FloorPainter, x: Plane, y: Plane, scale: float) -> None:
    """Shaded, with a solid line, since the arm stops there."""
    outline = _outline(area)
    picture *= np.where(_enclosed(outline, x, y), np.float32(0.88), np.float32(1))
    if blocks := blocks_near(segment_table(outline, 0.05 * floor.size, scale), x, y, scale, 0):
        pixels = blocks.take(picture)
        cover(pixels, ink(floor.style.palette.mover), 0.5 * inside(-blocks.gap(), scale))
        blocks.put(picture, pixels)


def _marks(
    picture: Plane,
    paint: MarkPaint,
    segments: Plane,
    floor: FloorPainter,
    x: Plane,
    y: Plane,
    scale: float,
) -> None:
    blocks = blocks_near(segments, x, y, scale, 0.5 * floor.size)
    if blocks is None:
        return
    pixels, gap, palette = blocks.take(picture), blocks.gap(), floor.style.palette
    match paint:
        case "slot":  # It is faint, so that nobody takes an open gate for a wall.
            cover(pixels, PIT, 0.16 * inside(-gap, scale))
            cover(pixels, ink(palette.mover), 0.55 * line(gap, 0.04 * floor.size, scale))
        case "arrow":
            cover(pixels, ink(palette.mover), 0.5 * halo(gap, 0.5 * floor.size))
            cover(pixels, blend(ink(palette.mover), WHITE, 0.55), inside(-gap, scale))
        case "lane":
            cover(pixels, ink(palette.inlay), 0.7 * inside(-gap, scale))
        case _:
            assert_never(paint)
    blocks.put(picture, pixels)

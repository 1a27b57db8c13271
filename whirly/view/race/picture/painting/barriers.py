"""Walls, pegs and bumpers, shaded by each pixel's distance from the nearest of them."""

from collections.abc import Callable
from functools import lru_cache
from typing import assert_never, get_args

import numpy as np

from whirly.track.course import Stage
from whirly.track.figures import FixedPaint, still_figures
from whirly.track.themes import Palette
from whirly.view.race.picture.painting.floors import FloorPainter
from whirly.view.race.picture.painting.inks import BLACK, WHITE, blend, halo, ink
from whirly.view.race.picture.painting.lines import REACH, Blocks, blocks_near, segment_table
from whirly.view.race.picture.shading import SHADOW, Plane, cover, glossy, ramp, soft

# How far past its edge a barrier darkens the floor, in marbles' radii.
SHADOW_REACH = 1.3


def shade_barriers(
    picture: Plane, stage: Stage, floor: FloorPainter, x: Plane, y: Plane, scale: float
) -> None:
    for paint, segments in _segments(stage, floor.size, scale).items():
        blocks = blocks_near(segments, x, y, scale, SHADOW_REACH * floor.size)
        if blocks is None:
            continue
        pixels, palette = blocks.take(picture), floor.style.palette
        every_gap, (rows, columns), gap, right, up, segment = blocks.nearest(1 / scale)
        # The rim stands as high as any wall, and so takes no shadow.
        on_floor = floor.beyond(blocks.x, blocks.y) < 0
        colour, body = _look(paint, palette)
        if floor.style.glows:
            cover(pixels, colour, 0.5 * halo(every_gap, SHADOW_REACH * floor.size) * on_floor)
        else:
            pixels *= 1 - _shadow(blocks, every_gap, SHADOW_REACH * floor.size) * on_floor
        reach = segment[REACH]
        distance = gap + reach + 1e-4
        # A hair's breadth more than the truth, so that a thin wall never vanishes.
        outward = ramp(distance / (reach + 0.4 / scale))
        colour, lean = body(colour, ink(palette.pin), outward, reach * scale)
        if floor.style.glows:
            colour = blend(colour, WHITE, 0.7 * (1 - outward))
        else:
            colour = glossy(colour, right * lean / distance, up * lean / distance)
        under = pixels[:, rows, columns][:, None]
        pixels[:, rows, columns] = blend(under, colour, ramp(0.9 - gap * scale))[:, 0]
        blocks.put(picture, pixels)


_Body = Callable[[Plane, Plane, Plane, Plane], tuple[Plane, Plane]]


def _look(paint: FixedPaint, palette: Palette) -> tuple[Plane, _Body]:
    match paint:
        case "wall":
            return ink(palette.wall), _rail
        case "peg":
            return ink(palette.peg), _post
        case "bumper":
            return ink(palette.mover), _bumper
        case _:
            assert_never(paint)


def _rail(colour: Plane, pin: Plane, outward: Plane, pixels: Plane) -> tuple[Plane, Plane]:
    """Its colour, and how far its face leans outward."""
    return colour, 0.95 * outward


def _post(colour: Plane, pin: Plane, outward: Plane, pixels: Plane) -> tuple[Plane, Plane]:
    """A pin in a rubber sleeve, flat on top so that nobody takes it for a marble."""
    sleeve = ramp((outward - 0.5) * pixels + 0.5)
    return blend(pin, colour, sleeve), sleeve * (3.4 * outward - 2.45)


def _bumper(colour: Plane, pin: Plane, outward: Plane, pixels: Plane) -> tuple[Plane, Plane]:
    """A target on a flat cap, inside a rubber ring."""
    rings = ramp((0.1 - np.abs(outward - 0.58)) * pixels + 0.5)
    rings += ramp((0.22 - outward) * pixels + 0.5)
    mark = WHITE if colour.mean() < 200 else BLACK
    return blend(colour, mark, ramp(rings)), ramp((outward - 0.7) * pixels) * (5 * outward - 4.1)


def _shadow(blocks: Blocks, gap: Plane, length: float) -> Plane:
    cast = blocks.gap(0.36 * length * SHADOW[0], 0.36 * length * SHADOW[1])
    light = 1 - 0.42 * soft(1 - (cast + 0.1 * length) / (0.6 * length))
    return np.asarray(1 - light * (1 - 0.36 * soft(1 - gap / (0.3 * length))))


@lru_cache(maxsize=64)
def _segments(stage: Stage, size: float, scale: float) -> dict[FixedPaint, Plane]:
    """One table for each paint that the stage has."""
    figures, found = still_figures(stage, size), {}
    for paint in get_args(FixedPaint):
        if alike := [segment_table(f.points, f.reach, scale) for f in figures if f.paint == paint]:
            found[paint] = np.concatenate(alike, axis=1)
    return found

"""Posts and rails, shaded by each pixel's distance from the nearest of them."""

from functools import lru_cache

import numpy as np

from whirly.track.course import Stage
from whirly.track.primitives import Post, Rail
from whirly.view.race.picture.painting.floors import FloorPainter
from whirly.view.race.picture.painting.inks import WHITE, blend, halo, ink
from whirly.view.race.picture.painting.lines import REACH, Blocks, blocks_near, segment_table
from whirly.view.race.picture.shading import SHADOW, Plane, cover, glossy, ramp, soft

# How far past its edge a barrier darkens the floor, in marbles' radii.
SHADOW_REACH = 1.3


def shade_barriers(
    picture: Plane, stage: Stage, floor: FloorPainter, x: Plane, y: Plane, scale: float
) -> None:
    for kind, body in ((Rail, _rail), (Post, _post)):
        blocks = blocks_near(_segments(stage, kind, scale), x, y, scale, SHADOW_REACH * floor.size)
        if blocks is None:
            continue
        pixels, palette = blocks.take(picture), floor.style.palette
        every_gap, (rows, columns), gap, right, up, segment = blocks.nearest(1 / scale)
        # The rim stands as high as any wall, and so takes no shadow.
        on_floor = floor.beyond(blocks.x, blocks.y) < 0
        colour = ink(palette.wall if kind is Rail else palette.peg)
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


def _rail(colour: Plane, pin: Plane, outward: Plane, pixels: Plane) -> tuple[Plane, Plane]:
    """Its colour, and how far its face leans outward."""
    return colour, 0.95 * outward


def _post(colour: Plane, pin: Plane, outward: Plane, pixels: Plane) -> tuple[Plane, Plane]:
    """A pin in a rubber sleeve, flat on top so that nobody takes it for a marble."""
    sleeve = ramp((outward - 0.5) * pixels + 0.5)
    return blend(pin, colour, sleeve), sleeve * (3.4 * outward - 2.45)


def _shadow(blocks: Blocks, gap: Plane, length: float) -> Plane:
    cast = blocks.gap(0.36 * length * SHADOW[0], 0.36 * length * SHADOW[1])
    light = 1 - 0.42 * soft(1 - (cast + 0.1 * length) / (0.6 * length))
    return np.asarray(1 - light * (1 - 0.36 * soft(1 - gap / (0.3 * length))))


@lru_cache(maxsize=64)
def _segments(stage: Stage, kind: type[Post | Rail], scale: float) -> Plane:
    tables = [segment_table(solid.points, solid.reach, scale) for solid in stage.all(kind)]
    return np.concatenate([np.empty((6, 0), dtype=np.float32), *tables], axis=1)

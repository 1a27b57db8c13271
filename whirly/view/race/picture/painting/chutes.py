"""A chute or lift: out from under one stage, across the table, and as glass over the next."""

from functools import lru_cache, partial

import numpy as np

from whirly.track.chutes import Chute
from whirly.track.course import Stage
from whirly.track.geometry import Floats
from whirly.track.stages.bowl import Bowl
from whirly.view.race.picture.painting.extent import CHUTE_SIDE, around, overlap, window
from whirly.view.race.picture.painting.floors import FloorPainter
from whirly.view.race.picture.painting.inks import (
    BLACK,
    WHITE,
    blend,
    halo,
    ink,
    inside,
    line,
    repeat,
)
from whirly.view.race.picture.painting.lines import (
    DX,
    DY,
    TRAVELLED,
    X,
    Y,
    blocks_near,
    segment_table,
)
from whirly.view.race.picture.shading import SHADOW, Plane, cover, glossy, ramp, soft


def gutter_length(stage: Stage) -> float:
    """How far a chute is drawn back from its start, to lie under all of an open end."""
    return 0.0 if isinstance(stage.floor, Bowl) else stage.floor.exit[0] - stage.floor.bounds.left


class ChutePainter:
    """Coordinates are the table's."""

    def __init__(
        self,
        chute: Chute,
        before: tuple[Stage, FloorPainter],
        after: tuple[Stage, FloorPainter],
        *,
        is_lift: bool,
    ) -> None:
        self._before, self._after, self._reach = before, after, chute.reach
        self._style, self._size = before[1].style, before[1].size
        self.points: Floats = chute.points.copy()
        self.points[0, 0] -= max(gutter_length(before[0]) - 0.8 * self._size, 0)
        self._is_lift = is_lift
        if is_lift and isinstance(before[0].floor, Bowl):
            # It may end over the bowl that it leaves, so it is drawn only from that bowl's rim.
            self.points[0] = self.points[1] - (self._size, 0)
        self._outer = chute.reach + CHUTE_SIDE * self._size
        self.bounds = around(self.points, self._outer + 2 * self._size)
        self._segments = lru_cache(maxsize=8)(partial(segment_table, self.points, self._outer))

    def silhouette(self, x: Plane, y: Plane, scale: float) -> Plane:
        covered = np.zeros((3, y.size, x.size), dtype=np.float32)
        if blocks := blocks_near(self._segments(scale), x, y, scale, 0):
            blocks.put(covered, np.stack([inside(-blocks.gap(), scale)] * 3))
        return np.asarray(covered[0])

    def shade(self, picture: Plane, x: Plane, y: Plane, scale: float) -> None:
        if not overlap(self.bounds, window(x, y)):
            return
        size, segments = self._size, self._segments(scale)
        blocks = blocks_near(segments, x, y, scale, 2 * size)
        if blocks is None:
            return
        pixels, nearest = blocks.take(picture), blocks.nearest(np.inf)
        gap = nearest.every_gap
        right, up = nearest.right.reshape(gap.shape), nearest.up.reshape(gap.shape)
        segment = nearest.segment.reshape(-1, *gap.shape)
        (stage, floor), (next_stage, next_floor) = self._before, self._after
        clear = floor.outside(blocks.x - stage.origin[0], blocks.y - stage.origin[1])
        over = -next_floor.outside(blocks.x - next_stage.origin[0], blocks.y - next_stage.origin[1])
        spans = np.hypot(segment[DX], segment[DY]) + 1e-9
        along = (blocks.x - segment[X]) * segment[DX] + (blocks.y - segment[Y]) * segment[DY]
        along = along / spans + segment[TRAVELLED]
        # It is cut off square at its end, where the balls come out.
        left = float((segments[TRAVELLED] + np.hypot(segments[DX], segments[DY]))[-1]) - along
        if self._is_lift:
            clear = np.where(left < along, np.float32(1e6), clear)
        shown = inside(clear, scale) * inside(left, scale)
        # Balls on the next stage pass under it, and must stay in sight.
        glass = soft((over - next_floor.rim) / size)
        cast = blocks.gap(0.8 * size * SHADOW[0], 0.8 * size * SHADOW[1])
        pixels *= 1 - (0.5 - 0.38 * glass) * soft(0.5 - cast / (1.6 * size)) * shown
        colour, side = self._trough(gap, right, up, along, scale)
        colour *= 1 - 0.6 * soft(1 - clear / (1.8 * size))
        opacity = 1 - glass * (0.8 - 0.35 * side)
        cover(pixels, colour, inside(-gap, scale) * shown * opacity)
        blocks.put(picture, pixels)

    def _trough(
        self, gap: Plane, right: Plane, up: Plane, along: Plane, scale: float
    ) -> tuple[Plane, Plane]:
        """Its colour, and how much of each pixel is its sides."""
        size, plastic = self._size, ink(self._style.palette.chute)
        aside = gap + self._outer + 1e-6
        side = inside(aside - self._reach, scale)
        crown = ((aside - self._reach) / (CHUTE_SIDE * size) * 2 - 1).clip(-1, 1)
        lean = blend(-0.8 * ramp(aside / self._reach) ** 2, 0.9 * crown, side) / aside
        arrow = line(repeat(along + aside, 4 * size), 0.2 * size, 0.7 * scale)
        arrow *= inside(0.7 * size - aside, scale) * (along > size)
        bed = (0.3 if self._style.glows else 0.78) * plastic
        if self._is_lift:  # a dark belt with ribs across it
            bed = blend(BLACK, bed, 0.2 + 0.4 * line(repeat(along, size), 0.14 * size, scale))
        bed = blend(bed, WHITE, 0.4 * arrow)
        colour = glossy(blend(bed, plastic, side), right * lean, up * lean)
        if self._style.glows:
            cover(colour, WHITE, 0.7 * halo(crown, 1.0))
        return colour, side

"""A design flattened into a map, so that painting a pixel is one look-up.

The ball is pressed onto an octahedron, whose upper and lower halves each fill a square.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whirly.view.kit.glass.designs import Design
from whirly.view.kit.glass.shapes import SHAPES, Values, spread

Pixels = NDArray[np.uint32]

COARSEST, FINEST = 64, 256  # sides of a map
_STRIP_ROWS = COARSEST  # so that no strip spans both halves of a map


class Map(NamedTuple):
    """`pixels` are the layers, over a stone or with clear gaps. A gem's cells have `facets`."""

    side: int
    pixels: Pixels
    facets: NDArray[np.uint8]

    def cells(self, points: Values) -> NDArray[np.int32]:
        """Where these directions lie on the map. They may have any length."""
        side = self.side
        x, y, z = np.abs(points)
        scale = (side / 2 - 0.01) / (x + y + z + 1e-9)
        row = ((points[0] + points[1]) * scale + side / 2).astype(np.int32)
        row += (points[2] < 0) * np.int32(side)
        row *= side
        row += ((points[0] - points[1]) * scale + side / 2).astype(np.int32)
        return np.asarray(row)


def design_map(design: Design, side: int) -> Map:
    return (_finest_map if side == FINEST else _usual_map)(design, side)


def forget_finest_maps() -> None:
    """A cast's come to 8 MB, and the next race may have another."""
    _finest_map.cache_clear()


def _make_map(design: Design, side: int) -> Map:
    """In strips, because the working arrays of a whole one come to 12 MB."""
    strips = (_points(side, first) for first in range(0, 2 * side, _STRIP_ROWS))
    pixels, facets = zip(*(_painted(design, strip, side / 6.5) for strip in strips), strict=True)
    return Map(side, np.concatenate(pixels), np.concatenate(facets))


def _painted(design: Design, points: Values, sharpness: float) -> tuple[Pixels, NDArray[np.uint8]]:
    paint, opacity = np.zeros_like(points), np.zeros_like(points[0])
    facets = np.zeros(0, np.uint8)
    coats = [(design.colour, opacity + 1)] if design.body == "stone" else []
    if design.body == "gem":
        facets, first, second = _nearest_facets(points, round(design.number))
        edge = 1 - (first - second) * (design.number**0.5 / 3.5) * min(sharpness, 36)
        coats.append(((255, 255, 255, 120), edge))
    for shape, colour, *numbers in design.layers:
        inside = SHAPES[shape](points, *numbers)
        coats.append((colour, 0.5 + inside * (1.3 if shape == "haze" else sharpness)))
    for (*rgb, alpha), cover in coats:
        share = cover.clip(0, 1) * np.float32(alpha / 255)
        paint += (np.array(rgb, np.float32)[:, None] - paint) * share
        opacity += (1 - opacity) * share
    return packed(paint / np.maximum(opacity, 1e-4), opacity * 255), facets


_usual_map, _finest_map = lru_cache(maxsize=144)(_make_map), lru_cache(maxsize=72)(_make_map)


@lru_cache(maxsize=16)
def facet_normals(count: int) -> Values:
    return spread(count)


def packed(rgb: Values, alpha: Values | int = 255) -> Pixels:
    """Three rows of channels, from 0 to 255, as pixels in the order BGRA."""
    red, green, blue = rgb.clip(0, 255).astype(np.uint32)
    return np.asarray(np.asarray(alpha, np.uint32) << 24 | red << 16 | green << 8 | blue)


def _nearest_facets(points: Values, count: int) -> tuple[NDArray[np.uint8], Values, Values]:
    """Each point's facet, its nearness to that, and to the next."""
    facets = np.zeros(points.shape[1], np.uint8)
    first = second = np.full_like(points[0], -1)
    for number, (x, y, z) in enumerate(facet_normals(count)):
        nearness = x * points[0] + y * points[1] + z * points[2]
        facets[nearness > first] = number
        first, second = np.maximum(first, nearness), np.maximum(second, np.minimum(first, nearness))
    return facets, first, second


def _points(side: int, first_row: int) -> Values:
    """Those of one strip. The lower half's rows follow the upper half's."""
    line = (np.arange(side, dtype=np.float32) + 0.5) / side - 0.5
    rows = line[first_row % side :][:_STRIP_ROWS, None]
    x, y = (rows + line).ravel(), (rows - line).ravel()
    z = 1 - np.abs(x) - np.abs(y)
    points = np.array([x, y, z if first_row < side else -z])
    return np.asarray(points / np.linalg.norm(points, axis=0), np.float32)

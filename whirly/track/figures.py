"""What every picture of a stage shows, as one list of vector figures.

The window, the SVG picture and the reports each know how to draw three figures in a few paints.
Only this module knows what a primitive looks like.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, assert_never

import numpy as np

from whirly.track.course import Stage
from whirly.track.geometry import Floats, inside_polygon
from whirly.track.primitives import Coating, Mover, Paddle, Post, Primitive, Rail, Rotor, Shutter

# In marbles' radii: the least room that a booster's arrow gets, and the length of a grid's lanes.
_ARROW_PITCH, _LANE_LENGTH = 2.6, 4.5
_MOST_ARROWS_ACROSS = 8

AreaPaint = Literal["slow", "fast", "bare", "booster", "sweep"]
MarkPaint = Literal["slot", "arrow", "lane"]
FixedPaint = Literal["wall", "peg", "bumper"]
MovingPaint = Literal["gate", "spinner", "paddle"]


@dataclass(frozen=True, eq=False)
class Area:
    """A piece of the floor: a polygon, or a disc of radius `reach` round a single point."""

    paint: AreaPaint
    points: Floats
    reach: float = 0.0


@dataclass(frozen=True, eq=False)
class Mark:
    """A line that is painted on the floor, `reach` to either side."""

    paint: MarkPaint
    points: Floats
    reach: float


@dataclass(frozen=True, eq=False)
class Body:
    """What stands on the floor: all within `reach` of a line, or of a single point."""

    paint: FixedPaint | MovingPaint
    points: Floats
    reach: float
    curved: bool = False


Figure = Area | Mark | Body


@lru_cache(maxsize=64)
def still_figures(stage: Stage, size: float) -> tuple[Figure, ...]:
    """All that never moves, lowest first. `size` is a marble's radius."""
    found = [figure for shape in stage.shapes for figure in _still(shape, stage, size)]
    return tuple(sorted([*found, *_lanes(stage, size)], key=_layer))


def moving_figures(mover: Mover, angle: float) -> list[Body]:
    """`angle` is that of its pose. A wheel's arms each run from its axle."""
    match mover:
        case Shutter():
            return [Body("gate", mover.points, mover.reach)]
        case Rotor() | Paddle():
            paint: MovingPaint = "spinner" if isinstance(mover, Rotor) else "paddle"
            arms = (np.array([mover.at, tip]) for tip in mover.tips_at(angle))
            return [Body(paint, arm, mover.reach) for arm in arms]
        case _:
            assert_never(mover)


def starting_figures(stage: Stage, size: float) -> list[Figure]:
    """The whole stage as it stands before a race."""
    moving = (
        moving_figures(mover, 0 if isinstance(mover, Shutter) else mover.start_angle)
        for mover in stage.movers
    )
    return [*still_figures(stage, size), *(body for bodies in moving for body in bodies)]


def _still(shape: Primitive, stage: Stage, size: float) -> Iterator[Figure]:
    match shape:
        case Post():
            yield Body("bumper" if shape.kick else "peg", shape.points, shape.reach)
        case Rail():
            yield Body("wall", shape.points, shape.reach, shape.curved)
        case Coating():
            yield Area(_coating_paint(shape, stage.floor.rolling_resistance), shape.points)
            yield from _arrows(shape, size)
        case Shutter():
            yield Mark("slot", shape.points, shape.reach)
        case Paddle() if shape.fans:
            axle = np.array(shape.at)
            for fan in shape.fans:
                ends = axle + (fan - axle) * (shape.span / shape.length)
                yield Area("sweep", np.vstack([axle, ends]))
        case Rotor() | Paddle():
            yield Area("sweep", np.array([shape.at]), shape.span)
        case _:
            assert_never(shape)


def _coating_paint(coating: Coating, bare: float) -> AreaPaint:
    own = coating.rolling_resistance
    if any(coating.push):
        return "booster"
    return "bare" if own is None or own == bare else "slow" if own > bare else "fast"


def _arrows(coating: Coating, size: float) -> Iterator[Mark]:
    """Rows of chevrons that point along the push, wherever a whole one fits."""
    if not any(coating.push):
        return
    x, y = np.array(coating.push) / math.hypot(*coating.push)
    axes = np.array([(x, y), (-y, x)])
    turned = coating.points @ axes.T
    low, spans = turned.min(axis=0), np.ptp(turned, axis=0)
    pitch = max(_ARROW_PITCH * size, spans.max() / _MOST_ARROWS_ACROSS)
    for _ in range(3):  # a small or narrow patch gets smaller arrows
        counts = np.maximum(spans // (pitch * np.array([0.7, 1])), 1).astype(int)
        cells = (np.argwhere(np.ones(counts)) + 0.5) * spans / counts + low
        chevron = pitch * np.array([(-0.16, -0.32), (0.16, 0), (-0.16, 0.32)])
        arrows = (cells[:, None] + chevron) @ axes
        fit = inside_polygon(coating.points, arrows.reshape(-1, 2)).reshape(-1, 3).all(axis=1)
        if fit.any():
            yield from (Mark("arrow", arrow, 0.075 * pitch) for arrow in arrows[fit])
            return
        pitch /= 2


def _lanes(stage: Stage, size: float) -> Iterator[Mark]:
    """A line on either side of each place on a starting grid."""
    half = -stage.grid[0][1] if stage.grid else 0.0
    for x in sorted({round(x + side, 6) for x, _ in stage.grid for side in (-half, half)}):
        yield Mark("lane", np.array([(x, 0), (x, -_LANE_LENGTH * size)]), 0.07 * size)


def _layer(figure: Figure) -> int:
    """A booster's arrows stay with its area, so that a later patch covers both."""
    if isinstance(figure, Body):
        return 2 if figure.paint == "wall" else 3
    return 1 if figure.paint in ("sweep", "slot", "lane") else 0

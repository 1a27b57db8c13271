"""A stage's figures as markup, and the marbles in the launcher."""

import math
from collections.abc import Iterator, Sequence
from typing import assert_never

import numpy as np

from whirly.track.course import Stage
from whirly.track.figures import Area, Body, Figure, Mark
from whirly.track.geometry import Floats, Point, polar_point
from whirly.track.model import Track, lane_radii
from whirly.track.svg.markup import circle, line, polygon
from whirly.track.svg.style import Style, mixed

_MARBLES = ("#e5484d", "#2f7de1", "#f5b82e", "#2fa866", "#9b5de5", "#f2802e")
_STEEL = "#9aa3ad"
_THINNEST = 3  # pixels

# Its place on the first stage, its radius, and whether it is the Thunderball.
PlacedBall = tuple[Point, float, bool]


def figure_markup(figure: Figure, style: Style) -> str:
    match figure:
        case Area():
            return _area(figure, style)
        case Mark():
            return _mark(figure, style)
        case Body():
            return _body(figure, style)
        case _:
            assert_never(figure)


def _area(area: Area, style: Style) -> str:
    colours, opacity = style.colours, 0.85
    match area.paint:
        case "slow":
            fills = [colours.slow, "url(#dots)"]
        case "fast":
            fills = [colours.fast]
        case "bare":
            fills = [style.floor_colour(0.7)]
        case "booster":
            fills, opacity = [mixed("#16161c", colours.mover, 0.25)], 1
        case "sweep":
            fills, opacity = [colours.mover], 0.16
        case _:
            assert_never(area.paint)
    if len(area.points) == 1:
        return circle(_first(area), area.reach, fill=fills[0], opacity=opacity)
    return "".join(polygon(area.points, fill=fill, opacity=opacity) for fill in fills)


def _mark(mark: Mark, style: Style) -> str:
    match mark.paint:
        case "slot":
            return ""  # The gate stands in it.
        case "arrow":
            colour = mixed(style.colours.mover, "#ffffff", 0.55)
        case "lane":
            colour = style.colours.inlay
        case _:
            assert_never(mark.paint)
    return line(mark.points, colour, max(2 * mark.reach, style.pixel))


def _body(body: Body, style: Style) -> str:
    colours, points, reach, at = style.colours, body.points, body.reach, _first(body)
    match body.paint:
        case "wall":
            # A curve has more points than the eye needs.
            points = np.vstack([points[:-1:2], points[-1]]) if body.curved else points
            return _bar(points, reach, colours.wall, style)
        case "peg":
            return _ball(at, reach, colours.peg) + circle(at, reach / 3, fill=colours.pin)
        case "bumper":
            rings = (0.68, "#22303f"), (0.48, "#fff"), (0.22, "#22303f")
            target = (circle(at, share * reach, fill=fill) for share, fill in rings)
            return _ball(at, reach, colours.mover) + "".join(target)
        case "gate":
            width = max(2 * reach, _THINNEST * style.pixel)
            stripes = {"stroke_dasharray": 2 * width, "stroke_linecap": "butt"}
            return _bar(points, reach, colours.mover, style) + line(
                points, "#fff", 0.62 * width, **stripes
            )
        case "spinner" | "paddle":
            colour = colours.mover if body.paint == "spinner" else colours.wall
            hub = _ball(at, max(1.8 * reach, 3 * style.pixel), colours.trim)
            return _bar(points, reach, colour, style) + hub
        case _:
            assert_never(body.paint)


def _first(figure: Figure) -> Point:
    x, y = figure.points[0].tolist()
    return x, y


def launcher_markup(
    track: Track, stage: Stage, style: Style, balls: Sequence[PlacedBall] | None
) -> Iterator[str]:
    """The balls, or else a few marbles about where they would start, and the way that they go."""
    launcher, size, lanes = track.launcher, track.marble.radius, lane_radii(track)
    row = math.degrees(2.2 * size / max(lanes[-1], size))
    if balls is None:
        places = stage.grid or _sample_places(track, row)
        balls = [(at, size, False) for at in places if stage.clearance(at)[0] >= size * 0.99]
    for i, (at, radius, is_thunderball) in enumerate(balls):
        yield _ball(at, radius, _STEEL if is_thunderball else _MARBLES[i % len(_MARBLES)])
    if not stage.grid:
        yield _arrow((lanes[0] + lanes[-1]) / 2, launcher.angle + row, style.pixel)


def _sample_places(track: Track, row: float) -> list[Point]:
    """`row` is the angle from one row of a cup to the next."""
    launcher, lanes = track.launcher, lane_radii(track)
    if launcher.kind == "ring":
        count = max(1, min(12, int(360 / row)))
        return [
            polar_point(launcher.radius, launcher.angle - 360 * i / count) for i in range(count)
        ]
    rows = min(math.ceil(len(_MARBLES) / len(lanes)), 1 + int(90 / row))
    return [polar_point(lane, launcher.angle - row * i) for i in range(rows) for lane in lanes]


def _arrow(radius: float, start: float, pixel: float) -> str:
    sweep, head = (min(math.degrees(length * pixel / radius), 90) for length in (32, 6))
    shaft = [polar_point(radius, start + sweep * i / 8) for i in range(9)]
    barbs = [polar_point(radius + side * pixel, start + sweep - head) for side in (-4, 4)]
    return "".join(
        line(points, colour, width * pixel)
        for colour, width in (("#22303f", 4.2), ("#fff", 2))
        for points in (shaft, [barbs[0], shaft[-1], barbs[1]])
    )


def _bar(points: Floats, reach: float, colour: str, style: Style) -> str:
    width = max(2 * reach, _THINNEST * style.pixel)
    return line(points, mixed(colour, "#000000", 0.45), width) + line(points, colour, 0.62 * width)


def _ball(at: Point, radius: float, colour: str) -> str:
    return "".join(circle(at, radius, fill=paint) for paint in (colour, "url(#gloss)"))

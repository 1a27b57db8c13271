"""A stage's primitives as they stand at the start, and the marbles in the launcher."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from whirly.track.course import Stage
from whirly.track.geometry import Floats, Point, polar_point
from whirly.track.model import Track, lane_radii
from whirly.track.primitives import Post, Rail
from whirly.track.svg.markup import circle, line, polygon
from whirly.track.svg.style import Style, mixed

_MARBLES = ("#e5484d", "#2f7de1", "#f5b82e", "#2fa866", "#9b5de5", "#f2802e")
_STEEL = "#9aa3ad"
_THINNEST = 3  # pixels

# Its place in the first bowl, its radius, and whether it is the Thunderball.
PlacedBall = tuple[Point, float, bool]


def flat_markup(stage: Stage, style: Style) -> Iterator[str]:
    """What lies on the floor: patches, dotted where they slow a ball, and each rotor's sweep."""
    for coating in stage.coatings:
        slow = (coating.rolling_resistance or 0) > stage.floor.rolling_resistance
        for paint in (style.colours.slow, "url(#dots)") if slow else (style.colours.fast,):
            yield polygon(coating.points, fill=paint, opacity=0.85)
    for rotor in stage.rotors:
        yield circle(rotor.at, rotor.sweep.reach, fill=style.colours.mover, opacity=0.16)


def standing_markup(stage: Stage, style: Style) -> Iterator[str]:
    colours = style.colours
    for rail in stage.all(Rail):
        # A curve has more points than the eye needs.
        points = np.vstack([rail.points[:-1:2], rail.points[-1]]) if rail.curved else rail.points
        yield _bar(points, rail.reach, colours.wall, style)
    for post in stage.all(Post):
        yield _ball(post.at, post.reach, colours.peg) + circle(
            post.at, post.reach / 3, fill=colours.pin
        )
    for gate in stage.shutters:
        width = max(2 * gate.reach, _THINNEST * style.pixel)
        stripes = {"stroke_dasharray": 2 * width, "stroke_linecap": "butt"}
        yield _bar(gate.points, gate.reach, colours.mover, style)
        yield line(gate.points, "#fff", 0.62 * width, **stripes)
    for rotor in stage.rotors:
        for tip in rotor.tips(0):
            yield _bar(np.array([rotor.at, tip]), rotor.reach, colours.mover, style)
        yield _ball(rotor.at, max(1.8 * rotor.reach, 3 * style.pixel), colours.trim)


def launcher_markup(
    track: Track, stage: Stage, style: Style, balls: Sequence[PlacedBall] | None
) -> Iterator[str]:
    """The balls, or else a few marbles about where they would start, and the way that they go."""
    launcher, size, lanes = track.launcher, track.marble.radius, lane_radii(track)
    row = math.degrees(2.2 * size / lanes[-1])
    if balls is None:
        places = _sample_places(track, row)
        balls = [(at, size, False) for at in places if stage.clearance(at)[0] >= size * 0.99]
    for i, (at, radius, is_thunderball) in enumerate(balls):
        yield _ball(at, radius, _STEEL if is_thunderball else _MARBLES[i % len(_MARBLES)])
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

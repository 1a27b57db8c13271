"""A track's picture: the bowl from above, over a section through it."""

import math
from collections.abc import Iterator
from html import escape

import numpy as np

from whirly.track.course import compile_course
from whirly.track.geometry import Floats, polar_point
from whirly.track.model import Point, Track, lane_radii
from whirly.track.primitives import Barrier
from whirly.track.stages.bowl import surface_profile

# The picture is drawn in its own units, with the rim's inner face at this radius.
_BOWL = 200.0
_RIM, _MARGIN = 11.0, 13.0
_SECTION_HEIGHT = 46.0
_CONTOURS = 9
_LOW, _HIGH = np.array([112, 126, 146]), np.array([226, 232, 240])
_MARBLES = ("#e5484d", "#2f7de1", "#f5b82e", "#2fa866", "#9b5de5", "#f2802e")
_WALL, _WALL_EDGE, _PEG, _INK = "#f0594b", "#a8322a", "#f7b733", "#7b8698"

_PAINTS = """
<linearGradient id="rim" x2="1" y2="1"><stop stop-color="#4a86e0"/>
<stop offset="1" stop-color="#1b4590"/></linearGradient>
<linearGradient id="light" x2="1" y2="1"><stop offset=".1" stop-color="#1c2740" stop-opacity=".2"/>
<stop offset=".5" stop-color="#fff" stop-opacity="0"/>
<stop offset=".9" stop-color="#fff" stop-opacity=".4"/></linearGradient>
<radialGradient id="hole"><stop offset=".55" stop-color="#05070c"/>
<stop offset="1" stop-color="#2a3344"/></radialGradient>
<radialGradient id="gloss" cx=".34" cy=".3" r=".8"><stop stop-color="#fff" stop-opacity=".9"/>
<stop offset=".3" stop-color="#fff" stop-opacity="0"/><stop offset=".55" stop-opacity="0"/>
<stop offset="1" stop-opacity=".45"/></radialGradient>
<filter id="shadow" filterUnits="userSpaceOnUse" x="-230" y="-230" width="460" height="460">
<feDropShadow dx="1.2" dy="1.8" stdDeviation="1.4" flood-opacity=".4"/></filter>
<filter id="blur"><feGaussianBlur stdDeviation="9"/></filter>
"""


def track_svg(track: Track) -> str:
    """A whole SVG document with a clear background."""
    scale = _BOWL / track.surface.radius
    half = _BOWL + _RIM + _MARGIN
    section, depth = _section(track, scale, top=half + 4)
    width, height = 2 * half, 2 * half + depth + 34
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:.0f}" '
        f'viewBox="{-half:g} {-half:g} {width:g} {height:.0f}" role="img" '
        'stroke-linecap="round" stroke-linejoin="round">',
        f"<title>{escape(track.name)}</title>",
        f"<defs>{_PAINTS}{_floor_paint(track)}",
        f'<clipPath id="bowl">{_circle(_BOWL)}</clipPath></defs>',
        _circle(_BOWL + _RIM, 'fill="url(#rim)" filter="url(#shadow)"'),
        '<g clip-path="url(#bowl)">',
        *_floor(track, scale),
        '<g filter="url(#shadow)">',
        *(_barrier(barrier, scale) for barrier in compile_course(track).stages[0].solids),
        *_launcher(track, scale),
        "</g></g>",
        _circle(_BOWL, 'fill="none" stroke="#14336b" stroke-width="1.5"'),
        _circle(
            _BOWL + _RIM / 2, 'fill="none" stroke="#fff" stroke-opacity=".22" stroke-width="2"'
        ),
        section,
        "</svg>\n",
    ]
    return "\n".join(parts)


def _heights(track: Track, count: int) -> tuple[Floats, Floats]:
    """From the hole to the rim, with the lowest at 0."""
    radii = np.linspace(track.hole.radius, track.surface.radius, count)
    heights = surface_profile(track.surface).height(radii)
    return radii, heights - heights.min()


def _floor_paint(track: Track) -> str:
    radii, heights = _heights(track, 24)
    shares = heights / heights.max() if heights.max() else np.full(len(radii), 0.7)
    stops = (
        '<stop offset="{:.3f}" stop-color="rgb({:.0f},{:.0f},{:.0f})"/>'.format(
            radius / track.surface.radius, *(_LOW + (_HIGH - _LOW) * share**0.7)
        )
        for radius, share in zip(radii, shares, strict=True)
    )
    return f'<radialGradient id="floor">{"".join(stops)}</radialGradient>'


def _floor(track: Track, scale: float) -> Iterator[str]:
    yield _circle(_BOWL, 'fill="url(#floor)"')
    yield _circle(_BOWL, 'fill="url(#light)"')
    for degrees, opacity in ((-50, 0.42), (130, 0.22)):
        sheen = [(0.0, 0.0), *(polar_point(1.1 * _BOWL, degrees + side) for side in (-11, 11))]
        paint = f'fill="#fff" opacity="{opacity}" filter="url(#blur)"'
        yield f'<polygon points="{_points(np.array(sheen), 1)}" {paint}/>'
    # Contours at even heights crowd together where the bowl is steep.
    radii, heights = _heights(track, 800)
    levels = np.floor(heights / (heights.max() or 1) * _CONTOURS * 0.999)
    for radius in radii[1:][np.diff(levels) != 0]:
        yield _circle(radius * scale, 'fill="none" stroke="#33415c" stroke-opacity=".16"')
    yield _circle(track.hole.radius * scale, 'fill="url(#hole)" stroke="#dfe5ee" stroke-width="1"')


def _barrier(barrier: Barrier, scale: float) -> str:
    if len(barrier.points) == 1:
        return _ball(barrier.reach * scale, tuple(barrier.points[0] * scale), _PEG)
    # A spiral has more points than the eye needs.
    points = barrier.points
    if barrier.key.startswith("spirals"):
        points = np.concatenate([points[:-1:3], points[-1:]])
    width = max(2 * barrier.reach * scale, 2.4)
    return "".join(
        f'<polyline points="{_points(points, scale)}" fill="none" stroke="{colour}" '
        f'stroke-width="{width * share:.2f}"/>'
        for colour, share in ((_WALL_EDGE, 1), (_WALL, 0.62))
    )


def _launcher(track: Track, scale: float) -> Iterator[str]:
    """A few marbles about where they would start, and an arrow for the way they go."""
    launcher, size = track.launcher, track.marble.radius
    lanes = lane_radii(track)
    row = math.degrees(2.2 * size / lanes[-1])
    if launcher.kind == "ring":
        count = max(1, min(12, int(360 / row)))
        starts = [(launcher.radius, launcher.angle - 360 * i / count) for i in range(count)]
    else:
        rows = min(math.ceil(len(_MARBLES) / len(lanes)), 1 + int(90 / row))
        starts = [(lane, launcher.angle - row * i) for i in range(rows) for lane in lanes]
    for i, (radius, degrees) in enumerate(starts):
        if (
            compile_course(track).stages[0].clearance(polar_point(radius, degrees))[0]
            >= size * 0.99
        ):
            at = polar_point(radius * scale, degrees)
            yield _ball(size * scale, at, _MARBLES[i % len(_MARBLES)])
    yield _arrow((lanes[0] + lanes[-1]) / 2 * scale, launcher.angle + row)


def _arrow(radius: float, start: float) -> str:
    sweep, head = (min(math.degrees(length / radius), 90) for length in (36, 6))
    shaft = [polar_point(radius, start + sweep * i / 8) for i in range(9)]
    barbs = [polar_point(radius + side, start + sweep - head) for side in (-4.5, 4.5)]
    lines = (shaft, [barbs[0], shaft[-1], barbs[1]])
    return "".join(
        f'<polyline points="{_points(np.array(line), 1)}" fill="none" {paint}/>'
        for paint in ('stroke="#22303f" stroke-width="4.6"', 'stroke="#fff" stroke-width="2.2"')
        for line in lines
    )


def _section(track: Track, scale: float, top: float) -> tuple[str, float]:
    """The bowl cut through its axis, to scale unless it is very deep, and the height it takes."""
    radii, heights = _heights(track, 60)
    rise = float(heights.max())
    depth = min(rise * scale, _SECTION_HEIGHT)
    base = top + depth + 7
    floor = np.column_stack([radii * scale, heights / (rise or 1) * depth - top - depth])
    rim = [[_BOWL, 6 - top], [_BOWL + _RIM, 6 - top], [_BOWL + _RIM, -base], [floor[0, 0], -base]]
    half = np.concatenate([floor, rim])
    sides = (
        f'<polygon points="{_points(half * [side, 1], 1)}" fill="#aab5c6"/>' for side in (1, -1)
    )
    label = (
        f'<text y="{base + 16:.1f}" text-anchor="middle" font-family="sans-serif" font-size="12" '
        f'fill="{_INK}">{2 * track.surface.radius:g} mm across, {rise:.0f} mm deep</text>'
    )
    return "".join([*sides, label]), depth


def _ball(radius: float, at: Point, colour: str) -> str:
    place = f'cx="{at[0]:.2f}" cy="{-at[1]:.2f}"'
    return "".join(_circle(radius, f'{place} fill="{fill}"') for fill in (colour, "url(#gloss)"))


def _circle(radius: float, attributes: str = "") -> str:
    return f'<circle r="{radius:.2f}" {attributes}/>'


def _points(points: Floats, scale: float) -> str:
    """SVG's y axis points down."""
    return " ".join(f"{x:.1f},{-y:.1f}" for x, y in (points * scale).tolist())

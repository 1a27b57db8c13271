"""Floors, their edges and their ways out, and the chutes between them."""

from collections.abc import Iterator

import numpy as np

from whirly.track.chutes import Chute
from whirly.track.course import Stage
from whirly.track.geometry import Floats
from whirly.track.stages.bowl import Bowl
from whirly.track.stages.floor import Floor
from whirly.track.svg.markup import circle, element, line, polygon
from whirly.track.svg.style import Style, mixed, stop

RIM = 9  # pixels
_CONTOURS = 9
_CENTRE = 0.0, 0.0
_SECTION_DEPTH = 46  # pixels


def floor_markup(floor: Floor, style: Style, name: str, *, is_last: bool) -> Iterator[str]:
    """`name` is unique in the picture."""
    if isinstance(floor, Bowl):
        return _bowl(floor, style, name, is_last)
    return _board(floor, style, name, is_last)


def edge_markup(floor: Floor, style: Style) -> Iterator[str]:
    width, colours = RIM * style.pixel, style.colours
    points = floor.edge(width / 2).points
    yield line(points, mixed(colours.rim, "#000000", 0.45), width + style.pixel)
    yield line(points, colours.rim, width - style.pixel)
    dashes = f"{1.6 * width:.2f} {3.2 * width:.2f}"
    yield line(points, colours.rim_stripe, width / 4, stroke_dasharray=dashes)


def chute_markup(chute: Chute, leaves: Stage, style: Style) -> str:
    points = chute.points
    if not isinstance(leaves.floor, Bowl):  # a gutter runs along the whole of an open end
        points = np.vstack([(leaves.bounds.left, points[0, 1]), points])
    colour, width = style.colours.chute, 2 * chute.reach
    layers = (
        (mixed(colour, "#000000", 0.45), 1.15),
        (colour, 1),
        (mixed(colour, "#000000", 0.25), 0.6),
    )
    return "".join(line(points, shade, width * share) for shade, share in layers)


def lift_markup(lift: Chute, leaves: Stage, style: Style) -> str:
    """A chute with rungs."""
    width = 2 * lift.reach
    rungs = {"stroke_dasharray": f"{width / 8:.2f} {width / 2:.2f}", "stroke_linecap": "butt"}
    belt = chute_markup(lift, leaves, style)
    return belt + line(lift.points, "#fff", 0.6 * width, opacity=0.6, **rungs)


def section_markup(bowl: Bowl, style: Style) -> tuple[str, float]:
    """The bowl cut through its axis, to scale unless it is very deep, and the height it takes."""
    radii, shares = _levels(bowl, 60)
    depth, lip = min(bowl.fall, _SECTION_DEPTH * style.pixel), 6 * style.pixel
    outside, base = bowl.radius + RIM * style.pixel, -depth - 2 * lip
    rim = [(bowl.radius, 0), (outside, 0), (outside, base), (radii[0], base)]
    half = np.concatenate([np.column_stack([radii, (shares - 1) * depth - lip]), rim])
    sides = (polygon(half * (side, 1), fill=style.floor_colour(1)) for side in (1, -1))
    return "".join(sides), -base


def _levels(bowl: Bowl, count: int) -> tuple[Floats, Floats]:
    """Radii from the hole to the rim, and heights there as shares of the whole fall."""
    radii = np.linspace(bowl.hole_radius, bowl.radius, count)
    heights = bowl.height(radii, 0)
    rise = np.ptp(heights)
    return radii, (heights - heights.min()) / rise if rise else np.ones(count)


def _bowl(bowl: Bowl, style: Style, name: str, is_last: bool) -> Iterator[str]:
    colours, pixel = style.colours, style.pixel
    levels = zip(*_levels(bowl, 24), strict=True)
    stops = (stop(radius / bowl.radius, style.floor_colour(share)) for radius, share in levels)
    yield element("radialGradient", "".join(stops), id=name)
    yield from (circle(_CENTRE, bowl.radius, fill=f"url(#{paint})") for paint in (name, "light"))
    # Contours at even heights crowd together where the bowl is steep.
    radii, shares = _levels(bowl, 800)
    ring = {"fill": "none", "stroke": colours.inlay, "stroke_width": pixel, "stroke_opacity": 0.25}
    for radius in radii[1:][np.diff(np.floor(shares * _CONTOURS * 0.999)) != 0]:
        yield circle(_CENTRE, radius, **ring)
    for paint in ("#fff", "url(#flag)") if is_last else (colours.trim,):
        yield circle(_CENTRE, bowl.hole_radius + (6 if is_last else 3) * pixel, fill=paint)
    yield circle(_CENTRE, bowl.hole_radius, fill="url(#hole)")
    if bowl.opens:
        hole = bowl.hole_radius
        yield circle(_CENTRE, hole, fill=colours.mover)
        yield line([(-hole, 0), (hole, 0)], mixed(colours.mover, "#000000", 0.5), pixel)


def _board(floor: Floor, style: Style, name: str, is_last: bool) -> Iterator[str]:
    left, bottom, right, top = floor.bounds
    stops = stop(0, style.floor_colour(1)) + stop(1, style.floor_colour(0.15))
    yield element("linearGradient", stops, id=name, x2=0, y2=1)
    yield polygon(floor.outline, fill=f"url(#{name})")
    for y in np.linspace(bottom, top, _CONTOURS + 1)[1:-1]:
        yield line([(left, y), (right, y)], style.colours.inlay, style.pixel, stroke_opacity=0.25)
    end = bottom + (10 if is_last else 3) * style.pixel
    for paint in ("#fff", "url(#flag)") if is_last else (style.colours.trim,):
        yield polygon([(left, bottom), (right, bottom), (right, end), (left, end)], fill=paint)

"""A track's picture: the whole course from above, on its table and in its theme."""

import math
from collections.abc import Sequence

from whirly.track.course import Course, Stage, compile_course
from whirly.track.figures import Body, starting_figures
from whirly.track.model import Track
from whirly.track.stages.bowl import Bowl
from whirly.track.svg import floors, shapes
from whirly.track.svg.markup import document, element, moved, polygon, text
from whirly.track.svg.style import Style
from whirly.track.themes import PALETTES

# In pixels: a lone bowl's width, the table round the course, and the caption.
_BOWL, _MARGIN, _LETTERS = 400, 26, 13


def track_svg(track: Track, balls: Sequence[shapes.PlacedBall] | None = None) -> str:
    """A whole SVG document. A lone bowl has a section through it below."""
    course = compile_course(track)
    left, bottom, right, top = course.bounds
    pixel = max(right - left, top - bottom) / (_BOWL * math.sqrt(len(course.stages)))
    style, margin = Style(PALETTES[course.theme], pixel), _MARGIN * pixel
    marbles = "".join(shapes.launcher_markup(track, course.stages[0], style, balls))
    drawn = _course(course, style, marbles)
    bottom -= margin
    if not course.chutes and isinstance(bowl := course.stages[0].floor, Bowl):
        section, depth = floors.section_markup(bowl, style)
        drawn.append(moved((0.0, bottom), section))
        bottom -= depth
    # A page shows a larger course no larger, so its caption must be.
    letters = _LETTERS * pixel * math.sqrt(len(course.stages))
    bottom -= 1.7 * letters
    paint = {"fill": "#fff", "text_anchor": "middle", "opacity": 0.9}
    drawn.append(text(((left + right) / 2, bottom), _caption(course), letters, **paint))

    left, bottom, right, top = box = (
        left - margin,
        bottom - margin / 2,
        right + margin,
        top + margin,
    )
    corner = {"x": left, "y": -top, "width": right - left, "height": top - bottom}
    offset = {"dx": 1.2 * pixel, "dy": 1.8 * pixel, "stdDeviation": 1.4 * pixel}
    # Wide enough for any stage's own coordinates.
    reach = max(right - left, top - bottom)
    region = {"x": -reach, "y": -reach, "width": 2 * reach, "height": 2 * reach}
    drop = element("feDropShadow", **offset, flood_opacity=0.45)
    shadow = element("filter", drop, id="shadow", filterUnits="userSpaceOnUse", **region)
    return document(
        track.name,
        box,
        (f"{(right - left) / pixel:.0f}", f"{(top - bottom) / pixel:.0f}"),
        element("defs", style.paints() + shadow),
        element("rect", **corner, rx=10 * pixel, fill="url(#table)"),
        *drawn,
    )


def _course(course: Course, style: Style, marbles: str) -> list[str]:
    """A chute runs under the stage that it leaves, and over the one that it feeds."""
    drawn = []
    if course.lift:  # It goes under every stage, so as not to hide the start.
        drawn.append(_shadowed(floors.lift_markup(course.lift, course.stages[-1], style)))
    for i, stage in reversed(list(enumerate(course.stages))):
        is_last = stage is course.stages[-1]
        if not is_last:
            drawn.append(_shadowed(floors.chute_markup(course.chutes[i], stage, style)))
        drawn.append(
            _stage(stage, course.size, style, f"stage{i + 1}", "" if i else marbles, is_last)
        )
    return drawn


def _stage(stage: Stage, size: float, style: Style, name: str, marbles: str, is_last: bool) -> str:
    figures = starting_figures(stage, size)
    flat = (shapes.figure_markup(each, style) for each in figures if not isinstance(each, Body))
    standing = (shapes.figure_markup(each, style) for each in figures if isinstance(each, Body))
    on_floor = "".join([*flat, _shadowed(*standing, marbles)])
    return moved(
        stage.origin,
        element("clipPath", polygon(stage.floor.outline), id=f"{name}-outline"),
        *floors.floor_markup(stage.floor, style, name, is_last=is_last),
        element("g", on_floor, clip_path=f"url(#{name}-outline)"),
        _shadowed(*floors.edge_markup(stage.floor, style)),
    )


def _shadowed(*content: str) -> str:
    return element("g", "".join(content), filter="url(#shadow)")


def _caption(course: Course) -> str:
    (left, bottom, right, top), floor = course.bounds, course.stages[0].floor
    size = f"{right - left:,.0f} by {top - bottom:,.0f} mm"
    if len(course.stages) > 1:
        size = f"{len(course.stages)} stages, {size} in all"
    elif isinstance(floor, Bowl):
        size = f"{2 * floor.radius:g} mm across, {floor.fall:.0f} mm deep"
    return size + f"; {course.laps} laps" * (course.laps > 1)

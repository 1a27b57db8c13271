"""A track's picture: the whole course from above, on its table and in its theme."""

import math
from collections.abc import Sequence

from whirly.track.course import Course, Stage, compile_course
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
    for i, stage in reversed(list(enumerate(course.stages))):
        if i < len(course.chutes):
            drawn.append(_shadowed(floors.chute_markup(course.chutes[i], stage, style)))
        is_last = i == len(course.chutes)
        drawn.append(_stage(stage, style, f"stage{i + 1}", "" if i else marbles, is_last))
    return drawn


def _stage(stage: Stage, style: Style, name: str, marbles: str, is_last: bool) -> str:
    standing = _shadowed(*shapes.standing_markup(stage, style), marbles)
    on_floor = "".join([*shapes.flat_markup(stage, style), standing])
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
    if course.chutes:
        left, bottom, right, top = course.bounds
        return f"{len(course.stages)} stages, {right - left:,.0f} by {top - bottom:,.0f} mm in all"
    floor = course.stages[0].floor
    return f"{2 * floor.bounds.right:g} mm across, {floor.fall:.0f} mm deep"

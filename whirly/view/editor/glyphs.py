"""The tools' pictures: lines in a square from -1 to 1, with y up as in the plan."""

from collections.abc import Iterable

from whirly.track.geometry import Point
from whirly.view.kit import Canvas, Colour, icons, sprites

Glyph = tuple[icons.Outline, ...]

_picture = sprites.cached(icons.paint)


def line(
    points: Iterable[Iterable[float]], width: float = 0.22, *, filled: bool = False
) -> icons.Outline:
    return icons.Outline(tuple((float(x), -float(y)) for x, y in points), filled, width)


def dot(at: Point, width: float) -> icons.Outline:
    return line([at], width)


def draw_glyph(canvas: Canvas, glyph: Glyph, centre: Point, size: float, colour: Colour) -> None:
    canvas.image(_picture(glyph, canvas.px(size), colour), centre)

"""The outline of each of SVG's shapes, as points."""

import math
import re
from itertools import groupby

import numpy as np
import svgelements

from whirly.formats.svg.coordinates import Floats, Rect, UnreadableError, length, numbers
from whirly.formats.svg.styles import Style, keyword

# A line is a run of joined pieces. A piece is points along one curve, or a straight's two ends.
Line = list[Floats]

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
_ALONG = np.linspace(0, 1, 33)
# svgelements would carry a quadratic's direction into a smooth cubic, and the other way round.
_MIXED_CURVES = re.compile(r"[QT][-+.,\d\sE]*(?=S)|[CS][-+.,\d\sE]*(?=T)", re.IGNORECASE)
_PATH_DATA = re.compile(r"(?:[Mm][-+.,\d\sEeMmZzLlHhVvCcSsQqTtAa]*)?")


def outline(tag: str, style: Style, view: Rect) -> list[Line]:
    data = _path_data(tag, style, view).strip()
    try:
        if not _PATH_DATA.fullmatch(data):
            raise ValueError(data)
        path = svgelements.Path(_MIXED_CURVES.sub(r"\g<0>l0 0", data))
        runs = groupby(path, lambda each: isinstance(each, svgelements.Move))
        lines = [[_piece(each) for each in run] for is_move, run in runs if not is_move]
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        raise UnreadableError(f"the {tag} “{data[:40]}”") from None
    lines = [[piece for piece in line if np.ptp(piece, axis=0).any()] for line in lines]
    return [line for line in lines if line]


def rectangle(box: Rect) -> Line:
    x, y, w, h = box
    corners = np.array([(x, y), (x + w, y), (x + w, y + h), (x, y + h), (x, y)], dtype=float)
    return [corners[side : side + 2] for side in range(4)]


def _piece(segment: svgelements.PathSegment) -> Floats:
    is_straight = isinstance(segment, svgelements.Linear)
    if isinstance(segment, svgelements.Arc) and not segment.sweep:  # an arc with no radius
        is_straight = True
    points = [[*segment.start], [*segment.end]] if is_straight else segment.npoint(_ALONG)
    if not np.isfinite(piece := np.array(points, dtype=float)).all():
        raise ValueError(segment)
    return piece


def _path_data(tag: str, style: Style, view: Rect) -> str:
    def size(name: str) -> float:
        whole = view.h if "y" in name or name == "height" else view.w
        whole = math.hypot(view.w, view.h) / math.sqrt(2) if name == "r" else whole
        return 0 if keyword(style, name, "auto") == "auto" else length(style[name], whole)

    def radii() -> tuple[float, float]:
        """Either stands for the other if that is not given."""
        given = [name for name in ("rx", "ry") if keyword(style, name, "auto") != "auto"] or ["rx"]
        return size(given[0]), size(given[-1])

    if tag == "path":
        return re.sub(r"""^path\(\s*["']|["']\s*\)$|^none$""", "", style.get("d", ""))
    if tag == "line":
        return "M{} {} {} {}".format(*map(size, ("x1", "y1", "x2", "y2")))
    if tag in ("polyline", "polygon"):
        values = numbers(style.get("points", ""))
        pairs = " ".join(map(str, values[: len(values) // 2 * 2]))
        return f"M{pairs}{'Z' * (tag == 'polygon')}" if pairs else ""
    if tag == "rect":
        x, y, w, h = map(size, ("x", "y", "width", "height"))
        rx, ry = radii()
    else:
        rx, ry = (size("r"),) * 2 if tag == "circle" else radii()
        x, y, w, h = size("cx") - rx, size("cy") - ry, 2 * rx, 2 * ry
    if min(w, h) <= 0:
        return ""
    if min(rx, ry) <= 0:
        return f"M{x} {y}h{w}v{h}H{x}Z"
    rx, ry = min(rx, w / 2), min(ry, h / 2)
    arc, across, down = f"a{rx} {ry} 0 0 1", w - 2 * rx, h - 2 * ry
    return (
        f"M{x + rx} {y}h{across}{arc} {rx} {ry}v{down}{arc} {-rx} {ry}"
        f"h{-across}{arc} {-rx} {-ry}v{-down}{arc} {rx} {-ry}Z"
    )

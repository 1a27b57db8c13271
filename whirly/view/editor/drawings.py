"""The lines of an SVG drawing, as straight and smooth runs of points."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from whirly.errors import WhirlyError
from whirly.formats.text import read_text
from whirly.track.geometry import Floats, lengths
from whirly.view.editor.tracing import spline_points

MOST_PIECES = 3000

_MM_PER_PIXEL = 25.4 / 96
_REAL_UNIT = re.compile(r"\d\s*(mm|cm|in|pt|pc)\s*$")
_SAMPLES = 32
# A smooth wall strays from the drawing by at most this share of the drawing's size.
_TOLERANCE = 1 / 1500
_CORNER_DEGREES = 8
_TEMPLATES = ("mask", "marker", "symbol")


@dataclass(frozen=True, eq=False)
class Figure:
    """A circle also has a `radius`."""

    points: Floats
    is_smooth: bool
    centre: Floats
    radius: float = 0


@dataclass(frozen=True, eq=False)
class Drawing:
    """From the middle of the page with y up, and in millimetres if it `has_true_size`."""

    figures: tuple[Figure, ...]
    has_true_size: bool
    notes: tuple[str, ...]

    @cached_property
    def points(self) -> Floats:
        rims = (
            f.centre + f.radius * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
            for f in self.figures
            if f.radius
        )
        return np.concatenate([*(figure.points for figure in self.figures), *rims])

    @property
    def middle(self) -> Floats:
        return np.asarray((self.points.min(axis=0) + self.points.max(axis=0)) / 2)


def read_drawing(path: Path) -> Drawing:
    text = read_text(path)
    try:
        with np.errstate(all="ignore"):
            return _drawing(text, path.name)
    except ElementTree.ParseError as error:
        raise WhirlyError(
            f"{path.name} is not an SVG drawing ({error}); save it as plain SVG"
        ) from None
    except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError):
        raise WhirlyError(
            f"{path.name} has a shape that cannot be read; save it as plain SVG"
        ) from None


def _drawing(text: str, name: str) -> Drawing:
    import svgelements

    page = svgelements.SVG.parse(io.BytesIO(_with_templates_hidden(text)), on_error="raise")
    if not isinstance(page, svgelements.SVG):
        raise WhirlyError(f"{name} is not an SVG drawing; save it as plain SVG")
    seen = [each for each in page.elements() if each.values.get("visibility") != "hidden"]
    shapes = [
        each
        for each in seen
        if isinstance(each, svgelements.Shape) and not _is_backdrop(each, page)
    ]
    paths = [abs(svgelements.Path(shape)) for shape in shapes]
    if (pieces := sum(map(len, paths))) > MOST_PIECES:
        raise WhirlyError(
            f"{name} has {pieces:,} lines and curves, over the limit of {MOST_PIECES:,}; "
            "simplify it, or import it in parts"
        )
    origin = np.array([page.width, page.height], dtype=float) / 2
    runs = [
        ((points - origin) * (_MM_PER_PIXEL, -_MM_PER_PIXEL), is_smooth)
        for path in paths
        for points, is_smooth in _runs(path)
    ]
    if not runs:
        raise WhirlyError(f"{name} has no lines or shapes; turn any text or pictures into paths")
    size = float(np.ptp(np.concatenate([points for points, _ in runs]), axis=0).max())
    others = sum(isinstance(each, svgelements.Text | svgelements.Image) for each in seen)
    notes = ("Its text and pictures are left out.",) if others else ()
    has_true_size = bool(_REAL_UNIT.search(str(page.values.get("width", ""))))
    return Drawing(tuple(_figure(*run, size * _TOLERANCE) for run in runs), has_true_size, notes)


def _with_templates_hidden(text: str) -> bytes:
    """These are not drawn where they stand, which svgelements knows only within `defs`."""
    root = ElementTree.fromstring(text.lstrip())
    for parent in list(root.iter()):
        for index, child in enumerate(parent):
            if child.tag.rpartition("}")[2] in _TEMPLATES:
                parent[index] = ElementTree.Element("defs")
                parent[index].append(child)
    return bytes(ElementTree.tostring(root))


def _is_backdrop(shape: Any, page: Any) -> bool:
    """Programs put a rectangle the size of the page behind a drawing."""
    if shape.values.get("tag") != "rect" or (box := shape.bbox()) is None:
        return False
    is_stroked = shape.stroke is not None and shape.stroke.value is not None
    return (
        not is_stroked
        and box[2] - box[0] >= 0.99 * page.width
        and box[3] - box[1] >= 0.99 * page.height
    )


def _runs(path: Any) -> Iterator[tuple[Floats, bool]]:
    """Each stretch that curves without a corner, and each of straight lines, with any corners."""
    for stretches in map(_stretches, _subpaths(path)):
        for is_straight, group in groupby(stretches, lambda each: all(map(_is_straight, each))):
            if is_straight:
                yield _joined([piece[[0, -1]] for stretch in group for piece in stretch]), False
            else:
                yield from ((_joined(stretch), True) for stretch in group)


def _subpaths(path: Any) -> Iterator[list[Floats]]:
    """Each as points along every one of its lines and curves."""
    import svgelements

    along = np.linspace(0, 1, _SAMPLES + 1)
    for is_gap, segments in groupby(path, lambda each: isinstance(each, svgelements.Move)):
        pieces = [np.array(each.npoint(along), dtype=float) for each in segments if not is_gap]
        if not np.isfinite(pieces).all():
            raise ValueError(path)
        yield [piece for piece in pieces if np.ptp(piece, axis=0).max() > 1e-6]


def _stretches(pieces: list[Floats]) -> list[list[Floats]]:
    """Parted at the corners."""
    stretches: list[list[Floats]] = []
    for piece in pieces:
        if stretches and _turn(stretches[-1][-1], piece) <= _CORNER_DEGREES:
            stretches[-1].append(piece)
        else:
            stretches.append([piece])
    return stretches


def _is_straight(points: Floats) -> bool:
    """Some programs write every line as a curve."""
    return bool(
        lengths(np.diff(points, axis=0)).sum() <= (1 + 1e-7) * lengths(points[-1] - points[0])
    )


def _turn(before: Floats, after: Floats) -> float:
    turn = complex(*(after[1] - after[0])) * complex(*(before[-1] - before[-2])).conjugate()
    return abs(float(np.angle(turn, deg=True)))


def _joined(pieces: list[Floats]) -> Floats:
    return np.vstack([pieces[0][:1], *(piece[1:] for piece in pieces)])


def _figure(points: Floats, is_smooth: bool, tolerance: float) -> Figure:
    is_closed = lengths(points[0] - points[-1]) <= tolerance
    if is_closed:
        points[-1] = points[0]
    centre = (points.min(axis=0) + points.max(axis=0)) / 2
    if not is_smooth:
        return Figure(points, False, centre)
    radii = lengths(points - centre)
    is_circle = is_closed and np.ptp(radii) <= 0.02 * radii.max()
    return Figure(
        spline_points(points, tolerance), True, centre, float(radii.mean()) if is_circle else 0
    )

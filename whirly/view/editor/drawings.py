"""The lines of a drawing, as straight and smooth runs of points that can become walls."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path

import numpy as np

from whirly.track.geometry import Floats, lengths
from whirly.view.editor.tracing import spline_points

# A smooth wall strays from the drawing by at most this share of the drawing's size.
_TOLERANCE = 1 / 1500
_CORNER_DEGREES = 8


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
    from whirly.formats.svg import read_svg

    svg = read_svg(path)
    runs = [run for line in svg.lines for run in _runs(line)]
    size = float(np.ptp(np.concatenate([points for points, _ in runs]), axis=0).max())
    figures = tuple(_figure(*run, size * _TOLERANCE) for run in runs)
    return Drawing(figures, svg.has_true_size, svg.notes)


def _runs(line: list[Floats]) -> Iterator[tuple[Floats, bool]]:
    """Each stretch that curves without a corner, and each of straight lines, with any corners."""
    for is_straight, group in groupby(_stretches(line), lambda each: all(map(_is_straight, each))):
        if is_straight:
            yield _joined([piece[[0, -1]] for stretch in group for piece in stretch]), False
        else:
            yield from ((_joined([*map(_dense, stretch)]), True) for stretch in group)


def _dense(piece: Floats) -> Floats:
    """A smooth wall follows a straight piece only if it is given points all along it."""
    return np.linspace(piece[0], piece[1], 33) if len(piece) == 2 else piece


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

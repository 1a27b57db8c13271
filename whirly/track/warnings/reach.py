"""Where a marble can get to from the launcher, on a grid that errs toward open."""

import math
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from whirly.track.course import compile_course
from whirly.track.geometry import Floats, polar_point
from whirly.track.model import Point, Track, lane_radii
from whirly.track.primitives import Barrier
from whirly.track.warnings.warning import TooIntricateError

_MOST_CELLS_ACROSS = 500
_MOST_SAMPLES = 3_000_000
_MOST_WIDTHS = 40


class Reach:
    def __init__(self, track: Track) -> None:
        from scipy import ndimage

        rim, size = track.surface.radius, track.marble.smallest_radius
        self._cell = max(size / 5, 2 * rim / _MOST_CELLS_ACROSS)
        self._half = math.ceil(rim / self._cell)
        axis = np.arange(-self._half, self._half + 1) * self._cell
        self._radii = np.hypot(axis[:, None], axis)
        # Rounding a wall and a marble to their cells can each take most of a cell from a gap.
        slack = 1.5 * self._cell
        free = self._radii <= rim - size + slack
        for reach, marked in self._marks(compile_course(track).stages[0].solids).items():
            free &= ndimage.distance_transform_edt(~marked) * self._cell >= reach + size - slack
        regions, _ = ndimage.label(free, structure=np.ones((3, 3)))
        starts = regions[self._cells(np.array(_starts(track)))]
        self._reached: NDArray[np.bool_] = np.isin(regions, starts[starts > 0])

    def includes(self, point: Point) -> bool:
        return bool(self._reached[self._cells(np.array([point]))].any())

    def comes_within(self, radius: float) -> bool:
        return bool(self._reached[self._radii <= radius + self._cell].any())

    def _marks(self, found: tuple[Barrier, ...]) -> dict[float, NDArray[np.bool_]]:
        """The cells on the barriers' centre lines, by their reach rounded down."""
        lines: dict[float, list[Floats]] = defaultdict(list)
        samples = 0
        for barrier in found:
            along = np.concatenate([[0], np.hypot(*np.diff(barrier.points, axis=0).T).cumsum()])
            count = math.ceil(2 * along[-1] / self._cell) + 1
            if (samples := samples + count) > _MOST_SAMPLES or len(lines) > _MOST_WIDTHS:
                raise TooIntricateError
            steps = np.linspace(0, along[-1], count)
            line = np.column_stack([np.interp(steps, along, axis) for axis in barrier.points.T])
            rounded = math.floor(2 * barrier.reach / self._cell) * self._cell / 2
            lines[rounded].append(line)
        marks = {}
        for reach, parts in lines.items():
            marked = np.zeros(self._radii.shape, dtype=np.bool_)
            marked[self._cells(np.concatenate(parts))] = True
            if marked.any():
                marks[reach] = marked
        return marks

    def _cells(self, points: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Points off the grid are left out."""
        cells = np.rint(points / self._cell).astype(np.intp)
        cells = cells[(np.abs(cells) <= self._half).all(axis=1)] + self._half
        return cells[:, 0], cells[:, 1]


def _starts(track: Track) -> list[Point]:
    return [polar_point(lane, track.launcher.angle) for lane in lane_radii(track)]

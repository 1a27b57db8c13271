"""Where a marble can get to from a stage's start, on a grid that errs toward open."""

import math
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from whirly.track.geometry import Floats, Point
from whirly.track.primitives import Barrier
from whirly.track.stages.bowl import Bowl
from whirly.track.warnings.ground import Ground
from whirly.track.warnings.warning import TooIntricateError

_MOST_CELLS = 250_000
_MOST_SAMPLES = 3_000_000
_MOST_WIDTHS = 40

_Cells = tuple[NDArray[np.intp], NDArray[np.intp]]


class Reach:
    """Gates and spinners give way in time, so only what never moves is in the way."""

    def __init__(self, ground: Ground) -> None:
        from scipy import ndimage

        floor, self._size = ground.floor, ground.track.marble.smallest_radius
        low, high = np.reshape(floor.bounds, (2, 2)) + np.array([[-self._size], [self._size]])
        self._cell = max(self._size / 5, math.sqrt(np.prod(high - low) / _MOST_CELLS))
        self._first = np.floor(low / self._cell).astype(np.intp)
        last = np.ceil(high / self._cell).astype(np.intp)
        x, y = np.mgrid[self._first[0] : last[0] + 1, self._first[1] : last[1] + 1] * self._cell
        self._to_go = floor.way_to_go(x, y)
        # Rounding a wall and a marble to their cells can each take most of a cell from a gap.
        room = self._size - 1.5 * self._cell
        free = floor.room(x, y) >= room
        self._out = self._cell - self._size
        if not isinstance(floor, Bowl):  # Nothing comes back round a wall at the end of a ramp.
            free &= self._to_go > -self._cell
            self._out = 0.0
        for reach, marked in self._marks(ground.stage.solids).items():
            free &= ndimage.distance_transform_edt(~marked) * self._cell >= reach + room
        regions, _ = ndimage.label(free, structure=np.ones((3, 3)))
        starts = regions[self._cells(np.array(ground.starts))[0]]
        self._reached: NDArray[np.bool_] = np.isin(regions, starts[starts > 0])

    def covers(self, points: Floats) -> NDArray[np.bool_]:
        cells, found = self._cells(points)
        found[found] = self._reached[cells]
        return found

    def includes(self, point: Point) -> bool:
        return bool(self.covers(np.array([point]))[0])

    def gets_out(self) -> bool:
        """Whether a whole marble gets into a hole, or its centre to the end of a ramp."""
        return bool(self._reached[self._to_go <= self._out].any())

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
            marked = np.zeros(self._to_go.shape, dtype=np.bool_)
            marked[self._cells(np.concatenate(parts))[0]] = True
            if marked.any():
                marks[reach] = marked
        return marks

    def _cells(self, points: Floats) -> tuple[_Cells, NDArray[np.bool_]]:
        """Those of the points that are on the grid, and which points they are."""
        cells = np.rint(points / self._cell).astype(np.intp) - self._first
        on_grid = np.asarray(((cells >= 0) & (cells < self._to_go.shape)).all(axis=1))
        return (cells[on_grid, 0], cells[on_grid, 1]), on_grid

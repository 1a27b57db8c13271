"""One stage as a marble meets it: with the tilt, its patches, and the balls that reach it."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from whirly.formats.faults import dotted
from whirly.track.course import compile_course
from whirly.track.geometry import Floats, Point, inside_polygon, polar_point
from whirly.track.model import Marble, Track, grid_row, lane_radii, rolling_resistance, stage_keys
from whirly.track.primitives import Coating
from whirly.track.stages.bowl import Bowl
from whirly.track.warnings.warning import ROUNDING


class Ground:
    def __init__(self, track: Track, index: int) -> None:
        course = compile_course(track)
        self.track, self.index, self.lean = track, index, np.array(course.lean)
        self.stage = course.stages[index]
        self.floor, self.keys = self.stage.floor, list(stage_keys(track))[index][1]
        self._fixed = replace(self.stage, shapes=self.stage.solids)
        self.size = track.marble.radius
        self.resistance = (
            self.floor.rolling_resistance if index else rolling_resistance(track, track.marble)
        )
        self.balls: dict[str, Marble] = {"a marble": track.marble}
        before = (stage.floor for stage in course.stages[:index])
        narrowest = min((f.hole_radius for f in before if isinstance(f, Bowl)), default=np.inf)
        if track.thunderball.smallest_radius <= narrowest:
            self.balls["the Thunderball"] = track.thunderball

    def key(self, *names: str) -> str:
        return dotted((*self.stage.path, *names))

    @property
    def starts(self) -> list[Point]:
        if self.track.on_grid and not self.index:
            return grid_row(self.track)
        if self.index and self.stage.arrival:
            return [self.stage.arrival.at]
        return [polar_point(lane, self.track.launcher.angle) for lane in lane_radii(self.track)]

    def level(self, points: Floats) -> Floats:
        """Heights as gravity sees them."""
        return np.asarray(self.floor.height(*points.T) - points @ self.lean)

    def uphill(self, points: Floats) -> Floats:
        """The gradient of the level."""
        return np.asarray(np.stack(self.floor.gradient(*points.T), axis=-1) - self.lean)

    def holds(self, points: Floats) -> NDArray[np.bool_]:
        """Whether a marble's centre can be there, if no part is in the way."""
        x, y = points.T
        return (self.floor.room(x, y) >= 0.99 * self.size) & (self.floor.way_to_go(x, y) > 0)

    def fits(self, point: Point) -> bool:
        """Whether a marble there is clear of the edge and of all that never moves."""
        return self._fixed.clearance(point)[0] >= self.size - ROUNDING

    def coating_at(self, points: Floats) -> NDArray[np.int_]:
        """Which of the stage's coatings is on top at each point, or -1."""
        top = np.full(len(points), -1)
        for i, coating in enumerate(self.stage.coatings):
            low, high = coating.points.min(axis=0), coating.points.max(axis=0)
            boxed = np.flatnonzero(((points >= low) & (points <= high)).all(axis=1))
            top[boxed[inside_polygon(coating.points, points[boxed])]] = i
        return top

    def resistance_at(self, points: Floats) -> Floats:
        each = [*map(self.resistance_of, self.stage.coatings), self.resistance]
        return np.asarray(np.array(each)[self.coating_at(points)])

    def resistance_of(self, coating: Coating) -> float:
        own = coating.rolling_resistance
        return self.resistance if own is None else own

"""Where marbles travel, collide and stall on each stage, counted on grids from recorded races."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from whirly.lab.tally import RaceJob
from whirly.racing.race import Race
from whirly.racing.result import RaceResult
from whirly.racing.timeline import FRAME_RATE, KNOCK, STAGE, VX, VY, X, Y
from whirly.track.course import Course, compile_course

Layer = Literal["travel", "collide", "stall"]
LAYERS: tuple[Layer, ...] = ("travel", "collide", "stall")
# By the stage's index and the layer.
Heatmaps = dict[tuple[int, Layer], NDArray[np.float32]]

# The most cells for one stage, and for a whole course.
_STAGE_CELLS, _COURSE_CELLS = 256**2, 3 * 256**2
_LONGEST_SIDE = 2048
# In mm/s: a change of velocity well above steady scraping along a wall, and a crawl.
_COLLISION = 40.0
_STALL = 15.0
_STALL_FRAMES = FRAME_RATE // 4
# A fast marble crosses several cells in a frame.
_POINTS_PER_FRAME = 6


@dataclass(frozen=True)
class Cells:
    """Squares that just cover a stage's floor, in its coordinates. The first row is the top."""

    left: float
    top: float
    size: float
    shape: tuple[int, int]

    @staticmethod
    def of(course: Course, index: int) -> "Cells":
        left, bottom, right, top = course.stages[index].floor.bounds
        w, h = right - left, top - bottom
        count = min(_STAGE_CELLS, _COURSE_CELLS / len(course.stages))
        size = max(math.sqrt(w * h / count), max(w, h) / _LONGEST_SIDE)
        rows, columns = (max(math.ceil(side / size - 1e-6), 1) for side in (h, w))
        return Cells(left, top, size, (rows, columns))

    def count(
        self, places: NDArray[np.floating], weights: NDArray[np.generic]
    ) -> NDArray[np.float32]:
        rows, columns = self.shape
        row = np.clip((self.top - places[:, 1]) / self.size, 0, rows - 1).astype(np.intp)
        column = np.clip((places[:, 0] - self.left) / self.size, 0, columns - 1).astype(np.intp)
        counts = np.bincount(row * columns + column, weights.astype(float), rows * columns)
        return counts.reshape(self.shape).astype(np.float32)


def recorded_race(job: RaceJob, index: int) -> tuple[RaceResult, Heatmaps]:
    """The job's race as the window runs one, which never waits for the compiler."""
    race = Race(job.track, job.field, job.race_seed(index))
    result = race.finish()
    return result, _race_heatmaps(race, result)


def _race_heatmaps(race: Race, result: RaceResult) -> Heatmaps:
    marbles, course = len(race.field.entrants), compile_course(race.track)
    frames = race.timeline.frames[: round(result.duration * FRAME_RATE) + 1, :marbles]
    knocks = frames[..., KNOCK] / np.array([ball.mass for ball in race.timeline.balls[:marbles]])
    knocks[knocks <= _COLLISION] = 0
    stalled = np.hypot(frames[..., VX], frames[..., VY]) < _STALL
    # A marble is also slow for an instant at the top of every climb.
    stalled[_STALL_FRAMES:] &= stalled[:-_STALL_FRAMES].copy()
    stalled[:_STALL_FRAMES] = False
    heatmaps: Heatmaps = {}
    for index, stage in enumerate(course.stages):
        cells, is_on = Cells.of(course, index), frames[..., STAGE] == index
        places, stays = frames[..., [X, Y]] - stage.origin, is_on[:-1] & is_on[1:]
        starts, steps = places[:-1][stays], np.diff(places, axis=0)[stays]
        shares = np.arange(_POINTS_PER_FRAME)[:, None, None] / _POINTS_PER_FRAME
        along = (starts + shares * steps).reshape(-1, 2)
        heatmaps[index, "travel"] = cells.count(along, np.tile(np.hypot(*steps.T), len(shares)))
        heatmaps[index, "collide"] = cells.count(places[is_on], knocks[is_on])
        heatmaps[index, "stall"] = cells.count(places[is_on], stalled[is_on])
    return heatmaps

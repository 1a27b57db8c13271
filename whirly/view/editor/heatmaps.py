"""Where marbles travel, collide and stall, counted on a grid from recorded races."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from whirly.lab.tally import RaceJob
from whirly.racing.race import Race
from whirly.racing.result import RaceResult
from whirly.racing.timeline import FRAME_RATE, KNOCK, VX, VY, X, Y
from whirly.seeds import child_seed

Layer = Literal["travel", "collide", "stall"]
LAYERS: tuple[Layer, ...] = ("travel", "collide", "stall")
Heatmaps = dict[Layer, NDArray[np.float32]]

# The grid is a square that just holds the rim, with its first row at the top.
GRID = 256
# In mm/s: a change of velocity well above steady scraping along a wall, and a crawl.
_COLLISION = 40.0
_STALL = 15.0
_STALL_FRAMES = FRAME_RATE // 4
# A fast marble crosses several cells in a frame.
_POINTS_PER_FRAME = 6


def recorded_race(job: RaceJob, index: int) -> tuple[RaceResult, Heatmaps]:
    """The job's race on the plain driver, which needs no compiler and so starts at once."""
    race = Race(job.track, job.field, child_seed(job.seed, job.stream, index))
    result = race.finish()
    return result, _race_marks(race, result)


def _race_marks(race: Race, result: RaceResult) -> Heatmaps:
    marbles, reach = len(race.field.entrants), race.track.surface.radius
    frames = race.timeline.frames[: round(result.duration * FRAME_RATE) + 1, :marbles]
    places = frames[..., [X, Y]]
    knocks = frames[..., KNOCK] / np.array([ball.mass for ball in race.timeline.balls[:marbles]])
    stalled = np.hypot(frames[..., VX], frames[..., VY]) < _STALL
    # A marble is also slow for an instant at the top of every climb.
    stalled[_STALL_FRAMES:] &= stalled[:-_STALL_FRAMES].copy()
    stalled[:_STALL_FRAMES] = False
    steps = np.diff(places, axis=0)
    lengths = np.hypot(steps[..., 0], steps[..., 1])
    travel = sum(
        _counted(places[:-1] + steps * (part / _POINTS_PER_FRAME), lengths, reach)
        for part in range(_POINTS_PER_FRAME)
    )
    return {
        "travel": np.asarray(travel),
        "collide": _counted(places, np.where(knocks > _COLLISION, knocks, 0), reach),
        "stall": _counted(places, stalled, reach),
    }


def _counted(
    places: NDArray[np.floating], weights: NDArray[np.generic], reach: float
) -> NDArray[np.float32]:
    present = np.isfinite(places[..., 0])
    x, y = places[present].T
    columns, rows = (
        np.clip((along / reach + 1) * GRID / 2, 0, GRID - 1).astype(np.intp) for along in (x, -y)
    )
    counts = np.bincount(rows * GRID + columns, weights[present].astype(float), GRID * GRID)
    return counts.reshape(GRID, GRID).astype(np.float32)

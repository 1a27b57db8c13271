"""Every ball's position and velocity through a race, as a file or as arrays."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from whirly.formats.atomic import replacing
from whirly.formats.tables import csv_lines
from whirly.physics.drivers.simulation import Progress
from whirly.physics.engine.snapshot import LAP, STAGE, VX, VY, X, Y
from whirly.physics.engine.state import RUNNING
from whirly.racing.drivers import lone_driver
from whirly.racing.field import THUNDERBALL_NAME, Field
from whirly.racing.finish import race_result
from whirly.racing.result import RaceResult
from whirly.racing.start import draw_start
from whirly.shown import Shown
from whirly.track.geometry import Floats
from whirly.track.model import Track
from whirly.track.pace import FRAME_RATE


@dataclass(frozen=True, eq=False)
class TraceResult(Shown):
    """Read-only arrays, indexed by frame as `time` is and then by ball as `names` is.

    While a ball is in the launcher, in a chute or finished, its `stage` is 0 and its motion is
    NaN. `lap` counts from 1, is 0 when `stage` is, and is None on a track of one lap.
    """

    race: RaceResult
    names: tuple[str, ...]
    time: Floats
    x: Floats
    y: Floats
    vx: Floats
    vy: Floats
    stage: NDArray[np.int8]
    lap: NDArray[np.int16] | None = None

    @property
    def rows(self) -> dict[str, NDArray[Any]]:
        """The rows of `--trace` by column, for `pandas.DataFrame`. `stage` is always there."""
        frames, balls = on_track = np.nonzero(self.stage)
        motion: dict[str, NDArray[Any]]
        motion = {"x": self.x, "y": self.y, "vx": self.vx, "vy": self.vy, "stage": self.stage}
        if self.lap is not None:
            motion["lap"] = self.lap
        return {
            "time": self.time[frames],
            "name": np.array(self.names, dtype=object)[balls],
            **{heading: values[on_track] for heading, values in motion.items()},
        }


def trace_race(track: Track, field: Field, seed: int) -> TraceResult:
    tracer = _Tracer(track, field, seed)
    x, y, vx, vy, stage, lap = np.stack([frame.T for frame in tracer.frames()], axis=1)
    time, stage = np.arange(len(x)) / FRAME_RATE, np.nan_to_num(stage).astype(np.int8)
    lap = np.nan_to_num(lap).astype(np.int16)
    for array in (time, x, y, vx, vy, stage, lap):
        array.flags.writeable = False
    laps = lap if track.laps > 1 else None
    return TraceResult(tracer.result, tracer.names, time, x, y, vx, vy, stage, laps)


def write_trace(
    track: Track, field: Field, seed: int, path: Path, progress: Progress | None = None
) -> tuple[RaceResult, Path]:
    """One row for each ball on the track in each frame, written as the race runs, and its file."""
    tracer = _Tracer(track, field, seed)
    counts = ["stage", "lap"] if track.laps > 1 else ["stage"] * bool(track.stages)
    # No byte-order mark: programs read the first heading as plain UTF-8.
    with replacing(path) as new, new.draft.open("wb") as file:
        file.write(csv_lines([["time", "name", "x", "y", "vx", "vy", *counts]]))
        for i, frame in enumerate(tracer.frames()):
            time = i / FRAME_RATE
            start = csv_lines([[time]])[:-1] + b","  # the time is not rounded, as the motion is
            for name, (*motion, stage, lap) in zip(tracer.names, frame.tolist(), strict=True):
                if not math.isnan(motion[0]):
                    row = [name, *motion, *[int(stage), int(lap)][: len(counts)]]
                    file.write(start + csv_lines([row], decimals=4))
            if progress and i % FRAME_RATE == 0:
                progress(time)
    return tracer.result, new.path


class _Tracer:
    """One race, a frame at a time, keeping none. It has a `result` once they have all been read."""

    result: RaceResult

    def __init__(self, track: Track, field: Field, seed: int) -> None:
        self._field, self._start = field, draw_start(track, field, seed)
        marbles = (entrant.name for entrant in field.entrants)
        self.names = (*marbles, *[THUNDERBALL_NAME] * field.thunderball)

    def frames(self) -> Iterator[Floats]:
        """For each ball in the order of `names`: x, y, vx, vy, stage and lap from 1, or NaNs."""
        start = self._start
        driver = lone_driver(start, can_wait=True)
        simulation, frame = driver(start), 0
        wanted = np.ix_(np.argsort(start.listed), np.array([X, Y, VX, VY, STAGE, LAP]))
        try:
            while True:
                simulation.advance(frame)
                race = simulation.race()
                if race.ending == RUNNING or frame <= race.duration * FRAME_RATE + 1e-6:
                    rows = simulation.snapshot()[wanted]
                    rows[:, -2:] += 1
                    rows[rows[:, -2] % 1 != 0] = np.nan  # a chute is half a stage
                    yield rows
                if race.ending != RUNNING:
                    break
                frame += 1
            self.result = race_result(self._field, start, race, simulation.balls())
        finally:
            simulation.close()

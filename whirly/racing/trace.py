"""A race's every position and velocity, as a table."""

import csv
import math
from pathlib import Path

from whirly.files.atomic import replacing
from whirly.racing.race import Race
from whirly.racing.timeline import FRAME_RATE, VX, VY, X, Y


def write_trace(race: Race, path: Path) -> None:
    """One row for each ball on the track in each frame, until the race ends."""
    duration = race.finish().duration
    names = [ball.name for ball in race.timeline.balls]
    frames = race.timeline.frames[: math.floor(duration * FRAME_RATE + 1e-6) + 1]
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["time", "name", "x", "y", "vx", "vy"])
        for i, frame in enumerate(frames):
            time = i / FRAME_RATE
            table.writerows(
                [time, name, *(f"{value:.4f}" for value in motion)]
                for name, motion in zip(names, frame[:, [X, Y, VX, VY]].tolist(), strict=True)
                if not math.isnan(motion[0])
            )

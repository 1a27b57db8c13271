"""Hold crowds against the three-dimensional reference: `python -m tools.validate_crowds [RACES]`.

Both models get the same starts. It prints the table in docs/methods/physics.md.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tools import three_d
from whirly.racing.drivers import batch_driver
from whirly.racing.field import make_field
from whirly.racing.start import draw_start
from whirly.track.load import load_track
from whirly.track.model import Track, track_record

TRACKS = Path(__file__).parents[1] / "tests" / "fixtures" / "tracks"


def cone(radius: float, slope: float, speed: float) -> Track:
    sizes = {"surface.radius": radius, "launcher.radius": radius - 12, "surface.slope": slope}
    return load_track(TRACKS / "cone.yaml", overrides={**sizes, "launcher.speed": speed})


SPEEDWAY = load_track(TRACKS / "first_speedway.yaml")
CASES = {
    "cone 150 mm, slope 0.2, 430 mm/s": (cone(150, 0.2, 430), (4, 6, 12, 30)),
    "the same at 330 mm/s": (cone(150, 0.2, 330), (12,)),
    "the same at 550 mm/s": (cone(150, 0.2, 550), (12,)),
    "cone 200 mm, slope 0.12, 390 mm/s": (cone(200, 0.12, 390), (12,)),
    "cone 120 mm, slope 0.3, 470 mm/s": (cone(120, 0.3, 470), (12,)),
    "a walled spiral with a peg": (SPEEDWAY, (6, 12)),
}


class Races(NamedTuple):
    """When each marble dropped, or inf, by race and slot. And the launcher's row of each slot."""

    engine: np.ndarray
    reference: np.ndarray
    rows: np.ndarray


def both_models(track: Track, marbles: int, seeds: range, thunderball: bool = False) -> Races:
    field, record = make_field(marbles, thunderball=thunderball), track_record(track)
    engine, reference = [], []
    for seed in seeds:
        start = draw_start(track, field, seed)
        begins = [(b.x, b.y, b.vx, b.vy, b.radius, b.mass) for b in start.balls]
        _, balls = batch_driver()(start).run()
        slots = [i for i in range(len(balls)) if start.slot(i)]
        rows = [(*begin, ball.release) for begin, ball in zip(begins, balls, strict=True)]
        engine.append([balls[i].exit_time or np.inf for i in slots])
        reference.append(three_d.race(record, rows)[slots])
    return Races(np.array(engine), np.array(reference), np.array([balls[i].row for i in slots]))


def first_and_last(times: np.ndarray) -> np.ndarray:
    """Means, over the races in which every marble dropped."""
    whole = times[np.isfinite(times).all(axis=1)]
    return np.array([whole.min(axis=1).mean(), whole.max(axis=1).mean()])


def row_shares(times: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return np.bincount(rows[times.argmin(axis=1)], minlength=rows.max() + 1) / len(times)


def mean_stops(times: np.ndarray) -> float:
    return float(np.isinf(times).sum(axis=1).mean())


def main(count: int) -> None:
    print("| track | marbles | winner, s | last, s | worst row, points | stopped |")
    for name, (track, fields) in CASES.items():
        for marbles in fields:
            *models, rows = both_models(track, marbles, range(count))
            firsts, lasts = zip(*map(first_and_last, models), strict=True)
            gap = 100 * abs(row_shares(models[0], rows) - row_shares(models[1], rows)).max()
            stops = "", ""
            if marbles == 12:
                blocked = both_models(track, marbles, range(count), thunderball=True)[:2]
                stops = [f"{mean_stops(times):.2f}" for times in blocked]
            cells = (f"{a:.2f} / {b:.2f}" for a, b in (firsts, lasts))
            ball = " / ".join(filter(None, stops))
            print(f"| {name} | {marbles} | {' | '.join(cells)} | {gap:.1f} | {ball} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 600)

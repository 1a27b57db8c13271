"""Hold `whirly fit` against paths whose true numbers are known, and count what its intervals cover.

python tools/validate_fit.py [BOWLS]
"""

import math
import sys
import warnings
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import whirly
from tools import three_d
from tools.exact_rolling import exact_path
from whirly.track.model import track_record

Rows = NDArray[np.float64]

FRAME, NOISE, START = 1 / 30, 1.0, 130
_FILMS_OF_EACH = 5
SLOPE, RESISTANCE, SPEED = "surface.slope", "surface.rolling_resistance", "launcher.speed"
# Its rim is out of reach, since the exact equations have none.
TRACK = whirly.load_track("classic", overrides={"surface.radius": 175, "launcher.radius": START})


class Bowl(NamedTuple):
    slope: float
    resistance: float
    speed: float
    tilt: float = 0
    toward: float = 0

    @property
    def cone(self) -> list[tuple[float, float]]:
        return [(0, 0), (1000, 1000 * self.slope)]

    def truths(self) -> dict[str, float]:
        level = {SLOPE: self.slope, RESISTANCE: self.resistance, SPEED: self.speed}
        return level | ({"tilt.angle": self.tilt, "tilt.toward": self.toward} if self.tilt else {})


def random_bowl(chance: np.random.Generator, *, tilted: bool = False) -> Bowl:
    slope = chance.uniform(0.12, 0.35)
    speed = chance.uniform(0.75, 1.05) * math.sqrt(5 / 7 * 9810 * slope * START)
    tilt = (chance.uniform(0.5, 1.2), chance.uniform(30, 330)) if tilted else ()
    return Bowl(slope, chance.uniform(0.005, 0.015), speed, *tilt)


@cache
def exact_rows(bowl: Bowl) -> Rows:
    tilt = {"tilt": bowl.tilt, "toward": bowl.toward}
    numbers = bowl.cone, START, bowl.speed, bowl.resistance
    return exact_path(*numbers, until_radius=15, interval=FRAME, **tilt)[:, :3]


@cache
def three_d_rows(bowl: Bowl, rim: float = TRACK.bowl.surface.radius) -> Rows:
    track = track_record(TRACK)
    track["surface"].update(radius=rim, slope=bowl.slope, rolling_resistance=bowl.resistance)
    points = three_d.path(track, [(START, 0, 0, bowl.speed, 8, 5.4, 0)], FRAME)
    return np.column_stack([FRAME * np.arange(len(points)), points])


def filmed(rows: Rows, chance: np.random.Generator, noise: float = NOISE) -> Rows:
    """From any side, perhaps mirrored, with any origin and clock, and a twentieth of it missed."""
    points = rows[:, 1] + 1j * rows[:, 2] * chance.choice([-1, 1])
    points = points * np.exp(1j * chance.uniform(0, math.tau))
    film = np.column_stack([rows[:, 0], points.real, points.imag])
    film[:, 1:] += chance.normal(0, noise, (len(rows), 2))
    kept = chance.random(len(rows)) > 0.05
    kept[0] = True
    return (film + chance.uniform(-500, 500, 3))[kept]


def fit_film(rows: Rows) -> whirly.FitResult:
    return whirly.fit(TRACK, rows, unit="mm")


def fit_stopwatch(bowl: Bowl, chance: np.random.Generator) -> whirly.FitResult:
    """A marble of the 3D reference, with a hand's and a ruler's errors."""
    times, x, y = three_d_rows(bowl).T
    time = times[-1] + chance.normal(0, 0.15)
    laps = round(np.unwrap(np.arctan2(y, x))[-1] / math.pi) / 2
    return whirly.fit(TRACK, slope=bowl.slope * chance.normal(1, 0.02), time=time, laps=laps)


def report(title: str, fits: list[tuple[Bowl, whirly.FitResult]]) -> None:
    cells = []
    for key in (SLOPE, RESISTANCE, SPEED, "tilt.angle"):
        pairs = [
            (b.truths()[key], f.values[key])
            for b, f in fits
            if key in b.truths() and key in f.values
        ]
        if not pairs:
            cells.append("")
            continue
        worst = max(abs(found.value / truth - 1) for truth, found in pairs)
        covered = sum(found.low <= truth <= found.high for truth, found in pairs)
        cells.append(f"{worst:.1%}, {covered}/{len(pairs)}")
    tilted = sum("tilt.angle" in found.values for _, found in fits)
    print(f"| {title} | {' | '.join(cells)} | {tilted}/{len(fits)} |", flush=True)


def main(count: int) -> None:
    warnings.simplefilter("ignore", whirly.WhirlyWarning)
    chance = np.random.default_rng(1)
    level, tilted = ([random_bowl(chance, tilted=t) for _ in range(count)] for t in (False, True))
    trials: dict[str, Callable[[Bowl], whirly.FitResult]] = {
        "exact equations": lambda bowl: fit_film(filmed(exact_rows(bowl), chance)),
        "their first 3 s": lambda bowl: fit_film(filmed(exact_rows(bowl)[:90], chance)),
        "on a tilted table": lambda bowl: fit_film(filmed(exact_rows(bowl), chance)),
        "3D reference": lambda bowl: fit_film(filmed(three_d_rows(bowl), chance)),
        "3D, without noise": lambda bowl: fit_film(filmed(three_d_rows(bowl), chance, 0)),
        "ruler and stopwatch": lambda bowl: fit_stopwatch(bowl, chance),
    }
    print("Each cell is the worst error, and how many of the intervals cover the truth.\n")
    print(
        "| paths | slope | resistance | speed | tilt | tilt reported |\n|---|---|---|---|---|---|"
    )
    for title, trial in trials.items():
        bowls = (tilted if "tilted" in title else level) * _FILMS_OF_EACH
        report(title, [(bowl, trial(bowl)) for bowl in bowls])


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10)

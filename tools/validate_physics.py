"""Hold the engine against exact rolling, and against itself at half the step.

python tools/validate_physics.py
"""

import math
from itertools import product

import numpy as np
from scipy import stats

from tools.exact_rolling import Descent, exact_descent
from whirly.racing.drivers import batch_driver
from whirly.racing.field import Field, make_field
from whirly.racing.finish import race_result
from whirly.racing.race import Race
from whirly.racing.result import RaceResult
from whirly.racing.start import draw_start
from whirly.racing.timeline import FRAME_RATE, X, Y
from whirly.track.load import load_track
from whirly.track.model import Track
from whirly.track.pace import step_rate
from whirly.track.rolling import GRAVITY, ROLLING_SHARE

SLOPES, RADII, SHARES_OF_CIRCULAR_SPEED = (0.1, 0.2, 0.35), (100, 150, 200), (0.7, 1.0, 1.1)
FUNNEL_SPEEDS = (200, 240, 280)
RESISTANCE, UNTIL_RADIUS = 0.008, 30.0
RACES, HALVED = 500, ("classic", "funnel", "pegs")


def lone_cone(slope: float, radius: float, speed: float, resistance: float = RESISTANCE) -> Track:
    """A cone whose rim is too far out to be touched."""
    surface = {"radius": 2 * radius, "slope": slope, "rolling_resistance": resistance}
    launcher = {"radius": radius, "speed": speed, "lanes": 1, "speed_jitter": 0}
    return Track.model_validate({"surface": surface, "launcher": launcher})


def circular_speed(slope: float, radius: float) -> float:
    return math.sqrt(ROLLING_SHARE * GRAVITY * slope * radius)


def lone_path(track: Track, seconds: float = math.inf) -> tuple[np.ndarray, np.ndarray]:
    """One marble's distance from the axis and its laps so far, frame by frame."""
    race = Race(track, make_field(1), 0)
    race.advance(seconds)
    x, y = race.timeline.frames[:, 0, [X, Y]].astype(np.float64).T
    x, y = x[np.isfinite(x)], y[np.isfinite(x)]
    angles = np.unwrap(np.arctan2(y, x))
    return np.hypot(x, y), (angles - angles[0]) / math.tau


def engine_descent(track: Track) -> Descent:
    radii, laps = lone_path(track)
    after = int(np.argmax(radii < UNTIL_RADIUS))
    frame = after - (UNTIL_RADIUS - radii[after]) / (radii[after - 1] - radii[after])
    return Descent(frame / FRAME_RATE, float(np.interp(frame, range(len(laps)), laps)))


def lone_funnel(speed: float) -> Track:
    return load_track("funnel", overrides={"launcher.speed": speed, "launcher.speed_jitter": 0})


def exact_descent_of(track: Track) -> Descent:
    surface, launcher = track.bowl.surface, track.launcher
    profile = surface.profile or [(0, 0), (surface.radius, surface.radius * (surface.slope or 0))]
    start = launcher.radius, launcher.speed, surface.rolling_resistance
    return exact_descent(profile, *start, until_radius=UNTIL_RADIUS)


def descent_errors(track: Track) -> tuple[float, float]:
    """The engine's relative error in time, and in laps."""
    found, exact = engine_descent(track), exact_descent_of(track)
    return found.time / exact.time - 1, found.laps / exact.laps - 1


def races_at(track: Track, field: Field, rate: int, seeds: range) -> list[RaceResult]:
    starts = (draw_start(track, field, seed, rate=rate) for seed in seeds)
    return [race_result(field, start, *batch_driver()(start).run()) for start in starts]


def _compare_steps(name: str) -> str:
    """Races are chaotic, so it is their spread that must agree. Each side has its own seeds."""
    track = load_track(name)
    rate, plain, blocking = step_rate(track), make_field(12), make_field(12, thunderball=True)
    wins, firsts, lasts, stops = [], [], [], []
    for each, seeds in ((rate, range(RACES)), (2 * rate, range(RACES, 2 * RACES))):
        results = races_at(track, plain, each, seeds)
        wins.append(np.bincount([result.marbles[0].slot - 1 for result in results], minlength=12))
        firsts.append(np.median([result.marbles[0].time for result in results]))
        lasts.append(np.median([result.duration for result in results]))
        blocked = races_at(track, blocking, each, seeds)
        stops.append(np.mean([sum(m.place is None for m in r.marbles) for r in blocked]))
    best = [12 * counts.max() / RACES for counts in wins]
    cells = [f"{a:.1f} / {b:.1f}" for a, b in (firsts, lasts, stops, best)]
    agreement = stats.chi2_contingency(wins).pvalue
    return f"| `{name}` | {rate} / {2 * rate} | {' | '.join(cells)} | {agreement:.2f} |"


def main() -> None:
    cones = [
        lone_cone(slope, radius, share * circular_speed(slope, radius))
        for slope, radius, share in product(SLOPES, RADII, SHARES_OF_CIRCULAR_SPEED)
    ]
    for kind, tracks in (("cones", cones), ("the funnel", [*map(lone_funnel, FUNNEL_SPEEDS)])):
        time, laps = np.abs([descent_errors(track) for track in tracks]).max(axis=0)
        print(f"Worst of {len(tracks)} descents on {kind}: {time:.2%} in time, {laps:.2%} in laps")
    print("\n| track | steps a second | winner, s | last, s | stopped | best slot | p |")
    for name in HALVED:
        print(_compare_steps(name), flush=True)


if __name__ == "__main__":
    main()

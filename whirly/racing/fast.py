"""Races for batches: on the compiled driver where it proves sound, and otherwise plainly."""

import math
import warnings
from collections.abc import Callable
from functools import cache

from whirly.errors import WhirlyWarning
from whirly.physics.drivers.plain import run_plain
from whirly.physics.engine.state import WAITING, BallState, RaceState
from whirly.physics.start import Start
from whirly.racing.field import Field, make_field
from whirly.racing.finish import race_result
from whirly.racing.result import Opening, RaceResult
from whirly.racing.start import draw_start
from whirly.track.model import Track

Driver = Callable[[Track, Start], tuple[RaceState, list[BallState]]]

# A second or so in which balls are poured, meet the rim, a peg and each other, and drop.
_TRIAL_TRACK = {
    "time_limit": 1.5,
    "surface": {"radius": 60, "slope": 0.5, "rolling_resistance": 0.1},
    "pegs": [{"at": [-30, 0], "radius": 3}],
    "launcher": {"radius": 51, "speed": 500, "lanes": 2},
}


def fast_race(track: Track, field: Field, seed: int, *, places: int | None = None) -> RaceResult:
    """The same result as `run_race`."""
    start = draw_start(track, field, seed, places=places)
    return race_result(field, start, *driver()(track, start))


def race_with_openings(
    track: Track, field: Field, seed: int, *, places: int | None = None
) -> tuple[RaceResult, tuple[Opening, ...]]:
    """The result, and how each marble began, by slot."""
    start = draw_start(track, field, seed, places=places)
    speeds = [math.hypot(ball.vx, ball.vy) for ball in start.balls]
    race, balls = driver()(track, start)
    openings = tuple(
        Opening(speeds[i], None if ball.status == WAITING else ball.release, ball.early_knocks)
        for i, ball in enumerate(balls)
        if start.slot(i) is not None
    )
    return race_result(field, start, race, balls), openings


@cache
def driver() -> Driver:
    try:
        return _proven_compiled_driver()
    except Exception as error:  # anything can go wrong behind a private interface
        reason = str(error).strip().partition("\n")[0] or type(error).__name__
        warnings.warn(
            f"the compiled driver is unavailable ({reason}), so races run on the plain one: "
            "the results are the same, but far slower",
            WhirlyWarning,
            stacklevel=2,
        )
        return run_plain


def _proven_compiled_driver() -> Driver:
    from whirly.physics.drivers.compiled import run_compiled

    track, field = Track.model_validate(_TRIAL_TRACK), make_field(8)
    results = set()
    for run in (run_compiled, run_plain):
        start = draw_start(track, field, 1)
        results.add(race_result(field, start, *run(track, start)))
    if len(results) > 1:
        raise RuntimeError("it disagreed with the plain driver in a trial race")
    return run_compiled

"""Races for batches: on the compiled driver where it proves sound, and otherwise plainly."""

import warnings
from collections.abc import Callable
from functools import cache

from whirly.errors import WhirlyWarning
from whirly.physics.field import Field, make_field
from whirly.physics.finish import race_result
from whirly.physics.race import run_race
from whirly.physics.result import RaceResult
from whirly.physics.start import draw_start
from whirly.track.model import Track

Driver = Callable[[Track, Field, int], RaceResult]

# A second or so in which balls are poured, meet the rim, a peg and each other, and drop.
_TRIAL_TRACK = {
    "time_limit": 1.5,
    "surface": {"radius": 60, "slope": 0.5, "rolling_resistance": 0.1},
    "pegs": [{"at": [-30, 0], "radius": 3}],
    "launcher": {"radius": 51, "speed": 500, "lanes": 2},
}


def fast_race(track: Track, field: Field, seed: int) -> RaceResult:
    """The same result as `run_race`."""
    return driver()(track, field, seed)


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
        return run_race


def _proven_compiled_driver() -> Driver:
    from whirly.physics.compiled import run_compiled

    def compiled_race(track: Track, field: Field, seed: int) -> RaceResult:
        start = draw_start(track, field, seed)
        return race_result(field, start, *run_compiled(track, start))

    trial = Track.model_validate(_TRIAL_TRACK), make_field(8), 1
    if compiled_race(*trial) != run_race(*trial):
        raise RuntimeError("it disagreed with the plain driver in a trial race")
    return compiled_race

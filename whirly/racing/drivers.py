"""Choosing a driver. Both give the same bits; one starts at once, and the other runs far faster."""

import subprocess
import sys
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from whirly.errors import WhirlyWarning
from whirly.physics.drivers.plain import PlainSimulation
from whirly.physics.drivers.simulation import Simulation
from whirly.physics.start import Start
from whirly.racing.field import make_field
from whirly.racing.start import draw_start
from whirly.track.model import Track

Driver = type[Simulation]

# Up to this many balls' steps in a second raced, the plain driver leaves a window time to draw.
_PLAIN_MOVES_A_SECOND = 5_000

# Two seconds in which balls meet the rim, a peg, a spinner, a gate and each other, and drop.
_TRIAL_TRACK = {
    "time_limit": 2,
    "surface": {"radius": 80, "slope": 0.5, "rolling_resistance": 0.1},
    "pegs": [{"at": [-30, 0], "radius": 3}],
    "spinners": [{"at": [0, 45], "length": 14, "until": 1}],
    "gates": [{"points": [[20, 10], [70, 35]], "opens": 0.2}],
    "launcher": {"radius": 71, "speed": 500, "lanes": 2},
}


@cache
def batch_driver() -> Driver:
    """The compiled one, once a trial race has shown that it agrees with the plain one."""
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
        return PlainSimulation


def lone_driver(start: Start, *, can_wait: bool) -> Driver:
    """For a single race. The compiled one takes a second to load, and many to build the first time.

    A window cannot wait for that build, so it is done aside, for the next race.
    """
    if batch_driver.cache_info().currsize:
        return batch_driver()
    if suits_plain_driver(len(start.balls), start.setting.model.rate):
        return PlainSimulation
    if can_wait or is_compiled():
        return batch_driver()
    _build_aside()
    return PlainSimulation


def suits_plain_driver(balls: int, rate: float) -> bool:
    return balls * rate <= _PLAIN_MOVES_A_SECOND


def is_compiled() -> bool:
    """Whether the compiled driver only needs loading."""
    return _built_mark().exists()


def _proven_compiled_driver() -> Driver:
    from whirly.physics.drivers.compiled import CompiledSimulation

    trial = Track.model_validate(_TRIAL_TRACK), make_field(6), 1
    if CompiledSimulation(draw_start(*trial)).run() != PlainSimulation(draw_start(*trial)).run():
        raise RuntimeError("it disagreed with the plain driver in a trial race")
    with suppress(OSError):
        _built_mark().parent.mkdir(parents=True, exist_ok=True)
        _built_mark().touch()
    return CompiledSimulation


def _built_mark() -> Path:
    """It says that numba has this engine on disk. To ask numba would take too long.

    numba keeps a build for one copy of the source, so the mark is named for that copy too.
    """
    from whirly.physics.drivers.fingerprint import copy_name

    return platformdirs.user_cache_path("whirly", appauthor=False) / f"built-{copy_name()}"


@cache
def _build_aside() -> None:
    command = [sys.executable, "-Pc", f"from {__name__} import batch_driver; batch_driver()"]
    with suppress(OSError):
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

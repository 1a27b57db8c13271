"""Choosing a driver. Both give the same bits; one starts at once, and the other runs far faster."""

import threading
import warnings
from functools import cache

from whirly.errors import WhirlyWarning
from whirly.physics.drivers.plain import PlainSimulation
from whirly.physics.drivers.simulation import Simulation
from whirly.physics.start import Start
from whirly.racing import vetting
from whirly.racing.trial import trial_hash

Driver = type[Simulation]

# Up to this many balls' steps in a second raced, the plain driver leaves a window time to draw.
_PLAIN_MOVES_A_SECOND = 5_000


@cache
def batch_driver() -> Driver:
    """The compiled one, once a trial race has shown that it agrees with the plain one."""
    try:
        return _vetted_compiled_driver()
    except Exception as error:  # anything can go wrong behind a private interface
        reason = vetting.first_line(error)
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
    """Whether `batch_driver` can answer without waiting for the compiler."""
    return vetting.is_vetted()


def _vetted_compiled_driver() -> Driver:
    if (verdict := vetting.verdict()) != vetting.SOUND:
        raise RuntimeError(verdict)
    from whirly.physics.drivers.compiled import CompiledSimulation

    trial_hash(CompiledSimulation)  # loads the build now, while a failure can still be put right
    return CompiledSimulation


@cache
def _build_aside() -> None:
    threading.Thread(target=vetting.verdict, daemon=True).start()

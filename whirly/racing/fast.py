"""Races with no timeline: the result alone, in flat memory."""

from whirly.physics.drivers.plain import PlainSimulation
from whirly.physics.drivers.simulation import Progress
from whirly.racing.drivers import batch_driver, lone_driver
from whirly.racing.field import Field
from whirly.racing.finish import race_result
from whirly.racing.result import RaceResult
from whirly.racing.start import draw_start
from whirly.track.model import Track


def fast_race(track: Track, field: Field, seed: int, *, places: int | None = None) -> RaceResult:
    """One of many. With `places`, it stops once that many marbles have finished."""
    start = draw_start(track, field, seed, places=places)
    return race_result(field, start, *batch_driver()(start).run())


def lone_race(
    track: Track,
    field: Field,
    seed: int,
    *,
    places: int | None = None,
    progress: Progress | None = None,
) -> RaceResult:
    """The same, on whichever driver will have done soonest. `progress` gets the seconds raced."""
    start = draw_start(track, field, seed, places=places)
    driver = lone_driver(start, can_wait=True)
    return race_result(field, start, *driver(start).run(progress))


def plain_race(track: Track, field: Field, seed: int, *, places: int | None = None) -> RaceResult:
    """The same, with no help from numba."""
    start = draw_start(track, field, seed, places=places)
    return race_result(field, start, *PlainSimulation(start).run())

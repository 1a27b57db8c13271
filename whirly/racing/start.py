"""All the chance in a race's start: the order of loading, the tolerances and the launch speeds."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

from whirly.physics.engine.state import NOBODY, BallState, RaceState
from whirly.physics.start import Setting, Start, chance_states, setting_of
from whirly.racing.field import Field
from whirly.racing.launcher import berths
from whirly.seeds import Stream, generator
from whirly.track.model import Launcher, Marble, Track, rolling_resistance
from whirly.track.pace import JITTER_LIMIT


class _Seat(NamedTuple):
    """A ball's berth, and what is known of the ball before its flaws are drawn."""

    x: float
    y: float
    heading_x: float
    heading_y: float
    row: int
    play: float
    kind: Marble
    rolling_resistance: float
    grip: float


_Plan = tuple[Setting, Callable[[int, int], list[_Seat]]]
_latest: tuple[Track, int | None, _Plan] | None = None


def draw_start(
    track: Track, field: Field, seed: int, *, places: int | None = None, rate: int | None = None
) -> Start:
    """With `places`, the race stops once that many marbles have finished.

    `rate` overrides the track's steps a second, to check that results do not hang on it.
    """
    launcher, marbles = track.launcher, len(field.entrants)
    count = marbles + field.thunderball
    pour, jitter = launcher.speed * _pour_factor(launcher, seed), launcher.speed_jitter
    chance = generator(seed, Stream.LAUNCHER)
    strays, listed = chance.standard_normal(count).tolist(), list(range(count))
    if field.load == "shuffled":
        chance.shuffle(listed)
    thunderball = listed.index(marbles) if field.thunderball else NOBODY
    taps, inlets = chance_states(chance)
    flaws = _flaws(track, seed, count)
    setting, seating = _plan(track, rate)
    seats = seating(count, thunderball)

    balls = []
    for i, (x, y, heading_x, heading_y, row, play, kind, resistance, grip) in enumerate(seats):
        size_flaw, mass_flaw = flaws[listed[i]]
        speed = max(0.0, pour * (1 + jitter * _limited(strays[i])))
        radius = kind.radius * (1 + kind.radius_tolerance * size_flaw)
        mass = kind.mass * (1 + kind.mass_tolerance * mass_flaw)
        girth = radius if i != thunderball else _girth(radius, track.marble.radius)
        vx, vy = speed * heading_x, speed * heading_y
        if play:
            x, y = x + chance.uniform(-play, play), y + chance.uniform(-play, play)
        balls.append(BallState(x, y, vx, vy, radius, mass, 1 / mass, resistance, row, girth, grip))
    race = RaceState(
        thunderball=thunderball,
        marbles=marbles,
        wanted=marbles if places is None else places,
        widest=max(ball.girth for ball in balls),
        tap_chance=taps,
        inlet_chance=inlets,
        launch_speed=pour,
        launch_jitter=jitter,
    )
    return Start(seed, setting, race, balls, listed, track.lap_places(marbles))


def forget_earlier_tracks() -> None:
    """Free the tables of all but the track that was last started. A long course's are 20 MB."""
    _cached_plan.cache_clear()


def _plan(track: Track, rate: int | None) -> _Plan:
    """All that no seed changes. A track is slow to hash, so a batch's is known by its identity."""
    global _latest
    latest = _latest
    if latest is None or latest[0] is not track or latest[1] != rate:
        _latest = latest = track, rate, _cached_plan(track, rate)
    return latest[2]


@lru_cache(maxsize=8)
def _cached_plan(track: Track, rate: int | None) -> _Plan:
    return setting_of(track, rate), lru_cache(maxsize=64)(partial(_seats, track))


def _seats(track: Track, count: int, thunderball: int) -> list[_Seat]:
    seats = []
    for i, berth in enumerate(berths(track, count, thunderball)):
        kind = track.thunderball if i == thunderball else track.marble
        place = *berth.at, *berth.heading, berth.row, berth.play
        seats.append(_Seat(*place, kind, rolling_resistance(track, kind), math.sqrt(kind.friction)))
    return seats


def _pour_factor(launcher: Launcher, seed: int) -> float:
    if not launcher.pour_jitter:
        return 1.0
    stray = float(generator(seed, Stream.POUR).standard_normal())
    return max(0.0, 1 + launcher.pour_jitter * _limited(stray))


def _limited(stray: float) -> float:
    return min(max(stray, -JITTER_LIMIT), JITTER_LIMIT)


def _girth(radius: float, marble: float) -> float:
    """Balls of radii a and b, on one floor, meet when their centres are 2·√(a·b) apart in plan."""
    return max(2 * math.sqrt(radius * marble) - marble, radius / 4)


def _flaws(track: Track, seed: int, count: int) -> list[list[float]]:
    """Each ball's radius and mass as shares of their tolerances, from −1 to 1."""
    if not any(b.radius_tolerance or b.mass_tolerance for b in (track.marble, track.thunderball)):
        return [[0.0, 0.0]] * count
    flaws: list[list[float]] = (
        generator(seed, Stream.TOLERANCES).uniform(-1, 1, (count, 2)).tolist()
    )
    return flaws

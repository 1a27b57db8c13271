"""All the chance in a race's start: the order of loading, the tolerances and the launch speeds."""

import math

from whirly.physics.engine.chance import MODULUS
from whirly.physics.engine.state import NOBODY, BallState, RaceState
from whirly.physics.start import Start, setting_of
from whirly.racing.field import Field
from whirly.racing.launcher import berths
from whirly.seeds import Stream, generator
from whirly.track.model import Launcher, Marble, Track, rolling_resistance
from whirly.track.pace import JITTER_LIMIT


def draw_start(
    track: Track, field: Field, seed: int, *, places: int | None = None, rate: int | None = None
) -> Start:
    """With `places`, the race stops once that many marbles have finished.

    `rate` overrides the track's steps a second, to check that results do not hang on it.
    """
    launcher, marbles = track.launcher, len(field.entrants)
    count = marbles + field.thunderball
    pour = launcher.speed * _pour_factor(launcher, seed)
    chance = generator(seed, Stream.LAUNCHER)
    jitters = [_limited(stray) for stray in chance.standard_normal(count).tolist()]
    listed = chance.permutation(count).tolist() if field.load == "shuffled" else list(range(count))
    thunderball = listed.index(marbles) if field.thunderball else NOBODY
    kinds: list[Marble] = [track.thunderball if i == marbles else track.marble for i in listed]
    taps, inlets = chance.integers(2**62, size=2).tolist()
    flaws = _flaws(track, seed, count)

    balls = []
    for i, berth in enumerate(berths(track, count, thunderball)):
        kind, (size_flaw, mass_flaw) = kinds[i], flaws[listed[i]]
        speed = max(0.0, pour * (1 + launcher.speed_jitter * jitters[i]))
        out_x, out_y = berth.outward
        radius = kind.radius * (1 + kind.radius_tolerance * size_flaw)
        mass = kind.mass * (1 + kind.mass_tolerance * mass_flaw)
        balls.append(
            BallState(
                x=berth.radius * out_x,
                y=berth.radius * out_y,
                vx=-speed * out_y,
                vy=speed * out_x,
                radius=radius,
                mass=mass,
                lightness=1 / mass,
                rolling_resistance=rolling_resistance(track, kind),
                row=berth.row,
                grip=math.sqrt(kind.friction),
                girth=radius if i != thunderball else _girth(radius, track.marble.radius),
            )
        )
    race = RaceState(
        thunderball=thunderball,
        marbles_left=marbles,
        enough=0 if places is None else max(marbles - places, 0),
        widest=max(ball.girth for ball in balls),
        tap_chance=1 + taps % (MODULUS - 1),
        inlet_chance=1 + inlets % (MODULUS - 1),
    )
    return Start(seed, setting_of(track, rate), race, balls, listed)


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

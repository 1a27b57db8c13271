"""All the chance in a race's start: the order of loading, the tolerances and the launch speeds."""

from whirly.physics.drivers.scene import material
from whirly.physics.engine.state import NOBODY, BallState, RaceState
from whirly.physics.engine.taps import TAP_MODULUS
from whirly.physics.start import Start
from whirly.racing.field import Field
from whirly.racing.launcher import berths
from whirly.seeds import Stream, child_seed, generator
from whirly.track.geometry import polar_point
from whirly.track.model import Marble, Track, rolling_resistance
from whirly.track.pace import FRAME_RATE, JITTER_LIMIT, step_rate


def draw_start(
    track: Track, field: Field, seed: int, *, places: int | None = None, rate: int | None = None
) -> Start:
    """With `places`, the race stops once that many marbles have finished.

    `rate` overrides the track's steps a second, to check that results do not hang on it.
    """
    launcher, marbles = track.launcher, len(field.entrants)
    count = marbles + field.thunderball
    chance = generator(seed, Stream.LAUNCHER)
    jitters = chance.standard_normal(count).clip(-JITTER_LIMIT, JITTER_LIMIT).tolist()
    listed = chance.permutation(count).tolist() if field.load == "shuffled" else list(range(count))
    thunderball = listed.index(marbles) if field.thunderball else NOBODY
    kinds: list[Marble] = [track.thunderball if i == marbles else track.marble for i in listed]
    flaws = _flaws(track, seed, count)

    balls = []
    for i, berth in enumerate(berths(track, count, thunderball)):
        kind, (size_flaw, mass_flaw) = kinds[i], flaws[listed[i]]
        speed = max(0.0, launcher.speed * (1 + launcher.speed_jitter * jitters[i]))
        out_x, out_y = polar_point(1.0, berth.degrees)
        radius = kind.radius * (1 + kind.radius_tolerance * size_flaw)
        balls.append(
            BallState(
                x=berth.radius * out_x,
                y=berth.radius * out_y,
                vx=-speed * out_y,
                vy=speed * out_x,
                radius=radius,
                mass=kind.mass * (1 + kind.mass_tolerance * mass_flaw),
                rolling_resistance=rolling_resistance(track, kind),
                row=berth.row,
                contact_radius=radius,
            )
        )
    rate = rate or step_rate(track)
    race = RaceState(
        dt=1 / rate,
        rate=float(rate),
        steps_per_frame=rate // FRAME_RATE,
        time_limit=float(track.time_limit),
        hole_radius=float(track.hole.radius),
        thunderball=thunderball,
        marbles_left=marbles,
        enough=0 if places is None else max(marbles - places, 0),
        frames_between_rows=round(launcher.interval * FRAME_RATE),
        tap_state=1 + child_seed(seed, Stream.TAPS) % (TAP_MODULUS - 1),
    )
    glass, steel = material(track.marble), material(track.thunderball)
    return Start(seed, race, balls, [steel if i == marbles else glass for i in listed], listed)


def _flaws(track: Track, seed: int, count: int) -> list[list[float]]:
    """Each ball's radius and mass as shares of their tolerances, from −1 to 1."""
    if not any(b.radius_tolerance or b.mass_tolerance for b in (track.marble, track.thunderball)):
        return [[0.0, 0.0]] * count
    flaws: list[list[float]] = (
        generator(seed, Stream.TOLERANCES).uniform(-1, 1, (count, 2)).tolist()
    )
    return flaws

"""What must hold in every frame of every race."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.integrate import cumulative_trapezoid
from scipy.spatial import KDTree

from whirly.physics.drivers.plain import PlainWorld
from whirly.physics.engine.slope import slope_under
from whirly.physics.engine.state import ROLLING, RUNNING, BallState, RaceState
from whirly.physics.engine.step import advance_frame, pour
from whirly.physics.start import profile_pieces
from whirly.racing.field import Field
from whirly.racing.start import draw_start
from whirly.track.course import compile_course
from whirly.track.geometry import Floats
from whirly.track.model import Track
from whirly.track.pace import FRAME_RATE
from whirly.track.rolling import GRAVITY, ROLLING_SHARE, SPIN_SHARE
from whirly.track.stages.bowl import surface_profile

Points = NDArray[np.complex128]

# Not counted: the spin that knocks give a ball inside pymunk, which a later one can turn to speed.
_HIDDEN_ENERGY = 0.01
_ROUNDING = 1e-9


class Recording(NamedTuple):
    """Arrays go by frame and ball, with points as complex numbers. The rest is the final state."""

    track: Track
    race: RaceState
    balls: list[BallState]
    rolling: NDArray[np.bool_]
    places: Points
    velocities: Points
    twists: Floats
    taps: NDArray[np.int64]


def record(track: Track, field: Field, seed: int, seconds: float = math.inf) -> Recording:
    start = draw_start(track, field, seed)
    race, balls, world = start.race, start.balls, PlainWorld(track, start)
    pour(race, balls, world)
    frames, taps = [], []
    while True:
        frames.append([(b.status, b.x, b.y, b.vx, b.vy, b.twist) for b in balls])
        taps.append(race.taps)
        if race.ending != RUNNING or race.frame >= seconds * FRAME_RATE:
            break
        advance_frame(race, balls, profile_pieces(track), world)
    status, x, y, vx, vy, twists = np.array(frames).transpose(2, 0, 1)
    motion = x + 1j * y, vx + 1j * vy, twists
    return Recording(track, race, balls, status == ROLLING, *motion, np.array(taps))


def violations(recording: Recording) -> list[str]:
    if not np.isfinite([recording.places, recording.velocities]).all():
        return ["a number is not finite"]
    checks = (_overlaps_at_launch, _escapes, _wall_crossings, _energy_gains)
    return [found for check in checks for found in check(recording)]


def _overlaps_at_launch(seen: Recording) -> Iterator[str]:
    radii = np.array([ball.radius for ball in seen.balls])
    for i in np.flatnonzero(seen.rolling.any(axis=0)):
        frame = seen.rolling[:, i].argmax()
        place = seen.places[frame, i]
        room = np.where(seen.rolling[frame], abs(seen.places[frame] - place) - radii, np.inf)
        room[i] = compile_course(seen.track).stages[0].clearance((place.real, place.imag))[0]
        if room.min() < radii[i] - _ROUNDING:
            yield f"ball {i} started {radii[i] - room.min():.3f} mm into something"


def _escapes(seen: Recording) -> Iterator[str]:
    for i in np.flatnonzero((abs(seen.places) > seen.track.surface.radius).any(axis=0)):
        yield f"ball {i} left the bowl"


def _wall_crossings(seen: Recording) -> Iterator[str]:
    frame, ball = np.nonzero(seen.rolling[:-1])
    before, after = seen.places[frame, ball], seen.places[frame + 1, ball]
    moves, longest = KDTree(np.c_[before.real, before.imag]), abs(after - before).max()
    for barrier in compile_course(seen.track).stages[0].solids:
        for a, b in pairwise(barrier.points @ np.array([1, 1j])):
            near = np.array(moves.query_ball_point((a.real, a.imag), abs(b - a) + longest), int)
            p, q = before[near], after[near]
            for i in ball[near[_straddle(a, b, p, q) & _straddle(p, q, a, b)]]:
                yield f"ball {i} passed through {barrier.key}"


def _straddle(a: Points, b: Points, p: Points, q: Points) -> NDArray[np.bool_]:
    """Whether `p` and `q` lie on opposite sides of the line from `a` to `b`."""
    along = np.conj(b - a)
    return (along * (p - a)).imag * (along * (q - a)).imag < 0


def _energy_gains(seen: Recording) -> Iterator[str]:
    """The field's energy, less what launches and taps bring and the hole takes, may only fall."""
    # pymunk's velocities run half a step ahead of its positions.
    places = seen.places + 0.5 * seen.race.dt * seen.velocities
    radius = abs(places)
    ground = [_ground(seen.track, ball, radius[:, i]) for i, ball in enumerate(seen.balls)]
    height, slope = np.transpose(ground, (1, 2, 0))
    climb = slope * (np.conj(places) * seen.velocities).real / np.maximum(radius, _ROUNDING)
    motion = abs(seen.velocities) ** 2 + climb**2 + SPIN_SHARE * seen.twists**2
    energy = [b.mass for b in seen.balls] * (GRAVITY * height + motion / (2 * ROLLING_SHARE))
    energy[~seen.rolling] = np.nan
    changes = np.nansum(np.diff(energy, axis=0), axis=1) * (np.diff(seen.taps) == 0)
    total = np.concatenate([[0.0], np.cumsum(changes)])
    regained = (total - np.minimum.accumulate(total)).max() / np.nansum(energy, axis=1).max()
    if regained > _HIDDEN_ENERGY:
        yield f"the field gained {regained:.1%} of its energy"


def _ground(track: Track, ball: BallState, radii: Floats) -> tuple[Floats, Floats]:
    """The ball's height above the hole's edge, and its path's slope. It sinks on the lip."""
    profile, hole = surface_profile(track.surface), track.hole.radius
    lip = np.linspace(0, hole, 200)
    slopes = [slope_under(ball, radius, hole, profile_pieces(track)) for radius in lip]
    rise = cumulative_trapezoid(slopes, lip, initial=0)
    height = profile.height(radii) - profile.height(hole)
    return (
        np.where(radii < hole, np.interp(radii, lip, rise - rise[-1]), height),
        np.where(radii < hole, np.interp(radii, lip, slopes), profile.slope(radii)),
    )

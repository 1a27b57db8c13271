"""What must hold in every frame of every race."""

import math
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from whirly.physics.build import sorted_parts
from whirly.physics.engine.energy import SLACK
from whirly.physics.engine.ground import bowl_ground
from whirly.physics.engine.model import ROTOR, Model
from whirly.physics.engine.state import ROLLING, RUNNING, BallState, RaceState
from whirly.racing.drivers import Driver, batch_driver
from whirly.racing.field import Field
from whirly.racing.start import draw_start
from whirly.track.course import Course, Stage, compile_course
from whirly.track.geometry import Floats, lengths, nearest_on
from whirly.track.model import Track
from whirly.track.pace import FRAME_RATE
from whirly.track.primitives import Barrier, Paddle, Rail, Rotor, Shutter, Wheel
from whirly.track.rolling import GRAVITY, ROLLING_SHARE, SPIN_SHARE
from whirly.track.stages.ramp import Ramp

Points = NDArray[np.complex128]

# Of the field's greatest energy, beyond the slack under each ball's ceiling. It allows for overlaps
# that are eased apart up a gentle slope.
ENERGY_TOLERANCE = 0.01
_ROUNDING = 1e-9
_KEPT = attrgetter("status", "stage", "x", "y", "vx", "vy", "twist", "kicks", "push_x", "push_y")


class Recording(NamedTuple):
    """Arrays go by frame and ball, with points as complex numbers. The rest is the final state."""

    course: Course
    model: Model
    race: RaceState
    balls: list[BallState]
    stages: Floats  # −1 for a ball that is on none
    places: Points
    velocities: Points
    twists: Floats
    helped: NDArray[np.bool_]  # by frame: whether a tap, a kick, a boost or a rotor acted
    turns: Floats  # by frame and mover, in radians
    spins: Floats  # in radians a step


def record(
    track: Track, field: Field, seed: int, seconds: float = math.inf, driver: Driver | None = None
) -> Recording:
    start = draw_start(track, field, seed)
    simulation, frames, taps, movers = (driver or batch_driver())(start), [], [], []
    while True:
        simulation.advance(len(frames))
        race, balls = simulation.race(), simulation.balls()
        frames.append([_KEPT(ball) for ball in balls])
        taps.append(race.taps)
        movers.append(
            [(mover.angle, mover.spin, mover.touch_step) for mover in simulation.movers()]
        )
        if race.ending != RUNNING or race.frame >= seconds * FRAME_RATE:
            break
    status, stages, x, y, vx, vy, twists, kicks, *pushes = np.array(frames).transpose(2, 0, 1)
    model = start.setting.model
    turns, spins, touches = np.reshape(movers, (len(frames), -1, 3)).transpose(2, 0, 1)
    rotors = np.array([mover.kind == ROTOR for mover in model.movers], dtype=bool)
    helped = np.diff(np.column_stack([taps, kicks, touches[:, rotors]]), axis=0).any(axis=1)
    boosted = (np.any(pushes, axis=0) & (status == ROLLING)).any(axis=1)
    helped |= boosted[1:] | boosted[:-1]
    motion = np.where(status == ROLLING, stages, -1), x + 1j * y, vx + 1j * vy, twists
    return Recording(compile_course(track), model, race, balls, *motion, helped, turns, spins)


def violations(seen: Recording) -> list[str]:
    if not np.isfinite([seen.places, seen.velocities]).all():
        return ["a number is not finite"]
    checks = (_overlaps_on_arrival, _escapes, _wall_crossings, _arm_crossings)
    stages = enumerate(seen.course.stages)
    found = [
        f for i, stage in stages for check in checks for f in check(seen, seen.stages == i, stage)
    ]
    return [*found, *_energy_gains(seen)]


def _overlaps_on_arrival(seen: Recording, on: NDArray[np.bool_], stage: Stage) -> Iterator[str]:
    radii = np.array([ball.radius for ball in seen.balls])
    for frame, i in np.argwhere(np.diff(on, axis=0, prepend=False) & on):
        place = seen.places[frame, i]
        room = np.where(on[frame], abs(seen.places[frame] - place) - radii, np.inf)
        room[i] = stage.clearance((place.real, place.imag))[0]
        if room.min() < radii[i] - _ROUNDING:
            yield f"ball {i} started {radii[i] - room.min():.3f} mm into something"


def _escapes(seen: Recording, on: NDArray[np.bool_], stage: Stage) -> Iterator[str]:
    outside = on & (stage.floor.room(seen.places.real, seen.places.imag) < 0)
    for i in np.flatnonzero(outside.any(axis=0)):
        yield f"ball {i} left the floor"


def _moves(seen: Recording, on: NDArray[np.bool_]) -> tuple[Floats, Floats, Points, Points]:
    """Each move from one frame to the next: when it began, whose it was, and its two ends."""
    frame, ball = np.nonzero(on[:-1] & on[1:])
    return frame / FRAME_RATE, ball, seen.places[frame, ball], seen.places[frame + 1, ball]


def _wall_crossings(seen: Recording, on: NDArray[np.bool_], stage: Stage) -> Iterator[str]:
    times, ball, before, after = _moves(seen, on)
    if not len(ball):
        return
    moves, longest = KDTree(np.c_[before.real, before.imag]), abs(after - before).max()
    size = min(ball.radius for ball in seen.balls)
    for barrier in (*stage.solids, *stage.shutters):
        line = barrier.points @ np.array([1, 1j])
        corners = line[[0, -1]] if isinstance(barrier, Rail) and barrier.curved else line
        for a, b in pairwise(line):
            near = np.array(moves.query_ball_point((a.real, a.imag), abs(b - a) + longest), int)
            p, q = before[near], after[near]
            for k in near[_straddle(a, b, p, q) & _straddle(p, q, a, b)]:
                if _stood(barrier, times[k]) and not _may_go_round(
                    corners, before[k], after[k], size
                ):
                    yield f"ball {ball[k]} passed through {barrier.key}"


def _stood(barrier: Barrier, time: float) -> bool:
    moments = time, time + 1 / FRAME_RATE
    return not isinstance(barrier, Shutter) or all(map(barrier.is_up, moments))


def _may_go_round(corners: Points, before: complex, after: complex, radius: float) -> bool:
    """A ball that covers more than its width between two frames may have cleared a nearby end."""
    move = abs(after - before)
    return bool(move > 2 * radius and abs(corners - (before + after) / 2).min() < move / 2)


def _straddle(a: Points, b: Points, p: Points, q: Points) -> NDArray[np.bool_]:
    """Whether `p` and `q` lie on opposite sides of the line from `a` to `b`."""
    along = np.conj(b - a)
    return (along * (p - a)).imag * (along * (q - a)).imag < 0


def _arm_crossings(seen: Recording, on: NDArray[np.bool_], stage: Stage) -> Iterator[str]:
    """Turning with a wheel, its arms are fixed walls."""
    times, ball, before, after = _moves(seen, on)
    frames = np.rint(times * FRAME_RATE).astype(int)
    first = seen.model.stages[seen.course.stages.index(stage)].first_mover
    for index, wheel in enumerate(sorted_parts(stage).movers, first):
        if not isinstance(wheel, Wheel):
            continue
        clock = np.arange(len(seen.turns)) / FRAME_RATE
        turns = (
            seen.turns[:, index] if isinstance(wheel, Paddle) else np.radians(wheel.speed * clock)
        )
        axle, until = complex(*wheel.at), wheel.until if isinstance(wheel, Rotor) else math.inf
        p = (before - axle) * np.exp(-1j * turns[frames])
        q = (after - axle) * np.exp(-1j * turns[frames + 1])
        for tip in wheel.tips_at(wheel.start_angle) @ np.array([1, 1j]) - axle:
            crossed = _straddle(0j, tip, p, q) & _straddle(p, q, 0j, tip)
            for k in np.flatnonzero(crossed & (clock[frames + 1] < until)):
                if not _may_go_round(np.array([0, tip]), p[k], q[k], seen.balls[ball[k]].radius):
                    yield f"ball {ball[k]} passed through {wheel.key}"


def _energy_gains(seen: Recording) -> Iterator[str]:
    """The field's energy may only fall, with the paddles', but for the frames that are `helped`."""
    energy = np.full(seen.stages.shape, np.nan)
    for index in range(len(seen.course.stages)):
        for i, ball in enumerate(seen.balls):
            frames = np.flatnonzero(seen.stages[:, i] == index)
            energy[frames, i] = ball.mass * _energy(seen, index, i, frames)
    moments = np.array([mover.moment for mover in seen.model.movers])
    spinning = moments * (seen.spins * seen.model.rate) ** 2 / (2 * ROLLING_SHARE * GRAVITY)
    energy = np.column_stack([energy, spinning])
    changes = np.nansum(np.diff(energy, axis=0), axis=1) * ~seen.helped
    changes[list(_frames_across_boosters(seen))] = 0
    total = np.concatenate([[0.0], np.cumsum(changes)])
    regained = (total - np.minimum.accumulate(total)).max()
    most = np.nansum(abs(energy), axis=1).max()
    lift = max(_lifts_by_gates(seen), default=0.0)
    slack = sum(ball.mass * (SLACK * ball.radius + lift) for ball in seen.balls)
    if regained > ENERGY_TOLERANCE * most + slack:
        yield f"the field gained {regained / most:.1%} of its energy"


def _frames_across_boosters(seen: Recording) -> Iterator[int]:
    """A ball can cut a booster's corner between two frames, and be seen on it in neither."""
    for index, stage in enumerate(seen.course.stages):
        times, _, before, after = _moves(seen, seen.stages == index)
        for corners in (c.points @ np.array([1, 1j]) for c in stage.coatings if any(c.push)):
            for a, b in zip(corners, np.roll(corners, 1), strict=True):
                crossed = _straddle(a, b, before, after) & _straddle(before, after, a, b)
                yield from np.rint(times[crossed] * FRAME_RATE).astype(int)


def _lifts_by_gates(seen: Recording) -> Iterator[float]:
    """A gate that rises under a ball on a ramp shoves it uphill, with the crowd behind it."""
    radii = np.array([ball.radius for ball in seen.balls])
    for index, stage in enumerate(seen.course.stages):
        for gate in stage.shutters if isinstance(stage.floor, Ramp) else ():
            up = np.array([gate.is_up(frame / FRAME_RATE) for frame in range(len(seen.stages))])
            rises = ~up & np.append(up[1:], False)
            for frame, i in np.argwhere(rises[:, None] & (seen.stages == index)):
                place = np.array([seen.places[frame, i].real, seen.places[frame, i].imag])
                gap = lengths(nearest_on(*gate.segments, place) - place).min() - gate.reach
                slope = seen.model.stages[index].slope + math.hypot(*seen.course.lean)
                yield max(radii[i] - gap, 0.0) * slope


def _energy(seen: Recording, index: int, i: int, frames: NDArray[np.intp]) -> Floats:
    """As a height. Over a hole or its lid, the engine says how the ground lies."""
    floor, model = seen.course.stages[index].floor, seen.model
    places, velocities = seen.places[frames, i], seen.velocities[frames, i]
    height, (up_x, up_y) = (
        floor.height(places.real, places.imag),
        floor.gradient(places.real, places.imag),
    )
    uphill, stage = up_x + 1j * up_y, model.stages[index]
    for k in np.flatnonzero(abs(places) < stage.hole_radius):
        lidded, distance = frames[k] / FRAME_RATE <= stage.opens, abs(places[k])
        height[k], slope = bowl_ground(seen.balls[i], distance, stage, lidded, model)
        uphill[k] = slope * places[k] / max(distance, _ROUNDING)
    # Velocities run half a step ahead of places. By then a bowl's uphill has turned a little.
    ahead = places + 0.5 * model.dt * velocities
    turned = (
        np.exp(1j * np.angle(ahead * np.conj(places)).clip(-0.5, 0.5)) if stage.hole_radius else 1
    )
    climb = (np.conj(uphill * turned) * velocities).real
    height += 0.25 * model.dt * (climb + (np.conj(uphill) * velocities).real)
    level = model.upright * height - (np.conj(complex(*seen.course.lean)) * ahead).real
    motion = abs(velocities) ** 2 + climb**2 + SPIN_SHARE * seen.twists[frames, i] ** 2
    return level + motion / (2 * ROLLING_SHARE * GRAVITY)

"""The force law: a solid ball rolling on a surface of revolution, seen from above.

Like step.py this is written in the Python that numba compiles, and uses only + − × ÷ and square
roots, which give the same bits either way.
"""

from collections.abc import Sequence
from math import sqrt

from whirly.physics.engine.slope import SEAT_SHARE, slope_under
from whirly.physics.engine.state import BallState, Piece, RaceState
from whirly.track.rolling import GRAVITY, ROLLING_SHARE, SPIN_SHARE

# Any higher, and balls on the lip lock into arches.
LIP_RESISTANCE = 0.05
# Fitted: discs jam where real marbles would dip and ride over each other, so a sinking ball's
# contact radius loses this share of its distance past the edge.
LIP_SHRINK = 0.5

# A wide ball's knocks against the hole's far edge, spread out as damping per second.
_SEAT_DAMPING = 30.0
# On steeper slopes a ball turns so far in one step that its energy needs checking.
_STEEP = 0.5
_AXIS = 1e-9


def apply_surface(ball: BallState, race: RaceState, pieces: Sequence[Piece]) -> float:
    """Set the ball's force for the coming step, and return its contact radius for that step."""
    dt, hole, vx, vy = race.dt, race.hole_radius, ball.vx, ball.vy
    # pymunk moves a body before it applies forces. Taken where the ball is now, they add energy.
    x, y = ball.x + vx * dt, ball.y + vy * dt
    radius = sqrt(x * x + y * y) + _AXIS
    per_radius = 1 / radius
    out_x, out_y = x * per_radius, y * per_radius
    outward, around = vx * out_x + vy * out_y, vy * out_x - vx * out_y
    turn_rate = around * per_radius

    if len(pieces) == 1 and radius > hole and radius + outward * dt > hole:
        slope = slope_ahead = pieces[0].c1
        slope_rate, passes = 0.0, 1
    else:
        slope = slope_under(ball, radius, hole, pieces)
        pull = _pull(slope, around, turn_rate, SPIN_SHARE * ball.twist)
        travel = 0.5 * (outward - 0.5 * pull * dt) * dt
        slope_ahead = slope_under(ball, abs(radius + travel), hole, pieces)
        slope_behind = slope_under(ball, abs(radius - travel), hole, pieces)
        slope_rate, passes = (slope_ahead - slope_behind) * race.rate, 2
    stretch, flatness = sqrt(1 + slope_ahead * slope_ahead), 1 / (1 + slope * slope)

    # The true motion is that half-way through the kicks. On a curved profile it takes a second
    # pass to find, or the many tight laps of a funnel's throat would add up the error.
    kick, side_kick, twist = 0.0, 0.0, ball.twist
    for _ in range(passes):
        # Spin about the surface's normal steers the ball like a gyroscope.
        gyroscopic = SPIN_SHARE * 0.5 * (ball.twist + twist)
        side_kick = -gyroscopic * slope_rate * flatness * dt
        mid_around = around + 0.5 * side_kick
        turn_rate = mid_around * per_radius
        kick = -_pull(slope, mid_around, turn_rate, gyroscopic) * dt
        if ball.stretch == 0:
            kick *= 1.5  # pymunk's velocities run half a step ahead of its positions
        elif ball.stretch != stretch:
            # Where the slope changes, it is the speed along the surface that carries over.
            kick += (outward + 0.5 * kick) * (ball.stretch / stretch - 1)
        twisting = mid_around * slope_rate * flatness - (outward + 0.5 * kick) * slope * turn_rate
        twist = ball.twist + twisting * dt

    resistance, contact_radius, slowing = ball.rolling_resistance, ball.radius, 0.0
    if radius < hole:
        resistance, twist = LIP_RESISTANCE, 0.0
        contact_radius -= LIP_SHRINK * min(hole - radius, ball.radius)
        if ball.radius >= hole and radius < SEAT_SHARE * hole:
            slowing = _SEAT_DAMPING * dt
    load = GRAVITY + slope * around * turn_rate + slope_rate * outward
    braking = ROLLING_SHARE * resistance * load * flatness * stretch * dt if load > 0 else 0.0
    speed = sqrt(vx * vx + vy * vy + slope * slope * outward * outward)
    if speed * (1 - slowing) > braking:
        slowing += braking / speed
    else:
        # All but at rest: rolling resistance holds it against as much of the slope as it can.
        slowing = 1.0
        kick -= max(-braking, min(braking, kick))

    ball.free_vx = vx + kick * out_x - side_kick * out_y - slowing * vx
    ball.free_vy = vy + kick * out_y + side_kick * out_x - slowing * vy
    if abs(slope) > _STEEP and ball.stretch != 0:
        _cap_energy(ball, twist if radius >= hole else ball.twist, race, pieces)
    inertia = ball.mass * race.rate
    ball.force_x, ball.force_y = (ball.free_vx - vx) * inertia, (ball.free_vy - vy) * inertia
    ball.stretch, ball.twist = stretch, twist
    ball.swept += abs(turn_rate) * dt
    return contact_radius


def _pull(slope: float, around: float, turn_rate: float, gyroscopic: float) -> float:
    """Acceleration towards the axis, in plan."""
    lean = ROLLING_SHARE * GRAVITY + turn_rate * (slope * around - gyroscopic)
    return slope * lean * (1 / (1 + slope * slope))


def _cap_energy(ball: BallState, twist: float, race: RaceState, pieces: Sequence[Piece]) -> None:
    """Slow the ball if the coming step would leave it more energy than its fall provides."""
    half, hole = 0.5 * race.dt, race.hole_radius
    x, y = ball.x + ball.vx * race.dt, ball.y + ball.vy * race.dt
    x0, y0 = x - ball.vx * half, y - ball.vy * half
    x1, y1 = x + ball.free_vx * half, y + ball.free_vy * half
    r0, r1 = sqrt(x0 * x0 + y0 * y0) + _AXIS, sqrt(x1 * x1 + y1 * y1) + _AXIS
    s0, s1 = slope_under(ball, r0, hole, pieces), slope_under(ball, r1, hole, pieces)
    rise = (r1 - r0) * (s0 + 4 * slope_under(ball, 0.5 * (r0 + r1), hole, pieces) + s1) / 6
    climb0 = s0 * (ball.vx * x0 + ball.vy * y0) / r0
    climb1 = s1 * (ball.free_vx * x1 + ball.free_vy * y1) / r1
    allowed = ball.vx * ball.vx + ball.vy * ball.vy + climb0 * climb0
    allowed += SPIN_SHARE * (ball.twist * ball.twist - twist * twist)
    allowed = max(0.0, allowed - 2 * ROLLING_SHARE * GRAVITY * rise)
    wanted = ball.free_vx * ball.free_vx + ball.free_vy * ball.free_vy + climb1 * climb1
    if wanted > allowed:
        share = sqrt(allowed / wanted)
        ball.free_vx *= share
        ball.free_vy *= share


def temper_knock(ball: BallState) -> bool:
    """Correct a knock for the slope, and say whether that changed the ball's velocity.

    pymunk works in plan, where a speed up or down a slope looks smaller than it is. The ball
    keeps the energy that pymunk gave it, rather than the speed.
    """
    before = ball.free_vx * ball.x + ball.free_vy * ball.y
    after = ball.vx * ball.x + ball.vy * ball.y
    gain = after * after - before * before
    if gain <= 0:
        return False
    tempered = sqrt(before * before + gain / (ball.stretch * ball.stretch))
    change = ((tempered if after > 0 else -tempered) - after) / (ball.x * ball.x + ball.y * ball.y)
    ball.vx += change * ball.x
    ball.vy += change * ball.y
    return True

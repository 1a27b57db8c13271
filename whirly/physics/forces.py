"""The force law: a solid ball rolling on a surface of revolution, seen from above.

Like step.py this is written in the Python that numba compiles, and uses only + − × ÷ and square
roots, which give the same bits either way.
"""

from collections.abc import Sequence
from math import sqrt

from whirly.physics.state import BallState, Piece, RaceState
from whirly.track.pace import GRAVITY, ROLLING_SHARE, SPIN_SHARE

LIP_SLOPE_CAP = 2.0
# Any higher, and balls on the lip lock into arches.
LIP_RESISTANCE = 0.05
# Fitted: discs jam where real marbles would dip and ride over each other, so a sinking ball's
# contact radius loses this share of its distance past the edge.
LIP_SHRINK = 0.5
# Within this share of the hole's radius a wide ball meets the far edge too. Its funnel is rounded
# off there, and the knock against that edge is spread out as damping, per second.
SEAT_SHARE = 3 / 13
SEAT_DAMPING = 30.0

_AXIS = 1e-9


def piece_at(pieces: Sequence[Piece], radius: float) -> Piece:
    low, high = 0, len(pieces) - 1
    while low < high:
        middle = (low + high + 1) // 2
        if pieces[middle].start <= radius:
            low = middle
        else:
            high = middle - 1
    return pieces[low]


def slope_under(ball: BallState, radius: float, hole: float, pieces: Sequence[Piece]) -> float:
    """Rise over run of the path of the ball's centre. Past the hole's edge it rides the lip."""
    piece = piece_at(pieces, radius)
    t = radius - piece.start
    slope = piece.c1 + t * (2 * piece.c2 + 3 * piece.c3 * t)
    past_edge = hole - radius
    if past_edge <= 0:
        return slope
    upright = ball.radius * ball.radius - past_edge * past_edge
    if past_edge * past_edge >= LIP_SLOPE_CAP * LIP_SLOPE_CAP * upright:
        slope = max(slope, LIP_SLOPE_CAP)
    else:
        slope = max(slope, past_edge / sqrt(upright))
    if ball.radius >= hole:
        slope *= min(1.0, radius / (SEAT_SHARE * hole))
    return slope


def apply_surface(ball: BallState, race: RaceState, pieces: Sequence[Piece]) -> float:
    """Set the ball's force for the coming step, and return its contact radius for that step."""
    dt, hole, vx, vy = race.dt, race.hole_radius, ball.vx, ball.vy
    # pymunk moves a body before it applies forces. Taken where the ball is now, they add energy.
    x, y = ball.x + vx * dt, ball.y + vy * dt
    radius = max(sqrt(x * x + y * y), _AXIS)
    per_radius = 1 / radius
    out_x, out_y = x * per_radius, y * per_radius
    outward = vx * out_x + vy * out_y
    around = vy * out_x - vx * out_y

    if len(pieces) == 1 and radius + min(outward * dt, 0.0) > hole:
        slope = slope_ahead = pieces[0].c1
    else:
        slope = slope_under(ball, radius, hole, pieces)
        slope_ahead = slope_under(ball, abs(radius + 0.5 * outward * dt), hole, pieces)
    stretch = sqrt(1 + slope_ahead * slope_ahead)
    flatness = 1 / (1 + slope * slope)
    turn_rate = around * per_radius
    slope_rate = 2 * (slope_ahead - slope) / dt
    # Spin about the surface's normal steers the ball like a gyroscope. The lip scrubs it off.
    tilt_rate = slope_rate * flatness
    gyroscopic = SPIN_SHARE * ball.twist

    pull = -slope * flatness * (ROLLING_SHARE * GRAVITY + turn_rate * (slope * around - gyroscopic))
    # pymunk's velocities run half a step ahead of its positions, so a first step makes that up.
    kick = pull * dt * (1.5 if ball.stretch == 0 else 1.0)
    side_kick = -gyroscopic * tilt_rate * dt
    if ball.stretch != 0:
        # Where the slope changes, speed along the surface is what carries over. Integrating that
        # exactly keeps the lip, where it changes abruptly, from making energy.
        kick += (outward + 0.5 * kick) * (ball.stretch / stretch - 1)
    twisting = around * tilt_rate - (outward + 0.5 * kick) * slope * turn_rate
    ball.twist = ball.twist + twisting * dt if radius > hole else 0.0
    load = max(0.0, GRAVITY + slope * around * turn_rate + slope_rate * outward)

    resistance, contact_radius, damping = ball.rolling_resistance, ball.radius, 0.0
    if radius < hole:
        resistance = LIP_RESISTANCE
        contact_radius -= LIP_SHRINK * min(hole - radius, ball.radius)
        if ball.radius >= hole and radius < SEAT_SHARE * hole:
            damping = SEAT_DAMPING * dt
    braking = ROLLING_SHARE * resistance * load * sqrt(flatness) * dt
    climb = slope * outward
    speed = sqrt(vx * vx + vy * vy + climb * climb)
    if speed > braking:
        slowing = min(1.0, braking / speed + damping)
    else:
        # All but at rest: rolling resistance holds it against as much of the slope as it can.
        slowing = 1.0
        kick -= max(-braking, min(braking, kick))

    change_x = kick * out_x - side_kick * out_y - slowing * vx
    change_y = kick * out_y + side_kick * out_x - slowing * vy
    ball.force_x, ball.force_y = change_x * (ball.mass / dt), change_y * (ball.mass / dt)
    ball.free_vx, ball.free_vy = vx + change_x, vy + change_y
    ball.stretch = stretch
    ball.swept += turn_rate * dt
    return contact_radius

"""No ball gains energy that nothing gave it, however rough the floor or hard the knock.

Each ball has a ceiling, which follows its energy down and rises only with what a knock, a tap, a
mover, a booster or a chute hands over. On a smooth curve the step's error never reaches it, and on
a gentle cone or a ramp there is too little error to need one.
"""

from math import sqrt

from whirly.physics.engine.ground import LIP_SLOPE_CAP, slope_parts
from whirly.physics.engine.model import Model
from whirly.physics.engine.state import BallState
from whirly.track.rolling import GRAVITY, ROLLING_SHARE, SPIN_SHARE

# How far a ceiling stays above the energy, as a height, in radii of the ball.
SLACK = 0.03
HEIGHT_PER_SPEED_SQUARED = 1 / (2 * ROLLING_SHARE * GRAVITY)
# The share of its speed with which a ball comes back from a bank that it cannot climb.
_REBOUND = 0.4
_TRIES = 8


def motion_energy(ball: BallState, model: Model) -> tuple[float, float]:
    """Its kinetic energy, and its rise in the half step by which its velocity runs ahead."""
    vx, vy = ball.vx, ball.vy
    outward, around = slope_parts(ball, vx, vy)
    # Going straight on round a bowl is going up it, the more so by the end of that half step.
    veer = min(0.5 * model.dt * abs(around) * ball.curl, 0.5) * abs(around)
    climb = ball.slope * (outward + veer)
    squares = vx * vx + vy * vy + climb * climb + SPIN_SHARE * ball.twist * ball.twist
    rise = model.upright * ball.slope * (outward + 0.5 * veer)
    rise -= model.lean_x * vx + model.lean_y * vy
    return squares * HEIGHT_PER_SPEED_SQUARED, 0.5 * model.dt * rise


def energy_of(ball: BallState, model: Model) -> float:
    kinetic, rise = motion_energy(ball, model)
    return ball.level + rise + kinetic


def resting_error(ball: BallState, model: Model) -> float:
    """What a ball that leans on something may seem to gain: its fall from rest in half a step.

    To take that back would stop it from ever setting off along a wall.
    """
    drop = 0.5 * model.dt * (min(abs(ball.slope), 1.0) + abs(model.lean_x) + abs(model.lean_y))
    return 0.5 * ROLLING_SHARE * GRAVITY * drop * drop


def recharge(ball: BallState, model: Model) -> None:
    """Accept whatever energy the ball now has."""
    ball.ceiling = energy_of(ball, model) + SLACK * ball.radius


def allow_for_boost(ball: BallState, model: Model) -> None:
    """Raise its ceiling by the most work that a booster could do on it in this step."""
    boost = sqrt(ball.push_x * ball.push_x + ball.push_y * ball.push_y) * model.dt
    speed = sqrt(max(ball.ceiling - ball.level, 0.0) / HEIGHT_PER_SPEED_SQUARED)
    ball.ceiling += boost * (2 * speed + boost) * HEIGHT_PER_SPEED_SQUARED


def keep_under_ceiling(ball: BallState, model: Model) -> None:
    energy = limit_energy(ball, ball.ceiling, model)
    ball.ceiling = max(energy, min(ball.ceiling, energy + SLACK * ball.radius))


def limit_energy(ball: BallState, most: float, model: Model) -> float:
    """Scale its motion by the k, up to 1, for which level + k·rise + k²·kinetic is `most`.

    Return its energy then. Across a cliff that sum is rough, and can take several tries.
    """
    kinetic, rise = motion_energy(ball, model)
    energy, allowed = ball.level + (rise + kinetic), most
    for _ in range(_TRIES):
        if not (ball.level + rise + kinetic > allowed and kinetic > 0):
            break
        root = sqrt(max(0.0, rise * rise + 4 * kinetic * (most - ball.level)))
        share = min(1.0, max(0.0, (root - rise) / (2 * kinetic)))
        ball.vx *= share
        ball.vy *= share
        ball.twist *= share
        energy = ball.level + share * (rise + share * kinetic)
        if abs(ball.slope) <= LIP_SLOPE_CAP:
            break
        allowed = max(most, ball.level) + SLACK * ball.radius
        kinetic, rise = motion_energy(ball, model)
    return energy


def turn_back(ball: BallState) -> None:
    """The step took it higher than it can go, up a bank that is too short to have been felt."""
    outward = (1 + _REBOUND) * slope_parts(ball, ball.vx, ball.vy)[0]
    ball.x, ball.y = ball.last_x, ball.last_y
    ball.vx -= outward * ball.out_x
    ball.vy -= outward * ball.out_y

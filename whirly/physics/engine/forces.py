"""The force law: a solid ball that rolls without slipping, seen from above.

With the floor's slope s, its rate of change ṡ as the ball moves, speed u up the slope and w across
it, turn rate ω = w/r about a bowl's axis (0 on a ramp), twist q and rolling resistance c:

    du/dt = [(5/7)·(g_u − s·g) − s·ω·(s·w − (2/7)·q) − s·ṡ·u] / (1 + s²)
    dw/dt = (5/7)·g_w − (2/7)·q·ṡ / (1 + s²)
    dq/dt = w·ṡ / (1 + s²) − s·u·ω
    drag  = (5/7)·c·(g + s·g_u + s·w·ω + ṡ·u) / √(1 + s²)

g is gravity square to the table, and g_u and g_w are its parts along a tilted one. The terms that
come of u and w turning with the ball are absent, since velocities are kept in x and y.
"""

from math import sqrt

from whirly.physics.engine.ground import (
    SEAT_SHARE,
    bowl_ground,
    root_and_inverse,
    slope_parts,
)
from whirly.physics.engine.model import Model, StageModel
from whirly.physics.engine.state import BallState
from whirly.track.rolling import GRAVITY, ROLLING_SHARE, SPIN_SHARE

# A wide ball's knocks against the hole's far edge, spread out as damping per second.
_SEAT_DAMPING = 30.0


def roll_straight(ball: BallState, stage: StageModel, model: Model) -> None:
    """Give a surveyed ball its next velocity, where ṡ is 0: on a ramp, or on a cone."""
    outward, around = slope_parts(ball, ball.vx, ball.vy)
    lean_out, lean_around = slope_parts(ball, model.lean_x, model.lean_y)
    kick = _pull(ball, around, ball.twist, lean_out, model) * (stage.flatness * model.dt)
    side_kick = ROLLING_SHARE * GRAVITY * model.dt * lean_around
    turn = around * (ball.curl * model.dt)
    ball.twist -= (outward + 0.5 * kick) * (ball.slope * turn)
    load = _load(ball, around, lean_out, model) * (stage.flatness * stage.stretch)
    _kick(ball, kick, side_kick, load, 0.0, stage, model)
    ball.swept += abs(turn)


def roll_over_bends(ball: BallState, stage: StageModel, lidded: int, model: Model) -> None:
    """The same, anywhere: on a curved profile, a lid or the hole's lip."""
    outward, around = slope_parts(ball, ball.vx, ball.vy)
    lean_out, lean_around = slope_parts(ball, model.lean_x, model.lean_y)
    flatness = 1 / (1 + ball.slope * ball.slope)
    pull = _pull(ball, around, ball.twist, lean_out, model) * flatness
    stretch, slope_rate = _bend(ball, outward + 0.5 * pull * model.dt, stage, lidded, model)

    # The true motion is that half-way through the step's kicks. It takes a second pass to find,
    # or the many tight laps of a funnel's throat would add up the error.
    kick, side_kick, twist = 0.0, 0.0, ball.twist
    for _ in range(2):
        mid_twist = 0.5 * (ball.twist + twist)
        steering = SPIN_SHARE * mid_twist * slope_rate * flatness
        side_kick = (ROLLING_SHARE * GRAVITY * lean_around - steering) * model.dt
        mid_around = around + 0.5 * side_kick
        kick = _pull(ball, mid_around, mid_twist, lean_out, model) * flatness * model.dt
        kick = _over_the_bend(ball, kick, outward, stretch)
        twisting = slope_rate * flatness - (outward + 0.5 * kick) * ball.slope * ball.curl
        twist = ball.twist + twisting * mid_around * model.dt

    damping = 0.0
    if ball.distance < stage.hole_radius and not lidded:
        twist = 0.0
        if ball.radius >= stage.hole_radius and ball.distance < SEAT_SHARE * stage.hole_radius:
            damping = _SEAT_DAMPING * model.dt
    load = (_load(ball, around, lean_out, model) + slope_rate * outward) * flatness * stretch
    _kick(ball, kick, side_kick, load, damping, stage, model)
    ball.stretch, ball.twist = stretch, twist
    ball.swept += abs(around) * ball.curl * model.dt


def _load(ball: BallState, around: float, lean_out: float, model: Model) -> float:
    """g + s·g_u + s·w·ω"""
    slope = ball.slope
    return GRAVITY * (model.upright + slope * lean_out) + slope * ball.curl * (around * around)


def _pull(ball: BallState, around: float, twist: float, lean_out: float, model: Model) -> float:
    """du/dt, times 1 + s², and but for the term in ṡ."""
    slope = ball.slope
    gravity = ROLLING_SHARE * GRAVITY * (lean_out - slope * model.upright)
    return gravity - slope * ball.curl * around * (slope * around - SPIN_SHARE * twist)


def _bend(
    ball: BallState, outward: float, stage: StageModel, lidded: int, model: Model
) -> tuple[float, float]:
    """√(1 + s²) half a step ahead, and ṡ."""
    if stage.hole_radius == 0:
        return stage.stretch, 0.0
    travel = 0.5 * outward * model.dt
    ahead = bowl_ground(ball, abs(ball.distance + travel), stage, lidded, model)[1]
    behind = bowl_ground(ball, abs(ball.distance - travel), stage, lidded, model)[1]
    return sqrt(1 + ahead * ahead), (ahead - behind) * model.rate


def _over_the_bend(ball: BallState, kick: float, outward: float, stretch: float) -> float:
    """The term in ṡ: where the slope changes, it is the speed along the floor that carries over."""
    if ball.stretch == stretch:
        return kick
    if ball.stretch == 0:
        return 1.5 * kick  # its first step, which puts its velocity half a step ahead
    return kick + (outward + 0.5 * kick) * (ball.stretch / stretch - 1)


def _kick(
    ball: BallState,
    kick: float,
    side_kick: float,
    load: float,
    damping: float,
    stage: StageModel,
    model: Model,
) -> None:
    """Change its velocity up the slope and across it. Add any boost, and take off the drag."""
    if stage.end_coat > stage.first_coat:
        boost, side_boost = slope_parts(ball, ball.push_x, ball.push_y)
        boost /= sqrt(1 + ball.slope * ball.slope)  # it acts along the floor
        kick, side_kick = kick + boost * model.dt, side_kick + side_boost * model.dt
    drag = ROLLING_SHARE * model.dt * ball.resistance * max(load, 0.0)
    vx, vy, out_x, out_y = ball.vx, ball.vy, ball.out_x, ball.out_y
    climb = ball.slope * (vx * out_x + vy * out_y)
    speed, per_speed = root_and_inverse(vx * vx + vy * vy + climb * climb)
    if speed * (1 - damping) > drag:
        kept, felt = 1 - damping - drag * per_speed, 1.0
    else:
        # All but at rest: rolling resistance holds it against as much of the slope as it can.
        push = sqrt(kick * kick + side_kick * side_kick)
        kept, felt = 0.0, 1 - drag / push if push > drag else 0.0
    ball.vx = kept * vx + felt * (kick * out_x - side_kick * out_y)
    ball.vy = kept * vy + felt * (kick * out_y + side_kick * out_x)

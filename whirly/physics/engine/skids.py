"""A ball comes off a wall with its old spin, and hops and skids until it rolls again.

Its velocity is the one that it will roll at, which skidding does not change. But the skid carries
it further from the wall, and down a slope that costs it height for which it gets no speed.
"""

from math import sqrt

from whirly.physics.engine.ground import slope_parts
from whirly.physics.engine.model import Model
from whirly.physics.engine.state import BallState, Contact
from whirly.track.rolling import GRAVITY, ROLLING_SHARE, SPIN_SHARE

FLOOR_FRICTION = 0.4
# A level knock changes a ball's speed by this share more than it changes its rolling speed.
_OVERSHOOT = SPIN_SHARE / ROLLING_SHARE


def start_skid(ball: BallState, contact: Contact, tip: float, climb: float, right: float) -> None:
    """`climb` and `right` are what friction with the wall added to its rolling speed.

    `tip` is the sine of the angle at which the wall's push dips into the floor.
    """
    nx, ny, knock = contact.nx, contact.ny, contact.impulse * ball.lightness
    closing = -(ball.last_vx * nx + ball.last_vy * ny)
    # However springy the wall, the ball leaves it no faster than it came.
    away = min(_OVERSHOOT * knock, 2 * closing - knock) - climb
    if away <= 0:
        return
    aside = _OVERSHOOT * right
    ball.skid_x, ball.skid_y = away * nx + aside * ny, away * ny - aside * nx
    hop = max(climb - tip * knock, 0.0) / ROLLING_SHARE
    # Friction starts late by the time of the hop's rise. An even slowing covers half the ground.
    ball.skid_time = (hop + 0.5 * sqrt(away * away + aside * aside) / FLOOR_FRICTION) / GRAVITY


def skid(ball: BallState, model: Model) -> None:
    """Only downhill, so that no ball can seem to gain energy by it."""
    time = min(ball.skid_time, model.dt)
    dx, dy = ball.skid_x * time, ball.skid_y * time
    rise = model.upright * ball.slope * slope_parts(ball, dx, dy)[0]
    if rise > model.lean_x * dx + model.lean_y * dy:
        ball.skid_time = 0.0
    else:
        ball.x, ball.y, ball.skid_time = ball.x + dx, ball.y + dy, ball.skid_time - time

"""What a knock between smooth discs in a plane misses of one between balls that roll on a slope.

pymunk finds each ball's change of velocity. Friction is added here, because most of it acts up and
down, where pymunk cannot see. An impulse is a ball's mass times the change in its rolling speed.
"""

from math import sqrt

from whirly.physics.engine.ground import slope_parts
from whirly.physics.engine.skids import FLOOR_FRICTION, start_skid
from whirly.physics.engine.state import NOBODY, BallState, Contact, State
from whirly.track.rolling import ROLLING_SHARE, SPIN_SHARE

# Coulomb friction for each unit of a track's `friction`. Its default of 0.1 then gives handbooks'
# figures: 0.15 for glass on glass, and 0.4 for glass on a wall.
BALL_FRICTION, WALL_FRICTION = 1.5, 4.0
# Fitted, to crowds on several cones. Single knocks need neither, but real balls in a pack skid and
# rattle between their knocks, and rub more for it; a large one among small ones most of all.
CROWD_RUB, UNEVEN_RUB = 1.16, 1.45
_MOST_HELD = 0.25  # by then a ball that is pressed to the floor has stopped sliding
# To stop a slip takes an impulse of 2/7 of it, which changes a rolling speed by 5/7 as much.
_TO_STOP_A_SLIP = SPIN_SHARE * ROLLING_SHARE
# An impulse at the equator changes the twist this many times as much as the rolling speed.
_TWIST_GAIN = 1 / SPIN_SHARE
_INERTIA = 2 / 5


def take_knock(ball: BallState, dvx: float, dvy: float) -> None:
    """In plan, a speed up or down a slope looks smaller than it is.

    So the ball keeps the energy that pymunk gave it along the slope, rather than the speed:
    (1 + s²)·(u² − before²) = after² − before².
    """
    ball.knock_x, ball.knock_y = dvx, dvy
    before = slope_parts(ball, ball.vx, ball.vy)[0]
    after = before + slope_parts(ball, dvx, dvy)[0]
    gain, change = after * after - before * before, 0.0
    if gain > 0:
        tempered = sqrt(before * before + gain / (ball.stretch * ball.stretch))
        change = (tempered if after > 0 else -tempered) - after
    ball.vx += dvx + change * ball.out_x
    ball.vy += dvy + change * ball.out_y


def add_friction(state: State, passes: int) -> None:
    count = state.race.contacts
    for _ in range(1 if count == 1 else passes):
        for i in range(count):
            _claim_impulse(state.contacts[i], state)
    for i in range(count):
        contact = state.contacts[i]
        if contact.impulse > 0 and contact.second == NOBODY:
            _rub_wall(state.balls[contact.first], contact)
        elif contact.impulse > 0:
            _rub_balls(state.balls[contact.first], state.balls[contact.second], contact)


def _claim_impulse(contact: Contact, state: State) -> None:
    """Take this contact's part out of its balls' knocks. A ball in a train has several."""
    ball, nx, ny = state.balls[contact.first], contact.nx, contact.ny
    more = ball.mass * (ball.knock_x * nx + ball.knock_y * ny)
    if contact.second != NOBODY:
        other = state.balls[contact.second]
        more = 0.5 * (more - other.mass * (other.knock_x * nx + other.knock_y * ny))
        more = max(more, -contact.impulse)
        other.knock_x += more * nx * other.lightness
        other.knock_y += more * ny * other.lightness
    more = max(more, -contact.impulse)
    ball.knock_x -= more * nx * ball.lightness
    ball.knock_y -= more * ny * ball.lightness
    contact.impulse += more


def _rub_wall(ball: BallState, contact: Contact) -> None:
    """Along a wall a ball rolls on both it and the floor, and feels the resistance of each."""
    nx, ny = contact.nx, contact.ny
    # A wall is upright, so on a slope it meets a ball above or below the ball's own equator.
    tip = ball.slope * slope_parts(ball, nx, ny)[0] / ball.stretch
    rise, aside = _slip(ball, nx, ny, 1 + tip)
    if tip < 0 and rise < 0:
        # A push down the slope partly lifts the ball off the floor, which is no use for rolling.
        rebound = contact.impulse + ball.mass * (ball.last_vx * nx + ball.last_vy * ny)
        lost = min(tip * tip * contact.impulse, max(rebound, 0.0))
        _push(ball, -lost * nx, -lost * ny)
    limit = WALL_FRICTION * contact.grip * ball.grip * contact.impulse
    drag = _drag(sqrt(rise * rise + aside * aside), ball.mass, limit)
    _rub(ball, nx, ny, 1 + tip, drag * rise, drag * aside)
    start_skid(ball, contact, tip, -drag * rise * ball.lightness, drag * aside * ball.lightness)
    # Merely leaning costs nothing, or marbles would stall on spirals that `check` passes.
    load = min(contact.impulse * ball.lightness, 2 * max(-rise, 0.0))
    most = ball.resistance * load
    spin = ball.twist - tip * (ball.vy * nx - ball.vx * ny)
    torque = min(max(spin * _TO_STOP_A_SLIP, -most), most)
    ball.twist -= _TWIST_GAIN * torque
    ball.vx -= tip * torque * ny
    ball.vy += tip * torque * nx


def _rub_balls(ball: BallState, other: BallState, contact: Contact) -> None:
    """Two that roll the same way rub hardest: one's front goes down as the other's back rises."""
    nx, ny, mass = contact.nx, contact.ny, 1 / (ball.lightness + other.lightness)
    # The sine, secant and tangent of the angle at which the normal dips into the first ball.
    sine = (other.radius - ball.radius) / (other.radius + ball.radius)
    secant = 1 / sqrt(1 - sine * sine)
    dip, share = sine * secant, ball.lightness * mass
    closing = (other.last_vx - ball.last_vx) * nx + (other.last_vy - ball.last_vy) * ny
    bounce = min(contact.impulse, 2 * mass * max(closing, 0.0))

    rise, aside = _slip(ball, nx, ny, 1 + sine)
    other_rise, other_aside = _slip(other, -nx, -ny, 1 - sine)
    rise, aside = rise - other_rise, aside + other_aside
    # Along a sloping normal the bounce itself makes slip, as does the floor's grip on the smaller.
    spun = FLOOR_FRICTION * dip * (share if dip > 0 else 1 - share) / _INERTIA
    rise += (sine + spun) * bounce * (1 + _pinning(dip, 0.0, share)) / (ROLLING_SHARE * mass)

    slip = sqrt(rise * rise + aside * aside)
    friction = BALL_FRICTION * ball.grip * other.grip * secant
    friction *= CROWD_RUB * (1 + UNEVEN_RUB * abs(sine))
    rub = _drag(slip, mass, friction * contact.impulse) * rise / (contact.impulse * secant)
    harder = bounce * _pinning(dip, rub, share)
    _push(ball, harder * nx, harder * ny)
    _push(other, -harder * nx, -harder * ny)

    drag = _drag(slip, mass, friction * (contact.impulse + harder))
    _rub(ball, nx, ny, 1 + sine, drag * rise, drag * aside)
    _rub(other, -nx, -ny, 1 - sine, -drag * rise, drag * aside)


def _pinning(dip: float, rub: float, share: float) -> float:
    """How much harder a knock is because it presses one of the two onto the floor, which grips it.

    A larger ball presses a smaller by the `dip`, and friction presses one by the `rub` as it lifts
    the other. The pressed ball gives way less, and `share` of all the giving way is the first's.
    """
    down = dip + rub
    held = (FLOOR_FRICTION * abs(down) + dip * rub) * (share if down > 0 else 1 - share)
    held = min(held, _MOST_HELD)
    return held / (1 - held)


def _slip(ball: BallState, nx: float, ny: float, height: float) -> tuple[float, float]:
    """How fast its surface moves where a knock along n lands: upward, and to the left of n.

    `height` is that of the contact above the floor, in radii.
    """
    vx, vy = height * ball.last_vx, height * ball.last_vy
    return vx * nx + vy * ny, vy * nx - vx * ny - ball.twist


def _drag(slip: float, mass: float, limit: float) -> float:
    """Friction's impulse for each unit of slip: enough to stop it, if Coulomb's limit allows."""
    drag = _TO_STOP_A_SLIP * mass
    return drag if drag * slip <= limit else limit / slip


def _rub(ball: BallState, nx: float, ny: float, height: float, down: float, right: float) -> None:
    """Give it an impulse at its surface, against the directions that `_slip` measures in."""
    _push(ball, height * (right * ny - down * nx), -height * (right * nx + down * ny))
    ball.twist += _TWIST_GAIN * right * ball.lightness


def _push(ball: BallState, x: float, y: float) -> None:
    ball.vx += x * ball.lightness
    ball.vy += y * ball.lightness

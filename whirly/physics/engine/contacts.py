"""Handing the balls that press on something to pymunk, which resolves every contact.

The rest cost it nothing: a ball is in the world only while it needs to be.
"""

from math import sqrt

from whirly.physics.engine.energy import energy_of, limit_energy, recharge, resting_error
from whirly.physics.engine.ground import survey
from whirly.physics.engine.knocks import add_friction, take_knock
from whirly.physics.engine.model import Model
from whirly.physics.engine.motion import confine
from whirly.physics.engine.paddles import limit_paddle_gains, paddle_gains, receive_paddles
from whirly.physics.engine.state import NOBODY, BallState, State, World
from whirly.physics.engine.world import send_balls, send_movers

# Of the solver. Piles are warm-started, and more change no result's spread.
_PASSES = 4
_ROUNDING = 1e-12
_EARLY_SECONDS = 3.0


def resolve_contacts(model: Model, state: State, world: World) -> None:
    race = state.race
    if race.contacts == 0:
        return  # the last to touch stay in the idle world, since they often touch again next
    send_balls(model, state, world)
    send_movers(model, state, world)
    # One pass is exact for pairs that touch nothing else, which is most steps.
    passes = 1 if 2 * race.contacts == race.touching else _PASSES
    world.step(passes)
    for k in range(race.touching):
        index = state.touching[k]
        _receive(state.balls[index], world.motion(index), model, state)
    if model.has_paddles:
        receive_paddles(model, state, world)
    add_friction(state, passes)
    _balance_energy(model, state)
    _add_kicks(model, state)


def _receive(
    ball: BallState, motion: tuple[float, float, float, float], model: Model, state: State
) -> None:
    next_x, next_y, vx, vy = motion
    ball.energy = energy_of(ball, model)
    dvx, dvy = vx * model.rate - ball.vx, vy * model.rate - ball.vy
    take_knock(ball, dvx, dvy)
    ball.skid_time = 0.0
    ball.knock_squared = max(ball.knock_squared, dvx * dvx + dvy * dvy)
    step = state.race.step
    if ball.pair_step == step and step * model.dt < ball.release + _EARLY_SECONDS:
        speed = sqrt(ball.last_vx * ball.last_vx + ball.last_vy * ball.last_vy)
        ball.early_knocks += (dvx * ball.last_vx + dvy * ball.last_vy) / (speed + _ROUNDING)
    _take_push(ball, next_x - vx - model.stages[ball.stage].offset, next_y - vy, model, state)


def _take_push(ball: BallState, x: float, y: float, model: Model, state: State) -> None:
    """pymunk eases overlaps apart for nothing, which may not lift a ball up a bank."""
    dx, dy = x - ball.x, y - ball.y
    push_squared = dx * dx + dy * dy
    if push_squared < _ROUNDING:
        return
    stage, now = model.stages[ball.stage], state.stages[ball.stage]
    room, level, slope = ball.room, ball.level, abs(ball.slope)
    ball.last_x, ball.last_y, ball.x, ball.y = ball.x, ball.y, x, y
    push = sqrt(push_squared)
    if room - push > 0.5 * ball.radius and stage.end_mover == stage.first_mover:
        ball.room = room - push
    else:
        confine(ball, stage, now, model, state)
    survey(ball, stage, now.lidded, model)
    is_bank = max(slope, abs(ball.slope), abs(ball.level - level) / push) > model.gentle_slope
    if is_bank and ball.level > max(level, ball.ceiling) and now.stir_step != state.race.step:
        ball.x, ball.y, ball.room = ball.last_x, ball.last_y, room
        survey(ball, stage, now.lidded, model)


def _balance_energy(model: Model, state: State) -> None:
    """Balls and paddles that hit each other may trade energy, but only a rotor may add to it."""
    race, gained, net = state.race, 0.0, 0.0
    for k in range(race.touching):
        ball = state.balls[state.touching[k]]
        _limit_speed(ball, model)
        if state.stages[ball.stage].stir_step == race.step:
            recharge(ball, model)
            ball.gain = 0.0
        else:
            gain = energy_of(ball, model) - ball.energy
            ball.gain = max(gain - resting_error(ball, model), min(gain, 0.0))
        if _trades(ball, race.step):
            gained += ball.mass * max(ball.gain, 0.0)
            net += ball.mass * ball.gain
    if model.has_paddles:
        paddles_gained, paddles_net = paddle_gains(model, state)
        gained, net = gained + paddles_gained, net + paddles_net
    paid_for = 1 - net / gained if net > 0 else 1.0
    if model.has_paddles and net > 0:
        limit_paddle_gains(paid_for, model, state)
    for k in range(race.touching):
        ball = state.balls[state.touching[k]]
        share = paid_for if _trades(ball, race.step) else 0.0
        if ball.gain > 0 and share < 1:
            ball.gain *= share
            limit_energy(ball, ball.energy + ball.gain + resting_error(ball, model), model)
        ball.ceiling += ball.gain


def _trades(ball: BallState, step: int) -> bool:
    return max(ball.pair_step, ball.paddle_step) == step


def _add_kicks(model: Model, state: State) -> None:
    """A kicking peg acts once for each touch, however long a crowd presses the ball against it."""
    step = state.race.step
    for i in range(state.race.contacts):
        contact = state.contacts[i]
        if contact.kick > 0 and contact.second == NOBODY:
            ball = state.balls[contact.first]
            if ball.kick_step == step - 1:
                ball.kick_step = step
            elif contact.impulse > 0:
                ball.vx += contact.kick * contact.nx
                ball.vy += contact.kick * contact.ny
                ball.kick_step, ball.kicks = step, ball.kicks + 1
                _limit_speed(ball, model)
                recharge(ball, model)


def _limit_speed(ball: BallState, model: Model) -> None:
    """Only a ball that is being squeezed out of a crush comes near its own width in a step."""
    squared, fastest = ball.vx * ball.vx + ball.vy * ball.vy, 2 * ball.radius * model.rate
    if squared > fastest * fastest:
        ball.vx *= fastest / sqrt(squared)
        ball.vy *= fastest / sqrt(squared)

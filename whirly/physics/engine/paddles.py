"""Paddles and see-saws: balanced wheels that only balls turn.

pymunk resolves each knock, on a body with the paddle's moment. Between knocks its spin only decays.
A see-saw that reaches a stop loses all its spin, and is a fixed wall while it is pressed there.
"""

from math import pi, sqrt

from whirly.physics.engine.energy import HEIGHT_PER_SPEED_SQUARED
from whirly.physics.engine.model import PADDLE, Edge, Model, MoverModel
from whirly.physics.engine.movers import is_near, turn_bars
from whirly.physics.engine.state import BallState, BarState, MoverState, State, World
from whirly.physics.engine.walls import CORE, from_edge
from whirly.track.trig import cos_sin

# In radians a step. Only a feather of a paddle, struck at its hub, comes near the first.
_FASTEST, _AT_REST = 0.5, 1e-9
# A ball that is left less than this share of its radius, a step after a knock, is being squeezed.
_SQUEEZED = 0.85
_HALVINGS = 4
# A see-saw that is held at a stop has this many times its moment. Its slight spin shows the load.
_HELD = 1e12


def turn_paddles(model: Model, state: State) -> None:
    """Each turns before the balls move, and stops short rather than pass through one."""
    for i in range(len(model.movers)):
        mover, now = model.movers[i], state.movers[i]
        if mover.kind == PADDLE and (now.spin != 0 or now.nudge != 0):
            _spare_squeezed_balls(i, model, state)
            _turn(mover, now, model, state)
            now.spin = now.spin * mover.spin_kept if abs(now.spin) > _AT_REST else 0.0


def _turn(mover: MoverModel, now: MoverState, model: Model, state: State) -> None:
    turn = min(max(now.spin + now.nudge, -_FASTEST), _FASTEST)
    angle, now.nudge = min(max(now.angle + turn, mover.low), mover.high), 0.0
    for _ in range(_HALVINGS):
        cos, sin = cos_sin((angle - now.angle) * (180 / pi))
        if _is_clear(mover, cos, sin, model, state):
            turn_bars(mover, cos, sin, state)
            now.angle = angle
            break
        angle = 0.5 * (angle + now.angle)
    if _stop_side(mover, now) * now.spin > 0:
        now.spin = 0.0


def _stop_side(mover: MoverModel, now: MoverState) -> float:
    """1 at its high stop, −1 at its low one, and otherwise 0."""
    return 1.0 if now.angle >= mover.high else -1.0 if now.angle <= mover.low else 0.0


def _is_clear(mover: MoverModel, cos: float, sin: float, model: Model, state: State) -> bool:
    for k in range(state.race.rolling):
        ball = state.balls[state.order[k]]
        if ball.stage == mover.stage and is_near(ball, mover):
            for j in range(mover.first_bar, mover.end_bar):
                if _would_cut(ball, model.bars[j], state.bars[j], cos, sin):
                    return False
    return True


def _would_cut(ball: BallState, built: Edge, bar: BarState, cos: float, sin: float) -> bool:
    """Whether this turn would sweep the arm over the ball's centre, or on into its core."""
    dx, dy = bar.dx * cos - bar.dy * sin, bar.dx * sin + bar.dy * cos
    x, y = ball.x - built.x, ball.y - built.y
    swaps_side = (bar.dx * y - bar.dy * x >= 0) != (dx * y - dy * x >= 0)
    if swaps_side and x * dx + y * dy > 0 and (x * x + y * y) * built.per_length_squared <= 1:
        return True
    right, up = from_edge(ball.x, ball.y, built, dx, dy)
    after, core = right * right + up * up, built.reach + CORE * ball.radius
    if after >= core * core:
        return False
    right, up = from_edge(ball.x, ball.y, built, bar.dx, bar.dy)
    return after < right * right + up * up


def _spare_squeezed_balls(index: int, model: Model, state: State) -> None:
    """pymunk's few passes cannot stop a heavy paddle on a light ball that has nowhere to go.

    So an arm goes no faster than a ball that it is squeezing gives way.
    """
    mover, now, step = model.movers[index], state.movers[index], state.race.step
    if now.touch_step != step - 1:
        return
    for k in range(state.race.touching):
        ball = state.balls[state.touching[k]]
        if ball.paddle != index or ball.paddle_step != step - 1:
            continue
        is_walled = ball.room < _SQUEEZED * ball.radius
        for j in range(mover.first_bar, mover.end_bar):
            built, bar = model.bars[j], state.bars[j]
            right, up = from_edge(ball.x, ball.y, built, bar.dx, bar.dy)
            distance = sqrt(right * right + up * up)
            if distance < built.reach + ball.radius * (1.0 if is_walled else _SQUEEZED):
                # Both speeds are along the normal, and times the distance.
                lever = (ball.x - mover.x) * up - (ball.y - mover.y) * right
                giving = 0.0 if is_walled else max(ball.vx * right + ball.vy * up, 0.0) * model.dt
                if lever * now.spin > giving:
                    now.spin = giving / lever
                if is_walled and lever * now.nudge > 0:
                    now.nudge = 0.0


def send_paddle(index: int, model: Model, state: State, world: World) -> None:
    """Give pymunk its moment for this step."""
    mover, now = model.movers[index], state.movers[index]
    side = _stop_side(mover, now)
    now.held = side != 0 and now.spin == 0 and side * _pressure(index, model, state) > 0
    now.energy = _energy(mover, now, model)
    world.set_moment(index, mover.moment * (_HELD if now.held else 1.0))


def _pressure(index: int, model: Model, state: State) -> float:
    """The angular impulse to expect: that of the balls which touch it, and the last step's.

    The last step's tells of the weight of a pile behind those balls.
    """
    mover, now, step = model.movers[index], state.movers[index], state.race.step
    pressure = now.load if now.load_step == step - 1 else 0.0
    for k in range(state.race.touching):
        ball = state.balls[state.touching[k]]
        if ball.paddle == index and ball.paddle_step == step:
            closing = max(-(ball.vx * ball.wall_x + ball.vy * ball.wall_y), 0.0) * model.dt
            lever = (ball.x - mover.x) * ball.wall_y - (ball.y - mover.y) * ball.wall_x
            pressure -= ball.mass * closing * lever
    return pressure


def receive_paddles(model: Model, state: State, world: World) -> None:
    for i in range(len(model.movers)):
        mover, now = model.movers[i], state.movers[i]
        if mover.kind == PADDLE and now.in_world:
            turn, spin = world.turning(i)
            if now.held:
                now.load, now.load_step = mover.moment * _HELD * spin, state.race.step
            else:
                now.spin, now.nudge = min(max(spin, -_FASTEST), _FASTEST), turn - spin


def paddle_gains(model: Model, state: State) -> tuple[float, float]:
    """The energy that paddles gained in this step's knocks, and that less what others lost."""
    gained, net = 0.0, 0.0
    for i in range(len(model.movers)):
        gain = _gain(i, model, state)
        gained, net = gained + max(gain, 0.0), net + gain
    return gained, net


def limit_paddle_gains(share: float, model: Model, state: State) -> None:
    """Leave each only this share of what it gained."""
    for i in range(len(model.movers)):
        now, gain = state.movers[i], _gain(i, model, state)
        if gain > 0:
            now.spin *= sqrt((now.energy + max(share, 0.0) * gain) / (now.energy + gain))


def _gain(index: int, model: Model, state: State) -> float:
    """It counts as none while a rotor, which may add energy, is at work on the same stage."""
    mover, now = model.movers[index], state.movers[index]
    is_stirred = state.stages[mover.stage].stir_step == state.race.step
    if is_stirred or mover.kind != PADDLE or not now.in_world:
        return 0.0
    return _energy(mover, now, model) - now.energy


def _energy(mover: MoverModel, now: MoverState, model: Model) -> float:
    """In the balls' measure: a mass times a height."""
    spin = now.spin * model.rate
    return mover.moment * spin * spin * HEIGHT_PER_SPEED_SQUARED

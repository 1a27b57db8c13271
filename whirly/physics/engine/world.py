"""What is in pymunk's space besides the fixed walls: only what touches something in this step."""

from whirly.physics.engine.model import GATE, PADDLE, Model, MoverModel
from whirly.physics.engine.paddles import send_paddle
from whirly.physics.engine.pairs import IN_WORLD, LISTED
from whirly.physics.engine.state import NEVER, State, World


def meet_new_world(model: Model, state: State) -> None:
    """Ready a race, or a clone of one, for a space that holds only the fixed walls."""
    state.race.touching = 0
    for i in range(len(state.balls)):
        state.balls[i].in_world, state.balls[i].shape_radius = 0, 0.0
    for i in range(len(state.movers)):
        state.movers[i].in_world = 0
    for i in range(len(state.bars)):
        state.bars[i].in_world = 0
    if state.race.step == 0:
        _set_up(model, state)


def _set_up(model: Model, state: State) -> None:
    """These tables start blank, since it is far quicker to fill them here than in Python."""
    for i in range(len(state.stages)):
        state.stages[i].lidded, state.stages[i].stir_step = model.stages[i].opens > 0, NEVER
    for i in range(len(state.movers)):
        state.movers[i].touch_step = NEVER
    for i in range(len(state.bars)):
        bar, built = state.bars[i], model.bars[i]
        bar.dx, bar.dy, bar.last_dx, bar.last_dy = built.dx, built.dy, built.dx, built.dy
        bar.touch_step = NEVER


def empty_world(model: Model, state: State, world: World) -> None:
    for i in range(len(state.balls)):
        if state.balls[i].in_world == IN_WORLD:
            world.remove(i)
    for i in range(len(state.bars)):
        if state.bars[i].in_world:
            world.remove_bar(i)
    for i in range(len(state.movers)):
        if state.movers[i].in_world and model.movers[i].kind != GATE:
            world.remove_wheel(i)


def send_balls(model: Model, state: State, world: World) -> None:
    """Each body is set a step back, so that pymunk's own move brings it to where the ball is."""
    race, dt, kept = state.race, model.dt, 0
    for k in range(race.touching):
        index = state.touching[k]
        ball = state.balls[index]
        if ball.touch_step != race.step:
            world.remove(index)
            ball.in_world = 0
            continue
        state.touching[kept] = index
        kept += 1
        if ball.shape_radius != ball.contact_radius:
            ball.shape_radius = ball.contact_radius
            world.resize(index, ball.contact_radius)
        x, vx, vy = ball.x + model.stages[ball.stage].offset, ball.last_vx * dt, ball.last_vy * dt
        fx, fy = ball.mass * (ball.vx * dt - vx), ball.mass * (ball.vy * dt - vy)
        if ball.in_world == LISTED:
            # Added where it is going, it needs no second search of the broad phase.
            ball.in_world = IN_WORLD
            world.place(index, x, ball.y, vx, vy, fx, fy)
            world.add(index)
        world.place(index, x - vx, ball.y - vy, vx, vy, fx, fy)
    race.touching = kept


def send_movers(model: Model, state: State, world: World) -> None:
    for i in range(len(model.movers)):
        if state.movers[i].in_world or state.movers[i].touch_step == state.race.step:
            _send_mover(i, model, state, world)


def _send_mover(index: int, model: Model, state: State, world: World) -> None:
    """pymunk would turn a wheel with the C library's sine, so it is told where the arms are.

    The wheel's body is set back by a step's turn, which pymunk's own move takes to exactly 0.
    """
    mover, now = model.movers[index], state.movers[index]
    is_touched, is_wheel = now.touch_step == state.race.step, mover.kind != GATE
    x = mover.x + model.stages[mover.stage].offset
    if is_wheel and is_touched and (mover.kind == PADDLE or not now.in_world):
        world.place_wheel(index, x, mover.y, 0.0, 0.0)
        if not now.in_world:
            world.add_wheel(index)
    _send_bars(mover, state, world)
    if is_wheel and not is_touched:
        world.remove_wheel(index)
    elif is_wheel:
        spin = mover.spin
        if mover.kind == PADDLE:
            send_paddle(index, model, state, world)
            spin = now.spin
        world.place_wheel(index, x, mover.y, -spin, spin)
    now.in_world = is_touched


def _send_bars(mover: MoverModel, state: State, world: World) -> None:
    for j in range(mover.first_bar, mover.end_bar):
        bar = state.bars[j]
        bar.last_dx, bar.last_dy = bar.dx, bar.dy  # it stands still while balls are pushed
        is_touched = bar.touch_step == state.race.step
        if is_touched and mover.kind != GATE:
            world.point_bar(j, bar.dx, bar.dy)
        if is_touched and not bar.in_world:
            world.add_bar(j)
        elif bar.in_world and not is_touched:
            world.remove_bar(j)
        bar.in_world = is_touched

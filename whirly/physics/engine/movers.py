"""Rotors, shutters and lids, whose pose is a function of time."""

from math import sqrt

from whirly.physics.engine.model import Edge, Model, Mover, StageModel
from whirly.physics.engine.state import BallState, BarState, StageState, State, World
from whirly.physics.engine.walls import from_edge, note_wall
from whirly.track.trig import cos_sin

# Over the time between two looks for a jam, so that every opening is seen by one.
_MOMENT = 0.17


def pose_movers(model: Model, state: State, world: World) -> None:
    """As they are at the end of this step."""
    time = (state.race.step + 1) / model.rate
    for i in range(len(model.stages)):
        state.stages[i].lidded = time <= model.stages[i].opens
    for i in range(len(model.movers)):
        mover = model.movers[i]
        standing = time < mover.opens or (time - mover.opens) % mover.period >= mover.open_for
        if standing != state.bars[mover.first_bar].standing:
            for j in range(mover.first_bar, mover.end_bar):
                state.bars[j].standing = standing
                if standing:
                    world.raise_bar(j)
                else:
                    world.sink_bar(j)
        if standing and mover.speed != 0:
            cos, sin = cos_sin(mover.speed * time)
            for j in range(mover.first_bar, mover.end_bar):
                bar, built = state.bars[j], model.bars[j]
                bar.last_dx, bar.last_dy = bar.dx, bar.dy
                bar.dx, bar.dy = built.dx * cos - built.dy * sin, built.dx * sin + built.dy * cos


def show_rotors(model: Model, state: State, world: World) -> None:
    """pymunk would turn them with the C library's sine, so it is told where their arms are."""
    for i in range(len(model.movers)):
        mover = model.movers[i]
        if mover.speed != 0 and state.bars[mover.first_bar].standing:
            for j in range(mover.first_bar, mover.end_bar):
                bar = state.bars[j]
                world.point_bar(j, bar.dx, bar.dy)
                bar.last_dx, bar.last_dy = bar.dx, bar.dy  # it stands still while balls are pushed


def meet_movers(
    ball: BallState, stage: StageModel, now: StageState, model: Model, state: State
) -> bool:
    """Note whether the ball overlaps a mover. If it has passed one, put it back and say so."""
    put_back = False
    for i in range(stage.first_mover, stage.end_mover):
        mover = model.movers[i]
        dx, dy, within = ball.x - mover.x, ball.y - mover.y, mover.extent + 3 * ball.radius
        if dx * dx + dy * dy < within * within and state.bars[mover.first_bar].standing:
            for j in range(mover.first_bar, mover.end_bar):
                put_back |= _keep_its_side(ball, model.bars[j], state.bars[j])
                if _overlaps(ball, model.bars[j], state.bars[j]):
                    ball.bar_step = state.race.step
                    if mover.speed != 0:
                        now.stir_step = state.race.step
    return put_back


def _overlaps(ball: BallState, built: Edge, bar: BarState) -> bool:
    right, up = from_edge(ball.x, ball.y, built, bar.dx, bar.dy)
    squared, apart = right * right + up * up, built.reach + ball.radius
    if squared >= apart * apart:
        return False
    note_wall(ball, right, up, sqrt(squared), built)
    return True


def _keep_its_side(ball: BallState, built: Edge, bar: BarState) -> bool:
    right, up = ball.x - built.x, ball.y - built.y
    side = bar.dx * up - bar.dy * right
    before = bar.last_dx * (ball.last_y - built.y) - bar.last_dy * (ball.last_x - built.x)
    if side * before >= 0:
        return False
    per_length = sqrt(built.per_length_squared)
    along = (right * bar.dx + up * bar.dy) * built.per_length_squared
    if abs(along - 0.5) > 0.5 + (built.reach + 0.5 * ball.radius) * per_length:
        return False
    shift = ((built.reach if before > 0 else -built.reach) - side * per_length) * per_length
    ball.x -= shift * bar.dy
    ball.y += shift * bar.dx
    return True


def keeps_balls_waiting(mover: Mover, time: float, model: Model) -> bool:
    """Whether it is a shutter that will open in time, and has not been open in the last moment."""
    if mover.speed != 0 or mover.opens > model.time_limit:
        return False
    return time < mover.opens or (time - mover.opens) % mover.period >= mover.open_for + _MOMENT

"""Gates, rotors and paddles: how they stand in each step, and how balls are kept to their side."""

from math import floor, sqrt

from whirly.physics.engine.model import GATE, PADDLE, ROTOR, Edge, Model, MoverModel, StageModel
from whirly.physics.engine.state import BallState, BarState, StageState, State
from whirly.physics.engine.walls import from_edge, note_wall


def pose_movers(model: Model, state: State) -> None:
    """Set the lids, gates and rotors as they are at the end of this step."""
    time = (state.race.step + 1) / model.rate
    for i in range(len(model.stages)):
        state.stages[i].lidded = time <= model.stages[i].opens
    for i in range(len(model.movers)):
        mover = model.movers[i]
        standing = time < mover.opens
        if mover.kind == GATE and not standing:
            standing = since_opening(mover, time) >= mover.open_for
        state.movers[i].standing = standing
        if standing and mover.kind == ROTOR:
            turn_bars(mover, mover.cos, mover.sin, state)


def since_opening(mover: MoverModel, time: float) -> float:
    """Seconds since it last sank. It must have done so at least once."""
    since = time - mover.opens
    return max(since - mover.period * floor(since / mover.period), 0.0)


def turn_bars(mover: MoverModel, cos: float, sin: float, state: State) -> None:
    """The rounding of an hour of such turns adds up to less than a micrometre."""
    for j in range(mover.first_bar, mover.end_bar):
        bar = state.bars[j]
        dx, dy = bar.dx, bar.dy
        bar.dx, bar.dy = dx * cos - dy * sin, dx * sin + dy * cos
        # A paddle turns before the balls move, so to them it stands still.
        bar.last_dx, bar.last_dy = (dx, dy) if mover.kind == ROTOR else (bar.dx, bar.dy)


def is_near(ball: BallState, mover: MoverModel) -> bool:
    """Whether the ball may touch the mover, or have passed it in this step."""
    dx, dy, within = ball.x - mover.x, ball.y - mover.y, mover.extent + 3 * ball.radius
    return dx * dx + dy * dy < within * within


def meet_movers(
    ball: BallState, stage: StageModel, now: StageState, model: Model, state: State
) -> bool:
    """Note each bar that the ball overlaps. If it has passed one, put it back and say so."""
    put_back, step = False, state.race.step
    for i in range(stage.first_mover, stage.end_mover):
        mover = model.movers[i]
        if not (is_near(ball, mover) and state.movers[i].standing):
            continue
        for j in range(mover.first_bar, mover.end_bar):
            built, bar = model.bars[j], state.bars[j]
            if _has_passed(ball, built, bar):
                _put_back(ball, built, bar)
                put_back = True
            overlap = _overlap(ball, built, bar)
            if overlap > 0:
                ball.bar_step = bar.touch_step = state.movers[i].touch_step = step
                if mover.kind != ROTOR or not _is_getting_away(ball, mover, overlap, model):
                    ball.bar_press_step = step
                if mover.kind == ROTOR:
                    now.stir_step = step
                elif mover.kind == PADDLE:
                    ball.paddle, ball.paddle_step = i, step
    return put_back


def has_passed_a_still_bar(ball: BallState, stage: StageModel, model: Model, state: State) -> bool:
    """Whether its move crosses a gate or a paddle, as being put back from another bar can do."""
    for i in range(stage.first_mover, stage.end_mover):
        mover = model.movers[i]
        if mover.kind in (GATE, PADDLE) and state.movers[i].standing and is_near(ball, mover):
            for j in range(mover.first_bar, mover.end_bar):
                if _has_passed(ball, model.bars[j], state.bars[j]):
                    return True
    return False


def _is_getting_away(ball: BallState, rotor: MoverModel, overlap: float, model: Model) -> bool:
    """Whether it leaves the arm that it overlaps faster than pymunk would ease it off."""
    lever = (ball.x - rotor.x) * ball.wall_y - (ball.y - rotor.y) * ball.wall_x
    parting = (ball.vx * ball.wall_x + ball.vy * ball.wall_y) * model.dt - rotor.spin * lever
    return parting >= model.easing * overlap and ball.room >= ball.radius


def _overlap(ball: BallState, built: Edge, bar: BarState) -> float:
    """How deep it is in the bar, or 0."""
    side = bar.dx * (ball.y - built.y) - bar.dy * (ball.x - built.x)
    apart = built.reach + ball.radius
    if side * side * built.per_length_squared >= apart * apart:
        return 0.0  # it is clear of the bar's whole line, as is usual
    right, up = from_edge(ball.x, ball.y, built, bar.dx, bar.dy)
    squared = right * right + up * up
    if squared >= apart * apart:
        return 0.0
    distance = sqrt(squared)
    note_wall(ball, right, up, distance, built)
    return apart - distance


def _has_passed(ball: BallState, built: Edge, bar: BarState) -> bool:
    """Whether its centre crossed the bar's line, at the bar or just off one of its ends."""
    right, up = ball.x - built.x, ball.y - built.y
    last_right, last_up = ball.last_x - built.x, ball.last_y - built.y
    side, before = bar.dx * up - bar.dy * right, bar.last_dx * last_up - bar.last_dy * last_right
    if (side >= 0) == (before >= 0):
        return False
    start, end = last_right * bar.last_dx + last_up * bar.last_dy, right * bar.dx + up * bar.dy
    along = (start + (end - start) * before / (before - side)) * built.per_length_squared
    margin = (built.reach + 0.5 * ball.radius) * sqrt(built.per_length_squared)
    return abs(along - 0.5) <= 0.5 + margin


def _put_back(ball: BallState, built: Edge, bar: BarState) -> None:
    """Move it straight back to the face of the bar that it came from."""
    side = bar.dx * (ball.y - built.y) - bar.dy * (ball.x - built.x)
    per_length = sqrt(built.per_length_squared)
    shift = ((built.reach if side < 0 else -built.reach) - side * per_length) * per_length
    ball.x -= shift * bar.dy
    ball.y += shift * bar.dx

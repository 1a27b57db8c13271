"""How balls come onto a stage and leave it: the launcher, the way out, and the chutes between."""

from math import sqrt

from whirly.physics.engine.chance import draw
from whirly.physics.engine.energy import recharge
from whirly.physics.engine.ground import resistance_of, survey
from whirly.physics.engine.model import RAMP, Model, StageModel
from whirly.physics.engine.state import (
    AT_THE_LINE,
    DROPPED,
    IN_CHUTE,
    NOBODY,
    ROLLING,
    BallState,
    RaceState,
    State,
)
from whirly.physics.engine.walls import find_room
from whirly.track.model import LAUNCHER_GAP
from whirly.track.pace import FRAME_RATE
from whirly.track.trig import cos_sin

# A uniform draw from −1 to 1, times this, has a standard deviation of 1.
_ROOT_3 = sqrt(3)


def pour(model: Model, state: State) -> None:
    """Let each next row go as soon as there is room for all of it."""
    race, balls = state.race, state.balls
    while race.poured < len(balls) and race.frame >= race.next_row_frame:
        end = race.poured
        while end < len(balls) and balls[end].row == balls[race.poured].row:
            if not _has_room(balls[end].x, balls[end].y, balls[end].radius, 0, state):
                return
            end += 1
        for i in range(race.poured, end):
            balls[i].release = race.frame / FRAME_RATE
            _set_down(i, 0, model, state)
        race.poured = end
        race.next_row_frame = race.frame + model.frames_between_rows


def empty_chutes(model: Model, state: State) -> None:
    """The first ball in each chute comes out once it has had its time there, and has room."""
    race = state.race
    for left in range(len(model.stages)):
        onto = left + 1 if left + 1 < len(model.stages) else 0  # by the lift
        stage, before = model.stages[onto], state.stages[left]
        while before.in_chute > 0:
            index = first_to_leave(left, IN_CHUTE, state)
            ball, x, y = state.balls[index], stage.inlet_x, stage.inlet_y
            if index == race.thunderball:
                x, y = stage.wide_inlet_x, stage.wide_inlet_y
            is_due = race.frame / FRAME_RATE >= ball.exit_time + model.stages[left].chute_seconds
            if not (is_due and _has_room(x, y, ball.radius, onto, state)):
                break
            ball.x, ball.y, ball.lap = x, y, ball.lap + (onto == 0)
            _send_off(ball, stage, race)
            _set_down(index, onto, model, state)
            before.in_chute -= 1


def _send_off(ball: BallState, stage: StageModel, race: RaceState) -> None:
    race.inlet_chance, faster = draw(race.inlet_chance)
    race.inlet_chance, aside = draw(race.inlet_chance)
    share = max(0.0, 1 + _ROOT_3 * stage.speed_jitter * faster)
    cos, sin = cos_sin(stage.spread * aside)
    ball.vx = share * (stage.inlet_vx * cos - stage.inlet_vy * sin)
    ball.vy = share * (stage.inlet_vx * sin + stage.inlet_vy * cos)


def first_to_leave(stage: int, status: int, state: State) -> int:
    """Of the balls that have left this stage and have this status."""
    first, balls = NOBODY, state.balls
    for i in range(state.race.poured):
        is_there = balls[i].status == status and balls[i].stage == stage
        if is_there and (first == NOBODY or balls[i].exit_time < balls[first].exit_time):
            first = i
    return first


def _has_room(x: float, y: float, radius: float, stage: int, state: State) -> bool:
    for k in range(state.race.rolling):
        other = state.balls[state.order[k]]
        dx, dy = other.x - x, other.y - y
        # Half the launcher's own gap, so that its rows never hold each other up.
        apart = radius + other.radius + 0.5 * LAUNCHER_GAP * min(radius, other.radius)
        if other.stage == stage and dx * dx + dy * dy < apart * apart:
            return False
    return True


def _set_down(index: int, onto: int, model: Model, state: State) -> None:
    ball, stage, now = state.balls[index], model.stages[onto], state.stages[onto]
    ball.status, ball.stage, ball.stretch, ball.twist = ROLLING, onto, 0.0, 0.0
    ball.skid_time = ball.push_x = ball.push_y = 0.0
    ball.resistance = resistance_of(ball, stage.resistance)
    ball.room = find_room(ball, stage, model)
    survey(ball, stage, now.lidded, model)
    recharge(ball, model)
    state.order[state.race.rolling] = index
    state.race.rolling += 1
    now.rolling += 1


def exit_share(ball: BallState, stage: StageModel, lidded: int) -> float:
    """The share of this step after which the ball left its stage, or −1 if it has not."""
    if stage.kind == RAMP:
        end = -stage.length
        if ball.y > end:
            return -1.0
        return (ball.last_y - end) / (ball.last_y - ball.y) if ball.last_y > end else 0.0
    if ball.distance > stage.hole_radius + ball.radius or lidded:
        return -1.0
    return _into_the_hole(ball, stage.hole_radius - ball.radius)


def _into_the_hole(ball: BallState, finish: float) -> float:
    """When its centre came within `finish` of the axis."""
    if finish <= 0:
        return -1.0
    squared = ball.last_x * ball.last_x + ball.last_y * ball.last_y
    outside = squared - finish * finish
    if outside <= 0:
        return squared / (finish * finish)  # of those on a lid as it goes, the middle one is first
    dx, dy = ball.x - ball.last_x, ball.y - ball.last_y
    closing = -(ball.last_x * dx + ball.last_y * dy)
    discriminant = closing * closing - (dx * dx + dy * dy) * outside
    if closing <= 0 or discriminant < 0:
        return -1.0
    share = outside / (closing + sqrt(discriminant))
    return share if share <= 1 else -1.0


def leave_stage(index: int, time: float, model: Model, state: State) -> None:
    race, ball = state.race, state.balls[index]
    now = state.stages[ball.stage]
    ball.exit_time = time
    now.rolling -= 1
    now.idle_taps = 0
    if ball.stage + 1 < len(model.stages):
        ball.status = IN_CHUTE
        now.in_chute += 1
    elif ball.lap + 1 < model.laps:
        ball.status = AT_THE_LINE
        race.at_the_line += 1
    else:
        ball.status = DROPPED
        if index != race.thunderball:
            race.finished += 1
            retire(ball, race)


def retire(marble: BallState, race: RaceState) -> None:
    race.retired += 1
    race.duration = max(race.duration, marble.exit_time)

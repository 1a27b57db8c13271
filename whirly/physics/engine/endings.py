"""Whether the race is over, and why."""

from whirly.physics.engine.ground import SEAT_SHARE
from whirly.physics.engine.model import RAMP, Model
from whirly.physics.engine.state import (
    ALL_FINISHED,
    BLOCKED,
    DECIDED,
    ESCAPED,
    NOBODY,
    ROLLING,
    TIME_LIMIT,
    State,
)
from whirly.track.pace import FRAME_RATE

_SEATED_SPEED = 20.0
SEATED_FRAMES = FRAME_RATE // 2


def judge(model: Model, state: State) -> None:
    race = state.race
    now = race.frame / FRAME_RATE
    seated = race.thunderball != NOBODY and _is_seated(model, state)
    race.seated_frames = race.seated_frames + 1 if seated else 0
    if race.retired == race.marbles:
        race.ending = ALL_FINISHED
    elif race.finished >= race.wanted:
        race.ending = DECIDED
    elif race.seated_frames > SEATED_FRAMES and now <= model.time_limit and _none_beyond(state):
        race.ending, race.duration = BLOCKED, now
    elif now >= model.time_limit:
        race.ending, race.duration = TIME_LIMIT, model.time_limit


def watch_for_escapes(model: Model, state: State) -> None:
    """None should ever happen. The tests are written so that a NaN fails them too."""
    for k in range(state.race.rolling):
        ball = state.balls[state.order[k]]
        stage = model.stages[ball.stage]
        if stage.kind == RAMP:
            is_inside = abs(ball.x) <= stage.half_width and ball.y <= 0
        else:
            is_inside = ball.x * ball.x + ball.y * ball.y <= stage.half_width * stage.half_width
        if not (is_inside and abs(ball.vx) + abs(ball.vy) < 1e9):
            state.race.ending = ESCAPED


def _is_seated(model: Model, state: State) -> bool:
    ball = state.balls[state.race.thunderball]
    hole = model.stages[ball.stage].hole_radius
    return (
        ball.status == ROLLING
        and not state.stages[ball.stage].lidded
        and ball.radius >= hole
        and ball.distance < SEAT_SHARE * hole
        and ball.vx * ball.vx + ball.vy * ball.vy < _SEATED_SPEED * _SEATED_SPEED
    )


def _none_beyond(state: State) -> bool:
    """Marbles that are past the plugged hole race on."""
    for i in range(state.balls[state.race.thunderball].stage + 1, len(state.stages)):
        if state.stages[i - 1].in_chute or state.stages[i].rolling:
            return False
    return True

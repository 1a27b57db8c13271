"""Which balls are really waiting for a gate: those that lean on it, and on each other behind it."""

from math import sqrt

from whirly.physics.engine.ground import downhill
from whirly.physics.engine.model import GATE, Model, MoverModel
from whirly.physics.engine.movers import is_near, since_opening
from whirly.physics.engine.state import BallState, State
from whirly.physics.engine.walls import from_edge
from whirly.track.pace import FRAME_RATE

_FREE, _JOINED, _SEEN = 0, 1, 2
# Over the time between two looks for a jam, so that every opening is seen by one.
_MOMENT = 0.17
# A ball leans on what is within this share of its radius, and is no further uphill than this sine.
_GAP, _UPHILL = 0.25, 0.2


def find_queues(index: int, model: Model, state: State) -> None:
    """Set `queuing` for the balls of a stage. It must be 0 for them all beforehand."""
    stage, joined = model.stages[index], False
    for i in range(stage.first_mover, stage.end_mover):
        if _will_open(model.movers[i], state.race.frame / FRAME_RATE, model):
            joined |= _join_at_gate(model.movers[i], model, state)
    while joined:
        joined = False
        for k in range(state.race.rolling):
            ahead = state.balls[state.order[k]]
            if ahead.stage == index and ahead.queuing == _JOINED:
                ahead.queuing = _SEEN
                joined |= _join_behind(ahead, model, state)


def _will_open(mover: MoverModel, time: float, model: Model) -> bool:
    """Whether it is a gate that has been shut for a moment, and will open before time runs out."""
    if mover.kind != GATE or time < mover.opens:
        return mover.kind == GATE and mover.opens <= model.time_limit
    since = since_opening(mover, time)
    return since >= mover.open_for + _MOMENT and time - since + mover.period <= model.time_limit


def _join_at_gate(gate: MoverModel, model: Model, state: State) -> bool:
    joined = False
    for k in range(state.race.rolling):
        ball = state.balls[state.order[k]]
        if ball.stage == gate.stage and is_near(ball, gate):
            for j in range(gate.first_bar, gate.end_bar):
                bar = model.bars[j]
                right, up = from_edge(ball.x, ball.y, bar, bar.dx, bar.dy)
                if _leans(ball, -right, -up, bar.reach, model):
                    ball.queuing, joined = _JOINED, True
    return joined


def _join_behind(ahead: BallState, model: Model, state: State) -> bool:
    joined = False
    for k in range(state.race.rolling):
        ball = state.balls[state.order[k]]
        is_free = ball.queuing == _FREE and ball.stage == ahead.stage
        if is_free and _leans(ball, ahead.x - ball.x, ahead.y - ball.y, ahead.radius, model):
            ball.queuing, joined = _JOINED, True
    return joined


def _leans(ball: BallState, dx: float, dy: float, reach: float, model: Model) -> bool:
    """Whether it rests on something that reaches this far from a point (dx, dy) away."""
    squared, apart = dx * dx + dy * dy, reach + (1 + _GAP) * ball.radius
    if squared > apart * apart:
        return False
    x, y = downhill(ball, model)
    return dx * x + dy * y >= -_UPHILL * sqrt(squared * (x * x + y * y))

"""How far each ball has to go, and the count of changes of lead."""

from whirly.physics.engine.energy import motion_energy
from whirly.physics.engine.model import RAMP, Model
from whirly.physics.engine.state import (
    DROPPED,
    IN_CHUTE,
    NOBODY,
    ROLLING,
    BallState,
    RaceState,
    State,
)

FRAMES_PER_LOOK = 6
# A marble must be ahead this many looks running, half a second, to have taken the lead.
_LOOKS_TO_LEAD = 5


def to_go(ball: BallState, model: Model) -> float:
    """A height, which falls over the whole course.

    In a bowl it is that to which the ball's energy could lift it, since it must shed that to drop.
    Each chute counts for 1, and a ball's place in it goes by when it went in.
    """
    stage = model.stages[ball.stage]
    after = stage.to_go_after + (model.laps - 1 - ball.lap) * model.lap_to_go
    if ball.status == IN_CHUTE:
        return after - 1 + ball.exit_time / model.time_limit
    if stage.kind == RAMP:
        here = stage.most_to_go * (1 + ball.y / stage.length)
    else:
        height = ball.level + model.lean_x * ball.x + model.lean_y * ball.y
        here = height + motion_energy(ball, model)[0]
    if len(model.stages) > 1 or model.laps > 1:
        here = min(max(here, 0.0), stage.most_to_go)
    return after + here


def follow_lead(model: Model, state: State) -> None:
    race, front, best = state.race, NOBODY, 0.0
    for i in range(race.poured):
        ball = state.balls[i]
        if (ball.status == ROLLING or ball.status == IN_CHUTE) and i != race.thunderball:
            remaining = to_go(ball, model)
            if front == NOBODY or remaining < best:
                front, best = i, remaining
    race.challenge_looks = race.challenge_looks + 1 if front == race.challenger else 1
    race.challenger = front
    if race.challenge_looks >= _LOOKS_TO_LEAD and front != NOBODY:
        _give_lead(race, front)


def settle_lead(state: State) -> None:
    """The winner has it for good."""
    race, balls, first = state.race, state.balls, NOBODY
    for i in range(race.poured):
        is_home = balls[i].status == DROPPED and i != race.thunderball
        if is_home and (first == NOBODY or balls[i].exit_time < balls[first].exit_time):
            first = i
    _give_lead(race, first)
    race.lead_settled = 1


def _give_lead(race: RaceState, ball: int) -> None:
    if race.leader != ball and race.leader != NOBODY:
        race.lead_changes += 1
    race.leader = ball

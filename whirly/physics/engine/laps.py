"""The end of each lap but the last: who takes the lift, and who is knocked out."""

from whirly.physics.engine.flow import first_to_leave, retire
from whirly.physics.engine.model import Model
from whirly.physics.engine.state import AT_THE_LINE, IN_CHUTE, KNOCKED_OUT, State


def end_laps(model: Model, state: State) -> None:
    """Take the balls that crossed the line in this frame, in the order in which they did so."""
    race, last = state.race, len(model.stages) - 1
    while race.at_the_line > 0:
        race.at_the_line -= 1
        index = first_to_leave(last, AT_THE_LINE, state)
        ball = state.balls[index]
        if index != race.thunderball:
            state.lap_places[ball.lap + 1] -= 1
            if state.lap_places[ball.lap + 1] < 0:
                ball.status = KNOCKED_OUT
                retire(ball, race)
                continue
        ball.status = IN_CHUTE
        state.stages[last].in_chute += 1

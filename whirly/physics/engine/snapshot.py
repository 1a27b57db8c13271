"""The balls at one moment, as a table for whoever records a race."""

from math import nan, sqrt

import numpy as np
from numpy.typing import NDArray

from whirly.physics.engine.lead import to_go
from whirly.physics.engine.model import Model
from whirly.physics.engine.state import IN_CHUTE, ROLLING, State

X, Y, VX, VY, KNOCK, TO_GO, STAGE, LAP, EXIT_TIME, KICKS, STATUS = range(11)
COLUMNS = 11


def take_snapshot(model: Model, state: State, rows: NDArray[np.float64]) -> None:
    """A row for each ball, in its stage's coordinates. In a chute its stage is a half more."""
    for i in range(len(state.balls)):
        ball, row = state.balls[i], rows[i]
        row[EXIT_TIME], row[STATUS] = ball.exit_time, ball.status
        row[LAP], row[KICKS] = ball.lap, ball.kicks
        if ball.status == ROLLING:
            row[X], row[Y], row[VX], row[VY] = ball.x, ball.y, ball.vx, ball.vy
            row[KNOCK], ball.knock_squared = ball.mass * sqrt(ball.knock_squared), 0.0
            row[TO_GO], row[STAGE] = to_go(ball, model), ball.stage
        elif ball.status == IN_CHUTE:
            row[KNOCK], row[TO_GO], row[STAGE] = 0.0, to_go(ball, model), ball.stage + 0.5
        elif row[STAGE] == row[STAGE]:
            for column in range(LAP):
                row[column] = nan

"""From a race's final state to its result."""

import math
from collections.abc import Sequence

from whirly.errors import EscapeError
from whirly.physics.engine import state
from whirly.physics.start import Start
from whirly.racing.field import Field
from whirly.racing.result import Ending, MarbleResult, Outcome, RaceResult
from whirly.track.pace import FRAME_RATE

_Finish = tuple[Outcome, int | None, float | None]
_ENDINGS: dict[int, Ending] = {
    state.ALL_FINISHED: "all_finished",
    state.BLOCKED: "blocked",
    state.TIME_LIMIT: "time_limit",
    state.DECIDED: "decided",
}
_LEFT_BEHIND: dict[int, Outcome] = {state.BLOCKED: "stopped", state.DECIDED: "racing"}


def race_result(
    field: Field, start: Start, race: state.RaceState, balls: Sequence[state.BallState]
) -> RaceResult:
    if race.ending == state.ESCAPED:
        raise EscapeError(
            f"a ball left the track {race.frame / FRAME_RATE:.1f} s into the race with seed "
            f"{start.seed}, which should be impossible, so that race has no result"
        )
    left_behind = _LEFT_BEHIND.get(race.ending, "stuck")
    order = sorted(
        (_rank(ball), slot, i)
        for i, ball in enumerate(balls)
        if (slot := start.slot(i)) is not None
    )
    marbles = []
    for place, (_, slot, i) in enumerate(order, start=1):
        ball, entrant = balls[i], field.entrants[start.listed[i]]
        finish: _Finish = (left_behind, None, None)
        if ball.status == state.DROPPED:
            finish = ("finished", place, ball.exit_time)
        elif ball.status == state.KNOCKED_OUT:
            finish = ("knocked_out", None, None)
        laps = round(ball.swept / math.tau, 3)
        marbles.append(
            MarbleResult(entrant.name, entrant.team, slot, *finish, ball.mass, ball.radius, laps)
        )
    ending = _ENDINGS[race.ending]
    return RaceResult(start.seed, ending, race.duration, race.taps, race.lead_changes, (*marbles,))


def _rank(ball: state.BallState) -> tuple[int, int, float]:
    if ball.status == state.DROPPED:
        return 0, 0, ball.exit_time
    return (2, -ball.lap, ball.exit_time) if ball.status == state.KNOCKED_OUT else (1, 0, 0.0)

"""Who is winning: one measure of progress for the standings and for counting lead changes."""

from collections.abc import Sequence
from math import sqrt

from whirly.physics.engine.slope import bowl_height
from whirly.physics.engine.state import NOBODY, ROLLING, BallState, Piece, RaceState
from whirly.track.rolling import GRAVITY, ROLLING_SHARE

FRAMES_PER_LOOK = 6
# A marble must be ahead this many looks running, half a second, to have taken the lead.
_LOOKS_TO_LEAD = 5


def to_go(ball: BallState, pieces: Sequence[Piece]) -> float:
    """The height to which its energy could lift the ball: it must shed that to drop."""
    height = bowl_height(pieces, sqrt(ball.x * ball.x + ball.y * ball.y))
    return height + (ball.vx * ball.vx + ball.vy * ball.vy) / (2 * ROLLING_SHARE * GRAVITY)


def follow_lead(race: RaceState, balls: Sequence[BallState], pieces: Sequence[Piece]) -> None:
    front, best = NOBODY, 0.0
    for i in range(race.poured):
        if balls[i].status == ROLLING and i != race.thunderball:
            remaining = to_go(balls[i], pieces)
            if front == NOBODY or remaining < best:
                front, best = i, remaining
    race.challenge_looks = race.challenge_looks + 1 if front == race.challenger else 1
    race.challenger = front
    if race.challenge_looks >= _LOOKS_TO_LEAD and front != NOBODY:
        give_lead(race, front)


def give_lead(race: RaceState, ball: int) -> None:
    if race.leader != ball and race.leader != NOBODY:
        race.lead_changes += 1
    race.leader = ball

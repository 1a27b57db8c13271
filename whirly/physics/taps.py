"""The last resort against a jam: a seeded, counted tap on the speedway. Compiled with step.py."""

from collections.abc import Sequence

from whirly.physics.state import ROLLING, BallState, RaceState
from whirly.track.pace import FRAME_RATE

# The minimal standard generator: its products fit 64 bits, so numba and Python agree.
TAP_MODULUS = 2**31 - 1
_TAP_MULTIPLIER = 48271

# A jam is a second in which no ball gets a quarter of its radius from where it was.
_JAM_FRAMES = FRAME_RATE
_JAM_SHARE = 0.25
_FRAMES_PER_WATCH = 10
# The most that a tap adds to a ball's velocity along each axis, in mm/s.
_TAP_SPEED = 120.0
# More taps than this with no ball out would only walk marbles round a track that has stalled.
_MAX_IDLE_TAPS = 8


def tap_is_due(race: RaceState, balls: Sequence[BallState]) -> bool:
    if race.frame % _FRAMES_PER_WATCH != 0:
        return False
    for i in range(race.poured):
        ball = balls[i]
        if ball.status == ROLLING:
            dx, dy, slack = ball.x - ball.anchor_x, ball.y - ball.anchor_y, _JAM_SHARE * ball.radius
            if dx * dx + dy * dy > slack * slack:
                ball.anchor_x, ball.anchor_y = ball.x, ball.y
                race.last_stir = race.frame
    return (
        race.frame - race.last_stir >= _JAM_FRAMES
        and race.seated_frames == 0
        and race.idle_taps < _MAX_IDLE_TAPS
    )


def tap(race: RaceState, balls: Sequence[BallState]) -> None:
    """Add a jolt to every ball's force for the coming step."""
    race.taps += 1
    race.idle_taps += 1
    race.last_stir = race.frame
    for i in range(race.poured):
        ball = balls[i]
        if ball.status == ROLLING:
            ball.force_x += _jolt(race) * ball.mass / race.dt
            ball.force_y += _jolt(race) * ball.mass / race.dt


def _jolt(race: RaceState) -> float:
    race.tap_state = race.tap_state * _TAP_MULTIPLIER % TAP_MODULUS
    return _TAP_SPEED * (2 * race.tap_state / TAP_MODULUS - 1)

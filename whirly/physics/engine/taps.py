"""The last resort against a jam: a seeded, counted tap on the speedway. Compiled with step.py."""

from collections.abc import Sequence

from whirly.physics.engine.state import ROLLING, BallState, RaceState
from whirly.track.pace import FRAME_RATE

# The minimal standard generator: its products fit 64 bits, so numba and Python agree.
TAP_MODULUS = 2**31 - 1
_TAP_MULTIPLIER = 48271

# A jam is a second in which no ball gets a quarter of its radius from where it was.
_JAM_FRAMES = FRAME_RATE
_JAM_SHARE = 0.25
_FRAMES_PER_WATCH = 10
# The most that a tap adds to a ball's velocity along each axis, in mm/s.
_TAP_SPEED = 100.0
# While a jam over the hole holds, each tap is harder, up to this many times the first.
_HARDEST_TAP = 3
# With nothing at the hole, more taps than this would only walk marbles round a stalled track.
_MAX_IDLE_TAPS = 5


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
        and (race.poured == len(balls) or race.frame >= race.next_row_frame)
        and (race.idle_taps < _MAX_IDLE_TAPS or _jammed_at_hole(race, balls))
    )


def tap(race: RaceState, balls: Sequence[BallState]) -> None:
    """Add a jolt to every ball's force for the coming step."""
    race.taps += 1
    race.idle_taps += 1
    race.last_stir = race.frame
    speed = _TAP_SPEED * (min(race.idle_taps, _HARDEST_TAP) if _jammed_at_hole(race, balls) else 1)
    for i in range(race.poured):
        ball = balls[i]
        if ball.status == ROLLING:
            ball.force_x += _jolt(race) * speed * ball.mass * race.rate
            ball.force_y += _jolt(race) * speed * ball.mass * race.rate


def _jammed_at_hole(race: RaceState, balls: Sequence[BallState]) -> bool:
    for i in range(race.poured):
        ball = balls[i]
        near = race.hole_radius + 2 * ball.radius
        if ball.status == ROLLING and ball.x * ball.x + ball.y * ball.y < near * near:
            return True
    return False


def _jolt(race: RaceState) -> float:
    """Uniform from −1 to 1."""
    race.tap_state = race.tap_state * _TAP_MULTIPLIER % TAP_MODULUS
    return 2 * race.tap_state / TAP_MODULUS - 1

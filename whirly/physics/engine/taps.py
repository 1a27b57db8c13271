"""The last resort against a jam: a seeded, counted tap that jolts the balls that are still."""

from whirly.physics.engine.chance import draw
from whirly.physics.engine.energy import recharge
from whirly.physics.engine.model import RAMP, Model
from whirly.physics.engine.queues import find_queues
from whirly.physics.engine.state import BallState, State
from whirly.track.pace import FRAME_RATE

FRAMES_PER_WATCH = 10
# A ball is still until it gets a quarter of its radius from where it was. A stage is jammed when
# all its balls have been still for a second, or any one for five. Balls that are queuing for a
# gate do not count.
_JAM_FRAMES, _STALL_FRAMES = FRAME_RATE, 5 * FRAME_RATE
_JAM_SHARE = 0.25
# The most that a tap adds to a ball's velocity along each axis, in mm/s.
_TAP_SPEED = 100.0
# While an arch holds, each tap is harder, up to this many times the first.
_HARDEST_TAP = 3
# With no arch, more taps than this would only walk marbles round a stalled track.
_MAX_IDLE_TAPS = 5


def watch_for_jams(model: Model, state: State) -> None:
    for i in range(len(state.stages)):
        if not _is_waiting(i, state) and _is_jammed(i, model, state):
            now, arched = state.stages[i], _is_arched(i, model, state)
            if arched or now.idle_taps < _MAX_IDLE_TAPS:
                _tap(i, min(now.idle_taps + 1, _HARDEST_TAP) if arched else 1, model, state)


def _is_jammed(index: int, model: Model, state: State) -> bool:
    """Count how long each of a stage's balls has been still, leaving out its time in a queue."""
    if not _find_still_balls(index, state):
        return False
    find_queues(index, model, state)
    shortest, longest = _STALL_FRAMES, 0
    for k in range(state.race.rolling):
        ball = state.balls[state.order[k]]
        if ball.stage == index and ball.queuing:
            ball.still_frames = max(ball.still_frames - FRAMES_PER_WATCH, 0)
        elif ball.stage == index:
            shortest, longest = min(shortest, ball.still_frames), max(longest, ball.still_frames)
    return longest >= _STALL_FRAMES or longest >= shortest >= _JAM_FRAMES


def _find_still_balls(index: int, state: State) -> bool:
    any_still = False
    for k in range(state.race.rolling):
        ball = state.balls[state.order[k]]
        if ball.stage == index:
            dx, dy, slack = ball.x - ball.anchor_x, ball.y - ball.anchor_y, _JAM_SHARE * ball.radius
            ball.still_frames, ball.queuing = ball.still_frames + FRAMES_PER_WATCH, 0
            # One that whirls round a throat may be back where it was at every look.
            is_fast = ball.vx * ball.vx + ball.vy * ball.vy > _TAP_SPEED * _TAP_SPEED
            if is_fast or dx * dx + dy * dy > slack * slack:
                ball.anchor_x, ball.anchor_y, ball.still_frames = ball.x, ball.y, 0
            any_still |= ball.still_frames > 0
    return any_still


def _is_stuck(ball: BallState) -> bool:
    return ball.still_frames >= _JAM_FRAMES and not ball.queuing


def _is_waiting(index: int, state: State) -> bool:
    """For a ball, the launcher's next row or a lid. Or else behind the Thunderball."""
    race, now = state.race, state.stages[index]
    if now.rolling == 0 or now.lidded:
        return True
    if race.seated_frames > 0 and state.balls[race.thunderball].stage >= index:
        return True
    return index == 0 and race.poured < len(state.balls) and race.frame < race.next_row_frame


def _is_arched(index: int, model: Model, state: State) -> bool:
    """Over a bowl's hole, or of balls that lean on each other on a ramp."""
    stage = model.stages[index]
    for k in range(state.race.rolling):
        ball = state.balls[state.order[k]]
        if stage.kind == RAMP:
            is_in_arch = state.race.step - ball.pair_step <= model.steps_per_frame
        else:
            is_in_arch = ball.distance < stage.hole_radius + 2 * ball.radius
        if ball.stage == index and is_in_arch and _is_stuck(ball):
            return True
    return False


def _tap(index: int, strength: int, model: Model, state: State) -> None:
    race, now = state.race, state.stages[index]
    race.taps += 1
    now.idle_taps += 1
    for k in range(race.rolling):
        ball = state.balls[state.order[k]]
        if ball.stage == index and _is_stuck(ball):
            ball.still_frames = 0
            race.tap_chance, along_x = draw(race.tap_chance)
            race.tap_chance, along_y = draw(race.tap_chance)
            ball.vx += along_x * strength * _TAP_SPEED
            ball.vy += along_y * strength * _TAP_SPEED
            recharge(ball, model)

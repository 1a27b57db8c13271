"""One frame of a race. The window runs this source as it is, and batches run it compiled."""

from collections.abc import Sequence
from math import sqrt

from whirly.physics.engine.forces import apply_surface, temper_knock
from whirly.physics.engine.lead import FRAMES_PER_LOOK, follow_lead, give_lead
from whirly.physics.engine.slope import SEAT_SHARE
from whirly.physics.engine.state import (
    ALL_FINISHED,
    BLOCKED,
    DECIDED,
    DROPPED,
    NOBODY,
    ROLLING,
    RUNNING,
    TIME_LIMIT,
    BallState,
    Piece,
    RaceState,
    World,
)
from whirly.physics.engine.taps import tap, tap_is_due
from whirly.track.model import LAUNCHER_GAP
from whirly.track.pace import FRAME_RATE

_ROUNDING = 1e-12
_EARLY = 3.0  # seconds
_SEATED_SPEED = 20.0
_SEATED_FRAMES = FRAME_RATE // 2


def advance_frame(
    race: RaceState, balls: Sequence[BallState], pieces: Sequence[Piece], world: World
) -> None:
    """Once the race has ended balls still roll, but nothing more is poured, tapped or dropped."""
    tapping = race.ending == RUNNING and tap_is_due(race, balls)
    for step in range(race.steps_per_frame):
        for i in range(race.poured):
            ball = balls[i]
            if ball.status == ROLLING:
                ball.last_x, ball.last_y = ball.x, ball.y
                contact_radius = apply_surface(ball, race, pieces)
                if contact_radius != ball.contact_radius:
                    ball.contact_radius = contact_radius
                    world.resize(i, contact_radius)
        if tapping and step == 0:
            tap(race, balls)
        world.step(balls, race.dt)
        _after_step(race, balls, world, race.frame * race.steps_per_frame + step)
    race.frame += 1
    if race.ending == RUNNING:
        _judge(race, balls)
    if race.ending == RUNNING:
        pour(race, balls, world)
        if not race.lead_settled and race.frame % FRAMES_PER_LOOK == 0:
            follow_lead(race, balls, pieces)


def pour(race: RaceState, balls: Sequence[BallState], world: World) -> None:
    """Let each next row go as soon as there is room for all of it."""
    while race.poured < len(balls) and race.frame >= race.next_row_frame:
        end = race.poured
        while end < len(balls) and balls[end].row == balls[race.poured].row:
            if not _has_room(balls[end], balls, race.poured):
                return
            end += 1
        for i in range(race.poured, end):
            balls[i].status, balls[i].release = ROLLING, race.frame / FRAME_RATE
            world.add(i)
        race.poured = end
        race.next_row_frame = race.frame + race.frames_between_rows
        race.last_stir = race.frame


def _has_room(ball: BallState, balls: Sequence[BallState], poured: int) -> bool:
    for i in range(poured - 1, -1, -1):
        other = balls[i]
        if other.status == ROLLING:
            dx, dy = other.x - ball.x, other.y - ball.y
            # Half the launcher's own gap, so that its rows never hold each other up.
            apart = ball.radius + other.radius + 0.5 * LAUNCHER_GAP * min(ball.radius, other.radius)
            if dx * dx + dy * dy < apart * apart:
                return False
    return True


def _after_step(race: RaceState, balls: Sequence[BallState], world: World, step: int) -> None:
    first, first_time = NOBODY, 0.0
    for i in range(race.poured):
        ball = balls[i]
        if ball.status != ROLLING:
            continue
        dvx, dvy = ball.vx - ball.free_vx, ball.vy - ball.free_vy
        knock_squared = dvx * dvx + dvy * dvy
        if knock_squared > _ROUNDING:
            ball.knock_squared = max(ball.knock_squared, knock_squared)
            if race.frame / FRAME_RATE < ball.release + _EARLY:
                ball.early_knocks += sqrt(knock_squared)
            if temper_knock(ball):
                world.set_velocity(i, ball.vx, ball.vy)
        near = race.hole_radius + ball.radius
        if ball.x * ball.x + ball.y * ball.y > near * near or race.ending != RUNNING:
            continue
        time = (step + _crossing(ball, race.hole_radius - ball.radius)) * race.dt
        if step * race.dt <= time <= race.time_limit:
            _drop(race, ball, i, time)
            world.remove(i)
            if i != race.thunderball and (first == NOBODY or time < first_time):
                first, first_time = i, time
    if first != NOBODY and not race.lead_settled:
        give_lead(race, first)
        race.lead_settled = 1


def _crossing(ball: BallState, finish: float) -> float:
    """The share of the last step after which the ball came within `finish` of the axis, or −1."""
    if finish <= 0:
        return -1.0
    outside = ball.last_x * ball.last_x + ball.last_y * ball.last_y - finish * finish
    if outside <= 0:
        return 0.0
    dx, dy = ball.x - ball.last_x, ball.y - ball.last_y
    closing = -(ball.last_x * dx + ball.last_y * dy)
    discriminant = closing * closing - (dx * dx + dy * dy) * outside
    if closing <= 0 or discriminant < 0:
        return -1.0
    share = outside / (closing + sqrt(discriminant))
    return share if share <= 1 else -1.0


def _drop(race: RaceState, ball: BallState, index: int, time: float) -> None:
    ball.status = DROPPED
    ball.drop_time = time
    race.last_stir = race.frame
    race.idle_taps = 0
    if index != race.thunderball:
        race.marbles_left -= 1
        race.duration = max(race.duration, time)


def _judge(race: RaceState, balls: Sequence[BallState]) -> None:
    now = race.frame / FRAME_RATE
    seated = race.thunderball != NOBODY and _is_seated(balls[race.thunderball], race.hole_radius)
    race.seated_frames = race.seated_frames + 1 if seated else 0
    if race.marbles_left == 0:
        race.ending = ALL_FINISHED
    elif race.marbles_left <= race.enough:
        race.ending = DECIDED
    elif race.seated_frames > _SEATED_FRAMES and now <= race.time_limit:
        race.ending, race.duration = BLOCKED, now
    elif now >= race.time_limit:
        race.ending, race.duration = TIME_LIMIT, race.time_limit


def _is_seated(ball: BallState, hole: float) -> bool:
    seat = SEAT_SHARE * hole
    return (
        ball.status == ROLLING
        and ball.radius >= hole
        and ball.x * ball.x + ball.y * ball.y < seat * seat
        and ball.vx * ball.vx + ball.vy * ball.vy < _SEATED_SPEED * _SEATED_SPEED
    )

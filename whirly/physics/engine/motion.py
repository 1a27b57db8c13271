"""One ball's move in one step, before any contact."""

from math import inf

from whirly.physics.engine.energy import allow_for_boost, keep_under_ceiling, recharge, turn_back
from whirly.physics.engine.forces import roll_over_bends, roll_straight
from whirly.physics.engine.ground import feel_coats, survey
from whirly.physics.engine.model import Model, StageModel
from whirly.physics.engine.movers import has_passed_a_still_bar, meet_movers
from whirly.physics.engine.skids import skid
from whirly.physics.engine.state import BallState, StageState, State
from whirly.physics.engine.walls import keep_inside

# Fitted: discs jam where real marbles would dip and ride over each other, so a sinking ball's
# contact radius loses this share of its distance past a line that is half its radius short of
# the hole's edge.
LIP_SHRINK, LIP_LEAD = 0.5, 0.5


def move(ball: BallState, stage: StageModel, now: StageState, model: Model, state: State) -> None:
    """As in pymunk, this comes before the forces. The other way round adds energy."""
    ball.last_x, ball.last_y, ball.last_vx, ball.last_vy = ball.x, ball.y, ball.vx, ball.vy
    ball.last_room = ball.room
    ball.x += ball.vx * model.dt
    ball.y += ball.vy * model.dt
    if ball.skid_time > 0:
        skid(ball, model)
    confine(ball, stage, now, model, state)
    survey(ball, stage, now.lidded, model)


def roll(ball: BallState, stage: StageModel, now: StageState, model: Model, state: State) -> None:
    """Give a ball that has moved its next velocity."""
    if stage.end_coat > stage.first_coat:
        feel_coats(ball, stage, model)
    ball.contact_radius = ball.girth
    if ball.distance > stage.even_from and ball.stretch == stage.stretch:
        roll_straight(ball, stage, model)
        ball.ceiling = inf
        return
    if ball.push_x != 0 or ball.push_y != 0:
        allow_for_boost(ball, model)
    if ball.level > ball.ceiling:
        if ball.bar_step == now.stir_step == state.race.step:
            recharge(ball, model)
        else:
            turn_back(ball)
            ball.room = ball.last_room
            survey(ball, stage, now.lidded, model)
    roll_over_bends(ball, stage, now.lidded, model)
    keep_under_ceiling(ball, model)
    dipping = stage.hole_radius + LIP_LEAD * ball.girth - ball.distance
    if dipping > 0 and ball.radius < stage.hole_radius and not now.lidded:
        ball.contact_radius -= LIP_SHRINK * min(dipping, ball.girth)


def confine(
    ball: BallState, stage: StageModel, now: StageState, model: Model, state: State
) -> None:
    """Hold a ball that has just moved to its own side of every wall and mover."""
    room_before = ball.room
    keep_inside(ball, room_before, stage, model)
    if stage.end_mover > stage.first_mover and meet_movers(ball, stage, now, model, state):
        keep_inside(ball, room_before, stage, model)
        if has_passed_a_still_bar(ball, stage, model, state):
            ball.x, ball.y, ball.room = ball.last_x, ball.last_y, room_before

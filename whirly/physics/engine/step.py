"""One frame of a race. The plain driver runs this source as it is, and the other compiles it.

The engine uses only + − × ÷ and square roots, which give the same bits either way and on any
processor.
"""

from whirly.physics.engine.contacts import resolve_contacts
from whirly.physics.engine.endings import judge, watch_for_escapes
from whirly.physics.engine.flow import empty_chutes, exit_share, leave_stage, pour
from whirly.physics.engine.laps import end_laps
from whirly.physics.engine.lead import FRAMES_PER_LOOK, follow_lead, settle_lead
from whirly.physics.engine.model import Model
from whirly.physics.engine.motion import move, roll
from whirly.physics.engine.movers import pose_movers
from whirly.physics.engine.paddles import turn_paddles
from whirly.physics.engine.pairs import find_pairs, find_wall
from whirly.physics.engine.state import DECIDED, RUNNING, State, World
from whirly.physics.engine.taps import FRAMES_PER_WATCH, watch_for_jams


def advance(model: Model, state: State, world: World, until_frame: int) -> None:
    """To that frame, or to the race's end if that comes first. The first call pours the first rows.

    After the end balls still roll. Unless the race was cut short, none is poured or let out.
    """
    race = state.race
    ending = race.ending
    while race.ending == ending:
        if _lets_balls_flow(ending):
            pour(model, state)
            empty_chutes(model, state)
        if race.frame >= until_frame:
            return
        _frame(model, state, world)


def _lets_balls_flow(ending: int) -> bool:
    return ending in (RUNNING, DECIDED)


def _frame(model: Model, state: State, world: World) -> None:
    race = state.race
    if race.ending == RUNNING and race.frame % FRAMES_PER_WATCH == 0:
        watch_for_jams(model, state)
    for _ in range(model.steps_per_frame):
        race.contacts = 0
        pose_movers(model, state)
        if model.has_paddles:
            turn_paddles(model, state)
        _move_balls(model, state)
        find_pairs(model, state)
        resolve_contacts(model, state, world)
        race.step += 1
    race.frame += 1
    end_laps(model, state)
    if race.ending != RUNNING:
        return
    if not race.lead_settled:
        if race.finished > 0:
            settle_lead(state)
        elif race.frame % FRAMES_PER_LOOK == 0:
            follow_lead(model, state)
    judge(model, state)
    if race.ending != RUNNING or race.frame % FRAMES_PER_WATCH == 0:
        watch_for_escapes(model, state)


def _move_balls(model: Model, state: State) -> None:
    """In two short loops, so that the processor can work on several balls at once."""
    race, still_rolling = state.race, 0
    for k in range(race.rolling):
        ball = state.balls[state.order[k]]
        move(ball, model.stages[ball.stage], state.stages[ball.stage], model, state)
    for k in range(race.rolling):
        index = state.order[k]
        ball = state.balls[index]
        stage, now = model.stages[ball.stage], state.stages[ball.stage]
        roll(ball, stage, now, model, state)
        share = exit_share(ball, stage, now.lidded)
        if share >= 0 and _lets_balls_flow(race.ending):
            time = (race.step + share) * model.dt
            if time <= model.time_limit:
                leave_stage(index, time, model, state)
                continue
        find_wall(index, model, state)
        state.order[still_rolling], state.xs[still_rolling] = index, ball.x + stage.offset
        still_rolling += 1
    race.rolling = still_rolling

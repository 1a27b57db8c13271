"""Races whose every move is written down, so that a test can have just the story that it needs.

A path is a time at which its marble finishes, and a function from a time to an x, a y and a stage.
"""

import math
from functools import cache
from itertools import groupby

import numpy as np

from whirly.racing.field import make_field
from whirly.racing.forecast import Forecast
from whirly.racing.record import RaceRecord
from whirly.racing.replay import FinishedRace
from whirly.racing.result import MarbleResult, RaceResult
from whirly.racing.timeline import COLUMNS, FRAME_RATE, STAGE, VX, VY, Ball, Event, Timeline, X, Y
from whirly.track.course import compile_course
from whirly.track.load import load_track

# Of a marble that circles a cone of slope 0.2, in mm/s².
_PULL = 1400


def scripted(track, paths):
    field, ends = make_field(len(paths)), [end for end, _ in paths]
    times = np.arange(round((max(ends) + 3) * FRAME_RATE)) / FRAME_RATE
    frames = np.full((len(times), len(paths), COLUMNS), np.nan, np.float32)
    balls, events = [], []
    for i, ((end, place), entrant) in enumerate(zip(paths, field.entrants, strict=True)):
        x, y, stage = np.broadcast_arrays(*place(times[times < end]))
        rows = frames[: len(x), i]
        rows[:] = 0
        rows[:, X], rows[:, Y], rows[:, STAGE] = x, y, stage
        rows[:, VX], rows[:, VY] = np.gradient(x) * FRAME_RATE, np.gradient(y) * FRAME_RATE
        balls.append(Ball(entrant.name, entrant.team, i + 1, 8, 5, (x[0], y[0])))
        events += [Event(0, "launch", i), Event(end, "drop", i, int(stage[-1]))]
        for frame in np.flatnonzero((np.diff(stage) > 0) & (stage[:-1] % 1 == 0)):
            events.append(Event(times[frame + 1], "split", i, int(stage[frame])))
    timeline = Timeline(tuple(balls))
    timeline.events = sorted(events, key=lambda event: event.time)
    for frame in frames:
        timeline.append(frame)
    marbles = tuple(
        MarbleResult(balls[i].name, balls[i].team, i + 1, "finished", place, ends[i], 5, 8, 0)
        for place, i in enumerate(np.argsort(ends, kind="stable").tolist(), start=1)
    )
    result = RaceResult(1, "all_finished", max(ends), 0, 0, marbles)
    return FinishedRace(RaceRecord(track, field, result), timeline, result)


def captions(show, until):
    """Each thing that is said, in order, with the name that goes before it."""
    said = (show.story.caption(time) for time in np.arange(0, until, 0.05))
    lines = (f"{'' if c.ball is None else show.story.names[c.ball]} {c.text}" for c in said if c)
    return [line.strip() for line, _ in groupby(lines)]


def give_odds(show, seconds):
    """`seconds` holds the marbles' chances at each, or None where they are late."""
    odds, end = show.running_order.odds, len(seconds)
    odds.exist, odds.waits = True, False
    odds._known = {s: Forecast(np.array(c), end - s) for s, c in enumerate(seconds) if c}
    odds._known[end] = None
    show.running_order.reach(math.inf)
    return show


def circling(radius, *, until):
    rate = math.sqrt(_PULL / radius)
    return until, lambda t: (radius * np.cos(rate * t), radius * np.sin(rate * t), 0)


def diving(radius, *, at):
    """It circles, and then takes half a second to run straight into the hole."""

    def place(t):
        x, y, _ = circling(radius, until=at)[1](np.minimum(t, at - 0.5))
        left = np.clip((at - t) / 0.5, 0, 1)
        return x * left, y * left, 0

    return at, place


@cache
def late_dive():
    """The winner comes from the rim, long after the camera could have closed in on the rest."""
    paths = [circling(radius, until=12 + radius / 20) for radius in (20, 45, 50)]
    return scripted(load_track("classic"), [*paths, diving(140, at=8)])


@cache
def two_stages(gate_end=100):
    """Two marbles leave a bowl half a second apart, and wait on a ramp at a gate."""
    gate = {"points": [[-100, -300], [gate_end, -300]], "opens": 12}
    ramp = {"kind": "ramp", "width": 200, "length": 900, "slope": 0.1, "gates": [gate]}
    track = load_track("classic", overrides={"stages": [ramp]})
    course = compile_course(track)
    chute, (x, y) = course.chutes[0], course.stages[1].origin

    def path(split):
        def place(t):
            stage = np.select([t < split, t < split + 1], [0, 0.5], 1)
            bowl = np.stack(diving(100, at=split)[1](t)[:2], -1)
            down = np.interp(t, [split + 1, split + 2, 12, split + 10], [12, 290, 290, 900])
            ramp = np.stack(np.broadcast_arrays(x, y - down), -1)
            places = [bowl, chute.at((t - split) * chute.length)]
            return *np.select([stage[:, None] == 0, stage[:, None] < 1], places, ramp).T, stage

        return split + 10, place

    return scripted(track, [path(4), path(4.5)])

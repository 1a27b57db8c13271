"""A course with one of everything, and races on it that are scripted instead of run."""

from functools import cache
from itertools import pairwise
from types import SimpleNamespace

import numpy as np

from whirly.racing.field import make_field
from whirly.racing.timeline import COLUMNS, FRAME_RATE, Ball, Event, Timeline
from whirly.track.course import compile_course
from whirly.track.model import Track

SIZE = 8
SLOW = {"points": [[-90, -200], [-10, -200], [-10, -280], [-90, -280]], "rolling_resistance": 0.08}
FAST = {"points": [[10, -200], [90, -200], [90, -280], [10, -280]], "rolling_resistance": 0.001}
GATE = {"points": [[-100, -60], [100, -60]], "thickness": 4, "opens": 2, "every": 3, "open_for": 1}
SPINNER = {"at": [0, -130], "length": 45, "thickness": 6, "speed": 90, "until": 5}
RAMP = {"kind": "ramp", "width": 200, "length": 300, "slope": 0.1}


@cache
def sampler(theme="steel"):
    """A bowl with a lid, a ramp with every kind of mover and patch, and a last, bare ramp."""
    return Track.model_validate(
        {
            "theme": theme,
            "surface": {"radius": 120, "slope": 0.2},
            "hole": {"radius": 14, "opens": 1.5},
            "launcher": {"radius": 105, "speed": 350},
            "stages": [
                {**RAMP, "gates": [GATE], "spinners": [SPINNER], "patches": [SLOW, FAST]},
                {**RAMP, "length": 120},
            ],
        }
    )


def scripted(track, *routes, seconds=6):
    """Each route is a ball's `(time, stage, place)` marks, and it moves evenly between them.

    A place is in its stage's coordinates, or is a share of the way down a chute. The ball leaves
    a stage where two marks share a time, and finishes at its last mark.
    """
    course, field = compile_course(track), make_field(len(routes))
    balls = (Ball(e.name, e.team, i + 1, SIZE, 5, (105, 0)) for i, e in enumerate(field.entrants))
    timeline = Timeline(tuple(balls))
    for frame in range(seconds * FRAME_RATE):
        timeline.append([_row(course, route, frame / FRAME_RATE) for route in routes])
    for ball, route in enumerate(routes):
        timeline.events.append(Event(0.0, "launch", ball))
        for (_, before, _), (time, stage, _) in pairwise(route):
            if stage != before:
                timeline.events.append(
                    Event(time, "split" if stage % 1 else "enter", ball, int(stage))
                )
        timeline.events.append(Event(route[-1][0], "drop", ball, int(route[-1][1])))
    timeline.events.sort(key=lambda event: event.time)
    return SimpleNamespace(
        track=track, field=field, timeline=timeline, result=None, seed=1, is_repeatable=False
    )


def _row(course, route, time):
    for (start, stage, first), (end, _, last) in pairwise(route):
        if start <= time < end:
            shares = (np.array([time, time + 1e-4]) - start) / (end - start)
            places = np.add(first, np.multiply.outer(shares, np.subtract(last, first)))
            if stage % 1:
                chute = course.chutes[int(stage)]
                here, soon = chute.at(places * chute.length)
            else:
                here, soon = places + course.stages[stage].origin
            return [*here, *(soon - here) / 1e-4, 0, -stage, stage, 0]
    return [np.nan] * COLUMNS

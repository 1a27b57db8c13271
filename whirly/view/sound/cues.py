"""When a course and the balls on it make each of their short sounds."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from whirly.racing.timeline import FRAME_RATE, STAGE, Event, Frames, Timeline, X, Y
from whirly.track.course import Course, Stage
from whirly.track.geometry import inside_polygon
from whirly.track.primitives import SINK_SECONDS, Rotor, Shutter
from whirly.track.stages.bowl import Bowl

_AT_A_HOLE = {
    "drop": "drop",
    "split": "chute",
    "enter": "landing",
    "tap": "tap",
    "seat": "thud",
    "out": "knocked_out",
    "kick": "kick",
}
_AT_AN_OPEN_END = {**_AT_A_HOLE, "drop": "finish", "split": "gutter"}
# Seconds before a lid opens: two pips, and then the sound of its blades.
_LID = ((1.2, "pip"), (0.8, "pip"), (0.3, "lid"))
_MOST_TICKS_A_SECOND = 6
_DEGREES_A_TICK, _AT_A_STOP = 45, 1.0


class Cue(NamedTuple):
    time: float
    effect: str
    gain: float = 1.0
    ball: int | None = None  # it is heard where this ball is, or else in the middle


def race_cues(events: list[Event], course: Course, start: float, end: float) -> list[Cue]:
    """Those after `start`, up to `end`."""
    cues = []
    for event in events:
        if start < event.time <= end and event.kind in _AT_A_HOLE:
            has_hole = isinstance(course.stages[event.stage].floor, Bowl)
            name = (_AT_A_HOLE if has_hole else _AT_AN_OPEN_END)[event.kind]
            cues.append(Cue(event.time, name, ball=event.ball))
    return cues


def mover_cues(course: Course, frame: Frames, start: float, end: float) -> list[Cue]:
    """Movers that act together sound as one."""
    loudest: dict[tuple[float, str], float] = {}
    for number, stage in enumerate(course.stages):
        for time, name in _stage_cues(stage, start, end):
            if max(start, 0) < time <= end and (gain := attention(frame, number)):
                key = time, name
                loudest[key] = max(gain, loudest.get(key, 0))
    return [Cue(*key, gain) for key, gain in loudest.items()]


def driven_cues(course: Course, timeline: Timeline, start: float, end: float) -> list[Cue]:
    """Paddles as balls turn them, and boosters as balls roll onto them."""
    first, last = (min(int(max(t, 0) * FRAME_RATE), len(timeline.frames) - 1) for t in (start, end))
    if last <= first:
        return []
    frames, found = timeline.frames[[first, last]], {}
    for number, stage in enumerate(course.stages):
        for paddle in stage.paddles:
            before, after = (timeline.pose(paddle, f / FRAME_RATE).angle for f in (first, last))
            if any(
                abs(after - stop) < _AT_A_STOP < abs(before - stop) for stop in paddle.swing or ()
            ):
                found["clunk"] = 1.0
            elif before // _DEGREES_A_TICK != after // _DEGREES_A_TICK:
                found["ratchet"] = 0.7
        for booster in (coating for coating in stage.coatings if any(coating.push)):
            places = frames[:, frames[1, :, STAGE] == number, X : Y + 1] - np.array(stage.origin)
            was_on, is_on = inside_polygon(booster.points, places.reshape(-1, 2)).reshape(2, -1)
            if (is_on & ~was_on).any():
                found["boost"] = 1.0
    return [Cue(last / FRAME_RATE, name, gain) for name, gain in found.items()]


def attention(frame: Frames, stage: int) -> float:
    """How well a stage is heard: the more balls on it the better, and not at all with none."""
    there = int((frame[:, STAGE] == stage).sum())
    return there and 0.5 + 0.5 * there / int(np.isfinite(frame[:, STAGE]).sum())


def _stage_cues(stage: Stage, start: float, end: float) -> Iterator[tuple[float, str]]:
    """Some may lie outside those times."""
    if isinstance(stage.floor, Bowl):
        yield from ((stage.floor.opens - early, name) for early, name in _LID)
    for shutter in stage.shutters:
        yield from _shutter_cues(shutter, start, end)
    turning = [rotor for rotor in stage.rotors if rotor.until > start and rotor.speed]
    if turning:
        yield from _ticks(max(turning, key=lambda rotor: rotor.length), start, end)
    yield from ((rotor.until - SINK_SECONDS, "wind_down") for rotor in stage.rotors)


def _shutter_cues(shutter: Shutter, start: float, end: float) -> Iterator[tuple[float, str]]:
    sinking, rising = shutter.opens - SINK_SECONDS, shutter.opens + shutter.open_for
    yield from ((time, "gate_down") for time in _repeats(sinking, shutter.period, start, end))
    yield from ((time, "gate_up") for time in _repeats(rising, shutter.period, start, end))


def _ticks(rotor: Rotor, start: float, end: float) -> Iterator[tuple[float, str]]:
    """One for each arm that goes by, or for every few of a fast one's."""
    period = 360 / (abs(rotor.speed) * rotor.arms)
    period *= math.ceil(1 / (period * _MOST_TICKS_A_SECOND))
    return ((time, "ratchet") for time in _repeats(0, period, start, min(end, rotor.until)))


def _repeats(first: float, period: float, start: float, end: float) -> list[float]:
    if math.isinf(period):
        return [first]
    turns = range(
        max(math.floor((start - first) / period), 0), math.floor((end - first) / period) + 2
    )
    return [time for turn in turns if (time := first + turn * period) <= end]

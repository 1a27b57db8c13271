"""The sound of a race's marbles and parts, made block by block from its timeline."""

import math
from functools import cache

import numpy as np

from whirly.racing.timeline import FRAME_RATE, KNOCK, STAGE, Frames, Timeline, X, Y
from whirly.track.course import Course
from whirly.track.stages.bowl import Bowl
from whirly.view.sound.cues import Cue, driven_cues, mover_cues, race_cues
from whirly.view.sound.drones import Drones
from whirly.view.sound.effects import SAMPLE_RATE, Samples, effect
from whirly.view.sound.ringing import Ringing
from whirly.view.sound.stereo import Span

# Knocks as a change of speed in mm/s. Scraping along a wall stays under the first.
_SOFTEST_KNOCK, _HARDEST_KNOCK = 25.0, 500.0
_CLACKS_A_SECOND = 120
_TOP_SPEED = 10.0

# A time or a frame, a sound, its gain, and its x on the table.
_Strike = tuple[float, Samples, float, float]


def playback_speed(start: float, end: float, seconds: float) -> float | None:
    """None for a jump, forwards or back: what it passes over is not heard."""
    speed = (end - start) / seconds
    return speed if 0 <= speed <= _TOP_SPEED else None


class Synth:
    def __init__(self, course: Course) -> None:
        self._course, self._ringing, self._drones = course, Ringing(), Drones(course)

    def render(
        self,
        timeline: Timeline,
        start: float,
        end: float,
        count: int,
        *,
        speed: float,
        span: Span | None = None,
    ) -> Samples:
        """`count` stereo samples for the race after `start`, up to `end`, played at `speed`.

        Without a `span`, the stage that the leader is on fills the space between the speakers.
        """
        is_running = speed > 0 and 0 <= end <= timeline.length and len(timeline.frames) > 0
        frame = timeline.frames[int(end * FRAME_RATE)] if is_running else None
        span = span or _leading_stage(self._course, frame)
        if end > start:
            strikes = self._strikes(timeline, start, end, count)
            pans = span.pan([x for *_, x in strikes]).tolist()
            for (time, samples, gain, _), pan in zip(strikes, pans, strict=True):
                delay = int((time - start) / (end - start) * count)
                self._ringing.strike(samples, delay, gain, pan)
        return self._drones.render(frame, end, count, speed, span) + self._ringing.take(count)

    def _strikes(self, timeline: Timeline, start: float, end: float, count: int) -> list[_Strike]:
        course = self._course
        groups = [race_cues(timeline.events, course, start, end)]
        if end > 0 and start < timeline.length:
            frame = timeline.frames[int(max(start, 0) * FRAME_RATE)]
            movers = mover_cues(course, frame, start, end)
            groups.append(movers + driven_cues(course, timeline, start, end))
        strikes = [
            (cue.time, effect(cue.effect), cue.gain / len(cues) ** 0.5, _place(timeline, cue))
            for cues in groups
            for cue in cues
        ]
        first = max(math.floor(start * FRAME_RATE) + 1, 1)
        frames = timeline.frames[first - 1 : max(math.floor(end * FRAME_RATE) + 1, 0)]
        if len(frames) > 1:
            most = math.ceil(_CLACKS_A_SECOND * count / SAMPLE_RATE)
            found = _clacks(timeline, frames, most)
            found += _lurches(timeline, course, frames, first / FRAME_RATE)
            strikes += [((first + strike[0]) / FRAME_RATE, *strike[1:]) for strike in found]
        return strikes


def _leading_stage(course: Course, frame: Frames | None) -> Span:
    number = 0 if frame is None else int(np.nan_to_num(frame[:, STAGE]).max())
    left, _, right, _ = course.stages[number].bounds
    return Span((left + right) / 2, (right - left) / 2)


def _place(timeline: Timeline, cue: Cue) -> float:
    """Where its ball was just before, since it may since have left the track."""
    if cue.ball is None:
        return math.nan
    before = min(max(math.ceil(cue.time * FRAME_RATE) - 1, 0), len(timeline.frames) - 1)
    return float(timeline.frames[before, cue.ball, X])


def _clacks(timeline: Timeline, frames: Frames, most: int) -> list[_Strike]:
    """The hardest knocks after the first of `frames`. A lasting push sounds only as it begins."""
    knocks = np.fmax(frames[:, :, KNOCK], 0) / [ball.mass for ball in timeline.balls]
    fresh = np.where(knocks[1:] > 1.5 * knocks[:-1], knocks[1:], 0)
    clacks: list[_Strike] = []
    for index in np.argsort(-fresh, axis=None)[:most]:
        frame, ball = divmod(int(index), fresh.shape[1])
        if fresh[frame, ball] > _SOFTEST_KNOCK:
            gain = min(fresh[frame, ball] / _HARDEST_KNOCK, 1) ** 0.8
            pitch = 0.4 if timeline.balls[ball].team is None else 0.85 + 0.04 * (ball * 3 % 8)
            clacks.append((frame, _clack(pitch), gain, float(frames[frame + 1, ball, X])))
    return clacks


def _lurches(timeline: Timeline, course: Course, frames: Frames, time: float) -> list[_Strike]:
    """The Thunderball falling onto a hole, which it may do several times before it stays."""
    ball, where = timeline.balls[-1], float(frames[-1, -1, STAGE])
    if ball.team is not None or where % 1 != 0:
        return []
    floor, (x, y) = course.stages[int(where)].floor, course.stages[int(where)].origin
    if not (isinstance(floor, Bowl) and floor.hole_radius < ball.radius and floor.opens < time):
        return []
    over = np.hypot(frames[:, -1, X] - x, frames[:, -1, Y] - y) < ball.radius / 2
    return [(int(i), effect("thud"), 0.4, x) for i in np.flatnonzero(over[1:] & ~over[:-1])]


@cache
def _clack(pitch: float) -> Samples:
    samples = effect("clack")
    places = np.arange(len(samples))
    resampled = np.interp(np.arange(0, len(samples), pitch), places, samples)
    return np.asarray(resampled, dtype=np.float32)

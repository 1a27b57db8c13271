"""The sound of a race, made from its timeline, one block of samples after another."""

import math
from functools import cache

import numpy as np

from whirly.racing.timeline import FRAME_RATE, KNOCK, STAGE, Frames, Timeline, X, Y
from whirly.track.course import Course
from whirly.track.stages.bowl import Bowl
from whirly.view.sound.cues import driven_cues, mover_cues, race_cues
from whirly.view.sound.drones import Drones
from whirly.view.sound.effects import SAMPLE_RATE, Samples, effect

# Knocks as a change of speed in mm/s. Scraping along a wall stays under the first.
_SOFTEST_KNOCK, _HARDEST_KNOCK = 25.0, 500.0
_CLACKS_A_SECOND = 120
_TOP_SPEED = 10.0

# A time or a frame, a sound, its gain and its pan.
_Strike = tuple[float, Samples, float, float]


def playback_speed(start: float, end: float, seconds: float) -> float | None:
    """None for a jump, forwards or back: what it passes over is not heard."""
    speed = (end - start) / seconds
    return speed if 0 <= speed <= _TOP_SPEED else None


class Synth:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._ringing: Samples = np.zeros((0, 2), dtype=np.float32)
        self._drones = Drones(course)

    def render(
        self, timeline: Timeline, start: float, end: float, count: int, *, speed: float
    ) -> Samples:
        """`count` stereo samples for the race after `start`, up to `end`, played at `speed`."""
        if end > start:
            for time, samples, gain, pan in self._strikes(timeline, start, end, count):
                self._strike(samples, int((time - start) / (end - start) * count), gain, pan)
        is_running = speed > 0 and 0 <= end <= timeline.length and len(timeline.frames) > 0
        frame = timeline.frames[int(end * FRAME_RATE)] if is_running else None
        block = np.repeat(self._drones.render(frame, end, count, speed)[:, None], 2, axis=1)
        ringing, self._ringing = self._ringing[:count], self._ringing[count:]
        block[: len(ringing)] += ringing
        return np.tanh(block)  # a pile-up saturates gently instead of clipping

    def play(self, name: str) -> None:
        """Start an effect with the next block."""
        self._strike(effect(name), 0, 1.0, 0.0)

    def _strikes(self, timeline: Timeline, start: float, end: float, count: int) -> list[_Strike]:
        course = self._course
        cues = race_cues(timeline.events, course, start, end)
        strikes = [(cue.time, effect(cue.effect), len(cues) ** -0.5, 0.0) for cue in cues]
        if end > 0 and start < timeline.length:
            frame = timeline.frames[int(max(start, 0) * FRAME_RATE)]
            cues = mover_cues(course, frame, start, end) + driven_cues(course, timeline, start, end)
            strikes += [(at, effect(name), gain / len(cues) ** 0.5, 0.0) for at, name, gain in cues]
        first = max(math.floor(start * FRAME_RATE) + 1, 1)
        frames = timeline.frames[first - 1 : max(math.floor(end * FRAME_RATE) + 1, 0)]
        if len(frames) > 1:
            most = math.ceil(_CLACKS_A_SECOND * count / SAMPLE_RATE)
            found = _clacks(timeline, course, frames, most)
            found += _lurches(timeline, course, frames, first / FRAME_RATE)
            strikes += [((first + strike[0]) / FRAME_RATE, *strike[1:]) for strike in found]
        return strikes

    def _strike(self, samples: Samples, delay: int, gain: float, pan: float) -> None:
        delay = max(delay, 0)
        missing = delay + len(samples) - len(self._ringing)
        if missing > 0:
            self._ringing = np.pad(self._ringing, ((0, missing), (0, 0)))
        sides = gain * np.sqrt([1 - pan, 1 + pan])
        self._ringing[delay : delay + len(samples)] += samples[:, None] * sides


def _clacks(timeline: Timeline, course: Course, frames: Frames, most: int) -> list[_Strike]:
    """The hardest knocks after the first of `frames`. A lasting push sounds only as it begins."""
    knocks = np.nan_to_num(frames[:, :, KNOCK]) / [ball.mass for ball in timeline.balls]
    fresh = np.where(knocks[1:] > 1.5 * knocks[:-1], knocks[1:], 0)
    clacks: list[_Strike] = []
    for index in np.argsort(-fresh, axis=None)[:most]:
        frame, ball = divmod(int(index), fresh.shape[1])
        if fresh[frame, ball] > _SOFTEST_KNOCK:
            gain = min(fresh[frame, ball] / _HARDEST_KNOCK, 1) ** 0.8
            pan = _pan(course, frames[frame + 1, ball])
            pitch = 0.4 if timeline.balls[ball].team is None else 0.85 + 0.04 * (ball * 3 % 8)
            clacks.append((frame, _clack(pitch), gain, pan))
    return clacks


def _pan(course: Course, ball: Frames) -> float:
    """By its place across its own stage, which is about what the picture shows."""
    left, _, right, _ = course.stages[int(ball[STAGE])].bounds
    middle, reach = (left + right) / 2, (right - left) / 2
    return float(np.clip(0.6 * (ball[X] - middle) / reach, -0.6, 0.6))


def _lurches(timeline: Timeline, course: Course, frames: Frames, time: float) -> list[_Strike]:
    """The Thunderball falling onto a hole, which it may do several times before it stays."""
    ball, where = timeline.balls[-1], float(frames[-1, -1, STAGE])
    if ball.team is not None or where % 1 != 0:
        return []
    floor, (x, y) = course.stages[int(where)].floor, course.stages[int(where)].origin
    if not (isinstance(floor, Bowl) and floor.hole_radius < ball.radius and floor.opens < time):
        return []
    over = np.hypot(frames[:, -1, X] - x, frames[:, -1, Y] - y) < ball.radius / 2
    return [(int(i), effect("thud"), 0.4, 0.0) for i in np.flatnonzero(over[1:] & ~over[:-1])]


@cache
def _clack(pitch: float) -> Samples:
    samples = effect("clack")
    places = np.arange(len(samples))
    resampled = np.interp(np.arange(0, len(samples), pitch), places, samples)
    return np.asarray(resampled, dtype=np.float32)

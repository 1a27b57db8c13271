"""The sound of a race, made from its timeline, one block of samples after another."""

import math
from functools import cache

import numpy as np

from whirly.racing.timeline import FRAME_RATE, KNOCK, VX, VY, Frames, Timeline, X, Y
from whirly.track.course import Course
from whirly.view.sound.effects import SAMPLE_RATE, Samples, effect, noise

_BRISK = 600.0  # mm/s: a marble at this speed hums at the noise's own pitch
_HUM_LEVEL = 0.045
# Knocks as a change of speed in mm/s. Scraping along a wall stays under the first.
_SOFTEST_KNOCK, _HARDEST_KNOCK = 25.0, 500.0
_CLACKS_A_SECOND = 120
_COUNTDOWN = {-3: "count", -2: "count", -1: "count", 0: "go"}
_EVENT_SOUNDS = {"drop": "drop", "tap": "tap", "seat": "thud"}
_TOP_SPEED = 10.0


def playback_speed(start: float, end: float, seconds: float) -> float | None:
    """None for a jump, forwards or back: what it passes over is not heard."""
    speed = (end - start) / seconds
    return speed if 0 <= speed <= _TOP_SPEED else None


class Synth:
    def __init__(self, course: Course | None = None) -> None:
        self._course = course
        self._ringing: Samples = np.zeros((0, 2), dtype=np.float32)
        self._hum = (0.0, 1.0)  # level and pitch at the end of the last block
        self._noise_position = 0.0

    def render(
        self, timeline: Timeline, start: float, end: float, count: int, *, speed: float
    ) -> Samples:
        """`count` stereo samples for the race after `start`, up to `end`, played at `speed`."""
        if end > start:
            for time, samples, gain, pan in self._strikes(timeline, start, end, count):
                self._strike(samples, int((time - start) / (end - start) * count), gain, pan)
        block = np.repeat(self._rolling(timeline, end, count, speed)[:, None], 2, axis=1)
        ringing, self._ringing = self._ringing[:count], self._ringing[count:]
        block[: len(ringing)] += ringing
        return np.tanh(block)  # a pile-up saturates gently instead of clipping

    def play(self, name: str) -> None:
        """Start an effect with the next block."""
        self._strike(effect(name), 0, 1.0, 0.0)

    def _strikes(
        self, timeline: Timeline, start: float, end: float, count: int
    ) -> list[tuple[float, Samples, float, float]]:
        """The time, sound, gain and pan of all that is struck."""
        cues = [(float(time), name) for time, name in _COUNTDOWN.items() if start < time <= end]
        cues += [
            (event.time, _EVENT_SOUNDS[event.kind])
            for event in timeline.events
            if start < event.time <= end and event.kind in _EVENT_SOUNDS
        ]
        strikes = [(time, effect(name), len(cues) ** -0.5, 0.0) for time, name in cues]
        first = max(math.floor(start * FRAME_RATE) + 1, 1)
        frames = timeline.frames[first - 1 : max(math.floor(end * FRAME_RATE) + 1, 0)]
        if len(frames) > 1:
            most = math.ceil(_CLACKS_A_SECOND * count / SAMPLE_RATE)
            found = [*_clacks(timeline, frames, most), *_lurches(timeline, frames)]
            strikes += [((first + strike[0]) / FRAME_RATE, *strike[1:]) for strike in found]
        return strikes

    def _strike(self, samples: Samples, delay: int, gain: float, pan: float) -> None:
        delay = max(delay, 0)
        missing = delay + len(samples) - len(self._ringing)
        if missing > 0:
            self._ringing = np.pad(self._ringing, ((0, missing), (0, 0)))
        sides = gain * np.sqrt([1 - pan, 1 + pan])
        self._ringing[delay : delay + len(samples)] += samples[:, None] * sides

    def _rolling(self, timeline: Timeline, time: float, count: int, speed: float) -> Samples:
        """Noise read faster and louder as the marbles roll faster."""
        level, pitch = 0.0, self._hum[1]
        if speed > 0 and 0 <= time <= timeline.length:
            frame = timeline.frames[int(time * FRAME_RATE)]
            paces = np.hypot(frame[:, VX], frame[:, VY]) / _BRISK
            paces = paces[np.isfinite(paces)]
            if len(paces):
                pace = min(float(np.sqrt(np.mean(paces**2))), 2.5)
                level = _HUM_LEVEL * pace**0.8 * len(paces) ** 0.15
                pitch = (0.45 + 0.55 * pace) * speed**0.25
        levels = np.linspace(self._hum[0], level, count)
        positions = self._noise_position + np.cumsum(np.linspace(self._hum[1], pitch, count))
        loop = _rumble()
        self._hum, self._noise_position = (level, pitch), positions[-1] % len(loop)
        whole, part = positions.astype(int), positions % 1
        read = loop[whole % len(loop)] * (1 - part) + loop[(whole + 1) % len(loop)] * part
        return np.asarray(levels * read, dtype=np.float32)


def _clacks(
    timeline: Timeline, frames: Frames, most: int
) -> list[tuple[int, Samples, float, float]]:
    """The hardest knocks after the first of `frames`. A lasting push sounds only as it begins."""
    knocks = np.nan_to_num(frames[:, :, KNOCK]) / [ball.mass for ball in timeline.balls]
    fresh = np.where(knocks[1:] > 1.5 * knocks[:-1], knocks[1:], 0)
    reach = max(math.hypot(*timeline.balls[0].start), 1)
    clacks = []
    for index in np.argsort(-fresh, axis=None)[:most]:
        frame, ball = divmod(int(index), fresh.shape[1])
        if fresh[frame, ball] > _SOFTEST_KNOCK:
            gain = min(fresh[frame, ball] / _HARDEST_KNOCK, 1) ** 0.8
            pan = float(np.clip(0.6 * frames[frame + 1, ball, X] / reach, -0.6, 0.6))
            pitch = 0.4 if timeline.balls[ball].team is None else 0.85 + 0.04 * (ball * 3 % 8)
            clacks.append((frame, _clack(pitch), gain, pan))
    return clacks


def _lurches(timeline: Timeline, frames: Frames) -> list[tuple[int, Samples, float, float]]:
    """The Thunderball falling onto the hole, which it may do several times before it stays."""
    ball = timeline.balls[-1]
    if ball.team is not None:
        return []
    over = np.hypot(frames[:, -1, X], frames[:, -1, Y]) < ball.radius / 2
    return [(int(i), effect("thud"), 0.4, 0.0) for i in np.flatnonzero(over[1:] & ~over[:-1])]


@cache
def _clack(pitch: float) -> Samples:
    samples = effect("clack")
    places = np.arange(len(samples))
    resampled = np.interp(np.arange(0, len(samples), pitch), places, samples)
    return np.asarray(resampled, dtype=np.float32)


@cache
def _rumble() -> Samples:
    """A low growl, two notes that the bowl rings at, and the grain of its metal."""
    bands = ((170, 0.8, 0.7), (290, 0.04, 0.5), (640, 0.03, 0.25), (1300, 0.9, 0.18))
    layers = [gain * noise(2, pitch, width, i) for i, (pitch, width, gain) in enumerate(bands)]
    return np.asarray(np.sum(layers, axis=0), dtype=np.float32)

"""Sound in the window: a race's, following the picture at any speed, and a sample of each kind."""

from collections.abc import Callable

import numpy as np

from whirly.racing.timeline import Timeline
from whirly.track.course import Course
from whirly.view.sound import signals, speaker
from whirly.view.sound.crowd import Crowd
from whirly.view.sound.effects import SAMPLE_RATE, effect
from whirly.view.sound.music import Music
from whirly.view.sound.ringing import Ringing
from whirly.view.sound.soundtrack import Mood, Soundtrack, rehearse
from whirly.view.sound.synth import playback_speed
from whirly.view.sound.volumes import gain

_SHORTEST_BLOCK = 0.05


class RaceSound:
    """Call `follow` in every frame. Left alone, it falls silent within a block or two."""

    def __init__(self, course: Course) -> None:
        rehearse()
        self._soundtrack = Soundtrack(course)
        self._seen: float | None = None
        self._heard = 0.0

    def follow(
        self, timeline: Timeline, time: float, dt: float, mood: Callable[[], Mood] = Mood
    ) -> None:
        """`time` is the moment of the race on screen, and `dt` the length of this frame."""
        if dt <= 0:
            return
        seen, self._seen = self._seen, time
        speed = None if seen is None else playback_speed(seen, time, dt)
        if speed is None or not speaker.is_audible():
            self._heard, speed = time - dt, 0.0
        if speaker.wants_block():
            count = _block_size(dt)
            # The block waits behind another, so it is made for a moment still to come.
            ahead = min(time + speed * 1.5 * count / SAMPLE_RATE, max(timeline.length, time))
            start, self._heard = self._heard, max(self._heard, ahead) if speed else self._heard
            span = timeline, start, self._heard
            speaker.stream(self._soundtrack.render(*span, count, speed=speed, mood=mood()))


class Audition:
    """Call `play` in every frame, and it sounds `kind` as loud as a race would."""

    def __init__(self) -> None:
        self.kind: str | None = None
        self._crowd, self._music, self._ringing = Crowd(), Music(), Ringing()
        self._next_strike = 0

    def play(self, dt: float) -> None:
        if self.kind is None or not speaker.wants_block():
            return
        count = _block_size(dt)
        self._next_strike -= count
        if self.kind == "crowd":
            block = self._crowd.render(0.7, 0, count)
        elif self.kind == "music":
            block = self._music.render(count)
        else:
            if self._next_strike < 0:
                self._next_strike = SAMPLE_RATE
                if self.kind == "signals":
                    signals.start_signal(self._ringing, 0, 0)
                else:
                    self._ringing.strike(effect("drop"))
            block = self._ringing.take(count)
        speaker.stream(block * np.float32(gain(self.kind)))


def _block_size(dt: float) -> int:
    return round(max(_SHORTEST_BLOCK, 3 * dt) * SAMPLE_RATE)

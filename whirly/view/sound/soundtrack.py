"""All that is heard of a race: its marbles, the signals, the crowd and the music, mixed."""

import math
import threading
from functools import cache
from typing import NamedTuple

import numpy as np

from whirly.racing.timeline import Timeline
from whirly.track.course import Course
from whirly.view.sound import signals
from whirly.view.sound.crowd import Crowd
from whirly.view.sound.drones import LOOPS
from whirly.view.sound.effects import SAMPLE_RATE, Samples, effect
from whirly.view.sound.music import Music
from whirly.view.sound.ringing import Ringing
from whirly.view.sound.stereo import Span, glide
from whirly.view.sound.synth import Synth
from whirly.view.sound.volumes import KINDS, gain

# A pile-up saturates gently toward this level, which leaves an encoder some room.
_CEILING = 0.85
_CHEER_SECONDS = 2.6
_GLIDE_SECONDS = 0.08


class Mood(NamedTuple):
    """What the sound is told of the show. As it stands, there is no crowd and no music."""

    presence: float = 0.0  # of the crowd and the music, from 0 to 1
    excitement: float = 0.0  # from 0 to 1
    win: float = math.nan  # the race time of the fanfare
    at_podium: bool = False
    span: Span | None = None


EMPTY_STANDS = Mood()


class Soundtrack:
    def __init__(self, course: Course) -> None:
        self._synth, self._signals = Synth(course), Ringing()
        self._crowd, self._music = Crowd(), Music()
        self._gains = {kind: gain(kind) * (kind in ("marbles", "signals")) for kind in KINDS}
        self._since_win, self._was_at_podium = math.inf, False

    def render(
        self,
        timeline: Timeline,
        start: float,
        end: float,
        count: int,
        *,
        speed: float,
        mood: Mood = EMPTY_STANDS,
    ) -> Samples:
        """`count` stereo samples for the race after `start`, up to `end`, played at `speed`."""
        self._signal(start, end, count, mood)
        cheer = math.exp(-((self._since_win / _CHEER_SECONDS) ** 2))
        is_music_due = self._since_win > signals.FANFARE_SECONDS
        self._since_win += count / SAMPLE_RATE
        marbles = self._synth.render(timeline, start, end, count, speed=speed, span=mood.span)
        block = marbles * self._glide("marbles", 1, count)
        block += self._signals.take(count) * self._glide("signals", 1, count)
        if (gains := self._glide("crowd", mood.presence, count)).any():
            block += gains * self._crowd.render(max(mood.excitement, cheer), cheer, count)
        if (gains := self._glide("music", mood.presence * is_music_due, count)).any():
            block += gains * self._music.render(count)
        return np.asarray(_CEILING * np.tanh(block / _CEILING), dtype=np.float32)

    def _signal(self, start: float, end: float, count: int, mood: Mood) -> None:
        def delay(time: float) -> int:
            return int((time - start) / (end - start) * count)

        for time in signals.START_TIMES:
            if start < time <= end:
                signals.start_signal(self._signals, time, delay(time))
        if start < mood.win <= end:
            signals.fanfare(self._signals, delay(mood.win))
            self._since_win = 0.0
        if mood.at_podium and not self._was_at_podium:
            self._signals.strike(effect("win"), gain=0.7)
            self._since_win = 0.0
        self._was_at_podium = mood.at_podium

    def _glide(self, kind: str, share: float, count: int) -> Samples:
        """A gain for each sample, moving toward a share of this kind's volume without a click."""
        last, most = self._gains[kind], count / SAMPLE_RATE / _GLIDE_SECONDS
        self._gains[kind] = min(max(gain(kind) * share, last - most), last + most)
        return glide(last, self._gains[kind], count)[:, None]


@cache
def rehearse() -> None:
    """Making these sounds takes several frames, which the start and the finish cannot spare."""
    threading.Thread(target=_make_sounds).start()


def _make_sounds() -> None:
    Crowd().render(1, 1, 2)
    for loop in LOOPS:
        loop()
    signals.fanfare(Ringing(), 0)
    for name in ("drop", "finish", "win"):
        effect(name)

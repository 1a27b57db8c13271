"""Quiet music: a sixteen-bar tune for thumb piano, over plucked chords and a bass."""

import math
from collections.abc import Iterator
from functools import cache

from whirly.view.sound.effects import SAMPLE_RATE, Samples, struck
from whirly.view.sound.ringing import Ringing

_STEP = round(SAMPLE_RATE * 30 / 104)  # a quaver, at 104 beats a minute
_LEVEL = 0.024
# Notes are semitones from middle C. A bar is its chord, then eight quavers of the tune.
_C, _D_MINOR, _E_MINOR = (-12, 0, 4, 7), (-10, 2, 5, 9), (-8, -1, 4, 7)
_F, _G, _A_MINOR = (-19, 0, 5, 9), (-17, -1, 2, 7), (-15, 0, 4, 9)
_BARS = (
    (_C, "16 . 19 . . 16 14 12"),
    (_A_MINOR, "16 . . 9 . . 12 ."),
    (_F, "17 . 21 . . 17 16 12"),
    (_G, "14 . . . . . . ."),
    (_C, "16 . 19 . . 16 14 12"),
    (_E_MINOR, "19 . . 23 . . 19 ."),
    (_F, "21 . 17 . 19 . 14 ."),
    (_C, "12 . . . . . . ."),
    (_F, ". 12 17 21 . . 19 17"),
    (_C, "19 . . 16 . . . ."),
    (_D_MINOR, ". 9 14 17 . . 16 14"),
    (_A_MINOR, "16 . . 12 . . . ."),
    (_F, ". 12 17 21 . . 24 21"),
    (_E_MINOR, "19 . . 16 . . 19 ."),
    (_D_MINOR, "17 . 14 . 21 . 17 ."),
    (_G, "19 . . . 14 . . ."),
)
# Which note of the chord each quaver plucks, if any.
_PLUCKS = (None, 1, 3, 2, None, 1, 2, 3)


class Music:
    """It keeps its own time, whatever the speed of the race."""

    def __init__(self) -> None:
        self._ringing, self._played = Ringing(), 0

    def render(self, count: int) -> Samples:
        start, self._played = self._played, self._played + count
        for step in range(math.ceil(start / _STEP), math.ceil(self._played / _STEP)):
            for samples, steps_late, gain, pan in _notes(step):
                delay = (step + steps_late) * _STEP - start
                self._ringing.strike(samples, delay, _LEVEL * gain, pan)
        return self._ringing.take(count)


def _notes(step: int) -> Iterator[tuple[Samples, int, float, float]]:
    bar, quaver = divmod(step, 8)
    chord, tune = _BARS[bar % len(_BARS)]
    if quaver in (0, 4):
        yield _note(chord[0] + 7 * (quaver == 4), 0.26), 0, 1.2 - quaver / 12, 0
    if (pluck := _PLUCKS[quaver]) is not None:
        yield _note(chord[pluck], 0.15), 0, 0.6, 0.8 * (pluck - 2)
    if (note := tune.split()[quaver]) != ".":
        yield _note(int(note), 0.2), 0, 1, -0.35
        yield _note(int(note), 0.2), 3, 0.25, 0.9  # its echo, from the other side


@cache
def _note(semitones: int, decay: float) -> Samples:
    pitch = 261.63 * 2 ** (semitones / 12)
    return struck(decay, (pitch, 1), (2 * pitch, 0.3), (3 * pitch, 0.1), (5.4 * pitch, 0.02))

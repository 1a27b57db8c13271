"""The start signal and the winner's fanfare."""

from functools import cache

import numpy as np

from whirly.view.sound.effects import SAMPLE_RATE, Samples, effect
from whirly.view.sound.ringing import Ringing
from whirly.view.sound.volumes import gain

START_TIMES = (-3, -2, -1, 0)
FANFARE_SECONDS = 2.4
# Each chord's start and length in seconds, and its trumpets' semitones from middle C.
_FANFARE = (
    (0.0, 0.1, (7, 4, 0)),
    (0.13, 0.1, (12, 7, 4)),
    (0.26, 0.1, (16, 12, 7)),
    (0.39, 0.33, (19, 16, 12)),
    (0.78, 0.16, (17, 12, 8)),
    (0.97, 0.16, (17, 14, 10)),
    (1.17, 1.0, (19, 16, 12, 0, -12)),
)
_SEATS = (0.0, -0.8, 0.8, -0.3, 0.3)


def start_signal(ringing: Ringing, time: int, delay: int) -> None:
    """Three short beeps that cross from left to right, then a long one an octave up."""
    if time < 0:
        ringing.strike(_horn(7, 0.16, 0.25), delay, 0.17, 0.5 * (time + 2))
    else:
        for semitones, pan in ((19, -0.5), (12, 0.5)):
            ringing.strike(_horn(semitones, 0.6, 0.4), delay, 0.15, pan)


def fanfare(ringing: Ringing, delay: int) -> None:
    for start, seconds, chord in _FANFARE:
        for semitones, pan in zip(chord, _SEATS, strict=False):
            note, at = _horn(semitones, seconds, 0.72), delay + round(start * SAMPLE_RATE)
            ringing.strike(note, at, 0.11 if pan else 0.15, pan)
            ringing.strike(note, at + SAMPLE_RATE // 9, 0.025, -pan)  # off the far stand


def lone_effect(name: str) -> Samples:
    """An effect or the "fanfare", outside a race: in stereo, and at its kind's volume."""
    if name != "fanfare":
        return np.column_stack([effect(name) * gain("signals" if name == "win" else "marbles")] * 2)
    fanfare(ringing := Ringing(), 0)
    stereo = ringing.take(round(FANFARE_SECONDS * SAMPLE_RATE))
    return np.asarray(np.tanh(stereo * gain("signals")), dtype=np.float32)


@cache
def _horn(semitones: int, seconds: float, brightness: float) -> Samples:
    """Each harmonic is `brightness` times the one below, and more of them sound as it swells."""
    t = np.arange(round((seconds + 0.08) * SAMPLE_RATE), dtype=np.float32) / SAMPLE_RATE
    swell = np.minimum(t / 0.02, 1) * ((t[-1] - t) / (0.08 + seconds / 3)).clip(0, 1)
    vibrato = 0.00014 * np.sin(2 * np.pi * 5.5 * t) * np.minimum(t, 1)
    phase = 2 * np.pi * 261.63 * 2 ** (semitones / 12) * (t + vibrato)
    # This is the sum of all the harmonics, in closed form.
    ratio = brightness * (0.4 + 0.6 * swell)
    tone = np.sin(phase) * np.sqrt(1 - ratio**2) / (1 - 2 * ratio * np.cos(phase) + ratio**2)
    return np.asarray(tone * swell, dtype=np.float32)

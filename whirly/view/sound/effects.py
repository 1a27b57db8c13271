"""Short sounds, built from struck tones and filtered noise."""

from collections.abc import Callable, Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 44_100
Samples = NDArray[np.float32]


@cache
def effect(name: str) -> Samples:
    """One channel, within ±1."""
    build, peak = _EFFECTS[name]
    samples = build()
    samples[-200:] *= np.linspace(1, 0, 200, dtype=np.float32)
    return np.asarray(samples * (peak / np.abs(samples).max()), dtype=np.float32)


def noise(seconds: float, pitch: float, octaves: float, seed: int = 0) -> Samples:
    """A band of noise around `pitch`, of unit strength. Its end joins its start."""
    count = round(seconds * SAMPLE_RATE)
    frequencies = np.maximum(np.fft.rfftfreq(count, 1 / SAMPLE_RATE), 1)
    band = np.exp(-((np.log2(frequencies / pitch) / octaves) ** 2))
    phases = np.random.default_rng(seed).uniform(0, 2 * np.pi, len(band))
    samples = np.fft.irfft(band * np.exp(1j * phases), count)
    return np.asarray(samples / samples.std(), dtype=np.float32)


def _times(seconds: float) -> Samples:
    return np.arange(round(seconds * SAMPLE_RATE), dtype=np.float32) / np.float32(SAMPLE_RATE)


def struck(decay: float, *partials: tuple[float, float], bend: float = 0) -> Samples:
    """Partials, as pitch and strength, that die away; `bend` starts them sharp or flat."""
    t = _times(decay * 6)
    bent = t + bend * decay * (1 - np.exp(-t / decay))
    tones = sum(
        strength * np.sin(2 * np.pi * pitch * bent) * np.exp(-t / decay * (1 + 0.5 * order))
        for order, (pitch, strength) in enumerate(partials)
    )
    return np.asarray(tones * np.minimum(t / 0.0006, 1), dtype=np.float32)


def _swish(seconds: float, pitch: float, octaves: float, seed: int = 0) -> Samples:
    swell = np.sin(np.pi * (_times(seconds) / seconds) ** 0.6) ** 2
    return np.asarray(0.3 * noise(seconds, pitch, octaves, seed) * swell, dtype=np.float32)


def _layered(parts: Iterable[tuple[float, float, Samples]]) -> Samples:
    """Each part is a start in seconds, a strength and a sound."""
    placed = [(round(start * SAMPLE_RATE), strength * part) for start, strength, part in parts]
    whole = np.zeros(max(start + len(part) for start, part in placed), dtype=np.float32)
    for start, part in placed:
        whole[start : start + len(part)] += part
    return whole


def _wood(pitch: float) -> Samples:
    return struck(0.012, (pitch, 1), (pitch * 2.3, 0.5), (pitch * 4.1, 0.25))


def _glass(pitch: float = 2900) -> Samples:
    return struck(0.006, (pitch, 1), (pitch * 1.52, 0.7), (pitch * 2.2, 0.4), (pitch * 0.4, 0.3))


def _tune(step: float, *semitones: int, decay: float = 0.13) -> Samples:
    """Notes on a toy xylophone, counted from the C above middle C."""
    pitches = (523.25 * 2 ** (semitone / 12) for semitone in semitones)
    bars = (struck(decay, (pitch, 1), (pitch * 2, 0.2), (pitch * 3, 0.15)) for pitch in pitches)
    return _layered((i * step, 1, bar) for i, bar in enumerate(bars))


def _drop() -> Samples:
    """A hollow plop, then a bounce in the tray."""
    plop = struck(0.045, (520, 1), (1040, 0.2), bend=-0.55)
    return _layered([(0, 1, plop), (0.11, 0.35, _glass(2300)), (0.19, 0.15, _glass(2400))])


def _thud() -> Samples:
    body = struck(0.11, (68, 1), (142, 0.7), (230, 0.4), bend=0.8)
    bowl = struck(0.14, (311, 1), (587, 0.6), (913, 0.3))
    return _layered([(0, 1, body), (0, 0.2, bowl), (0, 0.4, _wood(420))])


def _chute() -> Samples:
    """A lighter plop than the finish's, then a rattle down the pipe."""
    plop = struck(0.03, (700, 1), (1400, 0.2), bend=-0.5)
    return _layered([(0, 1, plop), *((0.06 * i, 0.3 / i, _wood(700 - 50 * i)) for i in (1, 2, 3))])


def _finish() -> Samples:
    """A bell at the line, then the fall into the pit."""
    bell = struck(0.07, (1568, 1), (3136, 0.25), (4230, 0.12))
    return _layered([(0, 0.7, bell), (0.2, 0.8, _wood(300)), (0.29, 0.25, _glass(2300))])


def _gate(slide: float, stop: float) -> Samples:
    """It slides for as long as it is seen to, and knocks against its stop."""
    knock = struck(0.035, (stop, 1), (stop * 2.7, 0.5), (stop * 5.2, 0.3))
    return _layered([(0, 0.4, _wood(1100)), (0, 0.7, _swish(0.16, slide, 0.8)), (0.15, 1, knock)])


def _lid() -> Samples:
    return _layered([(0, 0.8, _swish(0.3, 3000, 0.6)), (0.28, 1, _tune(0.05, 12, 19, decay=0.1))])


def _boost() -> Samples:
    """A rush of air over a rising note."""
    note = struck(0.05, (900, 1), (1350, 0.3), bend=-0.7)
    return _layered([(0, 1, _swish(0.2, 2200, 0.8)), (0, 0.6, note)])


def _dice() -> Samples:
    starts = (0, 0.03, 0.13, 0.18, 0.26, 0.32, 0.37, 0.43, 0.46, 0.5, 0.52)
    return _layered((t, 1 - 1.5 * t, _wood(820 + 170 * (i * 3 % 5))) for i, t in enumerate(starts))


def _card() -> Samples:
    return _layered([(0, 1, _swish(0.11, 3200, 1.2)), (0.09, 0.5, _wood(330))])


def _skate() -> Samples:
    return _layered([(0, 1, _swish(0.3, 4200, 0.6)), (0.2, 0.8, _swish(0.34, 5400, 0.5, 1))])


_EFFECTS: dict[str, tuple[Callable[[], Samples], float]] = {
    "click": (lambda: _wood(900), 0.16),
    "clack": (_glass, 0.6),
    "drop": (_drop, 0.5),
    "chute": (_chute, 0.32),
    "gutter": (lambda: _layered([(0, 1, _wood(380)), (0.06, 0.5, _wood(450))]), 0.3),
    "landing": (lambda: _layered([(0, 1, _wood(640)), (0.05, 0.35, _glass(2600))]), 0.2),
    "finish": (_finish, 0.45),
    "gate_down": (lambda: _gate(900, 130), 0.42),
    "gate_up": (lambda: _gate(1700, 240), 0.32),
    "pip": (lambda: _tune(0, 19, decay=0.03), 0.18),
    "lid": (_lid, 0.42),
    "ratchet": (lambda: _layered([(0, 1, _wood(1350)), (0.018, 0.5, _wood(1050))]), 0.11),
    "wind_down": (lambda: struck(0.13, (110, 1), (220, 0.6), (330, 0.4), bend=2.5), 0.3),
    "kick": (lambda: _layered([(0, 1, _wood(260)), (0.01, 0.8, _tune(0, 16, decay=0.05))]), 0.34),
    "boost": (_boost, 0.16),
    "clunk": (lambda: _layered([(0, 1, _wood(240)), (0.03, 0.4, _wood(310))]), 0.3),
    "knocked_out": (lambda: _tune(0.12, -2, -7, decay=0.12), 0.36),
    "thud": (_thud, 0.85),
    "tap": (lambda: _layered([(0, 1, _wood(210)), (0.12, 0.8, _wood(190))]), 0.6),
    "dice": (_dice, 0.5),
    "skate": (_skate, 0.28),
    "card": (_card, 0.3),
    "shuffle": (lambda: _layered((i * 0.045, 1, _swish(0.05, 2800, 1, i)) for i in range(10)), 0.3),
    "token": (lambda: _layered([(0, 1, _wood(560)), (0.07, 0.45, _wood(620))]), 0.4),
    "go": (lambda: _tune(0, 12, 7, decay=0.16), 0.4),
    "score": (lambda: _tune(0.08, 7, 12), 0.3),
    "bust": (lambda: _tune(0.15, -5, -6, -7, -12), 0.35),
    "win": (lambda: _tune(0.11, 0, 4, 7, 12, 7, 12, 16, decay=0.17), 0.4),
}
NAMES = tuple(_EFFECTS)

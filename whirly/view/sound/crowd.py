"""A crowd that murmurs, rises to a roar, and applauds."""

from functools import cache

import numpy as np

from whirly.track.geometry import Floats
from whirly.view.sound.effects import SAMPLE_RATE, Samples
from whirly.view.sound.stereo import glide, read_twice

# Voices hold nothing high, so their loops are kept at a quarter of the rate.
_RATE = SAMPLE_RATE // 4
_LOOP = 5 * _RATE
_VOICES = 16
_MURMUR_LEVEL, _ROAR_LEVEL, _APPLAUSE_LEVEL = 0.012, 0.075, 0.03
_RISE_SECONDS, _FALL_SECONDS = 0.25, 1.1


class Crowd:
    def __init__(self) -> None:
        self._excitement = self._applause = self._place = 0.0

    def render(self, excitement: float, applause: float, count: int) -> Samples:
        """Both run from 0 to 1. The crowd rises quickly, and settles slowly."""
        lag = _RISE_SECONDS if excitement > self._excitement else _FALL_SECONDS
        reached = excitement + (self._excitement - excitement) * np.exp(-count / SAMPLE_RATE / lag)
        heat = glide(self._excitement, reached, count)
        clapping = glide(self._applause, applause, count)
        # Excited voices are higher as well as louder.
        places = self._place + np.cumsum((0.92 + 0.2 * heat) * (_RATE / SAMPLE_RATE), dtype=float)
        self._excitement, self._applause = float(reached), applause
        self._place = float(places[-1]) % _LOOP
        sides = read_twice(_murmur(), places) * (_MURMUR_LEVEL * (1 + 0.5 * heat))
        sides += read_twice(_roar(), places) * (_ROAR_LEVEL * heat**2)
        if clapping.any():
            sides += read_twice(_claps(), places) * (_APPLAUSE_LEVEL * clapping)
        return np.asarray(sides.T, dtype=np.float32)


def _wandering(chance: np.random.Generator, turns: int) -> Floats:
    """A curve between 0 and 1 that turns so many times, and ends where it began."""
    heights = chance.random(turns)
    places = np.arange(_LOOP) * (turns / _LOOP)
    return np.asarray(np.interp(places, np.arange(turns + 1), [*heights, heights[0]]))


def _voices(seed: int, pitches: tuple[float, float], syllables: int) -> Floats:
    """Buzzing throats, each with its own tune and rhythm, and their breath."""
    chance = np.random.default_rng(seed)
    total = chance.normal(0, 0.5, _LOOP)
    for pitch in np.geomspace(*pitches, _VOICES):
        cycles = np.cumsum(pitch / _RATE * (0.8 + 0.45 * _wandering(chance, syllables)))
        cycles *= round(cycles[-1]) / cycles[-1]
        total += (2 * (cycles - np.floor(cycles)) - 1) * _wandering(chance, syllables) ** 2
    return total


def _shaped(samples: Floats, *resonances: tuple[float, float, float]) -> Samples:
    """Each resonance is a pitch, a width in octaves and a strength. The result has unit power."""
    octaves = np.log2(np.maximum(np.fft.rfftfreq(_LOOP, 1 / _RATE), 1))
    curve = sum(gain * np.exp(-(((octaves - np.log2(at)) / w) ** 2)) for at, w, gain in resonances)
    shaped = np.fft.irfft(np.fft.rfft(samples) * curve, _LOOP)
    return np.asarray(shaped / shaped.std(), dtype=np.float32)


@cache
def _murmur() -> Samples:
    return _shaped(_voices(1, (95, 240), 23), (420, 0.9, 1), (1300, 0.7, 0.35))


@cache
def _roar() -> Samples:
    """Long calls on the vowel "ah"."""
    return _shaped(_voices(2, (170, 480), 6), (760, 0.55, 1), (1250, 0.35, 0.9), (2700, 0.3, 0.4))


@cache
def _claps() -> Samples:
    chance = np.random.default_rng(3)
    hands = (chance.random(_LOOP) < 70 / _RATE) * chance.uniform(0.3, 1, _LOOP)
    swells = np.convolve(hands, np.exp(-np.arange(240) / 45), "same")
    return _shaped(swells * chance.normal(size=_LOOP), (1700, 1.2, 1))

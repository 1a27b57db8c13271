"""The sounds that go on and on: rolling in a bowl, on a ramp and in a chute, and motors."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whirly.racing.timeline import STAGE, VX, VY, Frames, X
from whirly.track.course import Course
from whirly.track.geometry import Floats
from whirly.track.stages.bowl import Bowl
from whirly.view.sound.cues import attention
from whirly.view.sound.effects import SAMPLE_RATE, Samples, noise
from whirly.view.sound.stereo import Span, glide, read_twice

_BRISK = 600.0  # mm/s: a marble at this speed hums at the noise's own pitch
_ROLLING_LEVEL, _MOTOR_LEVEL = 0.045, 0.012
_USUAL_SPIN = 180.0  # degrees a second


class Setting(NamedTuple):
    level: float
    pitch: float
    pan: float = 0.0
    width: float = 0.0  # from 0, one place, to 1, a different sound on each side


class Drone:
    """A loop of noise, whose setting glides from one block's to the next's."""

    def __init__(self, loop: Callable[[], Samples]) -> None:
        self._loop, self._pitch, self._position = loop, 1.0, 0.0
        self._mix = _mix(None)

    def render(self, setting: Setting | None, count: int, speed: float) -> Samples | float:
        if not (setting or self._mix.any()):
            return 0.0
        last, self._mix = self._mix, _mix(setting)
        loop, pitch = self._loop(), setting.pitch * speed**0.25 if setting else self._pitch
        positions = self._position + glide(self._pitch, pitch, count).cumsum(dtype=float)
        self._pitch, self._position = pitch, positions[-1] % len(loop)
        pair = read_twice(loop, positions)
        return np.asarray(last @ pair + (self._mix - last) @ pair * glide(0, 1, count)).T


def _mix(setting: Setting | None) -> Samples:
    """How much each side takes of two readings. The second is added to one, and taken from one."""
    level, _, pan, width = setting or Setting(0, 1)
    left, right = (level * math.sqrt(side / (1 + width**2)) for side in (1 - pan, 1 + pan))
    return np.array([[left, left * width], [right, -right * width]], dtype=np.float32)


class Drones:
    def __init__(self, course: Course) -> None:
        stages = list(enumerate(course.stages))
        self._rotors = [(i, rotor) for i, stage in stages for rotor in stage.rotors if rotor.speed]
        self._ramps = [i for i, stage in stages if not isinstance(stage.floor, Bowl)]
        self._drones = [Drone(loop) for loop in LOOPS]

    def render(
        self, frame: Frames | None, time: float, count: int, speed: float, span: Span
    ) -> Samples:
        """With no frame, they die away."""
        settings: list[Setting | None] = [None] * len(self._drones)
        if frame is not None:
            paces, where = np.hypot(frame[:, VX], frame[:, VY]) / _BRISK, frame[:, STAGE]
            in_chute, on_ramp = where % 1 > 0, (where[:, None] == self._ramps).any(axis=1)
            pans = span.pan(frame[:, X])
            groups = ~in_chute & ~on_ramp, on_ramp, in_chute
            settings = [_rolling(paces, pans, group) for group in groups]
            settings.append(self._motors(frame, time))
        block = np.zeros((count, 2), dtype=np.float32)
        for drone, setting in zip(self._drones, settings, strict=True):
            block += drone.render(setting, count, speed)
        return block

    def _motors(self, frame: Frames, time: float) -> Setting | None:
        heard = [
            (attention(frame, number) * rotor.height(time), abs(rotor.speed) / _USUAL_SPIN)
            for number, rotor in self._rotors
        ]
        gain, spin = max(heard, default=(0.0, 0.0))
        return Setting(_MOTOR_LEVEL * gain, 0.6 + 0.4 * min(spin, 4.0)) if gain else None


def _rolling(paces: Floats, pans: Floats, group: NDArray[np.bool_]) -> Setting | None:
    """Louder and higher as the marbles roll faster. The groups share one crowd's loudness."""
    everyone, group = np.isfinite(paces).sum(), group & np.isfinite(paces)
    paces = paces[group]
    if not len(paces):
        return None
    pace = min(float(np.sqrt(np.mean(paces**2))), 2.5)
    crowd = everyone**0.15 * (len(paces) / everyone) ** 0.5
    weights = paces**2 + 1e-6
    pan = float(pans[group] @ weights / weights.sum())
    width = min(2 * float(pans[group].std()), 1)
    return Setting(_ROLLING_LEVEL * pace**0.8 * crowd, 0.45 + 0.55 * pace, pan, width)


def _bands(*bands: tuple[float, float, float]) -> Samples:
    """Each is a pitch, a width in octaves and a strength."""
    layers = [gain * noise(2, pitch, width, i) for i, (pitch, width, gain) in enumerate(bands)]
    return np.asarray(np.sum(layers, axis=0), dtype=np.float32)


def _throbbing(samples: Samples, beats: int, depth: float) -> Samples:
    """`beats` is to the second."""
    phase = np.arange(len(samples)) * (2 * np.pi * beats / SAMPLE_RATE)
    return np.asarray(samples * (1 + depth * np.sin(phase)), dtype=np.float32)


@cache
def _bowl() -> Samples:
    """A low growl, two notes that the bowl rings at, and the grain of its metal."""
    return _bands((170, 0.8, 0.7), (290, 0.04, 0.5), (640, 0.03, 0.25), (1300, 0.9, 0.18))


@cache
def _board() -> Samples:
    """A board does not ring."""
    return _bands((260, 1.0, 0.8), (1500, 1.0, 0.3))


@cache
def _tube() -> Samples:
    return _throbbing(_bands((620, 0.1, 0.6), (1240, 0.08, 0.35), (2400, 0.7, 0.2)), 26, 0.6)


@cache
def _motor() -> Samples:
    return _throbbing(_bands((110, 0.01, 0.8), (220, 0.008, 0.6), (880, 0.3, 0.2)), 18, 0.4)


LOOPS = _bowl, _board, _tube, _motor

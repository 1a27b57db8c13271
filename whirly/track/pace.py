"""How fast a track's balls can go, and so how finely its races must be stepped."""

import math
from collections.abc import Iterator
from functools import lru_cache

from whirly.formats.faults import KeyPath, key_path
from whirly.track.course import compile_course
from whirly.track.model import Track
from whirly.track.rolling import GRAVITY, ROLLING_SHARE

# A launch speed strays at most this many standard deviations.
JITTER_LIMIT = 3.0

FRAME_RATE = 60
MIN_STEP_RATE = 120
MAX_STEP_RATE = 3840


def top_speed(track: Track) -> tuple[float, KeyPath]:
    """The most that a ball can reach on any stage, in mm/s, and the key that is most to blame."""
    return max(_top_speeds(track), key=lambda found: found[0])


def _top_speeds(track: Track) -> Iterator[tuple[float, KeyPath]]:
    """The fastest start or blow from a spinner, then the stage's whole fall."""
    course, launcher = compile_course(track), track.launcher
    for stage in course.stages:
        if arrival := stage.arrival:
            starts = [
                (_fastest(arrival.speed, arrival.speed_jitter), (*stage.path, "inlet", "speed"))
            ]
        else:
            pour = _fastest(launcher.speed, launcher.pour_jitter)
            starts = [(_fastest(pour, launcher.speed_jitter), ("launcher", "speed"))]
        for rotor in stage.rotors:
            tip = math.radians(abs(rotor.speed)) * (rotor.length + rotor.reach)
            starts.append((2 * tip, key_path(f"{rotor.key}.speed")))
        left, bottom, right, top = stage.floor.bounds
        tilt = abs(course.lean[0]) * (right - left) + abs(course.lean[1]) * (top - bottom)
        gained = 2 * ROLLING_SHARE * GRAVITY * (stage.floor.fall + tilt)
        yield from ((math.sqrt(speed * speed + gained), key) for speed, key in starts)


def _fastest(speed: float, jitter: float) -> float:
    return speed * (1 + JITTER_LIMIT * jitter)


@lru_cache(maxsize=8)
def step_rate(track: Track) -> int:
    """Steps a second, so that no ball covers its own radius in one and can skip a wall."""
    smallest = min(track.marble.smallest_radius, track.thunderball.smallest_radius)
    return max(MIN_STEP_RATE, FRAME_RATE * math.ceil(top_speed(track)[0] / smallest / FRAME_RATE))

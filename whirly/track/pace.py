"""How fast a track's balls can go, and so how finely its races must be stepped."""

import math
from collections.abc import Iterator
from functools import lru_cache

from whirly.formats.faults import KeyPath, key_path
from whirly.track.course import Stage, compile_course
from whirly.track.model import Track
from whirly.track.primitives import Coating, Post
from whirly.track.rolling import GRAVITY, ROLLING_SHARE

# A launch speed strays at most this many standard deviations.
JITTER_LIMIT = 3.0
_LIVELIEST = 0.75

FRAME_RATE = 60
MIN_STEP_RATE = 120
MAX_STEP_RATE = 3840


def top_speed(track: Track) -> tuple[float, KeyPath]:
    """The most that a ball can reach on any stage, in mm/s, and the key that is most to blame."""
    return max(_top_speeds(track), key=lambda found: found[0])


def _top_speeds(track: Track) -> Iterator[tuple[float, KeyPath]]:
    """The fastest start or blow on each stage, then its whole fall and its boosters."""
    course, launcher = compile_course(track), track.launcher
    for stage in course.stages:
        starts: list[tuple[float, KeyPath]] = []
        if stage is course.stages[0]:
            pour = _fastest(launcher.speed, launcher.pour_jitter)
            starts.append((_fastest(pour, launcher.speed_jitter), ("launcher", "speed")))
        if stage.path and (arrival := stage.arrival):
            inlet = (*stage.path, "inlet", "speed")
            starts.append((_fastest(arrival.speed, arrival.speed_jitter), inlet))
        for rotor in stage.rotors:
            tip = math.radians(abs(rotor.speed)) * rotor.span
            starts.append((2 * tip, key_path(f"{rotor.key}.speed")))
        left, bottom, right, top = stage.floor.bounds
        tilt = abs(course.lean[0]) * (right - left) + abs(course.lean[1]) * (top - bottom)
        gained = 2 * ROLLING_SHARE * GRAVITY * (stage.floor.fall + tilt)
        speed, key = max(starts, key=lambda start: start[0])
        yield _driven(stage, math.sqrt(speed * speed + gained), key)


def _driven(stage: Stage, speed: float, key: KeyPath) -> tuple[float, KeyPath]:
    """With what boosters and kicks add. The key changes to theirs if that is the greater part."""
    boosts = {f"{c.key}.push": _boost(c) for c in stage.coatings if any(c.push)}
    if boosts:
        boosted = math.sqrt(speed * speed + sum(boosts.values()))
        key = key_path(max(boosts, key=boosts.__getitem__)) if boosted > 2 * speed else key
        speed = boosted
    # A ball that goes to and fro between bumpers gains until a bounce takes what a kick gives.
    kicks = [
        (post.kick / (1 - min(post.material.restitution, _LIVELIEST)), post.key)
        for post in stage.all(Post)
    ]
    kick, peg = max(kicks, default=(0.0, ""))
    return speed + kick, key_path(f"{peg}.kick") if kick > speed else key


def _boost(coating: Coating) -> float:
    """What one crossing can add to the square of a ball's speed."""
    along = coating.points[:, 0] * coating.push[0] + coating.points[:, 1] * coating.push[1]
    return 2 * float(along.max() - along.min())


def _fastest(speed: float, jitter: float) -> float:
    return speed * (1 + JITTER_LIMIT * jitter)


@lru_cache(maxsize=8)
def step_rate(track: Track) -> int:
    """Steps a second, so that no ball covers its own radius in one and can skip a wall."""
    smallest = min(track.marble.smallest_radius, track.thunderball.smallest_radius)
    return max(MIN_STEP_RATE, FRAME_RATE * math.ceil(top_speed(track)[0] / smallest / FRAME_RATE))

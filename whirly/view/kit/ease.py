"""Easing. Each curve takes progress from 0 to 1, and holds still outside that range."""

import math


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return min(max(value, low), high)


def lerp(start: float, end: float, amount: float) -> float:
    return start + (end - start) * amount


def out(progress: float) -> float:
    return 1 - (1 - clamp(progress)) ** 3


def in_out(progress: float) -> float:
    progress = clamp(progress)
    return progress * progress * (3 - 2 * progress)


def pop(progress: float) -> float:
    """Overshoots a little, then settles."""
    left = clamp(progress) - 1
    return 1 + left * left * (2.7 * left + 1.7)


def approach(value: float, target: float, dt: float, rate: float = 12.0) -> float:
    """Chase a moving target at the same pace whatever the frame rate."""
    return target + (value - target) * math.exp(-rate * dt)

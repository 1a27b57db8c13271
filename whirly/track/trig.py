"""Sines from + − × ÷ alone. The C library's differ in their last digit between processors."""

from math import floor, pi


def cos_sin(degrees: float) -> tuple[float, float]:
    """Taylor's series, within 45° of the nearest right angle. The engine compiles this too."""
    quarter = floor(degrees / 90 + 0.5)
    x = (degrees - 90 * quarter) * (pi / 180)
    cos = sin = 1.0
    for n in range(16, 0, -2):
        cos = 1 - cos * (x * x * (1 / (n * (n - 1))))
        sin = 1 - sin * (x * x * (1 / (n * (n + 1))))
    sin *= x
    if quarter & 1:
        cos, sin = 0.0 - sin, cos
    return (0.0 - cos, 0.0 - sin) if quarter & 2 else (cos, sin)


def arcsine(sine: float) -> float:
    """In degrees, for a sine from 0 to 1."""
    low, high = 0.0, 90.0
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if cos_sin(middle)[1] < sine else (low, middle)
    return high

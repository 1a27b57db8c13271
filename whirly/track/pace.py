"""How fast a track's balls can go, and so how finely its races must be stepped."""

import math
from functools import lru_cache

import numpy as np

from whirly.track.model import Track
from whirly.track.profile import surface_profile

GRAVITY = 9810.0
# A solid ball puts two sevenths of what it gains into spin.
ROLLING_SHARE = 5 / 7
SPIN_SHARE = 2 / 7
# A launch speed strays at most this many standard deviations.
JITTER_LIMIT = 3.0

FRAME_RATE = 60
MIN_STEP_RATE = 120
MAX_STEP_RATE = 3840


def top_speed(track: Track) -> float:
    """The fastest launch, after falling from the bowl's highest point to its lowest, in mm/s."""
    launcher = track.launcher
    radii = np.linspace(track.hole.radius, track.surface.radius, 256)
    fall = float(np.ptp(surface_profile(track.surface).height(radii)))
    launch = launcher.speed * (1 + JITTER_LIMIT * launcher.speed_jitter)
    return math.sqrt(launch * launch + 2 * ROLLING_SHARE * GRAVITY * fall)


@lru_cache(maxsize=8)
def step_rate(track: Track) -> int:
    """Steps a second, so that no ball covers its own radius in one and can skip a wall."""
    smallest = min(track.marble.smallest_radius, track.thunderball.smallest_radius)
    return max(MIN_STEP_RATE, FRAME_RATE * math.ceil(top_speed(track) / smallest / FRAME_RATE))

"""A lone solid ball rolling freely in a bowl on a tilted table.

A fit needs a path that changes smoothly with its numbers, hundreds of times over, so this is not
the engine. With `n` the floor's normal and `spin` the ball's radius times its turning about `n`:

    (7/5)·v'  =  g + (2/5)·spin·(n × n') − c·load·v/|v|      along the floor
    load      =  −g·n − v·n'
    spin'     =  (n × v)·n'
"""

import math

import numpy as np
from numba import njit

from whirly.track.geometry import Floats
from whirly.track.profile import Profile
from whirly.track.rolling import GRAVITY, ROLLING_SHARE

_LONGEST_STEP = 1 / 120
_INERTIA = 2 / 5
# Keeps the equations finite for a trial path that stops, or crosses the axis.
_SOFTENING = 1.0


def roll(
    times: Floats, start: Floats, shape: Profile, depth: float, resistance: float, lean: complex
) -> Floats:
    """Positions at `times`, from `start`: x, y, vx, vy and spin at the first of them.

    The floor is `depth` times `shape`. `lean` points downhill, and is as long as the tilt's sine.
    """
    table = (resistance, GRAVITY * lean.real, GRAVITY * lean.imag)
    return np.asarray(_integrate(times, start, shape.starts, depth * shape.coefficients, table))


@njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _integrate(
    times: Floats, start: Floats, starts: Floats, cubics: Floats, table: tuple[float, float, float]
) -> Floats:
    """Fourth-order Runge-Kutta, in scalars because array expressions are slow to compile."""
    path, state, trial, rates = np.empty((len(times), 2)), start.copy(), start.copy(), np.zeros(5)
    for frame in range(len(times)):
        span = times[frame] - times[max(frame - 1, 0)]
        steps = math.ceil(span / _LONGEST_STEP)
        for _ in range(steps):
            dt, before = span / steps, state.copy()
            for ahead, weight in ((0.0, 1 / 6), (0.5, 1 / 3), (0.5, 1 / 3), (1.0, 1 / 6)):
                for i in range(5):
                    trial[i] = before[i] + ahead * dt * rates[i]
                _rates(trial, starts, cubics, table, rates)
                for i in range(5):
                    state[i] += weight * dt * rates[i]
        path[frame, 0], path[frame, 1] = state[0], state[1]
    return path


@njit(error_model="numpy")  # type: ignore[untyped-decorator]
def _rates(
    state: Floats, starts: Floats, cubics: Floats, table: tuple[float, float, float], rates: Floats
) -> None:
    x, y, vx, vy, spin = state[0], state[1], state[2], state[3], state[4]
    resistance, gx, gy = table
    radius = max(math.sqrt(x * x + y * y), _SOFTENING)
    piece = len(starts) - 1
    while piece > 0 and starts[piece] > radius:
        piece -= 1
    t = radius - starts[piece]
    slope = cubics[piece, 1] + t * (2 * cubics[piece, 2] + 3 * cubics[piece, 3] * t)
    bend = 2 * cubics[piece, 2] + 6 * cubics[piece, 3] * t
    secant = math.sqrt(1 + slope * slope)

    ox, oy = x / radius, y / radius
    outward, around = vx * ox + vy * oy, vy * ox - vx * oy
    g_out, g_around = gx * ox + gy * oy, gy * ox - gx * oy
    g_down = math.sqrt(max(GRAVITY * GRAVITY - gx * gx - gy * gy, 0.0))
    # How fast the normal swings round the axis, and how fast it tips.
    swing, tip = slope * around / (secant * radius), bend * outward / (secant * secant)
    climb = outward * secant
    turning = swing * around + tip * climb
    load = (g_down + slope * g_out) / secant + turning
    braking = resistance * load / math.sqrt(climb * climb + around * around + _SOFTENING)

    uphill = (g_out - slope * g_down) / secant + _INERTIA * spin * swing - braking * climb
    a_around = ROLLING_SHARE * (g_around - _INERTIA * spin * tip - braking * around)
    a_out = (ROLLING_SHARE * uphill - slope * turning) / secant
    rates[0], rates[1] = vx, vy
    rates[2], rates[3] = a_out * ox - a_around * oy, a_out * oy + a_around * ox
    rates[4] = tip * around - swing * climb

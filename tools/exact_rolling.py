"""A solid ball rolling without slipping on a cone, in three dimensions and with its spin.

This shares no code with the engine, which it is there to check. With `n` the surface's normal,
`k = 2/5`, and `spin` the ball's radius times its angular speed about `n`:

    (1 + k)·v'  =  g + k·spin·(n × n') − c·N·v/|v|      along the surface
    v'·n        =  −v·n'                                 it stays on the surface
    spin'       =  (n × v)·n'
    N           =  −g·n − v·n'                           the load, per unit mass
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.integrate import solve_ivp

_GRAVITY = np.array([0.0, 0.0, -9810.0])
_INERTIA = 2 / 5


class Descent(NamedTuple):
    time: float
    laps: float


def exact_descent(
    slope: float, radius: float, speed: float, resistance: float, *, until_radius: float
) -> Descent:
    """From a level start along the tangent, until the ball first comes within `until_radius`."""
    secant = math.hypot(1, slope)

    def rates(_: float, state: NDArray[np.float64]) -> list[float]:
        (x, y), velocity, spin = state[:2], state[2:5], state[5]
        distance = math.hypot(x, y)
        around = np.array([-y, x, 0.0]) / distance
        turn_rate = velocity @ around / distance
        normal = np.array([-slope * x / distance, -slope * y / distance, 1.0]) / secant
        normal_rate = -slope / secant * turn_rate * around
        load = -_GRAVITY @ normal - velocity @ normal_rate
        along = (
            _GRAVITY
            - (_GRAVITY @ normal) * normal
            + _INERTIA * spin * np.cross(normal, normal_rate)
            - resistance * load * velocity / np.linalg.norm(velocity)
        )
        acceleration = along / (1 + _INERTIA) - (velocity @ normal_rate) * normal
        return [*velocity[:2], *acceleration, np.cross(normal, velocity) @ normal_rate, turn_rate]

    def arrival(_: float, state: NDArray[np.float64]) -> float:
        return math.hypot(*state[:2]) - until_radius

    arrival.terminal = True  # type: ignore[attr-defined]
    start = [radius, 0, 0, speed, 0, 0, 0]
    path = solve_ivp(rates, (0, 600), start, "DOP853", events=arrival, rtol=1e-9, max_step=0.02)
    return Descent(float(path.t_events[0][0]), float(path.y_events[0][0][6]) / math.tau)

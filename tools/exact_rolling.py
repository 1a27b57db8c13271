"""A solid ball rolling without slipping in a bowl, in three dimensions and with its spin.

This shares no code with the engine, which it is there to check. With `n` the surface's normal,
`k = 2/5`, and `spin` the ball's radius times its angular speed about `n`:

    (1 + k)·v'  =  g + k·spin·(n × n') − c·N·v/|v|      along the surface
    v'·n        =  −v·n'                                 it stays on the surface
    spin'       =  (n × v)·n'
    N           =  −g·n − v·n'                           the load, per unit mass
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.integrate import solve_ivp
from scipy.interpolate import PchipInterpolator

_UP = np.array([0.0, 0.0, 1.0])
_GRAVITY = 9810.0
_INERTIA = 2 / 5


class Descent(NamedTuple):
    time: float
    laps: float


def exact_descent(
    profile: Sequence[tuple[float, float]],
    radius: float,
    speed: float,
    resistance: float,
    *,
    until_radius: float,
) -> Descent:
    """From a level start along the tangent, until the ball first comes within `until_radius`.

    `profile` holds the bowl's radii and heights. Two points make a cone.
    """
    time, _, _, swept = exact_path(profile, radius, speed, resistance, until_radius=until_radius)[
        -1
    ]
    return Descent(float(time), float(swept) / math.tau)


def exact_path(
    profile: Sequence[tuple[float, float]],
    radius: float,
    speed: float,
    resistance: float,
    *,
    until_radius: float,
    interval: float = 1e-4,
    tilt: float = 0,
    toward: float = 0,
) -> NDArray[np.float64]:
    """The same descent as rows of time, x, y and angle swept, `interval` apart but for the last.

    The table is `tilt` degrees off level, and `toward` is the direction of downhill.
    """
    lean, bearing = math.radians(tilt), math.radians(toward)
    downhill = np.array([math.cos(bearing), math.sin(bearing), 0])
    gravity = _GRAVITY * (math.sin(lean) * downhill - math.cos(lean) * _UP)
    height = PchipInterpolator(*np.transpose(profile))

    def rates(_: float, state: NDArray[np.float64]) -> list[float]:
        (x, y), velocity, spin = state[:2], state[2:5], state[5]
        distance = math.hypot(x, y)
        slope, bend = height(distance, 1), height(distance, 2)
        secant = math.hypot(1, slope)
        out, around = np.array([[x, y, 0.0], [-y, x, 0.0]]) / distance
        turn_rate = velocity @ around / distance
        normal = (_UP - slope * out) / secant
        normal_rate = -slope / secant * turn_rate * around
        normal_rate -= bend * (velocity @ out) * (out + slope * _UP) / secant**3
        load = -gravity @ normal - velocity @ normal_rate
        along = (
            gravity
            - (gravity @ normal) * normal
            + _INERTIA * spin * np.cross(normal, normal_rate)
            - resistance * load * velocity / np.linalg.norm(velocity)
        )
        acceleration = along / (1 + _INERTIA) - (velocity @ normal_rate) * normal
        return [*velocity[:2], *acceleration, np.cross(normal, velocity) @ normal_rate, turn_rate]

    def arrival(_: float, state: NDArray[np.float64]) -> float:
        return math.hypot(*state[:2]) - until_radius

    arrival.terminal = True  # type: ignore[attr-defined]
    start = [radius, 0, 0, speed, 0, 0, 0]
    path = solve_ivp(rates, (0, 600), start, "DOP853", events=arrival, dense_output=True, rtol=1e-9)
    # The solver can step over a brief earlier dip, so look along its whole path.
    times = np.append(np.arange(0, path.t[-1], interval), path.t[-1])
    x, y, *_, swept = path.sol(times)
    first = np.argmax(np.hypot(x, y) <= until_radius * (1 + 1e-9))
    return np.column_stack([times, x, y, swept])[: first + 1]

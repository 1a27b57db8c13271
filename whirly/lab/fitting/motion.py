"""What a path shows without a model: its noise, its velocities and the axis that it circles."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.ndimage import median_filter

from whirly.track.geometry import Floats

_WINDOW_SECONDS = 0.3
_LAUNCHED = 10.0  # mm from where it was held


@dataclass(frozen=True)
class Motion:
    """Smoothed, at the times that have enough frames around them."""

    times: Floats
    points: Floats
    velocities: Floats
    accelerations: Floats


def tracking_noise(times: Floats, points: Floats) -> float:
    """The standard deviation of a coordinate, from fifth differences, which a smooth path lacks."""
    windows = sliding_window_view(times, 6)
    apart = windows[:, :, None] - windows[:, None, :] + np.eye(6)
    weights = 1 / apart.prod(axis=2)
    weights /= np.linalg.norm(weights, axis=1, keepdims=True)
    differences = np.einsum("wk,wck->wc", weights, sliding_window_view(points, 6, axis=0))
    return 1.4826 * float(np.median(np.abs(differences)))


def steady_frames(points: Floats, noise: float) -> NDArray[np.bool_]:
    """False where the tracker jumped to something else for a frame or two."""
    stride = np.quantile(np.linalg.norm(np.diff(points, axis=0), axis=1), 0.75)
    usual = median_filter(points, size=(5, 1), mode="nearest")
    return np.asarray(np.linalg.norm(points - usual, axis=1) < 8 * noise + 1.5 * stride)


def launch_frame(times: Floats, points: Floats) -> int:
    """The first frame in which the marble is rolling, should the film begin with it held."""
    gone = np.linalg.norm(points - points[0], axis=1)
    first, later = (int(np.argmax(gone > far * _LAUNCHED)) for far in (1, 5))
    held = np.diff(times[:first]).sum() > times[later] - times[first]
    return first if held and first > 2 else 0


def smoothed(times: Floats, points: Floats) -> Motion:
    """A cubic through each frame's neighbours."""
    size = min(len(times), max(7, round(_WINDOW_SECONDS / np.median(np.diff(times)))))
    first = np.clip(np.arange(len(times)) - size // 2, 0, len(times) - size)
    near = first[:, None] + np.arange(size)
    offsets = times[near] - times[:, None]
    spans = np.ptp(offsets, axis=1)
    dense = spans <= 2 * np.median(spans)
    cubics = np.linalg.pinv(offsets[dense, :, None] ** np.arange(4)) @ points[near[dense]]
    return Motion(times[dense], cubics[:, 0], cubics[:, 1], 2 * cubics[:, 2])


def circled_axis(motion: Motion) -> Floats:
    """The point about which angular momentum changes smoothly, however oval the laps are."""
    middle = motion.points.mean(axis=0)
    (x, y), (vx, vy) = (motion.points - middle).T, motion.velocities.T
    age = (motion.times - motion.times[0]) / np.ptp(motion.times)
    terms = np.column_stack([vy, -vx, np.ones_like(age), age, age * age])
    return np.asarray(middle + np.linalg.lstsq(terms, x * vy - y * vx)[0][:2])


def swept_angles(points: Floats, axis: Floats) -> Floats:
    x, y = (points - axis).T
    return np.asarray(np.unwrap(np.arctan2(y, x)))


def opening_speed(times: Floats, points: Floats, axis: Floats, noise: float) -> tuple[float, float]:
    """The speed in the first frame, and a standard error that allows for an early knock."""
    soon = max(1, int(np.searchsorted(times, times[0] + 0.09)))
    span = float(times[soon] - times[0])
    early, error = math.dist(points[soon], points[0]) / span, math.sqrt(2) * noise / span
    count = max(6, int(np.searchsorted(times, times[0] + 0.5)))
    radii = np.linalg.norm(points[:count] - axis, axis=1)
    # More frames beat the noise, but only if the marble neither dives nor flies out to the rim.
    if error < 0.01 * early or np.abs(radii - radii[0]).max() > 2 + 4 * noise:
        return early, error
    solver = np.linalg.pinv((times[:count, None] - times[0]) ** np.arange(3))
    return abs(float(solver[0] @ radii * (solver[1] @ swept_angles(points[:count], axis)))), error

"""The shapes that a look lays on a marble.

Each takes points on a unit ball, whose poles are on the third axis, and a layer's four numbers. It
returns how far inside the shape each point lies, in radians, so that edges can be smoothed.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.floating]


def spread(count: int, turn: float = 0) -> Values:
    """Points spaced evenly over the ball, one to a row."""
    index = np.arange(max(count, 1))
    height, angle = 1 - (2 * index + 1) / len(index), 2.399963 * index + turn
    out = np.sqrt(1 - height**2)
    return np.column_stack([out * np.cos(angle), out * np.sin(angle), height]).astype(np.float32)


def _noise(points: Values, scale: float, seed: float, octaves: int = 3) -> Values:
    """Smooth, and mostly between -1 and 1. Each octave's waves are bent by those before."""
    chance = np.random.default_rng(round(abs(seed) * 100))
    total = np.zeros(points.shape[1], np.float32)
    for octave in range(octaves):
        waves = (chance.normal(size=(5, 3)) * scale * 2.1**octave * 0.7).astype(np.float32)
        phases = chance.uniform(0, 7, (5, 1)).astype(np.float32)
        total += np.sin(waves @ points + phases + total).sum(axis=0) * (0.36 * 0.5**octave)
    return total


def _latitude(points: Values) -> Values:
    return np.asarray(np.arcsin(points[2].clip(-1, 1)))


def _longitude(points: Values) -> Values:
    return np.asarray(np.arctan2(points[1], points[0]))


def _stripes(turns: Values, share: float) -> Values:
    """Positive over `share` of each turn."""
    return np.asarray(share / 2 - np.abs(turns - np.rint(turns)))


def _ribbons(points: Values, count: float, share: float, twist: float, shift: float) -> Values:
    latitude = _latitude(points)
    turns = (_longitude(points) + twist * latitude) * (count / (2 * np.pi)) - shift
    out = np.cos(latitude)
    return np.asarray(_stripes(turns, share) * (2 * np.pi / count) * out / np.hypot(1, twist * out))


def _bands(points: Values, count: float, share: float, wobble: float, shift: float) -> Values:
    latitude = _latitude(points) + wobble * _noise(points, 3, 1)
    return _stripes(latitude * (count / np.pi) - shift, share) * (np.pi / count)


def _zigzags(points: Values, count: float, share: float, teeth: float, shift: float) -> Values:
    saw = _stripes(_longitude(points) * (teeth / (2 * np.pi)), 0.5) * np.hypot(*points[:2])
    return _stripes((_latitude(points) + saw) * (count / np.pi) - shift, share) * (2.4 / count)


def _belt(points: Values, _: float, width: float, wobble: float, latitude: float) -> Values:
    return np.asarray(
        width / 2 - np.abs(_latitude(points) + wobble * _noise(points, 3, 1) - latitude)
    )


def _checks(points: Values, count: float, _: float, twist: float, shift: float) -> Values:
    across, up = _ribbons(points, count, 0.5, twist, shift), _bands(points, count / 2, 0.5, 0, 0.25)
    return np.asarray(np.sign(across * up) * np.minimum(np.abs(across), np.abs(up)))


def _nearest(points: Values, count: float, turn: float) -> Values:
    """The angle to the nearest of `count` evenly spaced places."""
    nearness = np.full(points.shape[1], -1, np.float32)
    for place in spread(round(count), turn):
        np.maximum(nearness, place @ points, out=nearness)
    return np.asarray(np.arccos(nearness.clip(-1, 1)))


def _spots(points: Values, count: float, radius: float, wobble: float, turn: float) -> Values:
    return np.asarray(radius * (1 + wobble * _noise(points, 4, 2)) - _nearest(points, count, turn))


def _rings(points: Values, count: float, radius: float, wobble: float, turn: float) -> Values:
    return np.asarray(0.03 + 0.08 * radius - np.abs(_spots(points, count, radius, wobble, turn)))


def _stars(points: Values, count: float, radius: float, rays: float, turn: float) -> Values:
    places = spread(round(count), turn)
    sideways = np.cross(places, np.array([0.1, 0.2, 1], np.float32))
    sideways /= np.linalg.norm(sideways, axis=1, keepdims=True)
    nearest = (points.T @ places.T).argmax(axis=1)
    x, y = ((axis[nearest].T * points).sum(0) for axis in (sideways, np.cross(places, sideways)))
    # Folded into half of one ray, the outline is a straight line from its tip to the notch.
    half = np.pi / max(rays, 3)
    angle = np.abs((np.arctan2(y, x) + half) % (2 * half) - half)
    out, slope = _nearest(points, count, turn), 0.55 * half
    return np.asarray(radius * np.sin(slope) - out * np.sin(angle + slope))


def _patches(points: Values, scale: float, share: float, streak: float, seed: float) -> Values:
    stretched = points * np.array([[1], [1], [1 + streak]], np.float32)
    return np.asarray((_noise(stretched, scale, seed, 4) + 2 * share - 1) / (1.5 * scale))


def _haze(points: Values, scale: float, share: float, streak: float, seed: float) -> Values:
    """Patches whose edges fade away. The painter knows this one by its name."""
    return _patches(points, scale, share, streak, seed) * scale


def _veins(points: Values, scale: float, width: float, _: float, seed: float) -> Values:
    return np.asarray(width / 2 - np.abs(_noise(points, scale, seed)) / (1.5 * scale))


def _contours(points: Values, count: float, share: float, shift: float, seed: float) -> Values:
    return _stripes(_noise(points, 1.3, seed, 2) * count - shift, share) / (1.2 * count)


SHAPES: dict[str, Callable[[Values, float, float, float, float], Values]] = {
    "ribbons": _ribbons,
    "bands": _bands,
    "zigzags": _zigzags,
    "belt": _belt,
    "checks": _checks,
    "spots": _spots,
    "rings": _rings,
    "stars": _stars,
    "patches": _patches,
    "haze": _haze,
    "veins": _veins,
    "contours": _contours,
}

"""The bowl's height as a function of the distance from its axis."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from whirly.track.geometry import Floats, Point


@dataclass(frozen=True)
class Profile:
    """Cubic pieces: from `starts[i]` outward the height is `c0 + c1·t + c2·t² + c3·t³`.

    `t` is the distance past the start. The first piece starts at the axis and the last never ends.
    """

    starts: Floats
    coefficients: Floats

    def height(self, radius: ArrayLike) -> Floats:
        t, (c0, c1, c2, c3) = self._locate(radius)
        return np.asarray(c0 + t * (c1 + t * (c2 + t * c3)))

    def slope(self, radius: ArrayLike) -> Floats:
        t, (_, c1, c2, c3) = self._locate(radius)
        return np.asarray(c1 + t * (2 * c2 + 3 * c3 * t))

    def _locate(self, radius: ArrayLike) -> tuple[Floats, Floats]:
        radii = np.asarray(radius, dtype=np.float64)
        if len(self.starts) == 1:
            return radii - self.starts[0], self.coefficients[0]
        piece = np.maximum(np.searchsorted(self.starts, radii, side="right") - 1, 0)
        return radii - self.starts.take(piece), self.coefficients.T.take(piece, axis=1)


def cone_profile(slope: float) -> Profile:
    return Profile(np.zeros(1), np.array([[0.0, slope, 0.0, 0.0]]))


def curved_profile(points: Sequence[Point]) -> Profile:
    """A monotone cubic through points of rising radius, that runs straight on past either end."""
    radii, heights = np.array(points, dtype=np.float64).T
    widths = np.diff(radii)
    chords = np.diff(heights) / widths
    slopes = _monotone_slopes(widths, chords)
    c2 = (3 * chords - 2 * slopes[:-1] - slopes[1:]) / widths
    c3 = (slopes[:-1] + slopes[1:] - 2 * chords) / (widths * widths)
    pieces = [
        [heights[0] - slopes[0] * radii[0], slopes[0], 0.0, 0.0],
        *np.column_stack([heights[:-1], slopes[:-1], c2, c3]),
        [heights[-1], slopes[-1], 0.0, 0.0],
    ]
    return Profile(np.concatenate([[0.0], radii]), np.array(pieces))


def _monotone_slopes(widths: Floats, chords: Floats) -> Floats:
    """PCHIP's slopes at the points. scipy has them, but takes half a second to import."""
    slopes = np.full(len(chords) + 1, chords[0])
    if len(chords) == 1:
        return slopes
    for i in range(1, len(chords)):
        if chords[i - 1] * chords[i] <= 0:
            slopes[i] = 0
        else:
            before, after = 2 * widths[i] + widths[i - 1], widths[i] + 2 * widths[i - 1]
            slopes[i] = (before + after) / (before / chords[i - 1] + after / chords[i])
    slopes[0] = _end_slope(widths[0], widths[1], chords[0], chords[1])
    slopes[-1] = _end_slope(widths[-1], widths[-2], chords[-1], chords[-2])
    return slopes


def _end_slope(width: float, next_width: float, chord: float, next_chord: float) -> float:
    slope = ((2 * width + next_width) * chord - width * next_chord) / (width + next_width)
    if slope * chord <= 0:
        return 0.0
    if chord * next_chord <= 0 and abs(slope) > 3 * abs(chord):
        return 3 * chord
    return slope

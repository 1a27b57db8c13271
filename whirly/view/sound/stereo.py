"""Where a place on the table is heard, between the left speaker and the right."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from whirly.track.geometry import Floats
from whirly.view.sound.effects import Samples

_WIDEST = 0.9


class Span(NamedTuple):
    """The stretch of the table that is on screen: its middle and half its width, in millimetres."""

    middle: float
    reach: float

    def pan(self, x: ArrayLike) -> Floats:
        """From -1, the left, to 1. A place that is not known is heard in the middle."""
        across = np.subtract(x, self.middle) / self.reach
        return np.asarray(np.where(np.isnan(across), 0, _WIDEST * across.clip(-1, 1)), np.float64)


def glide(start: float, end: float, count: int) -> Samples:
    """A level for each sample of a block."""
    return np.asarray(float(start) + float(end - start) * _rising(count))


@lru_cache(maxsize=4)
def _rising(count: int) -> Samples:
    return np.linspace(0, 1, count, dtype=np.float32)


def read_twice(loop: Samples, places: Floats) -> Samples:
    """Two rows, read so far apart in a loop of noise that they sound unrelated."""
    whole = places.astype(np.intp)
    between = (places - whole).astype(np.float32)
    whole = whole + np.array([[0], [round(0.43 * len(loop))]])
    low, high = loop.take(whole, mode="wrap"), loop.take(whole + 1, mode="wrap")
    return np.asarray(low + (high - low) * between)

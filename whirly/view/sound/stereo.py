"""Where a place on the table is heard, between the left speaker and the right."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from whirly.track.geometry import Floats

_WIDEST = 0.9


class Span(NamedTuple):
    """The stretch of the table that is on screen: its middle and half its width, in millimetres."""

    middle: float
    reach: float

    def pan(self, x: ArrayLike) -> Floats:
        """From -1, the left, to 1. A place that is not known is heard in the middle."""
        across = np.nan_to_num(np.subtract(x, self.middle) / self.reach)
        return np.asarray(_WIDEST * across.clip(-1, 1), dtype=np.float64)

"""How many races a verdict takes. These are forecasts, so a normal approximation will do."""

import math
from collections.abc import Sequence

import numpy as np

from whirly.lab.intervals import tail

MAX_RACES = 1_000_000_000
CHANCE_OF_A_VERDICT = 0.95
# Round numbers to choose from: two significant figures.
_COUNTS = np.array([digits * 10**power for power in range(1, 8) for digits in range(10, 100)])


def races_to_decide(
    rates: Sequence[float],
    shares: Sequence[float],
    *,
    tolerance: float,
    together: int,
    more_than: int = 0,
) -> int | None:
    """Races with a winner that will very likely give a verdict, if `rates` are the true ones.

    None if no batch could be large enough.
    """
    from scipy.special import ndtr, ndtri

    counts = _COUNTS[more_than < _COUNTS]
    n, z = counts[:, None].astype(float), -ndtri(tail(together))
    rate, share = np.array(rates), np.array(shares)
    low, high = share * (1 - tolerance), np.minimum(share * (1 + tolerance), 1)
    # How far from each edge of the band a rate must be for its interval to clear that edge.
    past_low, past_high = (
        np.where((edge > 0) & (edge < 1), z * np.sqrt(edge * (1 - edge) / n) + 0.5 / n, -math.inf)
        for edge in (low, high)
    )
    spread = np.maximum(np.sqrt(rate * (1 - rate) / n), 1e-12)
    inside = ndtr((high - past_high - rate) / spread) - ndtr((low + past_low - rate) / spread)
    outside = ndtr((low - abs(past_low) - rate) / spread) + ndtr(
        (rate - high - abs(past_high)) / spread
    )
    chance = inside.clip(0, 1).prod(axis=1) + 1 - (1 - outside).prod(axis=1)
    enough = counts[chance >= CHANCE_OF_A_VERDICT]
    return int(enough[0]) if len(enough) else None


def round_up(races: float) -> int:
    """To two significant figures."""
    step = 10 ** max(len(str(math.ceil(races))) - 2, 0)
    return int(math.ceil(races / step) * step)

"""How many races a verdict takes. These are forecasts, so a normal approximation will do."""

import math
from bisect import bisect_left
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from whirly.lab.intervals import tail
from whirly.lab.share_tests import ShareTest
from whirly.track.geometry import Floats

MAX_RACES = 1_000_000_000
CHANCE_OF_A_VERDICT = 0.95
# Round numbers to choose from: two significant figures.
_COUNTS = [digits * 10**power for power in range(1, 8) for digits in range(10, 100)]
# At the cap, the band reaches this many standard errors either side of the smallest share.
_ERRORS_AT_THE_CAP = 10
# About how many standard errors a sequential test needs, inside an edge and outside it.
_ERRORS_TO_CLEAR, _ERRORS_TO_FALL = 2.8, 4.0
# How widely a track's true rates may be spread round their shares, in tolerances.
_SPREADS = np.geomspace(0.1, 20, 24)
_DRAWS = 400


class Forecast(NamedTuple):
    """The size of a new batch with an even chance of a verdict, and of one with a 95% chance.

    None where no batch could be large enough.
    """

    even: int | None
    likely: int | None


def race_cap(shares: Sequence[float], tolerance: float) -> int | None:
    races = _ERRORS_AT_THE_CAP**2 * _races_per_error(shares, tolerance)
    return round_up(races) if races <= MAX_RACES else None


def races_to_expect(shares: Sequence[float], tolerance: float, judged: Collection[str]) -> int:
    """A sequential batch's mean on a perfectly fair track. The factor is fitted to simulations.

    Podium places and stops come several to a race, so they are cleared long before the others.
    """
    slow = len({"win", "last"}.intersection(judged))
    factor = (3.3 + 4.7 * math.log(2 * len(shares) * max(slow, 1))) * (1 if slow else 0.4)
    return round_up(min(factor * _races_per_error(shares, tolerance), MAX_RACES))


def forecast(test: ShareTest, *, races: int) -> Forecast:
    """For a batch of a fixed size, where `races` gave the test's wins.

    The chance is averaged over all the true rates that those wins leave plausible. A single best
    guess would promise too much: a rate near an edge of its band takes very many races.
    """
    rates = _plausible_rates(test)
    counts = [count for count in _COUNTS if count > test.trials]

    def enough(chance: float) -> int | None:
        at = bisect_left(counts, chance, key=lambda n: _chance_to_decide(test, rates, n))
        needed = counts[at] * races / test.trials if at < len(counts) else math.inf
        return round_up(needed) if needed <= MAX_RACES else None

    return Forecast(enough(0.5), enough(CHANCE_OF_A_VERDICT))


def chances_after(test: ShareTest, growth: float) -> tuple[float, float]:
    """The chances of `fair` and of `biased`, once a sequential batch is `growth` times as long."""
    from scipy.special import ndtr

    rates, error = _plausible_rates(test), np.sqrt(test.noise() / growth)
    seen, reach = test.hits / test.trials, test.tolerance * test.shares / error
    # In standard errors from the share: where each rate will be seen, and how widely that may vary.
    ends = abs(seen / growth + rates * (1 - 1 / growth) - test.shares) / error
    spread = math.sqrt(max(1 - 1 / growth, 1e-9))
    clears, falls = reach - _ERRORS_TO_CLEAR, reach + _ERRORS_TO_FALL
    inside = ndtr((clears - ends) / spread) - ndtr((-clears - ends) / spread)
    fair = np.where(test.inside, 1, inside.clip(0)).prod(axis=1)
    return float(fair.mean()), float(1 - ndtr((falls - ends) / spread).prod(axis=1).mean())


def round_up(races: float) -> int:
    """To two significant figures."""
    whole = math.ceil(round(races, 6))
    step: int = 10 ** max(len(str(whole)) - 2, 0)
    return -(-whole // step) * step


def _races_per_error(shares: Sequence[float], tolerance: float) -> float:
    """The races after which the smallest share's standard error equals its tolerance."""
    return (1 - min(shares)) / min(shares) / tolerance / tolerance


def _plausible_rates(test: ShareTest) -> Floats:
    """Draws from the posterior of rates that scatter normally, by an unknown spread."""
    shares, random = test.shares, np.random.default_rng(0)
    seen = test.hits / test.trials - shares
    noise = test.noise()
    priors = (test.tolerance * _SPREADS[:, None] * shares) ** 2
    fits = -(np.log(priors + noise) + seen**2 / (priors + noise)).sum(axis=1) / 2
    weights = np.exp(fits - fits.max())
    prior = priors[random.choice(len(priors), _DRAWS, p=weights / weights.sum())]
    trust = prior / (prior + noise)
    draws = shares + trust * seen + np.sqrt(trust * noise) * random.standard_normal(prior.shape)
    draws = draws.clip(1e-9, None)
    return np.asarray(draws / draws.sum(axis=1, keepdims=True))


def _chance_to_decide(test: ShareTest, rates: Floats, races: int) -> float:
    from scipy.special import ndtr, ndtri

    low, high, z = test.floor, test.ceiling, -ndtri(tail(test.together))
    # How far from each edge of the band a rate must be for its interval to clear that edge.
    past_low, past_high = (
        np.where(
            (edge > 0) & (edge < 1), z * np.sqrt(edge * (1 - edge) / races) + 0.5 / races, -math.inf
        )
        for edge in (low, high)
    )
    spread = np.maximum(np.sqrt(rates * (1 - rates) / races), 1e-12)
    inside = ndtr((high - past_high - rates) / spread) - ndtr((low + past_low - rates) / spread)
    outside = ndtr((low - abs(past_low) - rates) / spread) + ndtr(
        (rates - high - abs(past_high)) / spread
    )
    return float(np.mean(inside.clip(0, 1).prod(axis=1) + 1 - (1 - outside).prod(axis=1)))

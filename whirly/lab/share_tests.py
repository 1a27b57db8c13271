"""Does each contender get within a band round its share of the wins, or of any other place?

A contender is a slot, a team or a group of slots. Its rate is its part of all the places given out.
"""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from whirly.lab.intervals import CONFIDENCE, Estimate, rate_interval
from whirly.lab.questions import Counts
from whirly.track.geometry import Floats

Verdict = Literal["fair", "biased", "inconclusive"]
Flags = NDArray[np.bool_]

DEFAULT_TOLERANCE = 0.1

_ERROR = 1 - CONFIDENCE
# Bets against an edge of the band: how far from it towards the share, and with what stake. The
# first clears a fair track soonest, and the second clears a rate that lies near the edge.
_BETS, _STAKES = np.array([0.6, 0.3]), np.array([0.85, 0.15])
# The intervals' priors, as relative spreads round the share: from a gross bias to a slight one.
_SPREADS = np.array([0.8, 0.3, 0.1])
# A betting test's stakes on clearing the band, in tolerances, and the most that a race may lose.
_CLEARING_STAKES, _MOST_LOST = np.array([0.35, 0.7, 1.4, 2.8]), 0.8
_HALVINGS = 30
_FIRST_LOOK, _LOOK_GROWTH = 20, 50


def next_look(races: int) -> int:
    """Every 20 races, and from 1,000 on every 2%. A batch that stops only there stops at the same
    race however its results arrive."""
    return races + max(_FIRST_LOOK, races // _LOOK_GROWTH)


class ShareTest:
    """`together` intervals share the 95%; by default, just those of these contenders."""

    def __init__(
        self,
        shares: Sequence[float],
        tolerance: float = DEFAULT_TOLERANCE,
        together: int | None = None,
    ) -> None:
        self.shares, self.tolerance = np.array(shares, dtype=float), tolerance
        self.together = together or len(shares)
        self.floor = self.shares * (1 - tolerance)
        self.ceiling = np.minimum(self.shares * (1 + tolerance), 1)
        self.hits: Floats = np.zeros(len(shares))
        self.trials = 0
        self.inside: Flags = np.zeros(len(shares), dtype=bool)
        self.outside: Flags = np.zeros(len(shares), dtype=bool)

    @property
    def verdict(self) -> Verdict:
        if self.outside.any():
            return "biased"
        return "fair" if self.inside.all() else "inconclusive"

    def look(self, counts: Counts) -> Verdict:
        """Take each contender's counts so far."""
        self.hits, self.trials = counts.hits.copy(), int(counts.hits.sum())
        if self.trials:
            self._judge()
        return self.verdict

    def noise(self) -> Floats:
        """The variance of each rate as it was last seen, if the track is nearly fair."""
        return np.asarray((self.shares * (1 - self.shares)).clip(1e-12) / self.trials)

    def rates(self) -> list[Estimate]:
        """The rates at the last look."""
        raise NotImplementedError

    def _judge(self) -> None:
        raise NotImplementedError


class FixedTest(ShareTest):
    """Clopper–Pearson intervals, all inside the band or one outside it. Good for one look."""

    def rates(self) -> list[Estimate]:
        trials = self.trials
        return [rate_interval(wins, trials, together=self.together) for wins in self.hits.tolist()]

    def _judge(self) -> None:
        low, high = np.array([(rate.low, rate.high) for rate in self.rates()]).T
        self.inside = (low >= self.floor) & (high <= self.ceiling) | (self.shares >= 1)
        self.outside = (high < self.floor) | (low > self.ceiling)


class SequentialTest(ShareTest):
    """Anytime-valid: its 95% holds over all looks at once, and a verdict once given stands.

    If the true rate is p, a mixture of likelihood ratios against p is a martingale of mean 1, so
    it ever reaches 20 with a chance of at most 5% (Ville's inequality).

    - A rate's interval is every p whose ratio is still below 20 × `together`. One that lies outside
      the band gives `biased`.
    - `fair` needs both edges of every band to have been refuted, each at about 20. It is wrong
      only if one particular true edge was refuted, so it needs no correction for their number, and
      comes before the intervals have shrunk into the band.

    Each race must name one contender, as wins and last places do.
    """

    _refuted: Flags | Literal[False] = False  # by edge, then contender

    def look(self, counts: Counts) -> Verdict:
        vars(self).pop("_least_likelihood", None)
        return super().look(counts)

    def rates(self) -> list[Estimate]:
        if not self.trials:
            return [Estimate(0.0, 0.0, 1.0)] * len(self.shares)
        rate = self.hits / self.trials
        kept, lost = np.array([rate, rate]), np.array([0 * rate, 0 * rate + 1])
        for _ in range(_HALVINGS):
            middle = (kept + lost) / 2
            falls = self._excludes(middle)
            kept, lost = np.where(falls, kept, middle), np.where(falls, middle, lost)
        return [Estimate(*row) for row in np.column_stack([rate, *lost]).tolist()]

    def _judge(self) -> None:
        if self.verdict == "fair":
            return
        edges, rate = np.array([self.floor, self.ceiling]), self.hits / self.trials
        beyond = np.array([rate < self.floor, rate > self.ceiling])
        # A rate is below the floor once its interval's high end is, and likewise above the ceiling.
        self.outside = self.outside | (beyond & self._excludes(edges[::-1])[::-1]).any(axis=0)
        # No rate can cross an edge at 0 or 1, and a lone contender has its share exactly.
        needless = (edges <= 0) | (edges >= 1) | (self.shares >= 1)
        # With a rate exactly on an edge either verdict is wrong, so `biased` keeps its part of 5%.
        error = _ERROR * (1 - 1 / max(self.together, 2))
        self._refuted = self._refuted | needless | (self._inward(edges) >= -math.log(error))
        self.inside = self._refuted.all(axis=0) & ~self.outside

    def _excludes(self, ends: Floats) -> Flags:
        """Whether the intervals leave out these rates: a row of low ones, and one of high."""
        return self._likelihood(ends) <= self._least_likelihood

    def _inward(self, edges: Floats) -> Floats:
        """The logarithm of the evidence that each rate is on the inner side of each edge."""
        bets = edges + _BETS[:, None, None] * (self.shares - edges)
        staked = np.logaddexp.reduce(self._likelihood(bets) + np.log(_STAKES)[:, None, None])
        return np.asarray(staked - self._likelihood(edges))

    def _likelihood(self, rates: Floats) -> Floats:
        """The logarithm of the chance of the wins so far, at these rates."""
        from scipy.special import xlog1py, xlogy

        return np.asarray(xlogy(self.hits, rates) + xlog1py(self.trials - self.hits, -rates))

    @cached_property
    def _least_likelihood(self) -> Floats:
        """A rate that makes the wins no likelier than this is outside the interval."""
        from scipy.special import betaln

        centre = np.minimum(self.shares, 1 - 1e-3)
        weight = 1 / (np.minimum(centre, 1 - centre) * _SPREADS[:, None] ** 2)
        a, b = weight * centre, weight * (1 - centre)
        each = betaln(a + self.hits, b + self.trials - self.hits) - betaln(a, b)
        mixed = np.logaddexp.reduce(each, axis=0) - math.log(len(_SPREADS))
        return np.asarray(mixed + math.log(_ERROR / self.together))


class BettingTest(SequentialTest):
    """The sequential test where a race names several contenders, up to `most`: podium and stops.

    Let a race name a contender X times, out of K in all. If its true rate is p, then D = X − pK has
    a mean of 0, so a wealth that is multiplied by 1 + λD in each race is a martingale. Where
    λD ≥ −u, the logarithm of that factor is at least λD − (λD)²·(−ln(1 − u) − u)/u² (Fan, Grama
    and Liu, 2015), so the sums of D and D² are all that need be kept.
    """

    def __init__(self, sizes: Sequence[int], tolerance: float, together: int, most: int) -> None:
        """`sizes` gives each contender's number of slots."""
        super().__init__([size / sum(sizes) for size in sizes], tolerance, together)
        self._most, self._most_hits = most, np.minimum(sizes, most)
        self._stakes = np.geomspace(tolerance / 4, 2, 7)

    def look(self, counts: Counts) -> Verdict:
        pairs = counts.pairs
        self._xx, self._xk, self._kk = pairs.diagonal().copy(), pairs.sum(axis=1), pairs.sum()
        return super().look(counts)

    def noise(self) -> Floats:
        return np.maximum(self._squares(self.shares), 1e-12) / self.trials**2

    def _excludes(self, ends: Floats) -> Flags:
        wealth = self._wealth(ends, self._stakes)
        return wealth >= math.log(2 * self.together / _ERROR)

    def _inward(self, edges: Floats) -> Floats:
        return self._wealth(edges, self.tolerance * _CLEARING_STAKES)

    def _wealth(self, rates: Floats, stakes: Floats) -> Floats:
        """The logarithm of the mean wealth of bets on more than the first row of `rates`, and on
        less than the second."""
        sides = np.array([[1], [-1]])
        worst = np.array([rates[0] * self._most, (1 - rates[1]) * self._most_hits]).clip(1e-12)
        lost = np.minimum(stakes[:, None, None] * worst, _MOST_LOST)
        gains = lost / worst * sides * (self.hits - rates * self.trials)
        costs = (-np.log1p(-lost) - lost) / worst**2 * self._squares(rates)
        return np.asarray(np.logaddexp.reduce(gains - costs) - math.log(len(stakes)))

    def _squares(self, rates: Floats) -> Floats:
        return np.asarray(self._xx - 2 * rates * self._xk + rates**2 * self._kk)

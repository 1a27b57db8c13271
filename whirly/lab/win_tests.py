"""Does each contender win within a band round its share? One test for a batch of a size chosen
beforehand, and one that may be looked at as often as one likes.

A contender is a slot, a team or a group of slots. Every race with a winner is won by one of them.
"""

import math
from collections.abc import Sequence
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray

from whirly.lab.intervals import CONFIDENCE, Estimate, rate_interval, worst_departure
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
_HALVINGS = 44
_FIRST_LOOK, _LOOK_GROWTH = 20, 50


def next_look(races: int) -> int:
    """Every 20 races, and from 1,000 on every 2%. A batch that stops only there stops at the same
    race however its results arrive."""
    return races + max(_FIRST_LOOK, races // _LOOK_GROWTH)


class WinTest:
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
        self.wins: Floats = np.zeros(len(shares))
        self.inside: Flags = np.zeros(len(shares), dtype=bool)
        self.outside: Flags = np.zeros(len(shares), dtype=bool)

    @classmethod
    def for_slots(cls, marbles: int, tolerance: float = DEFAULT_TOLERANCE) -> Self:
        return cls([1 / marbles] * marbles, tolerance)

    @property
    def trials(self) -> int:
        return int(self.wins.sum())

    @property
    def verdict(self) -> Verdict:
        if self.outside.any():
            return "biased"
        return "fair" if self.inside.all() else "inconclusive"

    def look(self, wins: Sequence[int]) -> Verdict:
        """Take each contender's wins so far."""
        self.wins = np.array(wins, dtype=float)
        if self.trials:
            self._judge()
        return self.verdict

    def rates(self) -> list[Estimate]:
        """The win rates at the last look."""
        raise NotImplementedError

    def bias(self) -> Estimate:
        """How far the worst contender is from its share, relative to it."""
        ratios = [
            rate.scaled(1 / share)
            for rate, share in zip(self.rates(), self.shares.tolist(), strict=True)
        ]
        return worst_departure(ratios, 1)

    def _judge(self) -> None:
        raise NotImplementedError


class FixedTest(WinTest):
    """Clopper–Pearson intervals, all inside the band or one outside it. Good for one look."""

    def rates(self) -> list[Estimate]:
        trials = self.trials
        return [rate_interval(wins, trials, together=self.together) for wins in self.wins.tolist()]

    def _judge(self) -> None:
        low, high = np.array([(rate.low, rate.high) for rate in self.rates()]).T
        self.inside = (low >= self.floor) & (high <= self.ceiling) | (self.shares >= 1)
        self.outside = (high < self.floor) | (low > self.ceiling)


class SequentialTest(WinTest):
    """Anytime-valid: its 95% holds over all looks at once, and a verdict once given stands.

    If the true rate is p, a mixture of likelihood ratios against p is a martingale of mean 1, so
    it ever reaches 20 with a chance of at most 5% (Ville's inequality).

    - A rate's interval is every p whose ratio is still below 20 × `together`. One that lies outside
      the band gives `biased`.
    - `fair` needs both edges of every band to have been refuted, each at about 20. It is wrong
      only if one particular true edge was refuted, so it needs no correction for their number, and
      comes before the intervals have shrunk into the band.
    """

    _refuted: Flags | Literal[False] = False  # by edge, then contender

    def rates(self) -> list[Estimate]:
        if not self.trials:
            return [Estimate(0.0, 0.0, 1.0)] * len(self.shares)
        rate, least = self.wins / self.trials, self._least_likelihood()
        kept, lost = np.array([rate, rate]), np.array([0 * rate, 0 * rate + 1])
        for _ in range(_HALVINGS):
            middle = (kept + lost) / 2
            stands = self._likelihood(middle) > least
            kept, lost = np.where(stands, middle, kept), np.where(stands, lost, middle)
        return [Estimate(*row) for row in np.column_stack([rate, *lost]).tolist()]

    def _judge(self) -> None:
        if self.verdict != "inconclusive":
            return
        edges, rate = np.array([self.floor, self.ceiling]), self.wins / self.trials
        at_edges = self._likelihood(edges)
        beyond = np.array([rate < self.floor, rate > self.ceiling])
        self.outside = (beyond & (at_edges <= self._least_likelihood())).any(axis=0)
        bets = edges + _BETS[:, None, None] * (self.shares - edges)
        staked = np.logaddexp.reduce(
            self._likelihood(bets) + np.log(_STAKES)[:, None, None], axis=0
        )
        # No rate can cross an edge at 0 or 1, and a lone contender has its share exactly.
        needless = (edges <= 0) | (edges >= 1) | (self.shares >= 1)
        # With a rate exactly on an edge either verdict is wrong, so `biased` keeps its part of 5%.
        error = _ERROR * (1 - 1 / max(self.together, 2))
        self._refuted = self._refuted | needless | (staked >= at_edges - math.log(error))
        self.inside = self._refuted.all(axis=0) & ~self.outside

    def _likelihood(self, rates: Floats) -> Floats:
        """The logarithm of the chance of the wins so far, at these rates."""
        from scipy.special import xlog1py, xlogy

        return np.asarray(xlogy(self.wins, rates) + xlog1py(self.trials - self.wins, -rates))

    def _least_likelihood(self) -> Floats:
        """A rate that makes the wins no likelier than this is outside the interval."""
        from scipy.special import betaln

        centre = np.minimum(self.shares, 1 - 1e-3)
        weight = 1 / (np.minimum(centre, 1 - centre) * _SPREADS[:, None] ** 2)
        a, b = weight * centre, weight * (1 - centre)
        each = betaln(a + self.wins, b + self.trials - self.wins) - betaln(a, b)
        mixed = np.logaddexp.reduce(each, axis=0) - math.log(len(_SPREADS))
        return np.asarray(mixed + math.log(_ERROR / self.together))

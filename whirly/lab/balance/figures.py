"""Figures that each game adds to, and their 95% intervals.

Games are independent, but the turns or races inside one are not. So a game counts as one
observation of a figure, however many times the thing happened in it.
"""

import math
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from whirly.lab.intervals import Estimate, rate_interval, student_t

Pair = tuple[float, float]


class Accumulator(Protocol):
    def add(self, pair: Pair, /) -> None: ...

    def estimate(self) -> Estimate | None:
        """None while there are too few games."""


@dataclass
class Ratio:
    """One total over another, from pairs such as a game's busts and its turns.

    The interval is Student's, by the delta method. With 1 for every count it is that of a mean.
    """

    games: int = 0
    amount: float = 0
    count: float = 0
    amount_squared: float = 0
    count_squared: float = 0
    product: float = 0

    def add(self, pair: Pair, /) -> None:
        amount, count = pair
        self.games += 1
        self.amount += amount
        self.count += count
        self.amount_squared += amount * amount
        self.count_squared += count * count
        self.product += amount * count

    def estimate(self) -> Estimate | None:
        if self.games < 2 or not self.count:
            return None
        ratio = self.amount / self.count
        squares = self.amount_squared - 2 * ratio * self.product + ratio**2 * self.count_squared
        error = math.sqrt(max(squares, 0) * self.games / (self.games - 1)) / self.count
        reach = student_t(self.games) * error
        return Estimate(ratio, ratio - reach, ratio + reach)


@dataclass
class Rate:
    """How often something happens in a game, from pairs of a hit, or part of one, and 1."""

    hits: float = 0
    games: int = 0

    def add(self, pair: Pair, /) -> None:
        self.hits += pair[0]
        self.games += 1

    def estimate(self) -> Estimate | None:
        return rate_interval(self.hits, self.games) if self.games else None


@dataclass
class Change:
    """How much a rate rises, from pairs of one game's hit with something and without it.

    Only games that end differently carry information. The exact intervals of those gained and
    those lost are combined by square-and-add, allowing for a game never being both.
    """

    gained: float = 0
    lost: float = 0
    games: int = 0

    def add(self, pair: Pair, /) -> None:
        self.gained += max(pair[0] - pair[1], 0)
        self.lost += max(pair[1] - pair[0], 0)
        self.games += 1

    def estimate(self, together: int = 1) -> Estimate | None:
        if not self.games:
            return None
        up, down = (
            rate_interval(n, self.games, together=together) for n in (self.gained, self.lost)
        )
        both = up.value * down.value
        linkage = math.sqrt(both / ((1 - up.value) * (1 - down.value))) if both else 0

        def reach(one: float, other: float) -> float:
            return math.sqrt(one**2 + other**2 + 2 * linkage * one * other)

        change = up.value - down.value
        return Estimate(
            change,
            change - reach(up.value - up.low, down.high - down.value),
            change + reach(up.high - up.value, down.value - down.low),
        )


class RatioChange:
    """How much a ratio rises, from each game's pair under one set of rules and under another.

    By the delta method. What the two games share, as their seed makes them, cancels.
    """

    def __init__(self) -> None:
        self._games = 0
        self._sums = np.zeros(4)
        self._products = np.zeros((4, 4))

    def add(self, after: Pair, before: Pair) -> None:
        both = np.array([*after, *before], dtype=float)
        self._games += 1
        self._sums += both
        self._products += both[:, None] * both

    def estimate(self, together: int = 1) -> Estimate | None:
        games, (amount, count, old_amount, old_count) = self._games, self._sums.tolist()
        if games < 2 or not (count and old_count):
            return None
        new, old = amount / count, old_amount / old_count
        slopes = np.array([1 / count, -new / count, -1 / old_count, old / old_count])
        # Rounding leaves a trace where the two games of every pair are the same.
        squares = max(float(slopes @ self._products @ slopes), 0)
        squares *= squares > 1e-12 * float(slopes**2 @ self._products.diagonal())
        error = math.sqrt(squares * games / (games - 1))
        reach = student_t(games, together) * error
        return Estimate(new - old, new - old - reach, new - old + reach)

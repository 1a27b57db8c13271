"""Estimates with 95% intervals.

`together` is the number of intervals that must all hold at once. Each is widened by Bonferroni's
rule, so that the 95% is true of the whole set.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass

CONFIDENCE = 0.95
_LEAST_BURST = 20


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def excludes(self, value: float) -> bool:
        return not self.low <= value <= self.high

    def scaled(self, factor: float) -> "Estimate":
        low, high = sorted((self.low * factor, self.high * factor))
        return Estimate(self.value * factor, low, high)


class Sample:
    """Numbers kept as a count of each value. Round them first, and memory stays flat."""

    def __init__(self, values: Iterable[float] = ()) -> None:
        self.counts: Counter[float] = Counter(values)

    def add(self, value: float) -> None:
        self.counts[value] += 1

    def __len__(self) -> int:
        return self.counts.total()

    @property
    def total(self) -> float:
        return math.fsum(value * count for value, count in self.counts.items())

    @property
    def mean(self) -> float:
        return self.total / len(self)

    @property
    def median(self) -> float:
        return (self.ranked((len(self) + 1) // 2) + self.ranked(len(self) // 2 + 1)) / 2

    def ranked(self, rank: int) -> float:
        """The `rank`th smallest value, counting from 1."""
        for value in sorted(self.counts):
            rank -= self.counts[value]
            if rank <= 0:
                return value
        raise IndexError("the sample is smaller than that rank")


def tail(together: int = 1) -> float:
    """The chance allowed for the truth to lie beyond one end of one interval."""
    return (1 - CONFIDENCE) / (2 * together)


def student_t(size: int, together: int = 1) -> float:
    """The standard errors either side of the mean of `size` values."""
    from scipy.special import stdtrit

    return float(stdtrit(size - 1, 1 - tail(together)))


def rate_interval(hits: float, trials: int, *, together: int = 1) -> Estimate:
    """Clopper–Pearson. `hits` may be a fraction, as when wins are split. No trials give 0 to 1."""
    from scipy.special import betaincinv

    misses, beyond = trials - hits, tail(together)
    low = float(betaincinv(hits, misses + 1, beyond)) if hits > 0 else 0.0
    high = float(betaincinv(hits + 1, misses, 1 - beyond)) if misses > 0 else 1.0
    return Estimate(hits / trials if trials else 0.0, low, high)


def rate_intervals(hits: Sequence[float], trials: int) -> list[Estimate]:
    """One interval for each count, which hold together."""
    return [rate_interval(count, trials, together=len(hits)) for count in hits]


def mean_interval(sample: Sample, *, together: int = 1) -> Estimate | None:
    """Student's t. None with fewer than two values."""
    size = len(sample)
    if size < 2:
        return None
    mean, squares = sample.mean, _squares(sample)
    reach = student_t(size, together) * math.sqrt(squares / (size - 1) / size)
    return Estimate(mean, mean - reach, mean + reach)


def burst_interval(sample: Sample, *, together: int = 1) -> Estimate | None:
    """The mean of a count that is mostly 0 and now and then large. None with fewer than two values.

    Student's t is far too short there. This is Fay and Feuer's gamma interval, whose upper end
    allows for one more burst, twice the largest seen and at least `_LEAST_BURST`.
    """
    from scipy.special import gammaincinv

    size = len(sample)
    if size < 2:
        return None
    total, mean = sample.total, sample.mean
    variance = size / (size - 1) * _squares(sample)
    burst = max(2 * max(sample.counts), _LEAST_BURST)

    def quantile(total: float, variance: float, chance: float) -> float:
        return float(gammaincinv(total**2 / variance, chance)) * variance / total / size

    low = quantile(total, max(variance, total), tail(together)) if total else 0.0
    return Estimate(mean, low, quantile(total + burst, variance + burst**2, 1 - tail(together)))


def _squares(sample: Sample) -> float:
    mean = sample.mean
    return math.fsum(count * (value - mean) ** 2 for value, count in sample.counts.items())


def median_interval(sample: Sample, *, together: int = 1) -> Estimate | None:
    """Between two order statistics, whatever the distribution. None with too few values (6)."""
    from scipy.special import bdtrik

    size = len(sample)
    if 0.5**size > tail(together):
        return None
    rank = math.floor(bdtrik(tail(together), size, 0.5)) + 1
    return Estimate(sample.median, sample.ranked(rank), sample.ranked(size + 1 - rank))


def difference(after: Estimate, before: Estimate) -> Estimate:
    """`after − before`, for independent estimates of any kind, by Newcombe's square-and-add."""
    value = after.value - before.value
    below = math.hypot(after.value - after.low, before.high - before.value)
    above = math.hypot(after.high - after.value, before.value - before.low)
    return Estimate(value, value - below, value + above)


def worst_departure(rates: Sequence[Estimate], share: float) -> Estimate:
    """How far the worst rate is from `share`, relative to it: 0.25 is 25% off.

    The bounds hold whenever the rates' intervals all do, so noise alone leaves `low` at zero.
    """
    return Estimate(
        max(abs(rate.value - share) for rate in rates) / share,
        max(max(rate.low - share, share - rate.high, 0) for rate in rates) / share,
        max(max(rate.high - share, share - rate.low) for rate in rates) / share,
    )


def estimate_record(estimate: Estimate | None) -> dict[str, float] | None:
    return asdict(estimate) if estimate else None

"""The figures by which tracks are compared."""

from collections.abc import Callable
from dataclasses import dataclass

from whirly.lab.intervals import (
    Estimate,
    Sample,
    burst_interval,
    mean_interval,
    median_interval,
    rate_interval,
)
from whirly.lab.tally import RaceTally
from whirly.lab.wording import interval


@dataclass(frozen=True)
class Measure:
    """`estimate` takes a tally, and the number of intervals that must hold together."""

    key: str
    label: str
    estimate: Callable[[RaceTally, int], Estimate | None]
    spec: str
    lower: str  # what a track has when the figure is lower
    higher: str
    lower_is_better: bool = False  # otherwise it is a matter of taste
    unit: str = ""  # in a sentence; in a table the label gives it

    def show(self, estimate: Estimate | None, *, signed: bool = False) -> str:
        return interval(estimate, "+" * signed + self.spec)


def _count(sample: Sample, together: int) -> Estimate | None:
    """A count that never varied in the sample may yet vary, so its interval is never a point."""
    mean = mean_interval(sample, together=together)
    if mean is None:
        return None
    unseen = rate_interval(0, len(sample), together=together).high
    reach = max(mean.high - mean.value, unseen)
    return Estimate(mean.value, max(mean.value - reach, 0), mean.value + reach)


def _stops(tally: RaceTally, together: int) -> Estimate | None:
    if (stopped := _count(tally.stopped, together)) is None:
        return None
    share = stopped.scaled(1 / tally.marbles)
    return Estimate(share.value, share.low, min(share.high, 1))


SLOT_BIAS = Measure(
    "slot_bias",
    "Slot bias",
    lambda tally, together: tally.bias(together=together),
    ".0%",
    "less slot bias",
    "more slot bias",
    lower_is_better=True,
)
DURATION = Measure(
    "duration",
    "Duration, s",
    lambda tally, together: median_interval(tally.duration, together=together),
    ".2f",
    "shorter races",
    "longer races",
    unit=" s",
)
LEAD_CHANGES = Measure(
    "lead_changes",
    "Lead changes",
    lambda tally, together: _count(tally.lead_changes, together),
    ".2f",
    "fewer lead changes",
    "more lead changes",
)
TAPS = Measure(
    "taps",
    "Taps",
    lambda tally, together: burst_interval(tally.taps, together=together),
    ".3f",
    "fewer taps",
    "more taps",
    lower_is_better=True,
)
TIME_OUTS = Measure(
    "time_outs",
    "Time-outs",
    lambda tally, together: rate_interval(tally.timed_out, tally.whole, together=together),
    ".1%",
    "fewer time-outs",
    "more time-outs",
    lower_is_better=True,
)
STOPS = Measure(
    "stops",
    "Thunderball stops",
    _stops,
    ".1%",
    "fewer Thunderball stops",
    "more Thunderball stops",
)


def measures(*, thunderball: bool) -> tuple[Measure, ...]:
    return (SLOT_BIAS, DURATION, LEAD_CHANGES, TAPS, TIME_OUTS, *[STOPS] * thunderball)

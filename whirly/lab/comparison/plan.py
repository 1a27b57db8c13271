"""What a comparison measures, and over how many races."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from whirly.lab.intervals import (
    Estimate,
    Sample,
    burst_interval,
    mean_interval,
    median_interval,
    rate_interval,
)
from whirly.lab.questions import Question
from whirly.lab.tally import RaceTally
from whirly.lab.wording import bias_words, difference_spec, figure, interval

DEFAULT_RACES = 2000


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
        """A bias is shown by its bounds alone, since its value is mostly noise."""
        spec = difference_spec(estimate, self.spec) if signed and estimate else self.spec
        if estimate and self in BIASES.values():
            ends = (figure(end, spec) for end in (estimate.low, estimate.high))
            return " to ".join(ends) if signed else bias_words(estimate)
        return interval(estimate, spec)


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


def _bias(question: Question, key: str, label: str) -> Measure:
    return Measure(
        key,
        label,
        lambda tally, together: tally.bias(question, together=together),
        ".0%",
        f"less {label.lower()}",
        f"more {label.lower()}",
        lower_is_better=True,
    )


def _story(key: str, label: str, spec: str, lower: str, higher: str) -> Measure:
    def estimate(tally: RaceTally, together: int) -> Estimate | None:
        return getattr(tally.story.measured(together), key.removeprefix("story_"), None)

    return Measure(key, label, estimate, spec, lower, higher)


BIASES: dict[Question, Measure] = {
    "win": _bias("win", "slot_bias", "Bias in wins"),
    "podium": _bias("podium", "podium_bias", "Bias in podium places"),
    "last": _bias("last", "last_bias", "Bias in last places"),
    "stopped": _bias("stopped", "stopped_bias", "Bias in stops"),
}
STORY = _story(
    "story_halfway",
    "Story, halfway",
    ".2f",
    "less settled halfway standings",
    "more settled halfway standings",
)
STORY_LATE = _story(
    "story_late", "Story, late", ".2f", "less settled late standings", "more settled late standings"
)
LEADER_WINS = _story(
    "halfway_leader_wins",
    "Halfway leader wins",
    ".0%",
    "fewer wins by the halfway leader",
    "more wins by the halfway leader",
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
WINNING_TIME = Measure(
    "winning_time",
    "Winner's time, s",
    lambda tally, together: median_interval(tally.winning_time, together=together),
    ".2f",
    "quicker wins",
    "slower wins",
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


def measures(judged: Sequence[Question], *, thunderball: bool) -> tuple[Measure, ...]:
    """A measure that is listed here is in a comparison's JSON, its summary and its page."""
    story = STORY, STORY_LATE, LEADER_WINS
    rest = DURATION, WINNING_TIME, LEAD_CHANGES, TAPS, TIME_OUTS, *[STOPS] * thunderball
    return *(BIASES[question] for question in judged), *story, *rest

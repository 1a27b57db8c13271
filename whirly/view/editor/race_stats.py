"""What the races run so far say of one track with one field."""

import math
from dataclasses import dataclass

from whirly.lab.intervals import Estimate, Sample, mean_interval, median_interval
from whirly.lab.tally import RaceTally
from whirly.racing.field import Field
from whirly.racing.result import RaceResult
from whirly.track.model import Track
from whirly.view.editor.heatmaps import Heatmaps

# With fewer, the worst slot is pure noise: after one race of 12 marbles it is 1100% off.
_WINS_PER_SLOT = 2


@dataclass(frozen=True)
class LiveFigure:
    """The first few races give a value but no interval."""

    value: float
    interval: Estimate | None


@dataclass(frozen=True)
class Figures:
    races: int
    slots: list[Estimate]  # empty until a race has had a winner
    worst_slot: LiveFigure | None
    duration: LiveFigure
    taps: LiveFigure
    stops: LiveFigure
    timed_out: int


class RaceStats:
    def __init__(self, track: Track, field: Field) -> None:
        self.track, self.field = track, field
        self.tally = RaceTally(field)
        self.marks: Heatmaps = {}
        self.recorded = 0
        self.error = ""
        self._figures: Figures | None = None

    @property
    def unrecorded(self) -> int:
        return self.tally.races - self.recorded

    def add(self, result: RaceResult, marks: Heatmaps | None) -> None:
        self.tally.add(result)
        if marks:
            self.recorded += 1
            self.marks = {layer: grid + self.marks.get(layer, 0) for layer, grid in marks.items()}

    def figures(self, *, refresh: bool = True) -> Figures | None:
        """Without `refresh`, those worked out last, if there are any."""
        known = self._figures.races if self._figures else 0
        if known < self.tally.races and (refresh or not known):
            self._figures = _figures(self.tally)
        return self._figures


def _figures(tally: RaceTally) -> Figures:
    bias = tally.slot_bias() if tally.decided >= _WINS_PER_SLOT * tally.marbles else None
    return Figures(
        races=tally.races,
        slots=tally.slot_rates() if tally.decided else [],
        worst_slot=LiveFigure(bias.value, bias) if bias else None,
        duration=LiveFigure(tally.duration.median, median_interval(tally.duration)),
        taps=_mean(tally.taps),
        stops=_mean(tally.stopped, most=tally.marbles),
        timed_out=tally.timed_out,
    )


def _mean(sample: Sample, most: float = math.inf) -> LiveFigure:
    mean = mean_interval(sample)
    return LiveFigure(
        sample.mean, mean and Estimate(mean.value, max(mean.low, 0), min(mean.high, most))
    )

"""What the races run so far say of one track with one field."""

from dataclasses import dataclass

from whirly.lab.fairness.jury import Jury
from whirly.lab.fairness.verdict import Ruling
from whirly.lab.intervals import Estimate, burst_interval, mean_interval, median_interval
from whirly.lab.questions import Question, questions_for
from whirly.lab.story import RaceStory
from whirly.lab.tally import TOLD_RACES, RaceJob, RaceTally
from whirly.racing.field import Field
from whirly.racing.result import RaceResult
from whirly.track.model import Track
from whirly.view.editor.heatmaps import Heatmaps

# Every version runs the same seeds, so that a change to nothing that matters changes no figure.
SEED = 1
# The first races are recorded, for the overlays.
RECORDED = 40


@dataclass(frozen=True)
class LiveFigure:
    """The first few races give a value but no interval."""

    value: float
    interval: Estimate | None


@dataclass(frozen=True)
class Figures:
    """The rulings and their intervals hold however often they are looked at."""

    races: int
    rulings: dict[Question, Ruling]
    story: LiveFigure | None
    duration: LiveFigure
    taps: LiveFigure
    stops: LiveFigure
    timed_out: int
    is_sound: bool


class RaceStats:
    def __init__(self, track: Track, field: Field) -> None:
        self.track, self.field = track, field
        self.job = RaceJob(track, field, SEED, told=RECORDED + TOLD_RACES)
        self.tally = RaceTally(field)
        self.jury = Jury(field, questions_for(field))
        self.heatmaps: Heatmaps = {}
        self.recorded = 0
        self.error = ""
        self._figures: Figures | None = None

    @property
    def unrecorded(self) -> int:
        return self.tally.races - self.recorded

    def add(
        self, result: RaceResult, heatmaps: Heatmaps | None, story: RaceStory | None = None
    ) -> None:
        self.tally.add(result, story=story)
        if heatmaps:
            self.recorded += 1
            self.heatmaps = {
                key: grid + self.heatmaps.get(key, 0) for key, grid in heatmaps.items()
            }

    def figures(self, *, refresh: bool = True) -> Figures | None:
        """Without `refresh`, those worked out last, if there are any."""
        known = self._figures.races if self._figures else 0
        if known < self.tally.races and (refresh or not known):
            self._figures = self._work_out()
        return self._figures

    def _work_out(self) -> Figures:
        tally, story = self.tally, self.tally.story.measured()
        self.jury.look(tally)
        return Figures(
            races=tally.races,
            rulings=self.jury.rulings(),
            story=LiveFigure(story.halfway.value, story.halfway) if story else None,
            duration=LiveFigure(tally.duration.median, median_interval(tally.duration)),
            taps=LiveFigure(tally.taps.mean, burst_interval(tally.taps)),
            stops=LiveFigure(
                tally.stopped.mean, _within(mean_interval(tally.stopped), tally.marbles)
            ),
            timed_out=tally.timed_out,
            is_sound=tally.sound,
        )


def _within(mean: Estimate | None, most: float) -> Estimate | None:
    return mean and Estimate(mean.value, max(mean.low, 0), min(mean.high, most))

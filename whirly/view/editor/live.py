"""Figures for the edited track and the saved one, refined in other processes.

The workers take turns at races that are recorded, for the overlays, and at the bulk. Until the
compiled driver has been built for the first time, a stand-in records on the plain one.
"""

from collections import OrderedDict
from dataclasses import dataclass, replace
from functools import partial

from whirly.lab.story import RaceStory
from whirly.lab.tally import RaceJob
from whirly.racing.drivers import batch_driver, is_compiled
from whirly.racing.field import Field
from whirly.racing.result import RaceResult
from whirly.track.model import TRACK_FORMAT, Track
from whirly.view.background import spare_cores
from whirly.view.editor.heatmaps import recorded_race
from whirly.view.editor.race_stats import RECORDED, RaceStats
from whirly.view.editor.workers import Workers

# Races go on to the first of these, or to the second while the verdict is open.
_ENOUGH_RACES, _MOST_RACES = 5_000, 40_000
_THUNDERBALL_RACES = 1000  # while the chosen field runs without it
_MOST_WORKERS = 6
_MOST_KEPT = 24
_ROUND = 16, 200  # the fewest and the most races before another track gets a turn
_RECORDED_ROUND = 4
# These change no race, so tracks that differ only in them share their figures.
_NO_LOOKS = {"name": "", "theme": "steel", "format": TRACK_FORMAT}


@dataclass(frozen=True)
class Column:
    """One version's figures. `stops` races the Thunderball, even when `main` does not."""

    main: RaceStats
    stops: RaceStats


@dataclass(frozen=True)
class _Want:
    stats: RaceStats
    weight: float  # its share of the workers' time, against the edited track's 1
    is_main: bool

    @property
    def races(self) -> int:
        if not self.is_main:
            return _THUNDERBALL_RACES
        return _MOST_RACES if self.stats.jury.overall == "inconclusive" else _ENOUGH_RACES


class LiveFigures:
    def __init__(self) -> None:
        self.edited: Column | None = None
        self.saved: Column | None = None
        self._kept: OrderedDict[tuple[Track, Field], RaceStats] = OrderedDict()
        self._wants: list[_Want] = []
        workers = min(spare_cores(), _MOST_WORKERS)
        self._racers = Workers(workers, _load_compiled_driver, patience=3)
        self._stand_in = None if is_compiled() else Workers(1, _load_plain_driver, patience=1)
        self._records_next = True
        # Intervals need this. Now, while the workers start, it holds up no frame.
        import scipy.special  # noqa: F401

    @property
    def is_up_to_speed(self) -> bool:
        return self._racers.is_warm

    def show(self, edited: Track | None, saved: Track | None, field: Field) -> None:
        """Work on these from now on. Versions seen lately take up where they left off."""
        columns = self._column(edited, field), self._column(saved, field)
        if columns == (self.edited, self.saved):
            return
        self.edited, self.saved = columns
        self._wants = []
        for column, weight in zip(columns, (1, 0.5), strict=True):
            if column:
                self._wants.append(_Want(column.main, weight, is_main=True))
                self._wants.append(_Want(column.stops, weight / 5, is_main=False))
        self._records_next = True
        self._racers.abandon()
        if self._stand_in:
            self._stand_in.abandon()

    def poll(self) -> None:
        """Call in every frame. Never waits."""
        self._racers.poll()
        if self._stand_in and self._racers.is_warm:
            self._stand_in.close()
            self._stand_in = None
        if self._stand_in:
            self._stand_in.poll()
            if self._stand_in.is_free:
                self._record_a_round(self._stand_in)
        elif self._racers.is_free:
            if not (self._records_next and self._record_a_round(self._racers)):
                self._race_a_round()
            self._records_next = not self._records_next

    def close(self) -> None:
        self._racers.close()
        if self._stand_in:
            self._stand_in.close()

    def _record_a_round(self, workers: Workers) -> bool:
        """Whether any was left to record."""
        open_wants = [w for w in self._wants if w.stats.recorded < RECORDED * w.weight]
        if stats := _furthest_behind(open_wants, "recorded"):
            indices = range(stats.recorded, min(stats.recorded + _RECORDED_ROUND, RECORDED))
            workers.start(stats, partial(recorded_race, stats.job), indices)
        return stats is not None

    def _race_a_round(self) -> None:
        open_wants = [w for w in self._wants if RECORDED + w.stats.unrecorded < w.races]
        if stats := _furthest_behind(open_wants, "unrecorded"):
            first = RECORDED + stats.unrecorded
            size = min(max(stats.unrecorded, _ROUND[0]), _ROUND[1])
            job = partial(_unrecorded_race, stats.job)
            self._racers.start(stats, job, range(first, min(first + size, _MOST_RACES)))

    def _column(self, track: Track | None, field: Field) -> Column | None:
        if track is None:
            return None
        track = track.model_copy(update=_NO_LOOKS)
        with_thunderball = replace(field, thunderball=True)
        return Column(self._stats(track, field), self._stats(track, with_thunderball))

    def _stats(self, track: Track, field: Field) -> RaceStats:
        stats = self._kept.pop((track, field), None) or RaceStats(track, field)
        self._kept[track, field] = stats
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)
        return stats


def _furthest_behind(wants: list[_Want], count: str) -> RaceStats | None:
    sound = [want for want in wants if not want.stats.error]
    behind = min(sound, key=lambda want: getattr(want.stats, count) / want.weight, default=None)
    return behind.stats if behind else None


def _unrecorded_race(job: RaceJob, index: int) -> tuple[RaceResult, None, RaceStory | None]:
    trial = job.trial(index)
    return trial.result, None, trial.story


def _load_plain_driver(_: int) -> None:
    """A worker that has unpickled this function has imported all that it needs."""


def _load_compiled_driver(_: int) -> None:
    batch_driver()

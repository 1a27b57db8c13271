"""Figures for the edited track and the saved one, refined in other processes.

One process records races on the plain driver. It starts in a fraction of a second, so it gives the
first figures, and the overlays. The others take longer to load the compiled driver, and then run
the bulk.
"""

from collections import OrderedDict
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module

from whirly.lab.batches import available_cores
from whirly.lab.tally import RaceJob
from whirly.racing.field import Field
from whirly.racing.result import RaceResult
from whirly.track.model import Track
from whirly.view.editor.heatmaps import recorded_race
from whirly.view.editor.race_stats import RaceStats
from whirly.view.editor.workers import Workers

# Every version runs the same seeds, so that a change to nothing that matters changes no figure.
SEED = 1
MOST_RACES = 10_000
MOST_RECORDED = 40
_MOST_WORKERS = 6
_STUDIES_KEPT = 24
_ROUND = 16, 200  # the fewest and the most races before another study gets a turn


@dataclass(frozen=True)
class Column:
    """One version's figures. `stops` races the Thunderball, even when `main` does not."""

    main: RaceStats
    stops: RaceStats


@dataclass(frozen=True)
class _Want:
    study: RaceStats
    weight: float  # its share of the workers' time, against the edited track's 1
    races: int


class LiveFigures:
    def __init__(self) -> None:
        self.edited: Column | None = None
        self.saved: Column | None = None
        self._studies: OrderedDict[tuple[Track, Field], RaceStats] = OrderedDict()
        self._wants: list[_Want] = []
        self._recorder = Workers(1, _load_plain_driver, patience=1)
        workers = min(max(available_cores() - 1, 1), _MOST_WORKERS)
        self._racers = Workers(workers, _load_compiled_driver, patience=3)
        # Intervals need this. Now, while the workers start, it holds up no frame.
        import_module("scipy.special")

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
                self._wants.append(_Want(column.main, weight, MOST_RACES))
                self._wants.append(_Want(column.stops, weight / 5, MOST_RACES // 10))
        self._recorder.abandon()
        self._racers.abandon()

    def poll(self) -> None:
        """Call in every frame. Never waits."""
        self._recorder.poll()
        self._racers.poll()
        if self._recorder.is_free:
            self._record_one()
        if self._racers.is_free:
            self._race_a_round()

    def close(self) -> None:
        self._recorder.close()
        self._racers.close()

    def _record_one(self) -> None:
        open_wants = [w for w in self._wants if w.study.recorded < MOST_RECORDED * w.weight]
        if study := _furthest_behind(open_wants, "recorded"):
            job = partial(recorded_race, RaceJob(study.track, study.field, SEED))
            self._recorder.start(study, job, range(study.recorded, study.recorded + 1))

    def _race_a_round(self) -> None:
        open_wants = [w for w in self._wants if MOST_RECORDED + w.study.unrecorded < w.races]
        if study := _furthest_behind(open_wants, "unrecorded"):
            first = MOST_RECORDED + study.unrecorded
            size = min(max(study.unrecorded, _ROUND[0]), _ROUND[1])
            job = partial(_unrecorded_race, RaceJob(study.track, study.field, SEED))
            self._racers.start(study, job, range(first, min(first + size, MOST_RACES)))

    def _column(self, track: Track | None, field: Field) -> Column | None:
        if track is None:
            return None
        track = track.model_copy(update={"name": ""})
        with_thunderball = replace(field, thunderball=True)
        return Column(self._study(track, field), self._study(track, with_thunderball))

    def _study(self, track: Track, field: Field) -> RaceStats:
        study = self._studies.pop((track, field), None) or RaceStats(track, field)
        self._studies[track, field] = study
        if len(self._studies) > _STUDIES_KEPT:
            self._studies.popitem(last=False)
        return study


def _furthest_behind(wants: list[_Want], count: str) -> RaceStats | None:
    sound = [want for want in wants if not want.study.error]
    behind = min(sound, key=lambda want: getattr(want.study, count) / want.weight, default=None)
    return behind.study if behind else None


def _unrecorded_race(job: RaceJob, index: int) -> tuple[RaceResult, None]:
    return job(index), None


def _load_plain_driver(_: int) -> None:
    """A worker that has unpickled this function has imported all that it needs."""


def _load_compiled_driver(_: int) -> None:
    from whirly.racing.fast import driver

    driver()

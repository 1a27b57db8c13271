"""Worker processes that take tracks in turn, and drop one as soon as it is out of date."""

import time
from collections.abc import Callable

from whirly.lab.batches import background_pool
from whirly.lab.story import RaceStory
from whirly.racing.result import RaceResult
from whirly.view.background import Job, in_batch, in_process
from whirly.view.editor.heatmaps import Heatmaps
from whirly.view.editor.race_stats import RaceStats

Raced = tuple[RaceResult, Heatmaps | None] | tuple[RaceResult, None, RaceStory | None]


class Workers:
    """Workers still busy with abandoned races after `patience` seconds are replaced."""

    def __init__(self, workers: int, warm_up: Callable[[int], object], patience: float) -> None:
        self._workers, self._warm_up, self._patience = workers, warm_up, patience
        self._round: tuple[Job[None], RaceStats] | None = None
        # An empty job, queued behind abandoned ones to learn when they are over, and when it was.
        self._roll_call: tuple[Job[int], float] | None = None
        self._hire()

    @property
    def is_warm(self) -> bool:
        return not self._warming.running

    @property
    def is_free(self) -> bool:
        return self.is_warm and self._round is None

    def start(self, stats: RaceStats, race: Callable[[int], Raced], indices: range) -> None:
        def take(races: list[Raced]) -> None:
            for raced in races:
                stats.add(*raced)

        self._round = Job(in_batch(race, indices, take, self._pool)), stats

    def abandon(self) -> None:
        if self._round:
            self._round[0].cancel()
            self._round = None
            if self._roll_call is None:
                self._roll_call = Job(in_process(int, self._pool)), time.monotonic()

    def poll(self) -> None:
        """Hand finished races to their figures. Never waits."""
        self._warming.poll()
        self._check_roll_call()
        if self._round and self._round[0].poll():
            (job, stats), self._round = self._round, None
            if job.error:
                stats.error = str(job.error) or type(job.error).__name__

    def close(self) -> None:
        self._pool.close()

    def _hire(self) -> None:
        self._pool = background_pool(self._workers)
        self._warming = Job(in_batch(self._warm_up, range(self._workers), len, self._pool))
        self._round = self._roll_call = None

    def _check_roll_call(self) -> None:
        if self._roll_call is None:
            return
        job, since = self._roll_call
        if job.poll():
            self._roll_call = None
        elif time.monotonic() - since > self._patience:
            self.close()
            self._hire()

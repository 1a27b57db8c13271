"""Worker processes that take tracks in turn, and drop one as soon as it is out of date."""

import time
from collections.abc import Callable

from whirly.lab.batches import Batch, background_pool
from whirly.racing.result import RaceResult
from whirly.view.editor.heatmaps import Heatmaps
from whirly.view.editor.race_stats import RaceStats

Job = Callable[[int], tuple[RaceResult, Heatmaps | None]]


class Workers:
    """Workers still busy with abandoned races after `patience` seconds are replaced."""

    def __init__(self, workers: int, warm_up: Callable[[int], object], patience: float) -> None:
        self._workers, self._warm_up, self._patience = workers, warm_up, patience
        self._round: tuple[RaceStats, Batch[tuple[RaceResult, Heatmaps | None]]] | None = None
        # An empty job, queued behind abandoned ones to learn when they are over, and when it was.
        self._roll_call: tuple[Batch[int], float] | None = None
        self._hire()

    @property
    def is_warm(self) -> bool:
        return self._warming.done

    @property
    def is_free(self) -> bool:
        return self.is_warm and self._round is None

    def start(self, stats: RaceStats, job: Job, indices: range) -> None:
        self._round = stats, self._pool.start(job, indices)

    def abandon(self) -> None:
        if self._round:
            self._round[1].cancel()
            self._round = None
            if self._roll_call is None:
                self._roll_call = self._pool.start(int, range(1)), time.monotonic()

    def poll(self) -> None:
        """Hand finished races to their figures. Never waits."""
        self._warming.poll()
        self._check_roll_call()
        if self._round is None:
            return
        stats, batch = self._round
        try:
            for result, heatmaps in batch.poll():
                stats.add(result, heatmaps)
        except Exception as error:  # nothing in a worker may cost the user their unsaved work
            stats.error = str(error) or type(error).__name__
            batch.cancel()
        if batch.done:
            self._round = None

    def close(self) -> None:
        self._pool.close()

    def _hire(self) -> None:
        self._pool = background_pool(self._workers)
        self._warming = self._pool.start(self._warm_up, range(self._workers))
        self._round = self._roll_call = None

    def _check_roll_call(self) -> None:
        if self._roll_call is None:
            return
        batch, since = self._roll_call
        if batch.poll():
            self._roll_call = None
        elif time.monotonic() - since > self._patience:
            self.close()
            self._hire()

"""Runs an event's heats in other processes, ahead of the screen that shows them."""

from collections import deque
from functools import partial

from whirly.events.heat import Heat, Raced, racer_for, run_heat
from whirly.events.records import AnyEvent
from whirly.events.verify import Verification, verify
from whirly.formats.records import Record
from whirly.lab.batches import Batch, Pool, available_cores, background_pool

_MOST_WORKERS = 4


class Runner:
    """With `record`, which the event was restored from, it also finds out whether that holds."""

    def __init__(self, event: AnyEvent, record: Record | None = None) -> None:
        self.event = event
        self.verification: Verification | None = None
        self._pool: Pool | None = None
        self._heats: deque[Batch[Raced]] = deque()
        self._deal()
        self._check = self._workers.start(partial(_verify, record), range(1)) if record else None

    @property
    def is_checking(self) -> bool:
        return self._check is not None and self.verification is None

    def poll(self) -> None:
        """Add the results that have come in. Never waits."""
        if self._check and self.is_checking and (found := self._check.poll()):
            self.verification = found[0]
        while self._heats and (results := self._heats[0].poll()):
            self._heats.popleft()
            self.event.add(results[0])
        if not self._heats:
            self._deal()
        if self.event.is_over and not self.is_checking:
            self.close()

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool = None

    @property
    def _workers(self) -> Pool:
        wanted = min(available_cores() - 1, len(self.event.waiting), _MOST_WORKERS)
        self._pool = self._pool or background_pool(max(wanted, 1))
        return self._pool

    def _deal(self) -> None:
        """A whole round at once, since nothing polls while one of its heats is being watched."""
        for heat in self.event.waiting:
            job = partial(_race, heat, self.event.marbles_dealt)
            self._heats.append(self._workers.start(job, range(1)))


def _race(heat: Heat, marbles_in_all: int, _: int) -> Raced:
    return run_heat(heat, racer_for(marbles_in_all))


def _verify(record: Record, _: int) -> Verification:
    return verify(record, "the record")

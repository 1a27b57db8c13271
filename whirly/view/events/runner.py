"""Runs an event's heats in other processes, ahead of the screen that shows them."""

from collections import deque
from functools import partial

from whirly.events.heat import Heat, Raced, racer_for, run_heat
from whirly.events.records import AnyEvent
from whirly.lab.batches import Pool, background_pool
from whirly.view.background import Job, in_process, spare_cores

_MOST_WORKERS = 4


class Runner:
    def __init__(self, event: AnyEvent) -> None:
        self.event = event
        self._pool: Pool | None = None
        self._heats: deque[Job[Raced]] = deque()
        self._deal()

    def poll(self) -> None:
        """Add the results that have come in. Never waits."""
        while self._heats and self._heats[0].poll():
            self.event.add(self._heats[0].result)
            self._heats.popleft()
        if not self._heats:
            self._deal()
        if self.event.is_over:
            self.close()

    def close(self) -> None:
        if self._pool:
            self._pool.close()
        self._pool = None

    @property
    def _workers(self) -> Pool:
        wanted = min(spare_cores(), len(self.event.waiting), _MOST_WORKERS)
        self._pool = self._pool or background_pool(max(wanted, 1))
        return self._pool

    def _deal(self) -> None:
        """A whole round at once, since nothing polls while one of its heats is being watched."""
        for heat in self.event.waiting:
            race = partial(_race, heat, self.event.marbles_dealt)
            self._heats.append(Job(in_process(race, self._workers)))


def _race(heat: Heat, marbles_in_all: int) -> Raced:
    return run_heat(heat, racer_for(marbles_in_all))

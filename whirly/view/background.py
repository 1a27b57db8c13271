"""Slow work that a screen starts, polls in every frame, and may cancel.

A `Job` runs a generator of steps. Each step returns at once, and may yield the job's `Progress`.
The functions here give the steps for work in other processes or in a thread, and `yield from`
joins them. Worker processes import this module, so it must not import pygame.
"""

import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import CancelledError, Future, wait
from contextlib import nullcontext
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from whirly.lab.batches import Pool, available_cores, background_pool

T = TypeVar("T")


class Progress(NamedTuple):
    share: float | None = None  # from 0 to 1, where that is known
    note: str = ""
    best: Any = None  # the best result so far, or a preview of it


Steps = Generator[Progress | None, None, T]
Report = Callable[[Progress], None]


class Job(Generic[T]):
    """The job starts at once. A failure is kept in `error`, so that it cannot close the window."""

    def __init__(self, steps: Steps[T]) -> None:
        self.progress = Progress()
        self.running = True
        self.error: Exception | None = None
        self._steps = steps
        self._results: list[T] = []
        self.poll()

    @property
    def result(self) -> T:
        """What the finished work returned. If it failed, its error is raised here."""
        if not self._results:
            raise self.error or CancelledError()
        return self._results[0]

    def poll(self, seconds: float = 0) -> bool:
        """Take one step, or as many as fit in `seconds`. Returns whether the job has ended."""
        deadline = time.perf_counter() + seconds
        while self.running:
            try:
                self.progress = next(self._steps) or self.progress
            except StopIteration as end:
                self.running, self._results = False, [end.value]
            except Exception as error:
                self.running, self.error = False, error
            if time.perf_counter() >= deadline:
                break
        return not self.running

    def cancel(self) -> None:
        """Stop the work, and any workers of its own. `progress` keeps the best so far."""
        self.running = False
        self._steps.close()


def spare_cores() -> int:
    """One core is left to the window."""
    return max(available_cores() - 1, 1)


def in_batch(
    work: Callable[[int], T],
    indices: range,
    take: Callable[[list[T]], object],
    pool: Pool | None = None,
) -> Steps[None]:
    """Run picklable `work` on each index, and hand the results to `take` in order.

    Without `pool`, the batch has workers of its own on the spare cores.
    """
    with nullcontext(pool) if pool else background_pool(min(spare_cores(), len(indices))) as used:
        batch, taken = used.start(work, indices), 0
        try:
            while not batch.done:
                yield Progress(taken / len(indices) if len(indices) > 1 else None)
                if results := batch.poll():
                    taken += len(results)
                    take(results)
        finally:
            batch.cancel()


def in_process(work: Callable[[], T], pool: Pool | None = None) -> Steps[T]:
    """Call picklable `work` in one of `pool`'s workers, or in a process of its own."""
    results: list[T] = []
    yield from in_batch(partial(_call, work), range(1), results.extend, pool)
    return results[0]


def in_thread(work: Callable[[Report], T], patience: float = 0) -> Steps[T]:
    """`work` is given a function to report to, which raises once the job is cancelled.

    Each step waits up to `patience` seconds, so that quick work costs no frame.
    """
    outcome: Future[T] = Future()
    cancelled, latest = threading.Event(), Progress()

    def report(progress: Progress) -> None:
        nonlocal latest
        if cancelled.is_set():
            raise CancelledError
        latest = progress

    def run() -> None:
        try:
            outcome.set_result(work(report))
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    try:
        while not wait([outcome], patience).done:
            yield latest
    finally:
        cancelled.set()
    return outcome.result()


def with_workers(work: Callable[[Pool, Report], T]) -> Steps[T]:
    """For a search that runs many batches: `work` runs in a thread, with a pool of its own."""
    with background_pool(available_cores()) as pool:
        return (yield from in_thread(partial(work, pool)))


def _call(work: Callable[[], T], _: int) -> T:
    return work()

"""A batch in chunks: few in flight, run again if lost, and handed back in index order."""

import warnings
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, wait
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from whirly.errors import WhirlyError
from whirly.lab.batches.chunk import Chunk, run_chunk

T = TypeVar("T")

_ATTEMPTS = 6
_LARGEST_CHUNK = 500
_RUNNING_PER_WORKER = 2
# Finished chunks wait behind a slow one. Past this many, so do the workers.
_HELD_PER_WORKER = 8
# Windows delivers Ctrl-C only between waits.
_WAIT_SECONDS = 0.25


class Pool:
    """Workers that stay warm for any number of batches, until the pool is closed.

    A job is a picklable callable from an index to a picklable result. It must give the same result
    wherever and however often it runs.
    """

    def __init__(self, executor: Executor, workers: int, *, chunk_seconds: float = 0.25) -> None:
        self.executor = executor
        self.workers = workers
        self.chunk_seconds = chunk_seconds
        self._warned: set[str] = set()

    def map(self, job: Callable[[int], T], indices: range) -> Iterator[T]:
        """Each index's result, in order. Leaving the loop early cancels the rest."""
        for results in self.map_in_lots(job, indices):
            yield from results

    def map_in_lots(self, job: Callable[[int], T], indices: range) -> Iterator[list[T]]:
        """As `map`, with the results that arrive together in one list."""
        batch = self.start(job, indices)
        try:
            while not batch.done:
                if results := batch.poll(_WAIT_SECONDS):
                    yield results
        finally:
            batch.cancel()

    def start(self, job: Callable[[int], T], indices: range) -> "Batch[T]":
        return Batch(self, job, indices)

    def submit(self, job: Callable[[int], T], indices: range) -> Future[Chunk[T]]:
        return self.executor.submit(run_chunk, job, indices)

    def result(self, future: Future[Chunk[T]]) -> Chunk[T]:
        """Raises BrokenExecutor if the chunk was lost with its worker."""
        return future.result()

    def cancel(self, future: Future[Any]) -> None:
        future.cancel()

    def warn_once(self, message: str, category: type[Warning]) -> None:
        if message not in self._warned:
            self._warned.add(message)
            warnings.warn(message, category, stacklevel=2)

    def refresh(self) -> None:
        """Called at every poll, for a pool whose workers come and go."""

    def close(self) -> None:
        self.executor.shutdown(cancel_futures=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@dataclass
class _Part(Generic[T]):
    indices: range
    future: Future[Chunk[T]]
    attempts: int = 1
    results: list[T] | None = None


class Batch(Generic[T]):
    """A batch under way. It hands out more work only when polled."""

    def __init__(self, pool: Pool, job: Callable[[int], T], indices: range) -> None:
        self._pool = pool
        self._job = job
        self._unsent = indices
        self._parts: deque[_Part[T]] = deque()
        self._chunk_size = 1
        self._top_up()

    @property
    def done(self) -> bool:
        return not self._parts and not self._unsent

    def poll(self, timeout: float = 0) -> list[T]:
        """The results that come next in index order, if any are ready within `timeout` seconds."""
        self._pool.refresh()
        running = self._running()
        wait([part.future for part in running], timeout, FIRST_COMPLETED)
        for part in running:
            if part.future.done():
                self._settle(part)
        results: list[T] = []
        while self._parts and self._parts[0].results is not None:
            results += self._parts.popleft().results or ()
        self._top_up()
        return results

    def cancel(self) -> None:
        """Returns at once. A worker is free again when the chunks that it was given end."""
        for part in self._parts:
            self._pool.cancel(part.future)
        self._parts.clear()
        self._unsent = range(0)

    def _running(self) -> list[_Part[T]]:
        return [part for part in self._parts if part.results is None]

    def _settle(self, part: _Part[T]) -> None:
        try:
            chunk = self._pool.result(part.future)
        except BrokenExecutor as death:
            if part.attempts == _ATTEMPTS:
                raise WhirlyError(
                    f"{_ATTEMPTS} workers in a row died on the same part of the batch ({death}); "
                    "if memory is short, use fewer workers"
                ) from None
            part.attempts += 1
            part.future = self._pool.submit(self._job, part.indices)
            return
        for warning in chunk.warnings:
            self._pool.warn_once(*warning)
        part.results = chunk.results
        fitting = int(len(part.indices) * self._pool.chunk_seconds / max(chunk.seconds, 1e-9))
        self._chunk_size = max(1, min(fitting, 4 * len(part.indices), _LARGEST_CHUNK))

    def _top_up(self) -> None:
        workers = max(self._pool.workers, 1)
        room = min(
            _RUNNING_PER_WORKER * workers - len(self._running()),
            _HELD_PER_WORKER * workers - len(self._parts),
        )
        for _ in range(room):
            if not self._unsent:
                return
            # Chunks shrink towards the end, so that the workers finish together.
            size = min(self._chunk_size, 1 + len(self._unsent) // (2 * workers))
            indices, self._unsent = self._unsent[:size], self._unsent[size:]
            part = _Part(indices, self._pool.submit(self._job, indices))
            self._parts.append(part)
            if part.future.done():
                return

"""Choosing where a batch runs."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, TypeVar

from whirly.checks import is_whole
from whirly.errors import WhirlyError
from whirly.lab.batches.batch import Pool
from whirly.lab.batches.interrupts import uninterrupted

T = TypeVar("T")

# Each worker holds its own compiler, so far more of them than cores only exhausts memory.
_WORKERS_PER_CORE = 4
_WORKERS_ALWAYS_ALLOWED = 16
_BACKGROUND_CHUNK_SECONDS = 0.08
# Long enough for an ordinary chunk to end.
_CTRL_C_PATIENCE_SECONDS = 0.5


class InProcess(Executor):
    """Runs each call as it is submitted."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        # Raised inside one of pymunk's finalizers, a KeyboardInterrupt would be swallowed.
        with uninterrupted(patience=_CTRL_C_PATIENCE_SECONDS):
            future.set_result(fn(*args, **kwargs))
        return future


def available_cores() -> int:
    """Within the process's affinity and its container's quota."""
    from loky import cpu_count

    return int(cpu_count())


def open_pool(workers: int | None = None, scheduler: str | None = None) -> Pool:
    """A process per core by default, this process for one worker, or a Dask cluster."""
    if scheduler is not None:
        if workers is not None:
            raise WhirlyError("a cluster brings its own workers: give --workers or --scheduler")
        from whirly.lab.batches.cluster import ClusterPool

        return ClusterPool(scheduler)
    count = available_cores() if workers is None else _checked(workers)
    if count == 1:
        return Pool(InProcess(), 1)
    from whirly.lab.batches.processes import ProcessPool

    return ProcessPool(count)


def background_pool(workers: int) -> Pool:
    """For a window: polling never blocks, and small chunks make cancelling quick."""
    from whirly.lab.batches.processes import ProcessPool

    return ProcessPool(workers, chunk_seconds=_BACKGROUND_CHUNK_SECONDS)


def _checked(workers: int) -> int:
    most = max(_WORKERS_PER_CORE * available_cores(), _WORKERS_ALWAYS_ALLOWED)
    if not is_whole(workers) or not 1 <= workers <= most:
        raise WhirlyError(f"workers must be from 1 to {most} on this machine, not {workers!r}")
    return int(workers)

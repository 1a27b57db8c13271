"""Choosing where a batch runs."""

import math
import os
from contextlib import suppress
from pathlib import Path

from whirly.checks import is_whole
from whirly.errors import WhirlyError
from whirly.lab.batches.batch import Pool
from whirly.lab.batches.executors import InProcess, Processes

# Each worker holds its own compiler, so far more of them than cores only exhausts memory.
_WORKERS_PER_CORE = 4
_WORKERS_ALWAYS_ALLOWED = 16
_BACKGROUND_CHUNK_SECONDS = 0.08
_CONTAINER_QUOTA = Path("/sys/fs/cgroup/cpu.max")


def available_cores() -> int:
    """A container may see all of its host's cores, and be allowed the time of a few."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):
        quota, period = map(int, _CONTAINER_QUOTA.read_bytes().split())
        return min(cores or 1, math.ceil(quota / period))
    return cores or 1


def open_pool(workers: int | None = None, scheduler: str | None = None) -> Pool:
    """A process per core by default, this process for one worker, or a Dask cluster."""
    if scheduler is not None:
        if workers is not None:
            raise WhirlyError("a cluster brings its own workers: give --workers or --scheduler")
        from whirly.lab.batches.cluster import ClusterPool

        return ClusterPool(scheduler)
    count = available_cores() if workers is None else _checked(workers)
    return Pool(InProcess() if count == 1 else Processes(count), count)


def background_pool(workers: int) -> Pool:
    """For a window: polling never blocks, and small chunks make cancelling quick."""
    return Pool(Processes(workers), workers, chunk_seconds=_BACKGROUND_CHUNK_SECONDS)


def _checked(workers: int) -> int:
    most = max(_WORKERS_PER_CORE * available_cores(), _WORKERS_ALWAYS_ALLOWED)
    if not is_whole(workers) or not 1 <= workers <= most:
        raise WhirlyError(f"workers must be from 1 to {most} on this machine, not {workers!r}")
    return int(workers)

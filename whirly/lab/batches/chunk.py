"""What runs in a worker: one chunk of a batch."""

import threading
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from whirly.errors import WhirlyWarning

T = TypeVar("T")

# A Dask worker may have several threads, and Python's warning filters belong to them all.
_one_chunk_at_a_time = threading.RLock()


@dataclass(frozen=True)
class Chunk(Generic[T]):
    results: list[T]
    warnings: list[tuple[str, type[Warning]]]
    seconds: float


def run_chunk(job: Callable[[int], T], indices: range) -> Chunk[T]:
    with _one_chunk_at_a_time, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("default", WhirlyWarning)
        start = time.perf_counter()
        results = [job(index) for index in indices]
        seconds = time.perf_counter() - start
    return Chunk(results, [(str(each.message), each.category) for each in caught], seconds)

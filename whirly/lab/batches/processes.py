"""A pool of loky's processes, which unlike the standard library's never run a script twice."""

import multiprocessing
import os
import re
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from loky import BrokenProcessPool, ProcessPoolExecutor
from loky.backend import spawn
from loky.process_executor import TerminatedWorkerError

from whirly.lab.batches.batch import Pool
from whirly.lab.batches.chunk import Chunk
from whirly.lab.batches.interrupts import children_ignore_ctrl_c, uninterrupted

T = TypeVar("T")

_ENVIRONMENT = {
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e12",  # or loky takes the compiler's memory for a leak
}


class _SystemPath(str):
    """loky encodes Python's own path as UTF-8, which fails on an accent in any other locale."""

    def encode(self, *_: object, **__: object) -> bytes:
        return os.fsencode(str(self))


spawn._python_exe = _SystemPath(sys.executable)


class ProcessPool(Pool):
    def __init__(self, workers: int, **options: float) -> None:
        # Nothing is ever sent. However this process ends, the workers see its end close.
        self._lifeline = multiprocessing.Pipe(duplex=False)
        super().__init__(self._new_executor(workers), workers, **options)

    def submit(self, job: Callable[[int], T], indices: range) -> Future[Chunk[T]]:
        with uninterrupted(), children_ignore_ctrl_c():
            try:
                return super().submit(job, indices)
            except BrokenProcessPool:  # one death ends all of an executor's workers
                self.executor = self._new_executor(self.workers)
                return super().submit(job, indices)

    def result(self, future: Future[Chunk[T]]) -> Chunk[T]:
        try:
            return future.result()
        except TerminatedWorkerError as death:
            codes = re.search(r"\{(.+)\}", str(death))
            raise BrokenExecutor(codes[1] if codes else "cause unknown") from None
        except BrokenProcessPool as error:
            raise RuntimeError("a job or its result cannot pass between processes") from error

    def cancel(self, future: Future[Any]) -> None:
        """Left to run: loky queues a chunk at once, and cannot close over a cancelled one."""

    def close(self) -> None:
        executor: ProcessPoolExecutor = self.executor
        with uninterrupted():
            executor.shutdown(kill_workers=True)
            for end in self._lifeline:
                end.close()

    def _new_executor(self, workers: int) -> Any:
        environment = _ENVIRONMENT | dict(os.environ)
        return ProcessPoolExecutor(
            workers, initializer=_begin_work, initargs=self._lifeline[:1], env=environment
        )


def _begin_work(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a job's prints would spoil --json
    threading.Thread(target=_exit_with_parent, args=(lifeline,), daemon=True).start()


def _exit_with_parent(lifeline: Connection) -> None:
    try:
        lifeline.poll(None)
    finally:
        os._exit(0)

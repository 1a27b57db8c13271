"""The two executors that use this machine."""

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from whirly.lab.batches.interrupts import uninterrupted
from whirly.lab.batches.worker import READY, receive, send

T = TypeVar("T")

_WORKER_COMMAND = "from whirly.lab.batches.worker import serve; serve()"
_THREAD_LIMITS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")


class InProcess(Executor):
    """Runs each call as it is submitted."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        # Raised inside one of pymunk's finalizers, a KeyboardInterrupt would be swallowed.
        with uninterrupted():
            future.set_result(fn(*args, **kwargs))
        return future


class Processes(Executor):
    """Fresh interpreters, each fed through its pipes by a thread of its own.

    ProcessPoolExecutor would run the user's script again in every worker, fail every call when
    one worker dies, and leave the workers behind if the parent is killed.
    """

    def __init__(self, workers: int) -> None:
        self._limit = workers
        self._calls: queue.SimpleQueue[tuple[Future[Any], bytes] | None] = queue.SimpleQueue()
        self._feeders: list[tuple[threading.Thread, _Worker]] = []

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        self._calls.put((future, pickle.dumps(partial(fn, *args, **kwargs))))
        if len(self._feeders) < self._limit:
            worker = _Worker()
            thread = threading.Thread(target=self._feed, args=(worker,), daemon=True)
            with uninterrupted():
                thread.start()
                self._feeders.append((thread, worker))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Calls still running are abandoned: nobody is left to take their results."""
        with uninterrupted():
            for _, worker in self._feeders:
                worker.dismiss()
                self._calls.put(None)
            for thread, _ in self._feeders:
                thread.join()

    def _feed(self, worker: "_Worker") -> None:
        if sys.platform != "win32":
            # A worker inherits this mask, so Ctrl-C reaches the parent alone.
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        for future, call in iter(self._calls.get, None):
            if not future.set_running_or_notify_cancel():
                continue
            try:
                future.set_result(worker.run(call))
            except Exception as error:
                future.set_exception(error)
        worker.reap()


class _Worker:
    """One process, started when first needed and again after it has died."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False
        self._lock = threading.Lock()

    def run(self, call: bytes) -> Any:
        try:
            process = self._process or self._start()
            assert process.stdin and process.stdout
            send(process.stdin, call)
            reply = receive(process.stdout)
        except (EOFError, OSError) as error:
            status = self.reap()
            reason = str(error) if status is None else f"exit status {status}"
            raise BrokenExecutor(reason) from None
        result, failure = pickle.loads(reply)
        if failure is not None:
            raise failure
        return result

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            if self._process:
                self._process.kill()

    def reap(self) -> int | None:
        with self._lock:
            process, self._process = self._process, None
        if process is None:
            return None
        # Leaving the block closes the pipes, which ends the worker, and waits for it.
        with suppress(OSError), process:
            pass
        return process.wait()

    def _start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._dismissed:
                raise EOFError("the pool is closed")
            process = self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _WORKER_COMMAND],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=_worker_environment(),
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        # A site's start-up hooks may print before the worker has the pipe to itself.
        if not any(line.endswith(READY) for line in process.stdout or ()):
            raise EOFError
        return process


def _worker_environment() -> dict[str, str]:
    import_path = os.pathsep.join(str(entry) or os.curdir for entry in sys.path)
    return {**dict.fromkeys(_THREAD_LIMITS, "1"), **os.environ, "PYTHONPATH": import_path}

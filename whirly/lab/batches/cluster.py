"""A pool on a Dask cluster. Jobs and results travel over its connections, never by disk."""

import logging
import pickle
import re
import time
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import ExitStack, suppress
from typing import Any, TypeVar

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.files.records import Record, engine
from whirly.lab.batches.batch import Pool
from whirly.lab.batches.worker import Chunk, run_chunk

T = TypeVar("T")

_ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\w:.%]+\]):(?P<port>\d{1,5})")
_CONNECT_SECONDS = 5
_ANSWER_SECONDS = 60
_ROLL_CALL_SECONDS = 1
_EMPTY_NOTICE_SECONDS = 3
_EMPTY_LIMIT_SECONDS = 600
# Dask spends some milliseconds on each task.
_CHUNK_SECONDS = 0.5
# These log tracebacks for events that are handled or explained here.
_NOISY_LOGGERS = ("distributed", "tornado.application", "asyncio", "concurrent.futures")


class ClusterPool(Pool):
    def __init__(self, address: str) -> None:
        self._address = address
        self._approved: set[str] = set()
        self._next_roll_call = 0.0
        self._empty_since: float | None = None
        self._said_empty = False
        with ExitStack() as cleanup:
            self._client = _connect(address, cleanup)
            super().__init__(self._client.get_executor(pure=False), 0, chunk_seconds=_CHUNK_SECONDS)
            self.refresh()
            self._cleanup = cleanup.pop_all()

    def submit(self, job: Callable[[int], T], indices: range) -> Future[Any]:
        # As bytes, so that Dask does not look inside the job for tasks of its own.
        call = pickle.dumps((job, indices))
        try:
            return self.executor.submit(_run_if_same_engine, engine(), call)
        except Exception:
            if self._client.status != "running":
                raise self._lost() from None
            raise

    def result(self, future: Future[Any]) -> Chunk[Any]:
        from distributed import KilledWorker

        try:
            chunk: Chunk[Any] = pickle.loads(future.result())
        except (KilledWorker, CancelledError) as error:
            if self._client.status != "running":
                raise self._lost() from None
            raise BrokenExecutor(type(error).__name__) from None
        return chunk

    def refresh(self) -> None:
        now = time.monotonic()
        if now < self._next_roll_call:
            return
        self._next_roll_call = now + _ROLL_CALL_SECONDS
        if self._client.status != "running":
            raise self._lost()
        try:
            present = set(self._client.nthreads(callback_timeout=_ANSWER_SECONDS))
            self._approve(present - self._approved)
        except OSError:
            raise self._lost() from None
        self.workers = len(present)
        if present:
            self._empty_since, self._said_empty = None, False
        else:
            self._wait_for_workers(now)

    def close(self) -> None:
        self._cleanup.close()

    def _approve(self, newcomers: set[str]) -> None:
        if not newcomers:
            return
        answers = self._client.run(engine, workers=sorted(newcomers), on_error="return")
        for worker, answer in answers.items():
            if isinstance(answer, OSError):
                continue  # It has just left.
            if isinstance(answer, Exception):
                raise WhirlyError(
                    f"the worker at {worker} is refused: it cannot run Whirly's engine ({answer}); "
                    "install the same versions on the scheduler and every worker"
                )
            _check_engine(worker, answer, engine())
            self._approved.add(worker)

    def _wait_for_workers(self, now: float) -> None:
        self._empty_since = self._empty_since or now
        empty = f"the scheduler at {self._address} has no workers"
        if now - self._empty_since > _EMPTY_LIMIT_SECONDS:
            raise WhirlyError(f"{empty}, and none joined in {_EMPTY_LIMIT_SECONDS // 60} minutes")
        if now - self._empty_since > _EMPTY_NOTICE_SECONDS and not self._said_empty:
            self._said_empty = True
            advice = f"start one with `dask worker {self._address} --nthreads 1`, or press Ctrl-C"
            warnings.warn(f"{empty}, so the batch waits; {advice}", WhirlyWarning, stacklevel=2)

    def _lost(self) -> WhirlyError:
        return WhirlyError(f"the scheduler at {self._address} has stopped answering")


def _connect(address: str, cleanup: ExitStack) -> Any:
    parts = _ADDRESS.fullmatch(address)
    if not parts or not 0 < int(parts["port"]) < 2**16:
        raise WhirlyError(f"--scheduler takes an address like tcp://HOST:8786, not {address!r}")
    try:
        import distributed
    except ImportError:
        raise WhirlyError(
            '--scheduler needs Dask: in the checkout, run pip install ".[cluster]" '
            "or uv sync --extra cluster"
        ) from None
    for logger in map(logging.getLogger, _NOISY_LOGGERS):
        cleanup.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL + 1)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise WhirlyError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    cleanup.callback(_disconnect, client)
    return client


def _disconnect(client: Any) -> None:
    """The scheduler drops a departed client's tasks."""
    with suppress(OSError):
        client.close(timeout=_CONNECT_SECONDS)


def _run_if_same_engine(wanted: Record, call: bytes) -> bytes:
    """A worker that has just joined can be handed a chunk before the next roll call."""
    from distributed import get_worker

    _check_engine(get_worker().address, engine(), wanted)
    return pickle.dumps(run_chunk(*pickle.loads(call)))


def _check_engine(worker: str, found: Record, wanted: Record) -> None:
    differences = [
        f"{key} is {found.get(key)} there and {value} here"
        for key, value in wanted.items()
        if found.get(key) != value
    ]
    if differences:
        raise WhirlyError(
            f"the worker at {worker} is refused, because its engine differs: "
            f"{'; '.join(differences)}. Install the same versions on it, or stop it"
        )

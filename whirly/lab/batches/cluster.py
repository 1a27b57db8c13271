"""A pool on a Dask cluster. Jobs and results travel over its connections, never by disk."""

import logging
import pickle
import re
import time
import warnings
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, Future
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, TypeVar

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.formats.records import Record
from whirly.lab.batches.batch import Pool
from whirly.lab.batches.chunk import Chunk, run_chunk
from whirly.racing.build import DECISIVE_KEYS, engine

T = TypeVar("T")

_ADDRESS = re.compile(r"((tcp|tls|wss?)://)?([\w.-]+|\[[\w:.%]+\]):(?P<port>\d{1,5})")
_CONNECT_SECONDS = 5
_ANSWER_SECONDS = 60
_ROLL_CALL_SECONDS = 1
_EMPTY_NOTICE_SECONDS = 3
_EMPTY_LIMIT_SECONDS = 600
# Dask spends some milliseconds on each task.
_CHUNK_SECONDS = 0.5
# These log tracebacks for events that are handled or explained here, even after closing.
_NOISY_LOGGERS = (
    "distributed", "distributed.client", "tornado.application", "asyncio", "concurrent.futures",
)  # fmt: skip


class ClusterPool(Pool):
    def __init__(self, address: str) -> None:
        self._address = address
        self._approved: set[str] = set()
        self._next_roll_call = 0.0
        self._empty_since: float | None = None
        self._said_empty = False
        self._client = _connect(address)
        self._scheduler_dask: str | None = None
        super().__init__(self._client.get_executor(pure=False), 0, chunk_seconds=_CHUNK_SECONDS)
        try:
            self._ask_version()
            self.refresh()
        except BaseException:
            self.close()
            raise

    def submit(self, job: Callable[[int], T], indices: range) -> Future[Any]:
        call = pickle.dumps(_Call(pickle.dumps((job, indices))))
        try:
            return self.executor.submit(pickle.loads, call)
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
        except ImportError as error:
            raise _cannot_run("a worker", error) from None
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
        """The scheduler drops a departed client's tasks."""
        with suppress(OSError):
            self._client.close(timeout=_CONNECT_SECONDS)

    def _ask_version(self) -> None:
        """Now, because a scheduler of another version may hang up at the first task."""
        with suppress(OSError):
            ask = self._client.scheduler.versions
            answer = self._client.sync(ask, callback_timeout=_ANSWER_SECONDS)
            self._scheduler_dask = answer["packages"]["distributed"]

    def _approve(self, newcomers: set[str]) -> None:
        if not newcomers:
            return
        answers = self._client.run(engine, workers=sorted(newcomers), on_error="return")
        for worker, answer in answers.items():
            if isinstance(answer, OSError):
                continue  # It has just left.
            if isinstance(answer, Exception):
                raise _cannot_run(f"the worker at {worker}", answer)
            _check_engine(worker, answer, engine())
            self._approved.add(worker)

    def _wait_for_workers(self, now: float) -> None:
        self._empty_since = self._empty_since or now
        empty = f"the scheduler at {self._address} has no workers"
        if now - self._empty_since > _EMPTY_LIMIT_SECONDS:
            raise WhirlyError(f"{empty}, and none joined in {_EMPTY_LIMIT_SECONDS // 60} minutes")
        if now - self._empty_since > _EMPTY_NOTICE_SECONDS and not self._said_empty:
            self._said_empty = True
            worker = f"dask worker {self._address} --nthreads 1 --dashboard-address 127.0.0.1:0"
            advice = f"start one with `{worker}`, or press Ctrl-C"
            warnings.warn(f"{empty}, so the batch waits; {advice}", WhirlyWarning, stacklevel=2)

    def _lost(self) -> WhirlyError:
        if self._scheduler_dask not in (None, version("distributed")):
            return _other_dask(self._address, f"has hung up, and runs Dask {self._scheduler_dask}")
        return WhirlyError(f"the scheduler at {self._address} has stopped answering")


@dataclass(frozen=True)
class _Call:
    """Runs its chunk by being unpickled. Dask sees only bytes, so the scheduler needs no Whirly."""

    job_and_indices: bytes

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_if_same_engine, (engine(), self.job_and_indices)


def _connect(address: str) -> Any:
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
    for name in _NOISY_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL + 1)

    class Client(distributed.Client):  # type: ignore[misc]
        def __del__(self) -> None:
            """Dask's own waits, and then prints a traceback, if connecting failed half way."""

    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (TypeError, KeyError) as error:
        cause = f"does not understand us ({error}), so it seems to run another Dask"
        raise _other_dask(address, cause) from None
    except Exception as error:
        raise WhirlyError(f"cannot reach a Dask scheduler at {address}: {error}") from None


def _other_dask(address: str, cause: str) -> WhirlyError:
    return WhirlyError(
        f"the scheduler at {address} {cause}; the version here is {version('distributed')}. "
        "Install the same version of Dask on every machine"
    )


def _run_if_same_engine(wanted: Record, call: bytes) -> bytes:
    """A worker that has just joined can be handed a chunk before the next roll call."""
    from distributed import get_worker

    _check_engine(get_worker().address, engine(), wanted)
    return pickle.dumps(run_chunk(*pickle.loads(call)))


def _cannot_run(worker: str, error: Exception) -> WhirlyError:
    return WhirlyError(
        f"{worker} is refused, because it cannot run Whirly's engine ({error}). "
        "Install the same version on it, or stop it"
    )


def _check_engine(worker: str, found: Record, wanted: Record) -> None:
    differences = [
        f"{key} is {found.get(key)} there and {wanted[key]} here"
        for key in DECISIVE_KEYS
        if found.get(key) != wanted[key]
    ]
    if differences:
        raise WhirlyError(
            f"the worker at {worker} is refused, because its engine differs: "
            f"{'; '.join(differences)}. Install the same versions on it, or stop it"
        )

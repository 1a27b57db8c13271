"""What runs in a worker: one chunk of a batch, and the loop that waits for the next."""

import os
import pickle
import queue
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Generic, NoReturn, TypeVar

from whirly.errors import WhirlyWarning

T = TypeVar("T")

READY = b"whirly worker ready\n"
_LENGTH_BYTES = 8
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


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    length = int.from_bytes(pipe.read(_LENGTH_BYTES))
    message = pipe.read(length)
    if not length or len(message) < length:
        raise EOFError
    return message


def serve() -> NoReturn:
    """Answer pickled calls from standard input on standard output, until the parent goes."""
    requests, replies = (os.fdopen(os.dup(fd), mode) for fd, mode in enumerate(("rb", "wb")))
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (sys.stdin, sys.stdout):
        os.dup2(nowhere, stream.fileno())
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, calls), daemon=True).start()
    try:
        replies.write(READY)
        replies.flush()
        while True:
            send(replies, _answer(calls.get()))
    except OSError:
        os._exit(0)


def _listen(requests: IO[bytes], calls: queue.SimpleQueue[bytes]) -> None:
    """However the parent ends, its end of the pipe closes, even in the middle of a call."""
    try:
        while True:
            calls.put(receive(requests))
    finally:
        os._exit(0)


def _answer(call: bytes) -> bytes:
    try:
        return pickle.dumps((pickle.loads(call)(), None))
    except Exception as error:
        where = f"In a worker:\n{traceback.format_exc()}"
        error.add_note(where)
        try:
            reply = pickle.dumps((None, error))
            pickle.loads(reply)
        except Exception:
            return pickle.dumps((None, RuntimeError(where)))
        return reply

"""Calling one function again and again in a process of its own, which ends with this one."""

import atexit
import base64
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, TypeVar

from whirly.child_process import start_child

T = TypeVar("T")


@contextmanager
def worker(function: Callable[[int], T]) -> Iterator[Callable[[int], T]]:
    """Yields a stand-in for a picklable function. It raises OSError if the process has gone."""
    child = start_child(_serve)
    atexit.register(child.kill)
    requests, answers = child.stdin, child.stdout
    assert requests
    assert answers

    def call(number: int) -> T:
        _send(requests, (function, number))
        if not (line := answers.readline()):
            raise ChildProcessError("the worker has stopped")
        answer: T = _unpacked(line)
        return answer

    try:
        yield call
    finally:
        atexit.unregister(child.kill)
        child.kill()
        with suppress(OSError):
            child.communicate()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # numba loads scipy if it can, which costs 14 MB and half a second, and no race needs it.
    sys.modules["scipy"] = None  # type: ignore[assignment]
    with suppress(OSError):  # the parent has gone
        for line in sys.stdin:
            function, number = _unpacked(line)
            _send(sys.stdout, function(number))
    os._exit(0)


def _send(pipe: IO[str], value: object) -> None:
    print(base64.b64encode(pickle.dumps(value)).decode(), file=pipe, flush=True)


def _unpacked(line: str) -> Any:
    return pickle.loads(base64.b64decode(line))

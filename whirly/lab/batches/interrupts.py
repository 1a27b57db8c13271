"""Keeping Ctrl-C out of steps that must not be left half done."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def uninterrupted(*, patience: float | None = None) -> Iterator[None]:
    """Hold Ctrl-C back until the block ends, or for `patience` seconds if that is sooner.

    A second one gets through at once.
    """
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    held = False
    ended = threading.Event()
    insisting: threading.Thread | None = None

    def insist() -> None:
        while not ended.wait(patience):
            _thread.interrupt_main()

    def hold(*_: object) -> None:
        nonlocal held, insisting
        if held and not ended.is_set():
            raise KeyboardInterrupt
        held = True
        if patience is not None and not ended.is_set():
            insisting = threading.Thread(target=insist, daemon=True)
            insisting.start()

    signal.signal(signal.SIGINT, hold)
    try:
        yield
    finally:
        ended.set()
        if insisting:
            insisting.join()
        signal.signal(signal.SIGINT, signal.default_int_handler)
    if held:
        raise KeyboardInterrupt


@contextmanager
def children_ignore_ctrl_c() -> Iterator[None]:
    """A process started in the block never gets Ctrl-C, even while its Python is starting."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it would unblock the signal.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)

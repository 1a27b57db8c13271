"""Keeping the system's libraries quiet while SDL looks for a device."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

_STANDARD_ERROR = 2


@contextmanager
def drivers_hushed() -> Iterator[None]:
    """With no sound card or no display, ALSA and Wayland write straight to standard error."""
    with ExitStack() as undo:
        with suppress(OSError):  # there may be no standard error to hush
            kept = os.dup(_STANDARD_ERROR)
            undo.callback(os.close, kept)
            undo.callback(os.dup2, kept, _STANDARD_ERROR)
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        yield

"""Results go to standard output; progress and warnings go to standard error."""

import errno
import io
import os
import sys
from typing import Any, TextIO

from rich.console import Console

from whirly.formats.records import Record, record_json


class _Notes(Console):
    def on_broken_pipe(self) -> None:
        """Rich would silence standard output too, and exit."""
        discard(sys.stderr)


class _Redirected(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:  # Windows says this of a pipe with no reader
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise


# Names and paths are the user's own text, so nothing in them is markup.
out = Console(markup=False, highlight=False, emoji=False)
err = _Notes(markup=False, highlight=False, emoji=False, stderr=True)


def prepared(stream: TextIO | None) -> TextIO:
    """A terminal keeps its own encoding. A pipe or a file gets UTF-8, whatever the locale."""
    if isinstance(stream, io.TextIOWrapper) and stream.isatty():
        stream.reconfigure(errors="backslashreplace")
        return stream
    # There is no stream if the shell closed it, or under pythonw.
    number = stream.fileno() if stream else os.open(os.devnull, os.O_WRONLY)
    raw = io.BufferedWriter(_Redirected(number, "w", closefd=False))
    return io.TextIOWrapper(raw, "utf-8", "backslashreplace", line_buffering=True)


def say(line: str = "", style: str | None = None) -> None:
    """One unwrapped line, so that a command in it can be copied."""
    out.print(line, style=style, soft_wrap=True)


def note(line: str, style: str | None = None) -> None:
    """A log on a full disk must not cost the result."""
    try:
        err.print(line, style=style, soft_wrap=True)
    except OSError:
        discard(sys.stderr)


def warn(line: str) -> None:
    note(f"warning: {line}", "yellow")


def print_json(record: Record) -> None:
    sys.stdout.write(record_json(record))


def discard(stream: TextIO) -> None:
    """Send all that is yet to be written nowhere."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

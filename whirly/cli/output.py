"""Results go to standard output; progress and warnings go to standard error."""

import os
import sys
from typing import TextIO

from rich.console import Console

from whirly.formats.records import Record, record_json


class _Notes(Console):
    def on_broken_pipe(self) -> None:
        """Rich would silence standard output too, and exit."""
        discard(sys.stderr)


# Names and paths are the user's own text, so nothing in them is markup.
out = Console(markup=False, highlight=False, emoji=False)
err = _Notes(markup=False, highlight=False, emoji=False, stderr=True)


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

"""Results go to standard output; progress and warnings go to standard error."""

import sys

from rich.console import Console

from whirly.files.records import Record, record_json

# Names and paths are the user's own text, so nothing in them is markup.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)


def say(line: str = "") -> None:
    """One unwrapped line, so that a command in it can be copied."""
    out.print(line, soft_wrap=True)


def note(line: str) -> None:
    err.print(line, soft_wrap=True)


def warn(line: str) -> None:
    err.print(f"warning: {line}", style="yellow", soft_wrap=True)


def print_json(record: Record) -> None:
    sys.stdout.write(record_json(record))

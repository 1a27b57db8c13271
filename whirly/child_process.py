"""Calling one of Whirly's functions in a process of its own, whose crash cannot end this one."""

import os
import subprocess
import sys
from collections.abc import Callable
from typing import Any


def run_in_child(function: Callable[[], object]) -> subprocess.CompletedProcess[str]:
    """Wait for a module's top-level function to run, and capture what it prints."""
    return subprocess.run(
        **_calling(function), stdin=subprocess.DEVNULL, capture_output=True, check=False
    )


def start_child(function: Callable[[], object]) -> subprocess.Popen[str]:
    """Start a module's top-level function, with pipes to its standard input and output."""
    return subprocess.Popen(**_calling(function), stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _calling(function: Callable[[], object]) -> dict[str, Any]:
    # The built program answers `-c` too, but reads none of Python's environment variables.
    code = (
        "import sys; sys.stdin.reconfigure(encoding='utf-8'); "
        "sys.stdout.reconfigure(encoding='utf-8'); "
        f"from {function.__module__} import {function.__name__} as run; run()"
    )
    # The child must import the same copies of Whirly and its libraries as this process did.
    settings = {"PYTHONPATH": os.pathsep.join(map(str, sys.path))}
    return {
        "args": [sys.executable, "-P", "-c", code],
        "env": {**os.environ, **settings},
        "encoding": "utf-8",
        "errors": "replace",
    }

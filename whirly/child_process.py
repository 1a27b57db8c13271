"""Calling one of Whirly's functions in a process of its own, whose crash cannot end this one."""

import os
import subprocess
import sys
from collections.abc import Callable


def run_in_child(function: Callable[[], object]) -> subprocess.CompletedProcess[str]:
    """Wait for a module's top-level function to run, and capture what it prints."""
    code = f"from {function.__module__} import {function.__name__} as run; run()"
    # The child must import the same copies of Whirly and its libraries as this process did.
    settings = {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "PYTHONIOENCODING": "utf-8"}
    return subprocess.run(
        [sys.executable, "-Pc", code],
        env={**os.environ, **settings},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )

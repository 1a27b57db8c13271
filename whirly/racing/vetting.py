"""Whether the compiled driver can be trusted with this build of the engine, pymunk and numba.

It calls pymunk's private C functions, so with a changed pymunk it could crash. A child process
therefore builds it and runs the trial race. The verdict is kept, so each build is vetted once.
"""

import signal
from contextlib import ExitStack, suppress
from pathlib import Path

import platformdirs

from whirly.child_process import run_in_child
from whirly.errors import WhirlyError
from whirly.formats.atomic import write_file
from whirly.physics.drivers.plain import PlainSimulation
from whirly.racing.trial import trial_hash

SOUND = "sound"
_DISAGREED = "it disagreed with the plain driver in a trial race"
_CRASHED = "it crashed in a trial race"
_CRASH_SIGNALS = {-getattr(signal, n, 256) for n in ("SIGSEGV", "SIGBUS", "SIGILL", "SIGABRT")}
_WINDOWS_CRASHES = range(0xC0000000, 0xC0000100)


def is_vetted() -> bool:
    return _verdict_file().exists()


def verdict() -> str:
    """`SOUND`, or what is wrong. The first call for a build waits for the compiler."""
    with ExitStack() as stack:
        if not is_vetted():
            from filelock import FileLock

            # Of the workers that start together, one does the work and the rest wait for it.
            with suppress(OSError):
                stack.enter_context(FileLock(_verdict_file().with_suffix(".lock")))
        with suppress(OSError):
            return _verdict_file().read_text(encoding="utf-8")
        return _ask_a_child()


def _ask_a_child() -> str:
    """A child that was stopped, or that lacked a library, leaves no lasting verdict."""
    child = run_in_child(_run_the_trial)
    if child.returncode in _CRASH_SIGNALS or child.returncode in _WINDOWS_CRASHES:
        return _keep(_CRASHED)
    return child.stdout.strip().rpartition("\n")[2] or "its trial race was stopped"


def _run_the_trial() -> None:
    """The child keeps its own verdict, since the window that asked may have closed by then."""
    try:
        from whirly.physics.drivers.compiled import CompiledSimulation

        agrees = trial_hash(CompiledSimulation) == trial_hash(PlainSimulation)
    except Exception as error:  # anything can go wrong behind a private interface
        print(first_line(error))
    else:
        print(_keep(SOUND if agrees else _DISAGREED))


def first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__


def _keep(found: str) -> str:
    with suppress(OSError, WhirlyError):
        _verdict_file().parent.mkdir(parents=True, exist_ok=True)
        write_file(_verdict_file(), found)
    return found


def _verdict_file() -> Path:
    """numba keeps a build for one copy of the source, so the file is named for that copy too."""
    from whirly.physics.drivers.fingerprint import build_name

    return platformdirs.user_cache_path("whirly", appauthor=False) / f"vetted-{build_name()}"

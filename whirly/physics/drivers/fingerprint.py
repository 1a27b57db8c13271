"""What the compiled driver was built from. It does not import numba, which takes half a second."""

import hashlib
import inspect
import os
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from whirly.physics import engine
from whirly.physics.engine import forks, snapshot, step  # noqa: F401  # these import all the rest


def engine_functions() -> list[Callable[..., Any]]:
    """Every function of Whirly's that the engine defines or imports."""
    ours = (v for v in _engine_names().values() if inspect.isfunction(v))
    return list(dict.fromkeys(f for f in ours if f.__module__.startswith("whirly.")))


@cache
def fingerprint() -> int:
    """Of all the source that is compiled, and of the numbers that the engine imports."""
    files = {
        Path(__file__).with_name(f"{name}.py") for name in ("chipmunk", "compiled", "raw_world")
    }
    files |= set(Path(engine.__file__).parent.glob("*.py"))
    files |= {Path(function.__globals__["__file__"]) for function in engine_functions()}
    numbers = {name: v for name, v in _engine_names().items() if isinstance(v, int | float)}
    digest = hashlib.sha256(repr(sorted(numbers.items())).encode())
    for path in sorted(files):
        digest.update(path.read_bytes())
    return int.from_bytes(digest.digest()[:7])


def build_name() -> str:
    """A name for this copy of the source, its numba and pymunk, and numba's place on disk."""
    libraries = map(find_spec, ("numba", "pymunk", "pymunk._chipmunk"))
    files = [Path(__file__).with_name("compiled.py")]
    files += [Path(library.origin) for library in libraries if library and library.origin]
    stamps = [(path, path.stat().st_mtime_ns) for path in files]
    about = fingerprint(), stamps, sys.version, os.environ.get("NUMBA_CACHE_DIR")
    return hashlib.sha256(ascii(about).encode()).hexdigest()[:16]


def _engine_names() -> dict[str, Any]:
    modules = [
        m for name, m in sys.modules.copy().items() if name.startswith(f"{engine.__name__}.")
    ]
    return {f"{m.__name__}.{name}": value for m in modules for name, value in vars(m).items()}

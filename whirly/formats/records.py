"""The header that every JSON document shares."""

import json
import platform
import sys
from functools import cache
from importlib.metadata import version
from typing import Any

RECORD_FORMAT = 1
# Raised whenever a change alters the result of any seeded race or game.
ENGINE_VERSION = 2

Record = dict[str, Any]


def engine() -> Record:
    """Results are identical wherever this is."""
    return {"version": ENGINE_VERSION, **_libraries()}


def new_record(kind: str, *, seed: int, options: Record, **body: Any) -> Record:
    header = {"kind": kind, "format": RECORD_FORMAT, "seed": seed, "options": options}
    return {**header, "engine": engine(), **body}


def record_json(record: Record) -> str:
    """ASCII only, so that no locale or pipe can damage a name."""
    return json.dumps(record, indent=2, allow_nan=False) + "\n"


@cache
def _libraries() -> dict[str, str]:
    return {
        "pymunk": version("pymunk"),
        "numpy": version("numpy"),
        "platform": f"{sys.platform}-{platform.machine().lower()}",
    }

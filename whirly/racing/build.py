"""Which build of the engine this is, and whether it can repeat the races that another one ran."""

import platform
import sys
from functools import cache
from importlib.metadata import version
from typing import Any

from whirly.formats import records
from whirly.formats.records import RECORD_FORMAT, Record

# Builds whose `engine` agrees in these give the same results. The other keys are for people.
DECISIVE_KEYS = ("version", "trial")


def engine() -> Record:
    """This build, as a record's `engine`."""
    return {"version": records.ENGINE_VERSION, "trial": trial(), **_libraries()}


def can_race(ran_on: Record) -> bool:
    """Whether this build gives the same results as the one whose `engine` is `ran_on`."""
    return ran_on.get("version") == records.ENGINE_VERSION and ran_on.get("trial") == trial()


def new_record(kind: str, *, seed: int, options: Record, **body: Any) -> Record:
    header = {"kind": kind, "format": RECORD_FORMAT, "seed": seed, "options": options}
    return {**header, "engine": engine(), **body}


@cache
def trial() -> str:
    """A hash of every bit of the marbles' motion at the end of one small fixed race.

    Builds of pymunk that round differently give different hashes. The race is run when a record
    first needs it, never at start-up.
    """
    from whirly.physics.drivers.plain import PlainSimulation
    from whirly.racing.trial import trial_hash

    return trial_hash(PlainSimulation)


@cache
def _libraries() -> dict[str, str]:
    return {
        "pymunk": version("pymunk"),
        "numpy": version("numpy"),
        "platform": f"{sys.platform}-{platform.machine().lower()}",
    }

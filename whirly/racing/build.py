"""Which build of the engine this is, and whether it can repeat the races that another one ran."""

import hashlib
import platform
import sys
from functools import cache
from importlib.metadata import version
from typing import Any

from whirly.formats import records
from whirly.formats.records import RECORD_FORMAT, Record

# One second in which marbles meet the rim, a peg, a spinner and each other. Changing it changes
# every build's trial, so do that only when the engine's version rises.
_TRIAL_TRACK = {
    "time_limit": 1,
    "surface": {"radius": 80, "slope": 0.5, "rolling_resistance": 0.1},
    "pegs": [{"at": [-30, 0], "radius": 3}],
    "spinners": [{"at": [0, 45], "length": 14}],
    "launcher": {"radius": 71, "speed": 500, "lanes": 2},
}
_TRIAL_MARBLES = 6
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
    from whirly.racing.field import make_field
    from whirly.racing.start import draw_start
    from whirly.track.model import Track

    start = draw_start(Track.model_validate(_TRIAL_TRACK), make_field(_TRIAL_MARBLES), 1)
    _, balls = PlainSimulation(start).run()
    motion = [float(value).hex() for ball in balls for value in (ball.x, ball.y, ball.vx, ball.vy)]
    return hashlib.sha256(" ".join(motion).encode()).hexdigest()[:16]


@cache
def _libraries() -> dict[str, str]:
    return {
        "pymunk": version("pymunk"),
        "numpy": version("numpy"),
        "platform": f"{sys.platform}-{platform.machine().lower()}",
    }

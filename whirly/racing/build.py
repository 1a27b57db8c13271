"""Which build of the engine this is, and whether it can repeat the races that another one ran."""

import platform
import sys
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from typing import Any, NamedTuple

from whirly.formats import records
from whirly.formats.records import RECORD_FORMAT, Record

# Builds whose `engine` agrees in these give the same results. The other keys are for people.
DECISIVE_KEYS = ("version", "trial")


class EngineSpan(NamedTuple):
    """Another build ran a season or a game until it had that many races or steps."""

    version: int
    until: int
    trial: str | None = None


def engine() -> Record:
    """This build, as a record's `engine`."""
    return {"version": records.ENGINE_VERSION, "trial": trial(), **_libraries()}


def can_race(ran_on: Record) -> bool:
    """Whether this build gives the same results as the one whose `engine` is `ran_on`."""
    return ran_on.get("version") == records.ENGINE_VERSION and ran_on.get("trial") == trial()


def why_unraced(ran_on: Record) -> str:
    """Which Whirly can race again what this build cannot."""
    theirs, ours = ran_on["version"], records.ENGINE_VERSION
    if theirs != ours:
        return f"only a Whirly with engine {theirs} can race it again, and this has engine {ours}"
    if not ran_on.get("trial"):
        return "it does not say which build of the engine ran it"
    return "a build that rounds its numbers differently ran it: their trial races differ"


def earlier_engines(record: Record, count: int) -> tuple[EngineSpan, ...]:
    """The other builds that ran a record's `count` races or steps. Its keys must be valid."""
    spans = list(record.get("earlier_engines", ()))
    if (last := record.get("engine")) and not can_race(last):
        spans.append({**last, "until": count})
    return tuple(EngineSpan(span["version"], span["until"], span.get("trial")) for span in spans)


def earlier_engines_keys(spans: Sequence[EngineSpan]) -> Record:
    """A record has `earlier_engines` only if another build began it."""
    stored = [{k: v for k, v in span._asdict().items() if v is not None} for span in spans]
    return {"earlier_engines": stored} if stored else {}


def engine_at(spans: Sequence[EngineSpan], number: int) -> Record:
    """The build that ran race or step `number`, counted from 0."""
    return next((span._asdict() for span in spans if number < span.until), None) or engine()


def new_record(kind: str, *, seed: int, options: Record, **body: Any) -> Record:
    header = {"kind": kind, "format": RECORD_FORMAT, "seed": seed, "options": options}
    return {**header, "engine": engine(), **body}


@cache
def trial() -> str:
    """A hash of every bit of the marbles' motion at the end of one small fixed race.

    Builds of pymunk that round differently give different hashes. The race is run once, and only
    where a record is to be written.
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

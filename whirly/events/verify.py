"""Does a record hold? It is raced again from its own list, track, rules and seed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from whirly.errors import WhirlyError
from whirly.events import trust
from whirly.events.draw import Draw
from whirly.events.heat import racer_for
from whirly.events.records import AnyEvent, event_record, heat_record, restore
from whirly.events.season import Season
from whirly.formats.faults import quoted
from whirly.formats.records import ENGINE_VERSION, Record
from whirly.racing.build import engine
from whirly.racing.record import race_from_record
from whirly.racing.result import race_record

_RACE_KEYS = ("ending", "duration", "taps", "lead_changes", "marbles")
_HEAT_LISTS = {"draw": "heats", "season": "races"}
_CONCLUSIONS = {"draw": ("entries", "winners"), "season": ("finished", "standings")}


@dataclass(frozen=True)
class Verification:
    """`reason` says what differs, or why it cannot be run."""

    outcome: Literal["holds", "changed", "unknown"]
    reason: str = ""


def verify(record: Record, name: str, progress: Callable[[], None] = lambda: None) -> Verification:
    """`progress` is called after each heat. It stops at the first difference."""
    version = trust.engine_version(record)
    if version is None:
        return Verification("changed", "it does not say which engine ran it")
    if version != ENGINE_VERSION:
        return Verification(
            "unknown", f"engine {version} ran it, and this Whirly has engine {ENGINE_VERSION}"
        )
    try:
        if record["kind"] == "race":
            differences = _race_differences(record, name)
        else:
            event = restore(record, name)
            if flaw := next(_paper_differences(record, event), None):
                return Verification("changed", flaw)
            differences = _heat_differences(record, event, progress)
        difference = next(differences, None)
    except WhirlyError as error:
        return Verification("changed", str(error).replace(f"{name} is damaged: ", ""))
    if difference is None:
        return Verification("holds")
    recorded = record["engine"]
    if others := [key for key, value in engine().items() if recorded.get(key) != value]:
        there = ", ".join(f"{key} {recorded.get(key)}" for key in others)
        return Verification("unknown", f"it was run with {there}, and races differently here")
    return Verification("changed", difference)


def heats_in(record: Record) -> int:
    heats = record.get(_HEAT_LISTS.get(record["kind"], ""))
    return len(heats) if isinstance(heats, list) else 1


def _race_differences(record: Record, name: str) -> Iterator[str]:
    stored = race_from_record(record, name)
    finished = sum(marble.place is not None for marble in stored.result.marbles)
    places = max(finished, 1) if stored.result.ending == "decided" else None
    race = racer_for(len(stored.field.entrants))
    result = race(stored.track, stored.field, stored.result.seed, places=places)
    again = race_record(stored.track, stored.field, result)
    for key in reversed(_RACE_KEYS):
        yield from _differences(key, record.get(key), again[key])


def _paper_differences(record: Record, event: AnyEvent) -> Iterator[str]:
    """What needs no racing, and so is the same on every machine."""
    if record["fingerprint"] != event.fingerprint:
        yield f"its list, track and rules have the fingerprint {event.fingerprint}, not its own"
    seed, phrase = event.seeding.seed, event.seeding.phrase
    if phrase is not None and seed != trust.phrase_seed(event.fingerprint, phrase):
        yield "its seed is not the one that its fingerprint and phrase give"
    again = event_record(event)
    for key in _CONCLUSIONS[event.kind]:
        yield from _differences(key, record.get(key), again[key])
    if isinstance(event, Season):
        yield from _differences("races", record["races"], again["races"])


def _heat_differences(
    record: Record, event: AnyEvent, progress: Callable[[], None]
) -> Iterator[str]:
    key = _HEAT_LISTS[event.kind]
    again: AnyEvent
    if isinstance(event, Draw):
        again = Draw(event.plan, event.seeding)
    else:
        again = Season(event.plan, event.seeding)
    races = again.run(racer_for(event.marbles_dealt))
    for number, (stored, raced) in enumerate(zip(record[key], races, strict=False)):
        yield from _differences(f"{key}.{number}", stored, heat_record(raced))
        progress()
    if len(again.raced) < len(record[key]) or (isinstance(again, Draw) and not again.is_over):
        yield f"it does not hold as many {key} as racing it again takes"


def _differences(key: str, stored: Any, again: Any) -> Iterator[str]:
    """Keys that only the record has are passed over: they decide nothing."""
    if isinstance(again, dict) and isinstance(stored, dict):
        for name in sorted(again, key=lambda name: name != "marbles"):
            yield from _differences(f"{key}.{name}", stored.get(name), again[name])
    elif isinstance(again, list) and isinstance(stored, list) and len(again) == len(stored):
        for number, pair in enumerate(zip(stored, again, strict=True)):
            yield from _differences(f"{key}.{number}", *pair)
    elif stored != again:
        yield f"{key} is {_shown(stored)} in the record, but comes to {_shown(again)}"


def _shown(value: object) -> str:
    if isinstance(value, list):
        return f"a list of {len(value):,}"
    return quoted(value) if isinstance(value, str) else "missing" if value is None else f"{value}"

"""Checking a race, a draw or a season: first on paper, then by racing it again.

What is checked on paper needs no physics, and is the same for every engine. Each function yields
the differences that it finds, in words.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from whirly.errors import WhirlyError
from whirly.events import trust
from whirly.events.draw import Draw, RoundShape
from whirly.events.event import even_sizes
from whirly.events.heat import Heat, Raced, racer_for, run_heat
from whirly.events.records import AnyEvent, event_record, heat_record
from whirly.events.season import Season
from whirly.formats.differences import differences
from whirly.formats.records import Record
from whirly.racing.build import can_race, engine_at
from whirly.racing.record import RaceRecord, contradictions
from whirly.racing.replay import is_parted_from_motion
from whirly.racing.result import result_keys

_CONCLUSIONS = {"draw": ("entries", "winners"), "season": ("finished", "standings", "races")}


def race_differences(record: Record, race: RaceRecord) -> Iterator[str]:
    yield from contradictions(race.field, race.result)
    yield from differences("", record, result_keys(race.result))
    if "marks" in record:  # the first records of races had none
        version, seeding = record["engine"]["version"], trust.Seeding(race.result.seed)
        yield from lacking(trust.missing_marks(race.marks, [race.track], version, seeding))
        if race.field.load == "listed" and trust.LISTED_ORDER not in race.marks:
            yield from lacking([trust.LISTED_ORDER])
    if race.origin == "here":
        racer = racer_for(len(race.field.entrants))
        again = racer(race.track, race.field, race.result.seed, places=race.places)
        yield from differences("", record, result_keys(again))
    elif is_parted_from_motion(race):
        yield "it is not the record that its motion was kept with"


def event_differences(
    record: Record, event: AnyEvent, progress: Callable[[], None]
) -> Iterator[str]:
    """Heats that another build ran are checked on paper only."""
    yield from _term_differences(record, event)
    key = "heats" if isinstance(event, Draw) else "races"
    heats = _dealt_again(event) if isinstance(event, Draw) else event.heats
    pairs = list(enumerate(zip(heats, event.raced, strict=False)))
    for number, (heat, raced) in pairs:
        if raced.result.seed != heat.seed:
            yield f"{key}.{number}.seed is not the one that the {event.kind}'s seed gives"
        yield from (f"in {key}.{number}, {c}" for c in contradictions(heat.field, raced.result))
        settled = replace(heat, places=raced.heat.places) if heat.open_ended else heat
        on_paper = heat_record(Raced(settled, raced.result))
        yield from differences(f"{key}.{number}", record[key][number], on_paper)
    if isinstance(event, Draw) and len(heats) != len(event.raced):
        yield "it does not hold as many heats as its draw takes"
    racer = racer_for(event.marbles_dealt)
    for number, (heat, _) in pairs:
        if can_race(engine_at(event.earlier_engines, number)):
            again = heat_record(run_heat(heat, racer))
            yield from differences(f"{key}.{number}", record[key][number], again)
            progress()


def _term_differences(record: Record, event: AnyEvent) -> Iterator[str]:
    seeding, plan = event.seeding, event.plan
    if record["fingerprint"] != event.fingerprint:
        yield f"its list, track and rules have the fingerprint {event.fingerprint}, not its own"
    if seeding.phrase is not None:
        if seeding.seed != trust.phrase_seed(event.fingerprint, seeding.phrase):
            yield "its seed is not the one that its fingerprint and phrase give"
        if seeding.chosen:
            yield "it has both a phrase and a chosen seed"
    tracks = event.plan.tracks if isinstance(event, Season) else [event.plan.track]
    yield from lacking(trust.missing_marks(event.marks, tracks, plan.engine_version, seeding))
    again = event_record(event)
    yield from differences("", record, {key: again[key] for key in _CONCLUSIONS[event.kind]})


def lacking(marks: Sequence[str]) -> Iterator[str]:
    return (f'it lacks the mark "{mark}"' for mark in marks)


def _dealt_again(recorded: Draw) -> list[Heat]:
    """The heats that the seed deals, given the recorded results."""
    again = Draw(recorded.plan, recorded.seeding) if _is_ours(recorded) else _ShapedAs(recorded)
    for raced in recorded.raced:
        if not again.waiting or again.waiting[0].field != raced.heat.field:
            break  # the caller finds the difference, which would derail the rounds after it
        again.add(Raced(again.waiting[0], raced.result))
    return again.heats


def _is_ours(draw: Draw) -> bool:
    return can_race(engine_at(draw.earlier_engines, 0))


class _ShapedAs(Draw):
    """Another version may split a round otherwise, and any even split is fair."""

    def __init__(self, recorded: Draw) -> None:
        self._recorded = recorded.heats
        super().__init__(recorded.plan, recorded.seeding)

    def _shape(self, round_number: int, tickets: int, wanted: int) -> RoundShape:
        heats = [heat for heat in self._recorded if heat.round == round_number]
        if not heats:
            raise WhirlyError("it does not hold as many heats as its draw takes")
        if len(heats) > 1 and not heats[0].through:
            raise WhirlyError(f"its round {round_number} has more than one final")
        return RoundShape(even_sizes(tickets, len(heats)), heats[0].through)

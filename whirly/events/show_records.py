"""A show's record: writing it, reading it back and checking it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Annotated

import pydantic

from whirly.errors import WhirlyError
from whirly.events import trust
from whirly.events.heat import Raced, racer_for, run_heat
from whirly.events.records import Header, standing_keys
from whirly.events.season import check_points
from whirly.events.show import Show
from whirly.events.standings import points_table
from whirly.events.verify import lacking
from whirly.formats.differences import differences
from whirly.formats.json_files import damage_in, validate_record
from whirly.formats.records import Record
from whirly.racing.build import (
    can_race,
    earlier_engines,
    earlier_engines_keys,
    engine_at,
    new_record,
)
from whirly.racing.field import Entrant, field_options
from whirly.racing.record import checked_field, contradictions, result_from_record
from whirly.racing.result import result_keys
from whirly.store.journal import journal_bytes, parse_lines
from whirly.track.load import track_from_record
from whirly.track.model import track_record


class _Options(pydantic.BaseModel):
    points: tuple[int, ...]
    races: Annotated[int, pydantic.Field(ge=1)] | None
    title: str


class _Race(pydantic.BaseModel):
    track_number: Annotated[int, pydantic.Field(ge=1)]
    entrants: tuple[Entrant, ...]


class _Show(Header):
    options: _Options
    tracks: tuple[Record, ...]
    races: tuple[_Race, ...]


def show_record(show: Show, races: Sequence[Record]) -> Record:
    """`races` are all of its races, as `race_keys` gave them."""
    options = {"points": list(show.points), "races": show.limit, "title": show.title}
    record = {
        **new_record(show.kind, seed=show.seeding.seed, options=options),
        **earlier_engines_keys(show.earlier_engines),
        "marks": list(show.shown_marks),
        "tracks": [track_record(track) for track in show.tracks],
        "races": list(races),
    }
    return record | _conclusions(*_replayed(record, "the show"))


def race_keys(raced: Raced, track: int) -> Record:
    heat = raced.heat
    return {
        "round": heat.round,
        "track": heat.track.name,
        "track_number": track + 1,
        "seed": raced.result.seed,
        "entrants": field_options(heat.field)["marbles"],
        **result_keys(raced.result),
    }


def with_journal(record: Record, path: Path) -> Record:
    """A show that is running, or was killed, has its latest races in a journal."""
    if record["kind"] != Show.kind or not isinstance(races := record.get("races"), list):
        return record
    # A kill just after the record was rewritten leaves a journal of races that it already holds.
    held = range(1, len(races) + 1)
    lines = parse_lines(journal_bytes(path), path)
    if not (later := [line for line in lines if line.get("round") not in held]):
        return record
    whole = record | {"races": races + later}
    return whole | _conclusions(*_replayed(whole, str(path)))


def restore_show(record: Record, name: str) -> Show:
    """The show as recorded, unchecked: history/opening.py checks it. `name` is its file's."""
    return _replayed(record, name)[0]


def show_differences(record: Record, progress: Callable[[], None]) -> Iterator[str]:
    """Races that another build ran are checked on paper only."""
    show, races = _replayed(record, "it")
    version = validate_record(record, Header, "it").first_version
    yield from lacking(trust.missing_marks(show.marks, show.tracks, version, show.seeding))
    yield from differences("", record, _conclusions(show, races))
    pairs = list(enumerate(zip(record["races"], races, strict=True)))
    for number, (stored, raced) in pairs:
        if raced.result.seed != raced.heat.seed:
            yield f"races.{number}.seed is not the one that the show's seed gives"
        faults = contradictions(raced.heat.field, raced.result)
        yield from (f"in races.{number}, {fault}" for fault in faults)
        on_paper = race_keys(raced, stored["track_number"] - 1)
        del on_paper["entrants"]  # their pictures may not be on this machine
        yield from differences(f"races.{number}", stored, on_paper)
    racer = racer_for(sum(len(raced.result.marbles) for raced in races))
    for number, (stored, raced) in pairs:
        if can_race(engine_at(show.earlier_engines, number)):
            again = result_keys(run_heat(raced.heat, racer).result)
            yield from differences(f"races.{number}", stored, again)
            progress()


def _conclusions(show: Show, races: Sequence[Raced]) -> Record:
    standings = points_table([], races, show.points)
    return {"finished": show.is_over, "standings": [*map(standing_keys, standings)]}


def _replayed(record: Record, name: str) -> tuple[Show, list[Raced]]:
    stored = validate_record(record, _Show, name)
    options, races = stored.options, []
    with damage_in(name):
        show = Show(
            [track_from_record(track) for track in stored.tracks],
            trust.Seeding(stored.seed, chosen=trust.CHOSEN_SEED in stored.marks),
            stored.track_marks,
            limit=options.races,
            title=options.title,
            points=check_points(options.points),
        )
    for race, keys in zip(stored.races, record["races"], strict=True):
        with damage_in(name):
            if race.track_number > len(show.tracks):
                raise WhirlyError(f"it has no track number {race.track_number}")
            heat = show.heat(checked_field(race.entrants), race.track_number - 1)
        races.append(Raced(heat, result_from_record(keys, heat.field, name)))
        show.add(races[-1], race.track_number - 1)
    show.earlier_engines = earlier_engines(record, show.races)
    return show, races

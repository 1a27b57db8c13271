"""The records of draws and seasons, written and read back. A season's is also its save."""

from dataclasses import replace
from typing import Annotated, Literal

import pydantic

from whirly.errors import WhirlyError
from whirly.events import draw, season, trust
from whirly.events.draw import Draw, Holder
from whirly.events.heat import Heat, Pick, Raced
from whirly.events.season import Season
from whirly.events.standings import Standing
from whirly.formats.json_files import damage_in, validate_record
from whirly.formats.records import Record
from whirly.racing.build import earlier_engines, earlier_engines_keys, new_record
from whirly.racing.field import Entrant, Field, field_options, stored_field, with_local_picture
from whirly.racing.record import result_from_record
from whirly.racing.result import MarbleResult, result_keys
from whirly.seeds import SEED_LIMIT
from whirly.store.pictures import picture_name
from whirly.store.verification import CHANGED_RECORD
from whirly.track.load import track_from_record
from whirly.track.model import track_record

KINDS = ("draw", "season")
AnyEvent = Draw | Season

_Count = Annotated[int, pydantic.Field(ge=0, lt=SEED_LIMIT)]
_Positive = Annotated[int, pydantic.Field(ge=1, lt=SEED_LIMIT)]
_Mark = Literal["Chosen seed", "Changed track", "Own track", "Record not checked", "Changed record"]


def event_record(event: AnyEvent, races: int | None = None) -> Record:
    """A season's may stop after `races`, so that a save holds no more than has been shown."""
    options, body = _draw_keys(event) if isinstance(event, Draw) else _season_keys(event, races)
    return {
        **new_record(event.kind, seed=event.seeding.seed, options=options),
        **earlier_engines_keys(event.earlier_engines),
        "fingerprint": event.fingerprint,
        "marks": list(event.shown_marks),
        **body,
    }


def heat_record(raced: Raced) -> Record:
    heat, result = raced.heat, raced.result
    return {
        "title": heat.title,
        "round": heat.round,
        "seed": result.seed,
        "places": heat.places,
        "through": heat.through,
        "prizes": heat.prizes,
        **result_keys(result),
    }


def standing_keys(standing: Standing) -> Record:
    return {**vars(standing), "scores": list(standing.scores)}


def restore(record: Record, name: str) -> AnyEvent:
    """The event as recorded, unchecked: history/opening.py checks it. `name` is its file's."""
    if record["kind"] == "draw":
        event: AnyEvent = _restore_draw(record, name)
    else:
        event = _restore_season(record, name)
    event.earlier_engines = earlier_engines(record, len(event.raced))
    return event


def published(record: Record, *, is_changed: bool = False) -> Record:
    """A stored record as it came, but for the paths of pictures, which the first ones held.

    A changed one says so. An unchecked one gains no mark, which its own version would refuse.
    """
    if is_changed and CHANGED_RECORD not in record["marks"]:
        record = {**record, "marks": [*record["marks"], CHANGED_RECORD]}
    key = "names" if record["kind"] == "draw" else "marbles"
    marbles = [dict(marble) for marble in record["options"][key]]
    for marble in marbles:
        if (picture := marble.pop("picture", None)) and (name := picture_name(picture)):
            marble["picture"] = name
    return {**record, "options": {**record["options"], key: marbles}}


def _draw_keys(event: Draw) -> tuple[Record, Record]:
    plan = event.plan
    marbles = field_options(Field(tuple(holder.marble for holder in plan.holders)))["marbles"]
    for marble, holder in zip(marbles, plan.holders, strict=True):
        marble.update(name=marble.pop("team"), tickets=holder.tickets)
    options = {"winners": plan.winners, "pick": plan.pick, "phrase": event.seeding.phrase}
    earlier = {"earlier_winners": list(plan.earlier_winners)} if plan.earlier_winners else {}
    return {**options, "names": marbles, **earlier}, {
        "track": track_record(plan.track),
        "entries": plan.tickets,
        "winners": event.winners,
        "heats": [heat_record(raced) for raced in event.raced],
    }


def _season_keys(event: Season, races: int | None) -> tuple[Record, Record]:
    plan, raced = event.plan, event.raced[:races]
    options = {
        "marbles": field_options(plan.field)["marbles"],
        "points": list(plan.points),
        "knockout": plan.knockout,
        "phrase": event.seeding.phrase,
    }
    return options, {
        "tracks": [track_record(track) for track in plan.tracks],
        "finished": len(raced) == plan.races,
        "standings": [standing_keys(standing) for standing in event.standings(races)],
        "races": [{"track": each.heat.track.name, **heat_record(each)} for each in raced],
    }


class _Engine(pydantic.BaseModel):
    version: _Positive
    trial: str | None = None


class _Span(_Engine):
    until: _Count


class Header(pydantic.BaseModel):
    """What the records of draws, seasons and shows all hold."""

    seed: _Count
    engine: _Engine
    earlier_engines: tuple[_Span, ...] = ()
    marks: tuple[_Mark, ...]

    @property
    def first_version(self) -> int:
        """The fingerprint names the engine that began the event."""
        return (*self.earlier_engines, self.engine)[0].version

    @property
    def track_marks(self) -> tuple[str, ...]:
        return tuple(sorted({trust.CHANGED_TRACK, trust.OWN_TRACK}.intersection(self.marks)))


class _Heat(pydantic.BaseModel):
    title: str
    round: _Positive
    seed: _Count
    places: _Positive | None
    through: _Count
    prizes: _Count
    marbles: tuple[MarbleResult, ...]


class _Listed(pydantic.BaseModel):
    name: str
    tickets: _Positive


class _DrawOptions(pydantic.BaseModel):
    winners: int
    pick: Pick
    phrase: str | None
    names: tuple[_Listed, ...]
    earlier_winners: tuple[str, ...] = ()


class _Draw(Header):
    fingerprint: str
    options: _DrawOptions
    track: Record
    heats: Annotated[tuple[_Heat, ...], pydantic.Field(min_length=1)]


class _SeasonOptions(pydantic.BaseModel):
    marbles: tuple[Entrant, ...]
    points: tuple[int, ...]
    knockout: bool
    phrase: str | None


class _Season(Header):
    fingerprint: str
    options: _SeasonOptions
    tracks: tuple[Record, ...]
    races: tuple[_Heat, ...]


class _Marbles(pydantic.BaseModel):
    marbles: tuple[Entrant, ...]


def _restore_draw(record: Record, name: str) -> Draw:
    """From its heats alone, which so open whatever a later version would have dealt."""
    stored = validate_record(record, _Draw, name)
    options = stored.options
    listed = [{**each, "team": each["name"]} for each in record["options"]["names"]]
    marbles = [
        *map(with_local_picture, validate_record({"marbles": listed}, _Marbles, name).marbles)
    ]
    with damage_in(name):
        track = track_from_record(stored.track)
        for marble in marbles:
            stored_field([marble.name])
        holders = [Holder(m, each.tickets) for m, each in zip(marbles, options.names, strict=True)]
        marks = stored.track_marks
        plan = draw.checked_plan(track, holders, options.winners, options.pick, marks)
        plan = replace(
            plan, engine_version=stored.first_version, earlier_winners=options.earlier_winners
        )
        if len(plan.marbles) < len(holders):
            raise WhirlyError("options.names lists a name more than once")
        heats = [_draw_heat(plan, heat) for heat in stored.heats]
    raced = [
        Raced(heat, result_from_record(data, heat.field, name))
        for heat, data in zip(heats, record["heats"], strict=True)
    ]
    event = Draw(plan, _seeding(stored, options.phrase), raced)
    if not event.winners:
        raise WhirlyError(f"{name} is damaged: it has no final")
    return event


def _draw_heat(plan: draw.DrawPlan, heat: _Heat) -> Heat:
    names = [marble.team for marble in sorted(heat.marbles, key=lambda marble: marble.slot)]
    if strangers := set(names) - plan.marbles.keys():
        raise WhirlyError(f"{min(strangers)!r} races in it, but holds no ticket")
    return Heat(
        heat.title,
        heat.round,
        plan.track,
        plan.field(names),
        heat.seed,
        places=heat.places,
        through=heat.through,
        prizes=heat.prizes,
        pick=plan.pick,
    )


def _restore_season(record: Record, name: str) -> Season:
    stored = validate_record(record, _Season, name)
    options = stored.options
    with damage_in(name):
        tracks = [track_from_record(track) for track in stored.tracks]
        names = [entrant.name for entrant in options.marbles]
        stored_field([entrant.team for entrant in options.marbles])
        if len(stored_field(names).teams) < len(names):
            raise WhirlyError("options.marbles lists a name more than once")
        field, marks = Field(tuple(map(with_local_picture, options.marbles))), stored.track_marks
        plan = season.checked_plan(tracks, field, options.points, options.knockout, marks)
        if len(stored.races) > plan.races:
            raise WhirlyError("it holds more races than its season has")
    plan = replace(plan, engine_version=stored.first_version)
    event = Season(plan, _seeding(stored, options.phrase))
    for data in record["races"]:
        heat = event.waiting[0]
        event.add(Raced(heat, result_from_record(data, heat.field, name)))
    return event


def _seeding(stored: Header, phrase: str | None) -> trust.Seeding:
    return trust.Seeding(stored.seed, phrase, trust.CHOSEN_SEED in stored.marks)

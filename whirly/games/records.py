"""A game as one JSON document. A save is a record whose game is not over yet."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from whirly.errors import WhirlyError
from whirly.formats.records import Record
from whirly.games.catalog import GAMES
from whirly.games.game import AnyGame
from whirly.games.seats import Seat, make_seats
from whirly.games.session import Session
from whirly.racing.build import earlier_engines, earlier_engines_keys, engine, new_record
from whirly.words import plural

KINDS = tuple(GAMES)

AnySession = Session[Any, Any, Any, Any]


def game_record(session: AnySession) -> Record:
    game, seats = session.game, session.seats
    table = {"players": [seat.player for seat in seats], "colors": [seat.color for seat in seats]}
    return new_record(
        game.kind,
        seed=session.seed,
        options=table | game.options(),
        **game.components(),
        finished=session.is_over,
        **(game.outcome(session.result()) if session.is_over else {}),
        **earlier_engines_keys(session.earlier_engines),
        log=[_entry(game, step.action) for step in session.steps],
    )


def seats_of(record: Record) -> tuple[Seat, ...]:
    with _explained("options: "):
        options = _Options.model_validate(record.get("options"))
        return make_seats(options.players, options.colors)


def restore(record: Record) -> AnySession:
    """Play the log through the rules again. history/opening.py also checks its chance."""
    seats = seats_of(record)
    with _explained():
        stored = _Stored.model_validate(record)
        game = GAMES[record["kind"]].from_record(record, len(seats))
        session = Session(game, seats, stored.seed)
    for number, entry in enumerate(stored.log, 1):
        with _explained(f"entry {number} of its log: "):
            session.play(_action(game, entry))
    session.earlier_engines = earlier_engines(record, len(stored.log))
    if stored.finished != session.is_over:
        raise WhirlyError("its log does not end where it says that the game does")
    if session.is_over:
        for key, value in json.loads(json.dumps(game.outcome(session.result()))).items():
            if key in record and not _agrees(record[key], value):
                raise WhirlyError(f"its {key!r} does not agree with its log")
    return session


def engine_note(session: AnySession) -> str | None:
    """What to say of races that this version of the engine did not run."""
    versions = [
        version
        for number, step in enumerate(session.steps)
        if session.game.ends_race(step.action) and (version := session.earlier_engine(number))
    ]
    if not versions:
        return None
    which = "An earlier version" if max(versions) < engine()["version"] else "Another build"
    races = plural(len(versions), "race")
    return f"{which} of Whirly ran {races} of this game. The results stand as recorded."


class _Options(BaseModel):
    model_config = ConfigDict(strict=True)
    players: list[str]
    colors: list[str]


class _Engine(BaseModel):
    model_config = ConfigDict(strict=True)
    version: int
    trial: str | None = None


class _Span(_Engine):
    until: int


class _Stored(BaseModel):
    model_config = ConfigDict(strict=True)
    engine: _Engine | None = None
    earlier_engines: list[_Span] = []
    seed: int
    finished: bool
    log: list[dict[str, Any]]


def _entry(game: AnyGame, action: object) -> Record:
    name = next(name for name, kind in game.actions.items() if kind is type(action))
    return {"do": name, **_adapter(game.actions[name]).dump_python(action, mode="json")}


def _action(game: AnyGame, entry: Record) -> object:
    name = entry.get("do")
    if not isinstance(name, str) or name not in game.actions:
        raise WhirlyError(f"{name!r} is not an action in {game.title}")
    # JSON mode is strict about numbers, yet reads a list as a tuple.
    return _adapter(game.actions[name]).validate_json(json.dumps(entry), strict=True)


def _agrees(stored: object, replayed: object) -> bool:
    """A later version may say more than the file does, but nothing different."""
    if isinstance(stored, dict) and isinstance(replayed, dict):
        return all(_agrees(stored[key], replayed[key]) for key in stored.keys() & replayed.keys())
    if isinstance(stored, list) and isinstance(replayed, list):
        return len(stored) == len(replayed) and all(map(_agrees, stored, replayed))
    return stored == replayed


@cache
def _adapter(action: type) -> TypeAdapter[Any]:
    return TypeAdapter(action)


@contextmanager
def _explained(where: str = "") -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        key = ".".join(map(str, fault["loc"])) + ": " * bool(fault["loc"])
        raise WhirlyError(f"{where}{key}{fault['msg'][0].lower()}{fault['msg'][1:]}") from None
    except KeyError as error:
        raise WhirlyError(f"{where}{error} is missing") from None
    except WhirlyError as error:
        raise WhirlyError(f"{where}{error}") from None

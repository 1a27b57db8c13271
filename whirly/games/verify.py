"""Checking a game: every card, lot, throw and race in its log must be what its seed gives."""

from collections.abc import Callable, Iterator

from whirly.formats.records import Record
from whirly.games.records import AnySession
from whirly.racing.build import can_race, engine_at

# The first engine's format let a log hold any possible throw, whatever its seed.
_FIRST_SEEDED_VERSION = 2


def game_differences(session: AnySession, progress: Callable[[], None]) -> Iterator[str]:
    """Restoring the game has checked its moves. What another build decided is passed over."""
    for number, step in enumerate(session.steps):
        engine = _deciding_engine(session, number)
        if step.seat is None and (engine is None or can_race(engine)):
            if session.game.chance(step.before, session.seed) != step.action:
                yield f"entry {number + 1} of its log is not what its seed gives"
            if engine:
                progress()


def deciding_engines(session: AnySession) -> list[Record]:
    """The build behind each step that only an equal build can check."""
    return list(filter(None, (_deciding_engine(session, n) for n in range(len(session.steps)))))


def _deciding_engine(session: AnySession, number: int) -> Record | None:
    step, engine = session.steps[number], engine_at(session.earlier_engines, number)
    is_unseeded = step.seat is None and engine["version"] < _FIRST_SEEDED_VERSION
    return engine if is_unseeded or session.game.ends_race(step.action) else None

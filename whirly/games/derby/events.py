"""What happens at the table, one thing at a time. Each event carries the state that it leaves."""

from dataclasses import dataclass
from typing import Literal

from whirly.games.derby.cards import Card
from whirly.games.derby.state import State


@dataclass(frozen=True)
class Event:
    state: State


@dataclass(frozen=True)
class PrizesDealt(Event):
    cards: tuple[Card, ...]
    reshuffled: bool


@dataclass(frozen=True)
class TokenTurned(Event):
    pass


@dataclass(frozen=True)
class ThunderballTaken(Event):
    seat: int
    previous: int | None
    reason: Literal["points", "marbles", "lot"]


@dataclass(frozen=True)
class ChoiceMade(Event):
    """A seat has settled its reload or its entry, which is not shown yet."""

    seat: int


@dataclass(frozen=True)
class ReloadsShown(Event):
    """`forced` are those of `seats` whose paddocks were empty. `choosers` had a choice."""

    seats: tuple[int, ...]
    forced: tuple[int, ...]
    choosers: tuple[int, ...]


@dataclass(frozen=True)
class EntriesClosed(Event):
    pass


@dataclass(frozen=True)
class RaceSkipped(Event):
    pass


@dataclass(frozen=True)
class Launched(Event):
    seed: int


@dataclass(frozen=True)
class Stalled(Event):
    pass


@dataclass(frozen=True)
class Finished(Event):
    """`returned` is the seat whose last-place marble went back to its paddock."""

    order: tuple[int, ...]
    stopped: tuple[int, ...]
    returned: int | None


@dataclass(frozen=True)
class PrizePicked(Event):
    """`place` counts from 1. The last prize is `forced`."""

    seat: int
    place: int
    slot: int
    card: Card
    forced: bool


@dataclass(frozen=True)
class PrizesCleared(Event):
    discarded: tuple[Card, ...]


@dataclass(frozen=True)
class CardsDrawn(Event):
    seat: int
    cards: tuple[Card, ...]
    owed: int
    reshuffled: bool


@dataclass(frozen=True)
class Counted(Event):
    pass


@dataclass(frozen=True)
class RaceOffWon(Event):
    order: tuple[int, ...]

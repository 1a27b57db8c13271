"""What a board game must provide for seats, saves, screens and batches to work with it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar

import numpy as np

from whirly.errors import WhirlyError
from whirly.formats.advice import AdviceError
from whirly.formats.records import Record
from whirly.games.rule_files import RuleChange
from whirly.shown import Shown


class IllegalActionError(WhirlyError):
    """A move that the rules forbid, or a chance outcome that could not have happened."""


class StalledError(AdviceError):
    """Chance cannot produce an outcome, so the game stops where it is."""


@dataclass(frozen=True)
class GameResult(Shown):
    """`players` and `scores` are in seat order. `winners` are seats, counted from 1."""

    seed: int
    players: tuple[str, ...]
    scores: tuple[int, ...]
    winners: tuple[int, ...]


StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT")
EventT = TypeVar("EventT")
ResultT = TypeVar("ResultT", bound=GameResult)

# A built-in bot: a view, the legal moves and a generator for this one choice give a move.
Policy = Callable[[Any, Sequence[Any], np.random.Generator], Any]


class Game(ABC, Generic[StateT, ActionT, EventT, ResultT]):
    """One game with its rules, variants and number of seats settled. It never changes.

    States, actions and events are frozen. An action is a seat's move or an outcome of chance, so
    a list of actions is a whole game. Seats count from 0, except in results and records.
    """

    kind: ClassVar[str]
    title: ClassVar[str]
    # Each action's dataclass by its name in saves. Those names and its fields' can never change.
    actions: ClassVar[Mapping[str, type]]
    # The casual and expert bots. The random one is the same for every game.
    policies: ClassVar[Mapping[str, Policy]]

    @abstractmethod
    def start(self) -> StateT: ...

    @abstractmethod
    def is_over(self, state: StateT) -> bool: ...

    @abstractmethod
    def mover(self, state: StateT) -> int | None:
        """The seat that acts next, or None if chance does."""

    @abstractmethod
    def legal_moves(self, state: StateT) -> Sequence[ActionT]:
        """The mover's choices, at least one, always in the same order."""

    @abstractmethod
    def view(self, state: StateT, seat: int) -> object:
        """All that this seat's player can see, and nothing else."""

    @abstractmethod
    def chance(self, state: StateT, seed: int) -> ActionT:
        """What chance does now. Key it by a count that no choice of move can shift."""

    @abstractmethod
    def apply(self, state: StateT, action: ActionT) -> tuple[StateT, Sequence[EventT]]:
        """Raises IllegalActionError for any action that is not possible in this state."""

    def reveals(self, event: EventT) -> bool:
        """Whether this shows something that was hidden, which ends undo. Chance always does."""
        return False

    def ends_race(self, action: ActionT) -> bool:
        """Whether physics decided this, so that another engine would have decided otherwise."""
        return False

    @abstractmethod
    def result(
        self, state: StateT, events: Sequence[EventT], *, seed: int, players: tuple[str, ...]
    ) -> ResultT:
        """What a finished game came to. `events` are all of them, from the start."""

    def outcome(self, result: ResultT) -> Record:
        """The result as a record's keys. A field named `from_` is written as `from`."""
        body = asdict(result, dict_factory=lambda pairs: {k.rstrip("_"): v for k, v in pairs})
        return {key: value for key, value in body.items() if key not in ("seed", "players")}

    @abstractmethod
    def story(self, result: ResultT, names: Sequence[str]) -> Sequence[str]:
        """A few lines on how the game went, printed above the scores when there is no window."""

    @abstractmethod
    def options(self) -> Record:
        """The variants, as a record's `options`."""

    @abstractmethod
    def components(self) -> Record:
        """A record's `rules`, and its `track` if there is one, with every default filled in."""

    @abstractmethod
    def house_rules(self) -> tuple[RuleChange, ...]:
        """The rules that differ from the box."""

    @classmethod
    @abstractmethod
    def from_record(cls, record: Record, seats: int) -> Self:
        """The game whose `options` and `components` these are. A stranger may have edited them."""


AnyGame = Game[Any, Any, Any, Any]

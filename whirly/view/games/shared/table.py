"""What a game must provide to be shown: a table that draws it, and its options at set-up."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol

import pygame

from whirly.games.game import ActionT, AnyGame, EventT, ResultT, StateT
from whirly.games.seats import Seat
from whirly.games.session import Session
from whirly.view.games.shared.reader import Section
from whirly.view.kit import Box, Ui, ease, team_looks
from whirly.view.kit.screen import Host, Screen
from whirly.view.kit.teams import Look

_BOT_PAUSE = 0.6


def seat_look(color: str) -> Look:
    return team_looks([color])[color]


class Pacing(Protocol[StateT, ActionT, EventT, ResultT]):
    """What a table may ask of the flow that drives it."""

    session: Session[StateT, ActionT, EventT, ResultT]
    event: EventT | None
    elapsed: float
    duration: float
    paused: bool
    revealed: bool

    @property
    def upcoming(self) -> ActionT | None: ...

    @property
    def idle(self) -> bool: ...

    @property
    def asking(self) -> int | None: ...

    @property
    def can_undo(self) -> bool: ...

    def play(self, action: ActionT) -> None: ...


AnyPacing = Pacing[Any, Any, Any, Any]


class Table(ABC, Generic[StateT, ActionT, EventT, ResultT]):
    """It shows one event at a time, and holds no rule.

    A person is asked for a move when `flow.asking` is their seat; answer with `flow.play`.
    """

    # Each of this game's own keys, and what it does. The chief ones come first.
    keys: Sequence[tuple[str, str]] = ()

    def __init__(self, flow: Pacing[StateT, ActionT, EventT, ResultT]) -> None:
        """`snap` is called next, before anything is drawn."""
        self.flow = flow
        self.names = tuple(seat.name for seat in flow.session.seats)
        self.looks = [seat_look(seat.color) for seat in flow.session.seats]

    @abstractmethod
    def snap(self, state: StateT) -> None:
        """Show this state at once and forget any half-made choice: on opening, and after undo."""

    @abstractmethod
    def begin(self, event: EventT) -> float:
        """Start to show an event, and return how many seconds that takes."""

    def end(self, event: EventT) -> None:
        """The event has been shown, or skipped."""

    @property
    def progress(self) -> float:
        """From 0 to 1 through `flow.event`, and 1 between events."""
        return ease.clamp(self.flow.elapsed / self.flow.duration) if self.flow.duration else 1.0

    @property
    def busy(self) -> bool:
        """Nothing else happens while this is true. It is for a thing of unknown length."""
        return False

    def skip(self) -> None:
        """Cut short whatever makes the table `busy`."""

    def update(self, dt: float) -> None:
        """`dt` is at the chosen speed. This is not called during a pause."""

    @abstractmethod
    def draw(self, ui: Ui, box: Box) -> None: ...

    @property
    def takes_the_screen(self) -> bool:
        """While this is true, `draw_alone` is called in place of `draw`."""
        return False

    def draw_alone(self, ui: Ui, box: Box, strip: Box) -> None:
        """`box` is all of the window but its foot, where `strip` is the room beside the buttons."""

    def count_places(self, box: Box) -> tuple[Box, Box] | None:
        """Room on the table for the final count and its buttons. Otherwise they cover it."""
        return None

    def handle(self, event: pygame.event.Event) -> bool:
        """Returns whether the table took the event."""
        return False

    def cancel(self) -> bool:
        """Escape and undo drop a half-made choice first. Returns whether there was one."""
        return False

    def delay(self, state: StateT) -> float:
        """Seconds of quiet before a bot or chance acts. Infinity holds the game for a person."""
        return 0 if self.flow.session.game.mover(state) is None else _BOT_PAUSE

    def supply(self, state: StateT) -> ActionT | None:
        """Chance's action, where the table has just worked it out in showing it."""
        return None

    @abstractmethod
    def describe(self, event: EventT) -> str | None:
        """What happened and why, giving no secret away. It may be asked at any time."""

    def names_winner(self, event: EventT) -> bool:
        """Whether the words for this must wait until the final count has been shown."""
        return False

    @abstractmethod
    def help(self) -> Sequence[Section]:
        """How to play."""

    @abstractmethod
    def breakdown(self, result: ResultT) -> Mapping[str, Sequence[int]]:
        """The columns of the final count before the total, each in seat order."""


class GameOptions(ABC):
    """One game's own part of the set-up screen."""

    blurb: ClassVar[str]

    @abstractmethod
    def draw(self, ui: Ui, box: Box, app: Host) -> None: ...

    @abstractmethod
    def make_game(self, seats: int, rules: Path | None) -> AnyGame: ...

    def arrange(
        self, seats: Sequence[Seat], app: Host, start: Callable[[Sequence[Seat]], None]
    ) -> None:
        """Call `start` with the seats in playing order: now, or after asking something."""
        start(seats)

    def seat_phones(
        self, seats: Sequence[Seat], rules: Path | None, seed: int | None
    ) -> Screen | None:
        """The screen on which guests take seats by phone, if the host has asked for that."""
        return None

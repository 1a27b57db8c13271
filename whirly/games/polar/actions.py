"""What players and the dice can do, and the events that follow."""

from dataclasses import dataclass
from typing import Literal

from whirly.games.polar.state import Bears, Dice, Position, Pull


@dataclass(frozen=True, slots=True)
class Roll:
    """Throw the dice."""


@dataclass(frozen=True, slots=True)
class Take:
    """Pull one bear or two. They are listed in order of `id`."""

    bears: Bears


@dataclass(frozen=True, slots=True)
class Stop:
    """End the turn, and keep what was pulled."""


@dataclass(frozen=True, slots=True)
class Land:
    """Chance's action: the faces on which the dice come to rest."""

    dice: Dice


Move = Roll | Take | Stop
Action = Move | Land

Ending = Literal["stop", "bust", "double_skate", "last_bear"]


# One action can cause several events, so each carries the position just `after` it.


@dataclass(frozen=True, slots=True)
class Rolled:
    seat: int
    dice: Dice
    after: Position


@dataclass(frozen=True, slots=True)
class Pulled:
    seat: int
    pulls: tuple[Pull, ...]
    after: Position


@dataclass(frozen=True, slots=True)
class TurnEnded:
    """`before` has the last roll, and the pulled bears that are now kept or lost."""

    seat: int
    end: Ending
    before: Position
    after: Position


@dataclass(frozen=True, slots=True)
class GameEnded:
    """`winners` are this game's, which need not be the match's."""

    winners: tuple[int, ...]
    after: Position


@dataclass(frozen=True, slots=True)
class GameStarted:
    """The next game of a match."""

    after: Position


Event = Rolled | Pulled | TurnEnded | GameEnded | GameStarted

"""The pieces of Polar Derby, and where they stand. Seats count from 0."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

SKATE = "skate"

Dice = tuple[str, str]


class Bear(NamedTuple):
    """`id` tells apart bears that look alike. In the kids' game every `value` is 1."""

    id: int
    color: str
    value: int


Bears = tuple[Bear, ...]


class Pull(NamedTuple):
    """A bear, and the seat that it was taken from; None is the middle."""

    bear: Bear
    source: int | None


@dataclass(frozen=True)
class Rules:
    """All that is settled before play: the components, the variants and the number of seats."""

    seats: int
    colors: tuple[str, ...]
    bears: Bears
    dice: tuple[tuple[str, ...], tuple[str, ...]]
    skate_pair_from_middle: bool
    bust_to_middle: bool
    kids: bool
    no_risk: bool
    match: bool

    @property
    def games(self) -> int:
        return self.seats if self.match else 1


class Phase(StrEnum):
    READY = "ready"  # the turn's first roll is due
    ROLLING = "rolling"
    TAKING = "taking"
    DECIDING = "deciding"  # stop, or roll again
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Position:
    """The whole state of play. Nothing in this game is hidden, so it is every seat's view too.

    `earlier` holds the final piles of the match's earlier games. `dice` is this turn's last
    roll, and `rolls` counts the rolls in this game.
    """

    rules: Rules
    seat: int
    middle: Bears
    piles: tuple[Bears, ...]
    earlier: tuple[tuple[Bears, ...], ...] = ()
    phase: Phase = Phase.READY
    pulled: tuple[Pull, ...] = ()
    closed: tuple[str, ...] = ()
    dice: Dice | None = None
    rolls: int = 0

    @property
    def scores(self) -> tuple[int, ...]:
        """The points in each pile, in this game."""
        return tuple(map(points, self.piles))

    @property
    def holdings(self) -> tuple[Bears, ...]:
        """Each seat's bears over the match so far."""
        return tuple(sum(piles, ()) for piles in zip(*self.earlier, self.piles, strict=True))

    @property
    def totals(self) -> tuple[int, ...]:
        """Each seat's points over the match so far."""
        return tuple(map(points, self.holdings))


def points(bears: Iterable[Bear]) -> int:
    return sum(bear.value for bear in bears)

"""A player's moves and the outcomes of chance. Seats and slots count from 0."""

from dataclasses import dataclass
from typing import Literal

from whirly.games.derby.cards import Card

Token = Literal["standard", "thunderball"]


@dataclass(frozen=True)
class Reload:
    """Declare whether to bring one's marbles back from the box."""

    reload: bool


@dataclass(frozen=True)
class Enter:
    """The secret choice: how many marbles race, and whether the Thunderball goes with them."""

    marbles: int
    thunderball: bool = False


@dataclass(frozen=True)
class Pick:
    """Take `card`, which lies at `slot` among the prizes."""

    slot: int
    card: Card


@dataclass(frozen=True)
class Deal:
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Turn:
    token: Token


@dataclass(frozen=True)
class Lot:
    """Who gets the Thunderball when points and paddocks are both tied."""

    seat: int


@dataclass(frozen=True)
class Launch:
    """Show the entries and start their race."""

    seed: int


@dataclass(frozen=True)
class Finish:
    """The seat of each marble that got out, in order, and of each that the Thunderball stopped."""

    order: tuple[int, ...]
    stopped: tuple[int, ...] = ()


@dataclass(frozen=True)
class Stall:
    """The race hit the track's time limit."""


@dataclass(frozen=True)
class Draw:
    """The cards that the Thunderball earned."""

    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Count:
    """Count the trophies. It is a step of its own so that the last pick can be taken back."""


DerbyMove = Reload | Enter | Pick
Action = DerbyMove | Deal | Turn | Lot | Launch | Finish | Stall | Draw | Count

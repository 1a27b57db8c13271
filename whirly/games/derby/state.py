"""Everything on the table at one moment, and what one player can see of it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from whirly.games.derby.actions import Enter, Reload, Token
from whirly.games.derby.cards import Card, Piles
from whirly.games.derby.rulebook import Rulebook

# In the order in which they come round. A race-off is one more `launch` and `race`.
Phase = Literal[
    "deal", "token", "thunderball", "reload", "entry", "launch", "race", "pick", "draw", "count",
    "over",
]  # fmt: skip


@dataclass(frozen=True)
class Holding:
    """What one player has. Marbles in neither paddock nor box are on the speedway."""

    paddock: int
    box: int
    reloads: int
    cards: tuple[Card, ...] = ()

    @property
    def points(self) -> int:
        """Card points, without the end bonuses."""
        return sum(card.points for card in self.cards)


@dataclass(frozen=True)
class Heat:
    """One race's field, and the `paddocks` and `reloads` that the players chose it from."""

    entries: tuple[int, ...]
    thunderball: int | None = None
    paddocks: tuple[int, ...] = ()
    reloads: tuple[int, ...] = ()


@dataclass(frozen=True)
class State:
    """Only `choices` is secret. Hidden cards and tokens are settled as they are turned."""

    rules: Rulebook
    advanced: bool
    players: tuple[Holding, ...]
    piles: Piles
    phase: Phase = "deal"
    tokens: tuple[Token, ...] = ()
    prizes: tuple[Card | None, ...] = ()
    holder: int | None = None
    choices: tuple[Reload | Enter | None, ...] = ()
    heats: tuple[Heat, ...] = ()
    # Of the race that is running: its seed, and those of earlier tries that hit the time limit.
    seed: int | None = None
    stalls: tuple[int, ...] = ()
    pickers: tuple[int, ...] = ()
    cards_owed: int = 0
    # The seats with the highest total, once the trophies are counted.
    leaders: tuple[int, ...] = ()

    @property
    def race(self) -> int:
        """How many races have begun."""
        return len(self.tokens)

    @property
    def heat(self) -> Heat:
        return self.heats[-1]

    def with_player(self, seat: int, **changes: Any) -> "State":
        players = list(self.players)
        players[seat] = replace(players[seat], **changes)
        return replace(self, players=tuple(players))


@dataclass(frozen=True)
class DerbyView:
    """What the player in `seat` can see. Seats count from 0, and `race` from 1.

    A prize is None once taken. `unseen` lists the cards left in the deck, as anyone could by
    counting, and says nothing of their order. `heats` holds the entries shown so far.
    """

    seat: int
    rules: Rulebook
    advanced: bool
    race: int
    players: tuple[Holding, ...]
    prizes: tuple[Card | None, ...]
    tokens: tuple[Token, ...]
    holder: int | None
    heats: tuple[Heat, ...]
    pickers: tuple[int, ...]
    unseen: tuple[Card, ...]
    discards: tuple[Card, ...]


def new_state(rules: Rulebook, seats: int, *, advanced: bool = False) -> State:
    players = (Holding(rules.marbles, 0, rules.reloads),) * seats
    return State(rules, advanced, players, Piles(rules.deck.cards), choices=(None,) * seats)


def view_of(state: State, seat: int) -> DerbyView:
    return DerbyView(
        seat=seat,
        rules=state.rules,
        advanced=state.advanced,
        race=state.race,
        players=state.players,
        prizes=state.prizes,
        tokens=state.tokens,
        holder=state.holder,
        heats=state.heats,
        pickers=state.pickers,
        unseen=state.piles.deck,
        discards=state.piles.discards,
    )

"""Trophy cards, and taking them from the deck."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from whirly.games.game import IllegalActionError

Icon = Literal["cactus", "lava_lamp", "donut", "cheese", "jelly"]
FOODS: tuple[Icon, ...] = ("donut", "cheese", "jelly")
ICONS: tuple[Icon, ...] = ("cactus", "lava_lamp", *FOODS)


@dataclass(frozen=True)
class Card:
    """A plain card has no icon."""

    points: int
    icon: Icon | None = None

    def __str__(self) -> str:
        return f"{kind_name(self.icon)} {self.points}"


def kind_name(icon: Icon | None) -> str:
    """A plain card pictures a gold cup."""
    return (icon or "gold cup").replace("_", " ")


@dataclass(frozen=True)
class Piles:
    """The deck is kept in no order: chance names each card only as it is turned."""

    deck: tuple[Card, ...]
    discards: tuple[Card, ...] = ()
    turned: int = 0

    @property
    def next_from(self) -> tuple[Card, ...]:
        """The cards that might be turned next. An empty deck is remade from the discards."""
        return self.deck or self.discards

    def can_give(self, wanted: int) -> int:
        return min(wanted, len(self.deck) + len(self.discards))

    def take(self, card: Card) -> "Piles":
        deck = list(self.next_from)
        if card not in deck:
            raise IllegalActionError(f"there is no {card} in the deck")
        deck.remove(card)
        return Piles(tuple(deck), self.discards if self.deck else (), self.turned + 1)

    def discard(self, cards: Iterable[Card]) -> "Piles":
        return replace(self, discards=(*self.discards, *cards))


def count_icon(cards: Iterable[Card], icon: Icon) -> int:
    return sum(card.icon == icon for card in cards)

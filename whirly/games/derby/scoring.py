"""The final count."""

from collections.abc import Sequence
from dataclasses import dataclass

from whirly.games.derby.cards import FOODS, Card, count_icon
from whirly.games.derby.rulebook import Rulebook
from whirly.games.derby.state import Holding, State


@dataclass(frozen=True)
class Bonuses:
    cactus: int
    lava_lamp: int
    food: int

    @property
    def total(self) -> int:
        return self.cactus + self.lava_lamp + self.food


def bonuses(rules: Rulebook, players: Sequence[Holding]) -> tuple[Bonuses, ...]:
    """What each player would get if the game ended now."""
    cacti = [count_icon(player.cards, "cactus") for player in players]
    return tuple(
        Bonuses(
            cactus=rules.cactus_bonus if 0 < own_cacti == max(cacti) else 0,
            lava_lamp=rules.bonus_for_lamps(count_icon(player.cards, "lava_lamp")),
            food=rules.food_bonus * min(count_icon(player.cards, food) for food in FOODS),
        )
        for player, own_cacti in zip(players, cacti, strict=True)
    )


def foods_towards_a_set(cards: Sequence[Card]) -> int:
    """How many of the three foods are in hand for the next set."""
    counts = [count_icon(cards, food) for food in FOODS]
    return sum(count > min(counts) for count in counts)


def scores(rules: Rulebook, players: Sequence[Holding]) -> tuple[int, ...]:
    extras = bonuses(rules, players)
    return tuple(player.points + extra.total for player, extra in zip(players, extras, strict=True))


def trailing_seats(players: Sequence[Holding]) -> tuple[int, ...]:
    """Who has the fewest card points, and of those the fewest marbles in the paddock."""
    standings = [(player.points, player.paddock) for player in players]
    return tuple(seat for seat, standing in enumerate(standings) if standing == min(standings))


def what_it_adds(state: State, seat: int, card: Card) -> str | None:
    """The bonus that this prize would earn now, or else how near it would bring a food set."""
    cards = (*state.players[seat].cards, card)
    after = state.with_player(seat, cards=cards)
    now, then = (bonuses(table.rules, table.players)[seat] for table in (state, after))
    if then.total != now.total:
        return f"{then.total - now.total:+} bonus"
    towards = foods_towards_a_set(cards)
    return f"{towards}/3 of a set" if towards > foods_towards_a_set(cards[:-1]) else None

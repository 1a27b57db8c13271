"""What trophies are worth to the expert, counting the bonuses that they may yet earn."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from whirly.games.derby.cards import FOODS, ICONS, Card, Icon, count_icon
from whirly.games.derby.state import DerbyView

# How many more cards of a kind are worth considering.
_HORIZON = 8
# A player who wants a kind of card gets this many times an even share of it.
_KEENNESS = 1.5


class Appraisal:
    """One seat's prospects. Cards still to come arrive as a Poisson count for each icon."""

    def __init__(self, view: DerbyView, seat: int) -> None:
        rules, seats = view.rules, len(view.players)
        self._rules = rules
        self._held = Counter(card.icon for card in view.players[seat].cards)
        unseen = view.unseen or view.discards
        dealt_share = min(1, (rules.races - view.race) * rules.prizes / max(len(unseen), 1))
        to_come = {icon: dealt_share * count_icon(unseen, icon) for icon in ICONS}
        share = min(_KEENNESS / seats, 0.75)
        self._gains = {icon: _poisson(count * share) for icon, count in to_come.items()}
        self._rival_gains = _poisson(to_come["cactus"] * (1 - share) / (seats - 1))
        self._rival_cacti = [
            count_icon(player.cards, "cactus")
            for other, player in enumerate(view.players)
            if other != seat
        ]
        self._known: dict[frozenset[tuple[Icon, int]], float] = {}

    def gain(self, cards: Iterable[Card]) -> float:
        """How much these cards would add to the expected final score."""
        points, icons = 0, Counter[Icon]()
        for card in cards:
            points += card.points
            if card.icon:
                icons[card.icon] += 1
        return points + self._bonus(icons) - self._bonus(Counter())

    def _bonus(self, extra: Counter[Icon]) -> float:
        key = frozenset(extra.items())
        if key not in self._known:
            held = {icon: self._held[icon] + extra[icon] for icon in ICONS}
            self._known[key] = (
                self._cactus(held["cactus"]) + self._lamps(held["lava_lamp"]) + self._food(held)
            )
        return self._known[key]

    def _cactus(self, held: int) -> float:
        at_most = list(accumulate(self._rival_gains))
        leads = sum(
            odds * math.prod(at_most[min(total - n, _HORIZON)] for n in self._rival_cacti)
            for total, odds in enumerate(self._gains["cactus"], held)
            if total >= max(*self._rival_cacti, 1)
        )
        return self._rules.cactus_bonus * leads

    def _lamps(self, held: int) -> float:
        outcomes = enumerate(self._gains["lava_lamp"], held)
        return sum(odds * self._rules.bonus_for_lamps(total) for total, odds in outcomes)

    def _food(self, held: dict[Icon, int]) -> float:
        complete = min(held[food] for food in FOODS)
        further = sum(
            math.prod(sum(self._gains[food][max(sets - held[food], 0) :]) for food in FOODS)
            for sets in (complete + 1, complete + 2)
        )
        return self._rules.food_bonus * (complete + further)


@lru_cache(maxsize=1024)
def _poisson(mean: float) -> tuple[float, ...]:
    """The odds of 0, 1, 2... with the whole tail in the last."""
    odds = [math.exp(-mean) * mean**n / math.factorial(n) for n in range(_HORIZON)]
    return (*odds, max(1 - sum(odds), 0))

"""The expert's search: expectimax over the dice, for the rest of its turn.

A colour is taken at most once a turn, so each reach is valued once, and a position in the search
is just a set of reaches. Such sets are bit masks.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from whirly.games.polar.actions import Take
from whirly.games.polar.outlook import Outlook
from whirly.games.polar.state import Bear, Bears, Dice, Position, Rules
from whirly.games.polar.takes import DOUBLE_SKATE, Reach, plays, roll_ways, within_reach

# It looks as many colours ahead as it can without passing this many positions.
NODES = 250
# A steal is chosen from this many of the most tempting bears.
SHORTLIST = 4


class _Offer(NamedTuple):
    """The best bears for a set of reaches. `closes` is every reach that taking them rules out."""

    bears: Bears
    gain: float
    from_middle: int
    closes: int

    def plus(self, other: "_Offer") -> "_Offer":
        return _Offer(
            self.bears + other.bears,
            self.gain + other.gain,
            self.from_middle + other.from_middle,
            self.closes | other.closes,
        )


class _NextRoll(NamedTuple):
    """`choices` pairs each list of possible plays with the chance of rolling it."""

    plays: tuple[int, ...]
    choices: tuple[tuple[tuple[int, ...], float], ...]
    bust: float
    double_skate: float


class _Tree:
    """What depends only on the rules, and so is shared by every search."""

    def __init__(self, rules: Rules) -> None:
        self._ways = roll_ways(rules.dice)
        reaches = {r for dice in self._ways for play in plays(rules, dice) for r in play}
        self.bits = {reach: 1 << index for index, reach in enumerate(sorted(reaches))}
        self.closes = {
            color: sum(bit for reach, bit in self.bits.items() if reach.color == color)
            for color in rules.colors
        }
        self._plays = {
            dice: [sum(self.bits[reach] for reach in play) for play in plays(rules, dice)]
            for dice in self._ways
        }
        self.next_roll = lru_cache(maxsize=4096)(self._next_roll)

    def plays(self, dice: Dice, available: int) -> tuple[int, ...]:
        return tuple(p for p in self._plays[min(dice), max(dice)] if p & available == p)

    def _next_roll(self, available: int) -> _NextRoll:
        ways = Counter[tuple[int, ...]]()
        for dice, count in self._ways.items():
            if dice != DOUBLE_SKATE:
                ways[self.plays(dice, available)] += count
        total = self._ways.total()
        return _NextRoll(
            plays=tuple({play for choice in ways for play in choice}),
            choices=tuple((choice, count / total) for choice, count in ways.items() if choice),
            bust=ways[()] / total,
            double_skate=self._ways[DOUBLE_SKATE] / total,
        )


_tree = lru_cache(maxsize=4)(_Tree)


class Search:
    def __init__(self, position: Position) -> None:
        self._position = position
        self._tree = _tree(position.rules)
        self._outlook = Outlook(position)
        singles = dict(self._single_offers())
        self._available = sum(singles)
        self._horizon = _horizon(len({offer.closes for offer in singles.values()}), len(singles))
        self._offers = {0: _Offer((), 0, 0, 0), **singles}
        self._values: dict[int, float] = {}

    def best_take(self, dice: Dice) -> Take:
        best = max(self._tree.plays(dice, self._available), key=self._preference)
        return Take(tuple(sorted(self._offer(best).bears)))

    def should_roll(self) -> bool:
        return self._value_of_rolling(0) > self._outlook.after_keeping(0, 0)

    def _single_offers(self) -> Iterator[tuple[int, _Offer]]:
        stock = within_reach(self._position)
        for reach, bit in self._tree.bits.items():
            bears = stock.get((reach.color, reach.steal), [])
            if len(bears) >= reach.number:
                yield bit, self._best_offer(reach, bears)

    def _best_offer(self, reach: Reach, bears: list[Bear]) -> _Offer:
        ranked = sorted(bears, key=self._outlook.temptation, reverse=True)
        groups = combinations(ranked[: SHORTLIST if reach.steal else reach.number], reach.number)
        gains = {group: self._outlook.gain(group) for group in groups}
        best = max(gains, key=gains.__getitem__)
        from_middle = 0 if reach.steal else reach.number
        return _Offer(best, gains[best], from_middle, self._tree.closes[reach.color])

    def _offer(self, taken: int) -> _Offer:
        if taken not in self._offers:
            lowest = taken & -taken
            self._offers[taken] = self._offers[lowest].plus(self._offer(taken ^ lowest))
        return self._offers[taken]

    def _preference(self, play: int) -> tuple[float, float]:
        return self._value(play), self._offer(play).gain

    def _value(self, taken: int) -> float:
        """The chance of winning with these reaches taken, and the choice to stop still to make."""
        if taken not in self._values:
            offer = self._offer(taken)
            if offer.from_middle == len(self._position.middle):
                value = self._outlook.after_last_bear(offer.bears)
            else:
                value = self._outlook.after_keeping(offer.gain, offer.from_middle)
                if taken.bit_count() < self._horizon:
                    value = max(value, self._value_of_rolling(taken))
            self._values[taken] = value
        return self._values[taken]

    def _value_of_rolling(self, taken: int) -> float:
        offer, outlook = self._offer(taken), self._outlook
        roll = self._tree.next_roll(self._available & ~offer.closes)
        values = {play: self._value(taken | play) for play in roll.plays}
        kept = outlook.after_keeping(offer.gain, offer.from_middle, turn_again=True)
        value = roll.double_skate * kept + roll.bust * self._after_bust(offer)
        for choice, chance in roll.choices:
            value += chance * max(map(values.__getitem__, choice))
        return value

    def _after_bust(self, offer: _Offer) -> float:
        if self._position.rules.no_risk:
            return self._outlook.after_keeping(offer.gain, offer.from_middle)
        return self._outlook.after_bust


def _horizon(colors: int, reaches: int) -> int:
    """The search rolls on while it has taken fewer reaches than this."""
    nodes = 1.0
    for depth in range(1, colors + 1):
        nodes += comb(colors, depth) * (reaches / colors) ** depth
        if nodes > NODES:
            return depth
    return colors + 1

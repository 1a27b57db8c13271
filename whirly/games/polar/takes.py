"""What a roll lets a player take, and so the chance of a bust."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from whirly.games.polar.actions import Take
from whirly.games.polar.state import SKATE, Bear, Dice, Position, Rules

DOUBLE_SKATE = (SKATE, SKATE)


class Reach(NamedTuple):
    """`number` bears of one colour: from opponents' piles if `steal`, or else from the middle."""

    color: str
    number: int = 1
    steal: bool = False


# One way to play a roll, before the bears themselves are chosen.
Play = tuple[Reach, ...]
# The bears of open colours, by their colour and by whether taking them is stealing.
Stock = dict[tuple[str, bool], list[Bear]]


def plays(rules: Rules, dice: Dice) -> tuple[Play, ...]:
    """Every way to play these faces, whichever bears are left and whichever colours closed."""
    return _plays(dice, rules.colors, rules.skate_pair_from_middle)


def within_reach(position: Position) -> Stock:
    places = [(position.middle, False)]
    places += [(pile, True) for seat, pile in enumerate(position.piles) if seat != position.seat]
    stock: Stock = {}
    for bears, steal in places:
        for bear in bears:
            if bear.color not in position.closed:
                stock.setdefault((bear.color, steal), []).append(bear)
    return stock


def legal_takes(position: Position, dice: Dice) -> list[Take]:
    stock = within_reach(position)
    return [
        Take(tuple(sorted(sum(groups, ()))))
        for play in plays(position.rules, dice)
        for groups in product(
            *(combinations(stock.get((color, steal), ()), count) for color, count, steal in play)
        )
    ]


def is_bust(position: Position, dice: Dice) -> bool:
    return _is_bust(position.rules, within_reach(position), dice)


def bust_chance(position: Position) -> Fraction:
    """The exact chance that the next roll is a bust."""
    ways, stock = roll_ways(position.rules.dice), within_reach(position)
    busts = sum(count for dice, count in ways.items() if _is_bust(position.rules, stock, dice))
    return Fraction(busts, ways.total())


@lru_cache(maxsize=16)
def roll_ways(dice: tuple[tuple[str, ...], tuple[str, ...]]) -> Counter[Dice]:
    """In how many ways each pair of faces can come up, in either order."""
    return Counter((min(faces), max(faces)) for faces in product(*dice))


def _is_bust(rules: Rules, stock: Stock, dice: Dice) -> bool:
    # Whenever two bears can be taken, one of them can be taken alone.
    reaches = (reach for play in plays(rules, dice) for reach in play)
    return dice != DOUBLE_SKATE and not any((r.color, r.steal) in stock for r in reaches)


@lru_cache(maxsize=1024)
def _plays(dice: Dice, colors: tuple[str, ...], pair_from_middle: bool) -> tuple[Play, ...]:
    if dice == DOUBLE_SKATE:
        return ()
    if SKATE not in dice:
        return _named_plays(*dice)
    shown = dice[1] if dice[0] == SKATE else dice[0]
    found = [play for named in colors for play in _named_plays(shown, named)]
    if pair_from_middle:
        found.append((Reach(shown, 2),))
    return tuple(dict.fromkeys(found))


def _named_plays(first: str, second: str) -> tuple[Play, ...]:
    if first == second:
        return (Reach(first, 1, steal=True),), (Reach(first, 2, steal=True),)
    return (Reach(first),), (Reach(second),), (Reach(first), Reach(second))

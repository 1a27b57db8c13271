import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

import pytest

from tests.games.polar.scripts import FACES, Script
from whirly.games.polar.takes import bust_chance, is_bust, legal_takes

ROLLS = list(product(FACES.values(), repeat=2))
COLORS = [face for face in FACES.values() if face != "skate"]


def random_position(seed):
    luck = random.Random(seed)
    seats = luck.randint(2, 4)
    start = Script(*[""] * seats, rules={"skate_pair_from_middle": seed % 2 == 1}).state
    share = luck.random()
    places = {
        bear: luck.randrange(seats) if luck.random() < share else None for bear in start.middle
    }
    return replace(
        start,
        seat=luck.randrange(seats),
        middle=tuple(bear for bear in places if places[bear] is None),
        piles=tuple(tuple(b for b in places if places[b] == seat) for seat in range(seats)),
        closed=tuple(luck.sample(COLORS, luck.randint(0, 5))),
    )


def allowed(position, dice, bears):
    """The rulebook's table, asked of one set of bears."""
    colors = [bear.color for bear in bears]
    if dice == ("skate", "skate") or set(colors) & set(position.closed):
        return False
    in_middle = all(bear in position.middle for bear in bears)
    stolen = not any(bear in position.middle + position.piles[position.seat] for bear in bears)
    pair_allowed = "skate" in dice and position.rules.skate_pair_from_middle
    for first, second in product(*(COLORS if face == "skate" else [face] for face in dice)):
        if first != second:
            if in_middle and set(colors) <= {first, second} and len(set(colors)) == len(colors):
                return True
        elif set(colors) == {first} and (stolen or (in_middle and pair_allowed)):
            return True
    return False


@pytest.mark.parametrize("seed", range(40))
def test_all_36_rolls_agree_with_a_brute_force_list(seed):
    position = random_position(seed)
    candidates = [bears for size in (1, 2) for bears in combinations(position.rules.bears, size)]
    busts = 0
    for dice in ROLLS:
        expected = sorted(bears for bears in candidates if allowed(position, dice, bears))
        assert sorted(take.bears for take in legal_takes(position, dice)) == expected
        bust = not expected and dice != ("skate", "skate")
        assert is_bust(position, dice) == bust
        busts += bust
    assert bust_chance(position) == Fraction(busts, 36)


def test_bust_chance_counts_repeated_faces():
    rules = {"dice": [["green", "green", "skate"], ["green", "blue"]]}
    assert bust_chance(Script(rules=rules).state) == Fraction(2, 6)

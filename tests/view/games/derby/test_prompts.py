import pytest

from tests.games.derby.script import Script, cards
from whirly.view.games.derby.prompts import what_it_adds


@pytest.mark.parametrize(
    ("held", "prize", "advice"),
    [
        ("donut 1", "cheese 2", "2/3 of a set"),
        ("donut 1", "donut 2", None),
        ("donut 1, cheese 1", "jelly 2", "+30 bonus"),
        ("lava_lamp 1, lava_lamp 2", "lava_lamp 3", "+5 bonus"),
        ("donut 1", "cactus 2", "+15 bonus"),
        ("donut 1", "7", None),
    ],
)
def test_a_prize_says_what_it_would_add(held, prize, advice):
    state = Script().state.with_player(0, cards=cards(held))
    assert what_it_adds(state, 0, *cards(prize)) == advice

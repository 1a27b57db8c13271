import pytest

from whirly.errors import WhirlyError
from whirly.games.derby.game import make_derby
from whirly.games.derby.rulebook import load_rules
from whirly.games.polar.game import make_polar, play_polar


def test_rules_may_be_a_mapping():
    result = play_polar(players="bot:casual,bot:random", rules={"bears": {"a": [2], "b": [5]}})
    assert sum(result.scores) == 7
    with pytest.raises(WhirlyError, match="did you mean food_bonus"):
        make_derby(2, rules={"food_bonsu": 1})


def test_setting_one_card_leaves_the_rest_of_the_deck():
    settings = {"deck.cactus.0": "9", "deck.jelly": "[]", "lava_lamp_bonus": "[1, 3]"}
    game = make_derby(2, rules=load_rules({"races": 7}, settings).model_dump(mode="json"))
    assert game.rules.deck.plain == load_rules().deck.plain
    assert [str(change) for change in game.house_rules()] == [
        "deck.cactus is [9, 2, 3, 3, 3, 4, 4, 4, 5], not [2, 2, 3, 3, 3, 4, 4, 4, 5]",
        "deck.jelly is [], not [1, 2, 2, 3, 3]",
        "lava_lamp_bonus is [1, 3], not squared",
        "races is 7, not 8",
    ]


def test_the_usual_dice_follow_a_change_of_colours_and_other_dice_do_not():
    assert all("red" in die for die in make_polar(2, overrides={"bears.red": "[9]"}).rules.dice)
    game = make_polar(2, overrides={"bears.red": "[9]", "dice.0.0": "red"})
    assert ["red" in die for die in game.rules.dice] == [True, False]

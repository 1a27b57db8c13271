import pytest

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.lab.balance.run import balance


class Hoarder:
    """It cannot be copied to another process, and it remembers."""

    def __init__(self):
        self.turns = (number for number in range(10**6))

    def choose(self, view, moves):
        next(self.turns)
        return moves[0]


def test_a_bot_of_ones_own_enters_and_plays_in_this_process():
    bot = Hoarder()
    found = balance("derby", players=[bot, "bot:casual"], quick=True, games=6, seed=1)
    assert [player.player for player in found.players] == ["Hoarder", "bot:casual"]
    assert sum(player.rate for player in found.players) == pytest.approx(1)
    assert next(bot.turns) > 6 * 8
    assert (found.games, found.against, found.differences) == (6, None, None)


def test_a_bot_that_cannot_be_copied_is_refused_several_workers():
    with pytest.raises(WhirlyError, match=r"Hoarder cannot be copied.*workers=1"):
        balance("polar", players=[Hoarder(), "bot:casual"], games=2, workers=2)


def test_a_bonus_changes_nothing_that_casual_bots_do_and_the_result_says_so():
    with pytest.warns(WhirlyWarning, match="ignore bonuses"):
        found = balance(
            "derby", rules={"food_bonus": 999}, against={}, quick=True, games=20, seed=1, workers=1
        )
    assert [(rule.key, rule.before, rule.after) for rule in found.house_rules] == [
        ("food_bonus", 30, 999)
    ]
    picks = found.differences["card_picked_first"].values()
    assert {(each.low, each.high) for each in picks} == {(0, 0)}
    worth = [side.figures["card_worth"]["donut"].value for side in (found, found.against)]
    assert found.differences["card_worth"]["donut"].value == pytest.approx(worth[0] - worth[1])
    assert any("ignore bonuses" in note for note in found.notes)


def test_a_card_is_worth_its_points_and_the_bonus_that_it_brings():
    rules = {"deck": {"lava_lamp": [2] * 15, "plain": [7] * 15}, "lava_lamp_bonus": [0]}
    with pytest.warns(WhirlyWarning):
        found = balance("derby", rules=rules, quick=True, games=3, seed=1, workers=1)
    assert {kind: e.value for kind, e in found.figures["card_worth"].items()} == {
        "lava_lamp": 2,
        "plain": 7,
    }


def test_the_figures_of_each_bear_add_up_to_those_of_the_game():
    figures = balance("polar", match=True, games=2, seed=1, workers=1).figures
    for trait, of_a_kind in (("color", 6), ("value", 5)):
        steals = sum(each.value for each in figures[f"steals_by_{trait}"].values()) * of_a_kind
        assert steals == pytest.approx(figures["length"]["steals"].value)
    by_color, by_value = (
        [each.value for each in figures[f"with_winner_by_{trait}"].values()]
        for trait in ("color", "value")
    )
    assert 0.2 < sum(by_color) / 5 == pytest.approx(sum(by_value) / 6)


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("chess", {}, "must be 'derby' or 'polar'"),
        ("derby", {"kids": True}, "Whirly Derby does not take kids"),
        ("polar", {"track": "classic"}, "Polar Derby does not take track"),
        ("polar", {"games": 2.5}, "games must be from 1"),
        ("polar", {"rules": 3}, "a file's path or a mapping"),
        ("derby", {"set": ["races=3"]}, "must map each key"),
        ("derby", {"set": {"marble": 6}}, "did you mean marbles"),
    ],
)
def test_bad_options_are_refused(game, options, cause):
    with pytest.raises(WhirlyError, match=cause):
        balance(game, **options)

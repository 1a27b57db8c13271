import pytest

from tests.games.polar.scripts import Script, named
from whirly.games.game import IllegalActionError
from whirly.games.polar.actions import Land, Roll, Stop, Take
from whirly.games.polar.state import Bear

TWO_BEARS = {"bears": {"green": [2], "blue": [2], "white": [], "pink": [], "orange": []}}


def test_thirty_bears_start_in_the_middle_and_the_first_seat_rolls():
    game = Script()
    assert named(game.state.middle).split() == [f"{c}{v}" for c in "gbwpo" for v in range(1, 7)]
    assert (game.state.seat, game.game.legal_moves(game.state)) == (0, (Roll(),))


def test_two_colors_take_one_of_each_or_just_one_and_any_bear_of_the_color():
    game = Script("", "g6 b6", middle="g1 g2 b3 w4").run("gb")
    assert game.takes == {"g1", "g2", "b3", "g1 b3", "g2 b3"}


def test_pulled_bears_stay_apart_from_the_pile():
    game = Script("w1", "").run("gb g6 b5")
    assert (game.pulled, game.piles, game.state.scores) == ("g6 b5", ["w1", ""], (1, 0))


def test_a_double_steals_one_or_two_from_one_opponent_or_two():
    game = Script("g1", "g2 g3 b1", "g4").run("gg")
    assert game.takes == {"g2", "g3", "g4", "g2 g3", "g2 g4", "g3 g4"}


def test_a_double_never_takes_from_the_middle_or_from_your_own_pile():
    assert Script("g1", "b1").run("gg").events[-1].end == "bust"


def test_a_free_skate_names_any_color_and_naming_the_other_die_steals():
    game = Script("", "g5 g6 b6", middle="g1 g2 b1 w1").run("sg")
    from_middle = {"g1", "g2", "b1", "w1", "g1 b1", "g2 b1", "g1 w1", "g2 w1"}
    assert game.takes == from_middle | {"g5", "g6", "g5 g6"}


def test_an_option_lets_a_free_skate_take_a_pair_from_the_middle_as_well():
    rules = {"skate_pair_from_middle": True}
    assert Script("", "g6", middle="g1 g2", rules=rules).run("gs").takes == {
        "g1", "g2", "g1 g2", "g6",
    }  # fmt: skip
    assert Script("", "g6", middle="g1 g2", rules=rules).run("gg").takes == {"g6"}


def test_two_free_skates_keep_the_pulled_bears_and_give_a_new_turn():
    game = Script().run("gb g6 b6, ss")
    assert (game.piles, game.state.seat, game.state.closed) == (["g6 b6", ""], 0, ())
    game.run("gw g5, pp")
    assert (game.piles, game.state.seat) == (["g6 b6", ""], 1)


def test_a_color_closes_once_pulled_for_stealing_and_skating_too():
    start = {"middle": "g1 g2 b1 w1"}
    assert Script("", "g6", **start).run("gb g1, gb").takes == {"b1"}
    assert Script("", "g6", **start).run("gb g1, gs").takes == {"b1", "w1"}
    assert Script("", "g6", **start).run("gb g1, gg").events[-1].end == "bust"
    assert Script("", "g6", **start).run("gg g6, gb").takes == {"b1"}


def test_a_color_rolled_but_left_stays_open():
    assert Script().run("gb g6").state.closed == ("green",)


@pytest.mark.parametrize("move", [Stop(), Roll(), Take(())])
def test_a_possible_take_must_be_made(move):
    with pytest.raises(IllegalActionError):
        Script().run("gb").play(move)


def test_stopping_adds_to_the_pile_reopens_colors_and_passes_left():
    game = Script("", "", "").run("gb g6, stop")
    assert (game.piles, game.state.seat, game.state.closed) == (["g6", "", ""], 1, ())
    assert game.run("gb g5, stop, gb g4, stop").state.seat == 0


def test_a_bust_returns_each_bear_to_where_it_came_from_and_spares_the_pile():
    game = Script("o1", "w5", "w6", middle="g1 b1").run("gb g1, ww w5 w6, gw")
    assert (game.piles, named(game.state.middle)) == (["o1", "w5", "w6"], "g1 b1")
    assert (game.pulled, game.state.seat) == ("", 1)


def test_a_bust_on_the_first_roll_passes_the_turn_too():
    assert Script().run("gg").state.seat == 1


def test_an_option_sends_stolen_bears_to_the_middle_on_a_bust():
    game = Script("", "w5", middle="g1", rules={"bust_to_middle": True}).run("ww w5, ww")
    assert (game.piles, named(game.state.middle)) == (["", ""], "g1 w5")


def test_the_last_bear_ends_the_game_and_its_taker_keeps_what_they_pulled():
    game = Script("", "w6 o6", middle="g1").run("ww w6, gb g1")
    assert game.is_over
    assert (game.result().scores, game.result().winners) == ((7, 6), (1,))
    assert game.result().turns[-1].end == "last_bear"


def test_points_beat_bears_and_a_tie_goes_to_the_most_bears():
    assert Script("w1 w2", "o6", middle="g1").run("gb g1").result().winners == (2,)
    assert Script("w5", "o1 o2 o3", middle="g1").run("gb g1").result().winners == (2,)


def test_a_tie_on_both_counts_is_shared():
    assert Script("w5", "b1", "o2 o4", middle="g1").run("gb g1").result().winners == (1, 3)


def test_a_match_has_a_game_per_player_and_the_start_moves_on():
    game = Script("", "", "", rules=TWO_BEARS, match=True)
    result = game.run("gb g2 b2, gg, gb g2 b2, gb g2 b2").result()
    assert [played.turns[0].seat for played in result.games] == [1, 2, 3]
    assert [played.winners for played in result.games] == [(1,), (3,), (3,)]
    assert (result.scores, result.winners) == ((4, 0, 8), (3,))


def test_a_tied_match_goes_by_total_bears_and_then_is_shared():
    rules = {"bears": {"green": [2], "blue": [1], "white": [1]}}
    by_bears = Script(rules=rules, match=True).run(
        "gb g2, stop, bw b1 w1, bw b1 w1, stop, gb g2"
    )  # fmt: skip
    assert (by_bears.result().scores, by_bears.result().winners) == ((4, 4), (2,))
    shared = Script(rules=TWO_BEARS, match=True).run("gb g2 b2, gb g2 b2")
    assert shared.result().winners == (1, 2)


def test_in_the_kids_game_every_bear_is_worth_one():
    result = Script("", "o6", middle="g1 b2", kids=True).run("gb g1 b2").result()
    assert (result.scores, result.winners) == ((2, 1), (1,))
    assert [bear.value for bear in result.turns[0].rolls[0].taken] == [1, 1]


def test_with_no_risk_bears_are_safe_at_once_but_colors_still_close():
    game = Script("", "w5", no_risk=True).run("gb g6, ww w5")
    assert (game.piles, game.pulled) == (["g6 w5", ""], "")
    game.run("gw")
    assert (game.events[-1].end, game.piles, game.state.seat) == ("bust", ["g6 w5", ""], 1)


def test_the_variants_combine():
    game = Script(rules=TWO_BEARS, kids=True, no_risk=True, match=True)
    result = game.run("gb g2, gg, gb b2, gb g2 b2").result()
    assert (result.scores, result.winners) == ((1, 3), (2,))


def test_a_take_or_a_stop_can_be_undone_until_the_next_roll():
    game = Script().run("gb g6, stop")
    game.undo()
    game.undo()
    assert (game.pulled, game.can_undo) == ("", False)
    assert not game.run("").state.closed
    game.take("b6")
    assert not game.run("stop, wp").can_undo


@pytest.mark.parametrize(
    ("script", "action"),
    [
        ("", Stop()),
        ("", Land(("green", "blue"))),
        ("", Take((Bear(0, "green", 1),))),
        ("gb", Take((Bear(0, "green", 6),))),
        ("gb", Take((Bear(0, "green", 1), Bear(0, "green", 1)))),
        ("gb", Take((Bear(12, "white", 1),))),
        ("gb g6", Take((Bear(6, "blue", 1),))),
    ],
)
def test_an_illegal_action_raises(script, action):
    with pytest.raises(IllegalActionError):
        Script().run(script).play(action)


def test_dice_cannot_land_on_a_face_that_they_lack():
    game = Script(rules={"dice": [["green", "skate"], ["blue"]]})
    with pytest.raises(IllegalActionError):
        game.run("bg")

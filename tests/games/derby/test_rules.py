"""One test for each rule and ruling of the basic game."""

import pytest

from tests.games.derby.script import Script, cards
from whirly.games.derby import actions as do
from whirly.games.derby import events as saw
from whirly.games.derby.moves import mover
from whirly.games.derby.scoring import Bonuses, bonuses, scores
from whirly.games.derby.state import view_of
from whirly.games.game import IllegalActionError


def test_each_player_starts_with_five_marbles_and_two_reloads():
    game = Script(6)
    assert (game.each("paddock"), game.each("reloads")) == ([5] * 6, [2] * 6)


def test_three_prizes_are_dealt_and_one_token_is_turned_for_each_race():
    game = Script().begin("cactus 2, 7, donut 1")
    assert game.state.prizes == cards("cactus 2, 7, donut 1")
    assert (len(game.state.piles.deck), game.state.tokens) == (45, ("standard",))
    game.run(0, 1).begin("4, 5, 6")
    assert (game.state.prizes, game.state.race) == (cards("4, 5, 6"), 2)


def test_an_entry_is_from_one_marble_to_the_whole_paddock():
    game = Script().give(0, paddock=3, reloads=0).begin()
    assert game.moves == (do.Enter(1), do.Enter(2), do.Enter(3))


def test_entries_are_secret_until_they_are_shown_together():
    few, many = (Script(3).begin().do(do.Enter(marbles)) for marbles in (1, 5))
    assert view_of(few.state, 1) == view_of(many.state, 1)
    many.do(do.Enter(2)).do(do.Enter(3))
    assert (many.each("paddock"), many.state.heats) == ([5, 5, 5], ())
    many.do(do.Launch(7))
    assert (many.each("paddock"), many.state.heat.entries) == ([0, 3, 2], (5, 2, 3))


def test_a_lone_marble_is_entered_without_asking():
    game = Script().give(0, paddock=1, reloads=0).begin()
    assert mover(game.state) == 1
    assert game.enter(1, 2).state.heat.entries == (1, 2)


def test_the_first_three_marbles_pick_in_order():
    game = Script(4).begin("4, 5, 6").enter(1, 1, 1, 1).finish(2, 0, 3, 1).pick("6, 4")
    assert game.each("cards") == [cards("4"), (), cards("6"), cards("5")]


def test_places_belong_to_marbles_so_one_player_may_pick_several_prizes():
    game = Script().begin("4, 5, 6").run(1, 1, 1, 0)
    assert game.each("points") == [0, 15]


def test_the_last_marble_goes_back_and_the_others_go_to_the_box():
    game = Script().begin().run(0, 1, 0, 0, 1)
    assert (game.each("paddock"), game.each("box")) == ([2, 4], [3, 1])


def test_the_last_marble_returns_even_if_it_won_a_prize():
    game = Script().begin("4, 5, 6").run(0, 1)
    assert (game.each("paddock"), game.each("points")) == ([4, 5], [4, 5])


def test_prizes_left_over_are_discarded():
    assert Script().begin("4, 5, 6").run(0, 1).state.piles.discards == cards("6")


def test_a_reload_brings_back_every_marble_in_the_box():
    game = Script().give(0, paddock=2).give(1, paddock=4).begin().reload(0)
    assert game.each("paddock") == [5, 4]
    assert (game.each("box"), game.each("reloads")) == ([0, 1], [1, 2])


def test_reloads_come_after_the_prizes_and_the_token_and_before_the_entries():
    game = Script().give(0, paddock=2).begin("4, 5, 6")
    view = view_of(game.state, 0)
    assert (view.prizes, view.tokens) == (cards("4, 5, 6"), ("standard",))
    assert game.moves == (do.Reload(False), do.Reload(True))
    assert view_of(game.reload(0).state, 1).players[0].paddock == 5
    assert game.state.phase == "entry"


def test_reloads_are_declared_all_at_once():
    yes, no = (
        Script().give(0, paddock=2).give(1, paddock=2).begin().do(do.Reload(reload))
        for reload in (True, False)
    )
    assert view_of(yes.state, 1) == view_of(no.state, 1)


@pytest.mark.parametrize("holding", [{"paddock": 5}, {"paddock": 2, "reloads": 0}])
def test_a_reload_needs_a_token_and_a_marble_in_the_box(holding):
    game = Script().give(0, **holding).begin()
    with pytest.raises(IllegalActionError):
        game.do(do.Reload(True))


def test_a_reload_is_forced_when_the_paddock_is_empty():
    game = Script().give(1, paddock=0).begin()
    assert (game.each("paddock"), game.each("reloads")) == ([5, 5], [2, 1])
    assert game.last(saw.ReloadsShown).forced == (1,)


def test_a_player_with_no_marbles_and_no_reloads_sits_out():
    game = Script().give(0, paddock=0, reloads=0).begin()
    assert mover(game.state) == 1
    assert game.enter(0, 2).state.heat.entries == (0, 2)


def test_a_race_that_nobody_can_enter_is_skipped_and_counts():
    game = Script().give(0, paddock=0, reloads=0).give(1, paddock=0, reloads=0).begin("4, 5, 6")
    assert game.last(saw.RaceSkipped)
    assert (game.state.phase, game.state.race) == ("deal", 1)
    assert game.state.piles.discards == cards("4, 5, 6")


def test_an_empty_deck_is_remade_from_the_discards():
    game = Script(deck={"plain": [1, 2, 3, 4, 5]}).begin("1, 2, 3").run(0, 1)
    with pytest.raises(IllegalActionError):
        game.begin("3, 4, 5")
    assert game.begin("5, 4, 3").last(saw.PrizesDealt).reshuffled
    assert (game.state.piles.deck, game.state.piles.discards) == ((), ())


def test_with_no_discards_players_take_what_there_is():
    game = Script(deck={"plain": [1, 2, 3, 4]}).begin("1, 2, 3").run(0, 0, 1)
    game.begin("4").run(1, 0, 0).begin("").run(0, 1)
    assert (game.each("points"), game.state.race) == ([3, 7], 3)


def test_the_game_ends_after_eight_races_and_the_highest_total_wins():
    game = Script()
    for _ in range(8):
        assert game.state.phase == "deal"
        game.give(1, paddock=5).begin().run(1, 1, 1, 0)
    game.do(do.Count())
    assert (game.state.phase, game.state.leaders) == ("over", (1,))


def counted(*hands):
    game = Script(len(hands))
    for seat, hand in enumerate(hands):
        game.give(seat, cards=hand)
    return game.state.rules, game.state.players


def test_the_most_cacti_get_fifteen():
    assert scores(*counted("cactus 2, cactus 2", "cactus 5", "9")) == (19, 5, 9)


def test_everyone_tied_for_most_cacti_gets_fifteen():
    assert scores(*counted("cactus 2", "cactus 5", "9")) == (17, 20, 9)


def test_the_cactus_bonus_needs_a_cactus():
    assert scores(*counted("4", "")) == (4, 0)


def test_lava_lamps_score_their_count_squared():
    hands = [",".join(["lava_lamp 1"] * count) for count in (0, 1, 2, 3, 9)]
    assert [bonus.lava_lamp for bonus in bonuses(*counted(*hands))] == [0, 1, 4, 9, 81]


def test_every_complete_food_set_gets_thirty():
    one = "donut 1, cheese 1, jelly 1"
    hands = ("donut 1, donut 2, cheese 1", f"{one}, jelly 2", f"{one}, {one}")
    assert bonuses(*counted(*hands)) == (Bonuses(0, 0, 0), Bonuses(0, 0, 30), Bonuses(0, 0, 60))


def tied_game():
    game = Script(3).give(0, cards="9", paddock=0, reloads=0).skip_to(8)
    return game.begin("9, 4, 5").enter(0, 1, 1).finish(2, 1).pick("9, 4").do(do.Count())


def test_tied_leaders_race_one_marble_each_even_from_an_empty_paddock():
    game = tied_game().do(do.Launch(1))
    assert game.state.heat.entries == (1, 0, 1)
    game.finish(0, 2)
    assert (game.state.phase, game.state.leaders) == ("over", (0,))
    assert game.each("paddock") == [0, 5, 4]


def test_a_race_that_hits_the_time_limit_is_run_again_with_the_same_marbles():
    game = Script().begin().enter(2, 3).do(do.Stall()).do(do.Launch(99))
    assert (game.state.heat.entries, game.each("paddock")) == ((2, 3), [3, 2])
    assert game.finish(0, 0, 1, 1, 1).state.stalls == ()


def test_three_time_limits_in_a_row_stop_the_game():
    game = tied_game()
    for seed in range(3):
        game.do(do.Launch(seed)).do(do.Stall())
    with pytest.raises(IllegalActionError):
        game.do(do.Launch(3))


@pytest.mark.parametrize(
    "action",
    [do.Enter(0), do.Enter(6), do.Enter(-1), do.Enter(1, True), do.Launch(1), do.Lot(0), None],
)
def test_an_illegal_entry_raises(action):
    with pytest.raises(IllegalActionError):
        Script().begin().do(action)


@pytest.mark.parametrize("prizes", ["4, 5", "4, 5, 6, 7", "10, 10, 4", "99, 4, 5"])
def test_an_impossible_deal_raises(prizes):
    with pytest.raises(IllegalActionError):
        Script().begin(prizes)


@pytest.mark.parametrize(
    ("order", "stopped"), [((0, 1), ()), ((0, 0, 1), ()), ((0, 1, -1), ()), ((0, 1), (1,))]
)
def test_an_impossible_finish_raises(order, stopped):
    with pytest.raises(IllegalActionError):
        Script().begin().enter(1, 2).finish(*order, stopped=stopped)


def test_a_prize_cannot_be_picked_twice():
    game = Script().begin("4, 5, 6").enter(1, 2).finish(0, 1, 1)
    first = game.moves[0]
    with pytest.raises(IllegalActionError):
        game.do(first).do(first)

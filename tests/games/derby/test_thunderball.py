"""One test for each rule and ruling of the advanced game."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.games.derby.script import Script, cards, quick_derby
from whirly.games.derby import actions as do
from whirly.games.derby import events as saw
from whirly.games.game import IllegalActionError


def third_race(seats=2, **rules):
    """Seat 0 trails."""
    game = Script(seats, advanced=True, **rules).skip_to(3)
    for seat in range(1, seats):
        game.give(seat, cards="10")
    return game


def tokens_of(game, seed):
    state = replace(game.start(), phase="token")
    for _ in range(8):
        state = replace(state, tokens=(*state.tokens, game.chance(state, seed).token))
    return state.tokens


def test_two_of_the_last_six_tokens_are_thunderball_tokens_placed_at_random():
    game = quick_derby(2, advanced=True)
    places = Counter(
        tuple(n for n, token in enumerate(tokens_of(game, seed), 1) if token == "thunderball")
        for seed in range(600)
    )
    assert set(places) == {(a, b) for a in range(3, 9) for b in range(a + 1, 9)}
    assert all(15 < count < 70 for count in places.values())


def test_the_basic_game_has_no_thunderball_tokens():
    assert set(tokens_of(quick_derby(2), seed=1)) == {"standard"}


@pytest.mark.parametrize(
    ("advanced", "race", "token"),
    [(True, 2, "thunderball"), (False, 3, "thunderball"), (True, 7, "standard")],
)
def test_an_impossible_token_raises(advanced, race, token):
    with pytest.raises(IllegalActionError):
        Script(advanced=advanced).skip_to(race).begin(token=token)


def test_the_fewest_card_points_take_it_whatever_the_bonuses():
    game = third_race().give(0, cards="donut 1, cheese 1, jelly 1").begin(token="thunderball")
    assert (game.state.holder, game.last(saw.ThunderballTaken).reason) == (0, "points")


def test_a_tie_goes_to_the_fewest_marbles_in_the_paddock_before_any_reload():
    game = third_race(3).give(1, cards="", paddock=0).give(0, paddock=1)
    game.begin(token="thunderball")
    assert (game.state.holder, game.last(saw.ThunderballTaken).reason) == (1, "marbles")


def test_a_remaining_tie_is_drawn_by_lot():
    game = third_race(3).give(2, cards="").begin(token="thunderball")
    drawn = {quick_derby(3, advanced=True).chance(game.state, seed) for seed in range(30)}
    assert drawn == {do.Lot(0), do.Lot(2)}
    with pytest.raises(IllegalActionError):
        game.do(do.Lot(1))
    assert game.do(do.Lot(2)).state.holder == 2


def test_it_is_taken_from_its_holder_if_need_be():
    game = third_race().begin("7, 8, 9", "thunderball").run(0, 0, 0, 1).begin(token="thunderball")
    assert (game.state.holder, game.last(saw.ThunderballTaken).previous) == (1, 0)


def test_only_its_holder_may_enter_it_and_only_with_a_marble():
    game = third_race().give(0, paddock=1, reloads=0).begin(token="thunderball")
    assert game.moves == (do.Enter(1), do.Enter(1, thunderball=True))
    assert not any(move.thunderball for move in game.do(do.Enter(1)).moves)


def test_a_holder_who_sits_out_cannot_enter_it():
    game = third_race().give(0, paddock=0, reloads=0).begin(token="thunderball")
    game.enter(0, 1, thunderball=0)
    assert (game.state.holder, game.state.heat.thunderball) == (0, None)


def test_entering_it_is_part_of_the_secret_choice_and_then_it_is_given_up():
    game = third_race().begin(token="thunderball").do(do.Enter(2, True)).do(do.Enter(1))
    assert game.state.holder == 0
    game.do(do.Launch(1))
    assert (game.state.holder, game.state.heat.thunderball) == (None, 0)


def test_it_may_be_kept_for_a_later_race():
    game = third_race().begin(token="thunderball").run(0, 1).begin().enter(1, 1, thunderball=0)
    assert game.state.heat.thunderball == 0


def test_only_a_race_that_it_runs_in_loses_the_last_place_return():
    kept = third_race().begin(token="thunderball").enter(2, 2).finish(0, 0, 1, 1)
    ran = third_race().begin(token="thunderball").enter(2, 2, thunderball=0).finish(0, 0, 1, 1)
    assert (kept.each("paddock"), ran.each("paddock")) == ([3, 4], [3, 3])


def test_stopped_marbles_go_to_the_box_and_its_owners_count_too():
    game = third_race().begin(token="thunderball").enter(3, 1, thunderball=0)
    game.finish(1, stopped=(0, 0, 0))
    assert (game.each("box"), game.state.cards_owed) == ([3, 1], 2)


@pytest.mark.parametrize(("stops", "owed"), [(0, 0), (1, 1), (2, 1), (3, 2), (10, 5)])
def test_its_owner_draws_one_card_for_every_two_stopped_rounded_up(stops, owed):
    field = (0, 1) * 5
    game = third_race().begin(token="thunderball").enter(5, 5, thunderball=0)
    game.finish(*field[stops:], stopped=field[:stops]).pick()
    before, drawn = game.each("cards")[0], game.state.piles.deck[:owed]
    if owed:
        game.do(do.Draw(drawn))
    assert (game.each("cards")[0], game.state.phase) == (before + drawn, "deal")


def test_marbles_that_get_out_pick_before_its_owner_draws_and_it_never_places():
    game = third_race().begin("4, 5, 6", "thunderball").enter(1, 2, thunderball=0)
    game.finish(1, stopped=(0, 1))
    with pytest.raises(IllegalActionError):
        game.do(do.Draw(cards("7")))
    game.pick("6").do(do.Draw(cards("7")))
    assert game.each("cards") == [cards("7"), cards("10, 6")]
    assert game.state.piles.discards == cards("4, 5")


def test_its_owner_draws_from_the_discards_and_then_takes_what_there_is():
    game = third_race(deck={"plain": [1, 2, 3]}).begin(token="thunderball")
    game.enter(5, 5, thunderball=0).finish(1, stopped=(0,) * 5 + (1,) * 4).pick("3")
    assert game.do(do.Draw(cards("2, 1"))).each("points") == [3, 13]

from dataclasses import replace

import numpy as np
import pytest

from tests.games.polar.scripts import Script, named
from whirly.games.polar import bots, search
from whirly.games.polar.actions import Roll, Stop
from whirly.games.polar.game import Polar, play_polar
from whirly.games.polar.rulebook import Rulebook
from whirly.games.seats import make_seats
from whirly.games.session import Session


def choice(bot, game, seed=0):
    move = bot(game.state, game.game.legal_moves(game.state), np.random.default_rng(seed))
    return move if move in (Roll(), Stop()) else named(move.bears)


def test_casual_takes_the_most_points():
    assert choice(bots.casual, Script("", "g6", middle="g1 b2 w3 w4").run("gs")) == "g6"
    assert choice(bots.casual, Script("", "g6", middle="g3 b2 w3 w4").run("gs")) == "g3 w4"


def test_casual_favors_no_seat_when_steals_are_equal():
    game = Script("", "g1", "g2", "g3", kids=True).run("gg")
    moves = game.game.legal_moves(game.state)
    assert len({bots.casual(game.state, moves, np.random.default_rng(n)) for n in range(30)}) == 3


def test_casual_stops_once_three_colors_are_closed():
    game = Script().run("gb g6 b6")
    assert choice(bots.casual, game) == Roll()
    assert choice(bots.casual, game.run("gw w6")) == Stop()


def test_casual_does_not_roll_into_a_certain_bust():
    rules = {"dice": [["green", "skate"], ["blue"]]}
    assert choice(bots.casual, Script(middle="g1 g2", rules=rules).run("gb g2")) == Stop()


def test_expert_rolls_on_with_little_at_stake_and_stops_with_much():
    assert choice(bots.expert, Script("", "b1 w1 p1 o1").run("gb g1")) == Roll()
    assert choice(bots.expert, Script().run("gb g6 b6, wp w6 p6")) == Stop()


def test_expert_rolls_on_when_a_bust_costs_nothing():
    assert choice(bots.expert, Script(no_risk=True).run("gb g6 b6, wp w6 p6")) == Roll()


def test_expert_ends_the_game_only_when_that_wins_it():
    assert choice(bots.expert, Script("w6", "o6 o1", middle="g1 b2").run("gb")) == "g1 b2"
    assert choice(bots.expert, Script("w1", "o6 o5", middle="g1 b2").run("gb")) == "b2"


def test_expert_robs_the_leader_rather_than_take_a_point_more():
    game = Script("w6 w5 w4 w3", "g6", "g4 g5 o6 o5 o4 o3", middle="b1 b2 p1 p2").run("gg")
    assert choice(bots.expert, game) == "g4 g5"


def test_expert_plays_for_the_match_and_not_the_game():
    game = Script("w1", "o6 o5", middle="g1 b2", match=True).run("gb")
    game.state = replace(game.state, earlier=((game.find("p6 p5 p4"), ()),))
    assert choice(bots.expert, game) == "g1 b2"


def test_expert_keeps_to_its_count_of_nodes_on_a_large_set():
    rules = {"bears": {color: [1, 2, 3] for color in "gbwpoacdef"}}
    state = Script("g1 b1 w1", "g2 b2 w2 p2 o2 a2 c2 d2 e2 f2", rules=rules).state
    thinking = search.Search(state)
    thinking.should_roll()
    assert 20 < len(thinking._values) < 20 * search.NODES


def test_expert_beats_random_bots():
    players = ["bot:random", "bot:random", "bot:random", "bot:expert"]
    assert sum(play_polar(players=players, seed=seed).winners == (4,) for seed in range(20)) >= 12


@pytest.mark.parametrize("level", ["casual", "expert"])
def test_bots_finish_a_game_in_which_they_could_rob_each_other_for_ever(level, monkeypatch):
    monkeypatch.setattr(bots, "PATIENCE", 50)
    rulebook = Rulebook(bears={"green": [1, 1, 9], "blue": [1]}, dice=[["green"], ["skate"]])
    session = Session(Polar(rulebook, 2), make_seats([f"bot:{level}"] * 2), 1)
    for _ in range(1000):
        if not session.is_over:
            session.play(session.decide())
    assert session.is_over

from dataclasses import fields

import pytest

from tests.games.derby.script import Script, cards, quick_derby
from whirly.games.derby import actions as do
from whirly.games.derby.bots import casual
from whirly.games.derby.expert import expert
from whirly.games.derby.moves import mover
from whirly.games.derby.state import DerbyView, view_of
from whirly.games.seats import make_seats
from whirly.games.session import Session


def choice(bot, game):
    return bot(view_of(game.state, mover(game.state)), game.moves, None)


@pytest.mark.parametrize(
    ("race", "paddock", "reloads", "marbles"),
    [(1, 5, 2, 2), (7, 4, 0, 2), (8, 5, 0, 5), (2, 2, 0, 1), (7, 2, 2, 2)],
)
def test_casual_spreads_its_marbles_evenly(race, paddock, reloads, marbles):
    game = Script().give(0, paddock=paddock, reloads=reloads).skip_to(race).begin().reload()
    assert choice(casual, game) == do.Enter(marbles)


def test_casual_does_not_reload_until_it_is_empty():
    assert choice(casual, Script().give(0, paddock=1).begin()) == do.Reload(False)


def test_casual_takes_the_highest_number_where_the_expert_completes_its_set():
    game = Script().give(0, cards="donut 1, cheese 1").begin("7, jelly 1, 10")
    game.enter(1, 2).finish(0, 1, 1)
    assert (choice(casual, game).card, choice(expert, game).card) == cards("10, jelly 1")


def test_the_expert_takes_the_card_that_would_complete_a_rivals_set():
    game = Script().give(1, cards="donut 1, cheese 1").skip_to(8).begin("7, jelly 1, 6")
    assert choice(expert, game.enter(1, 2).finish(0, 1, 1)).card.icon == "jelly"


def test_the_expert_spends_more_marbles_on_prizes_that_it_needs():
    poor, rich = (
        Script(4).give(0, cards="donut 1, cheese 1").skip_to(4).begin(prizes)
        for prizes in ("donut 2, cheese 2, lava_lamp 1", "jelly 3, 10, 9")
    )
    assert choice(expert, poor).marbles < choice(expert, rich).marbles


def test_the_expert_holds_nothing_back_in_the_last_race():
    game = Script(3, advanced=True, thunderball_tokens=1).give(1, cards="4").give(2, cards="4")
    game.give(0, paddock=2).skip_to(8).begin(token="thunderball")
    assert choice(expert, game) == do.Reload(True)
    assert choice(expert, game.reload(0)) == do.Enter(5, thunderball=True)


def test_a_view_holds_no_secret_choice_no_seed_and_no_order_of_the_deck():
    assert not {field.name for field in fields(DerbyView)} & {"choices", "seed", "stalls"}
    game = Script().begin("10, cactus 5, jelly 1")
    listed = [card for card in game.state.rules.deck.cards if card not in game.state.prizes]
    assert list(view_of(game.state, 0).unseen) == listed


@pytest.mark.parametrize(("rival", "least"), [("bot:random", 22), ("bot:casual", 14)])
def test_the_expert_wins_far_more_than_its_share_of_forty_games(rival, least):
    game, wins = quick_derby(4), 0
    for seed in range(40):
        players = ["bot:expert" if seat == seed % 4 else rival for seat in range(4)]
        wins += Session(game, make_seats(players), seed).play_out().winners == (seed % 4 + 1,)
    assert wins >= least

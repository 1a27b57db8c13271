"""Seeded random games, under the shipped rules and under generated ones."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.derby.script import quick_derby
from tests.games.playthrough import random_playthrough
from whirly.games.derby.narration import describe
from whirly.games.seats import make_seats
from whirly.games.session import Session


def everything_is_in_one_place(state):
    on_the_track = state.phase == "race" or state.stalls
    racing = state.heat.entries if on_the_track and not state.leaders else [0] * len(state.players)
    for player, entered in zip(state.players, racing, strict=True):
        assert min(player.paddock, player.box, player.reloads) >= 0
        assert player.paddock + player.box + entered == state.rules.marbles
    held = [card for player in state.players for card in player.cards]
    loose = [*state.piles.deck, *state.piles.discards, *filter(None, state.prizes)]
    assert Counter(held + loose) == Counter(state.rules.deck.cards)


@pytest.mark.parametrize("advanced", [False, True])
@pytest.mark.parametrize("seats", range(2, 7))
def test_random_games_end_with_every_marble_and_card_in_one_place(seats, advanced):
    game = quick_derby(seats, advanced=advanced)
    for seed in range(6):
        result = random_playthrough(game, seats, seed, everything_is_in_one_place).result()
        assert (len(result.races), len(result.winners)) == (8, 1)
        assert [race.token for race in result.races].count("thunderball") == 2 * advanced


points = st.lists(st.integers(0, 12), max_size=4)
table = st.lists(st.integers(0, 40), min_size=1, max_size=4)
icons = ("cactus", "lava_lamp", "donut", "cheese", "jelly", "plain")
rule_files = st.fixed_dictionaries(
    {
        "deck": st.fixed_dictionaries(dict.fromkeys(icons, points)).filter(
            lambda deck: any(deck.values())
        ),
        "lava_lamp_bonus": st.just("squared") | table,
        "thunderball_cards": st.just("half") | table,
        "marbles": st.integers(1, 7),
        "reloads": st.integers(0, 3),
        "races": st.integers(3, 9),
        "prizes": st.integers(1, 6),
        "cactus_bonus": st.integers(0, 30),
        "standard_tokens_first": st.integers(0, 1),
        "thunderball_tokens": st.integers(0, 2),
    }
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(rules=rule_files, extra_seats=st.integers(0, 3), seed=st.integers(0, 999))
def test_every_bot_can_finish_a_game_under_any_sound_rules(rules, extra_seats, seed):
    seats = make_seats(["bot:expert", "bot:casual"] + ["bot:random"] * (extra_seats + 1))
    session = Session(quick_derby(len(seats), advanced=True, **rules), seats, seed)
    assert len(session.play_out().races) == rules["races"]
    for step in session.steps:
        everything_is_in_one_place(step.after)
    lines = [describe(event, [seat.name for seat in seats]) for event in session.events]
    assert "wins" in lines[-1]

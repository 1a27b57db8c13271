import pytest

from whirly.games.derby.game import make_derby
from whirly.games.seats import make_seats
from whirly.lab.balance.derby import derby_metrics
from whirly.lab.balance.metrics import Observation
from whirly.lab.balance.plan import GameJob, Played
from whirly.lab.balance.tally import BalanceTally

FIRST, SECOND, SHARED = (1, 0), (0, 1), (0.5, 0.5)


def tally_of(outcomes, trailing_wins=None):
    game = make_derby(2, advanced=True)
    tally = BalanceTally(GameJob(game, make_seats("bot:casual,bot:random"), 1, derby_metrics(game)))
    for index, wins in enumerate(outcomes):
        pairs = {}
        if trailing_wins is not None:
            won = index < trailing_wins * len(outcomes)
            pairs["thunderball"] = {"trailing_wins_with": (won, 1), "trailing_gain": (won, 0)}
        tally.add(Played(index, index, (1, 0), (9, 9), wins, Observation(pairs, ({}, {}))))
    return tally


def test_a_shared_win_is_split_and_players_are_followed_to_their_seats():
    tally = tally_of([FIRST, SHARED])
    assert [rate.value for rate in tally.seat_rates()] == [0.75, 0.25]
    assert [rate.value for rate in tally.player_rates()] == [0.25, 0.75]
    assert tally.shared_wins == 1


@pytest.mark.parametrize(
    ("outcomes", "tone"),
    [([FIRST, SECOND] * 10, "unsure"), ([FIRST, SECOND] * 600, "good"), ([FIRST] * 20, "bad")],
)
def test_seats_are_called_even_only_when_enough_games_show_it(outcomes, tone):
    assert tally_of(outcomes).verdicts()[0].tone == tone


@pytest.mark.parametrize(("share", "tone"), [(0.3, "good"), (0.52, "unsure"), (0.7, "bad")])
def test_the_thunderball_is_too_strong_when_trailing_pays(share, tone):
    assert tally_of([SHARED] * 200, share).verdicts()[1].tone == tone

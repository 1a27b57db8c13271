"""The sequential test, on drawn wins whose true rates are known."""

import numpy as np
import pytest

from tools.simulate_verdicts import on_an_edge, simulate, spread
from whirly.lab.fairness.power import races_to_expect
from whirly.lab.win_tests import SequentialTest


@pytest.mark.parametrize("rates", [on_an_edge(2, 1, 0.3), on_an_edge(4, -1, 0.3)])
def test_a_slot_on_the_edge_gets_a_verdict_at_most_one_time_in_twenty(rates):
    shares, _ = simulate(rates, 100, tolerance=0.3)
    assert shares["fair"] + shares["biased"] <= 0.05


def test_a_fair_track_is_cleared_in_about_the_races_that_are_announced():
    shares, races = simulate(spread(12, 0), 30)
    assert shares == {"fair": 1}
    assert races == pytest.approx(races_to_expect([1 / 12] * 12, 0.1), rel=0.2)


def test_a_plain_bias_is_found_in_a_few_hundred_races():
    shares, races = simulate(spread(12, 0.8), 30)
    assert shares == {"biased": 1}
    assert races < 400


def test_watching_a_fair_tracks_intervals_seldom_shows_a_bias():
    random, alarms = np.random.default_rng(1), 0
    for _ in range(40):
        test, shown = SequentialTest.for_slots(12), False
        for wins in random.multinomial(np.geomspace(5, 900, 25).astype(int), spread(12, 0)).cumsum(
            0
        ):
            test.look(wins)
            shown |= test.bias().low > 0
        alarms += shown
    assert alarms <= 2


def test_bias_is_declared_when_an_interval_leaves_the_band_and_then_stands():
    test = SequentialTest.for_slots(2)
    for won in range(55, 100):
        verdict = test.look([won, 100 - won])
        assert (verdict == "biased") == (test.rates()[0].low > 0.55)
    assert test.look([5000, 5000]) == "biased"


def test_before_any_win_nothing_is_known():
    test = SequentialTest.for_slots(3)
    assert test.look([0, 0, 0]) == "inconclusive"
    assert {(rate.low, rate.high) for rate in test.rates()} == {(0, 1)}

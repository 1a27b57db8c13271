"""The sequential test, on drawn wins whose true rates are known."""

import numpy as np
import pytest

from tools.simulate_verdicts import drawn, on_an_edge, simulate, spread
from whirly.lab.fairness.power import races_to_expect
from whirly.lab.questions import QUESTIONS, Counts
from whirly.lab.share_tests import BettingTest, SequentialTest


def counts_of(named):
    return Counts(named.sum(axis=0), named.T @ named, len(named))


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("side", [1, -1])
def test_a_slot_on_the_edge_gets_a_verdict_at_most_one_time_in_twenty(question, side):
    ratios = {question: on_an_edge(5, side, 0.3)}
    shares = simulate(ratios, 20, tolerance=0.3, patient=True).shares
    assert shares["fair"] + shares["biased"] <= 0.1  # the tool measures it with more batches


def test_a_fair_track_is_cleared_in_about_the_races_that_are_announced():
    judged = "win", "podium", "last"
    shares, races = simulate(dict.fromkeys(judged, spread(6, 0)), 20, tolerance=0.2)
    assert shares == {"fair": 1}
    assert races == pytest.approx(races_to_expect([1 / 6] * 6, 0.2, judged), rel=0.2)


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_plain_bias_is_found_in_a_few_hundred_races(question):
    shares, races = simulate(
        {question: spread(12, 0.8) if question != "stopped" else spread(12, 0.33)}, 10
    )
    assert shares == {"biased": 1}
    assert races < (1500 if question == "stopped" else 400)


@pytest.mark.parametrize("question", ["win", "podium", "stopped"])
def test_watching_the_intervals_seldom_shows_one_that_misses_its_rate(question):
    random, ratios, alarms = np.random.default_rng(1), spread(6, 0.2), 0
    for _ in range(20):
        test = SequentialTest([1 / 6] * 6) if question == "win" else BettingTest([1] * 6, 0.1, 6, 6)
        named, missed = drawn(random, question, ratios, 3000), False
        for races in (10, 30, 100, 300, 1000, 3000):
            test.look(counts_of(named[:races]))
            missed |= any(
                rate.excludes(r / 6) for rate, r in zip(test.rates(), ratios, strict=True)
            )
        alarms += missed
    assert alarms <= 1


def test_bias_is_declared_when_an_interval_leaves_the_band_and_then_stands():
    test = SequentialTest([0.5, 0.5])
    for won in range(55, 100):
        verdict = test.look(Counts.of([won, 100 - won]))
        assert (verdict == "biased") == (test.rates()[0].low > 0.55)
    assert test.look(Counts.of([5000, 5000])) == "biased"


@pytest.mark.parametrize("first", [0.5, 1.5])
def test_a_podium_is_biased_as_soon_as_an_interval_leaves_the_band(first):
    named = drawn(np.random.default_rng(1), "podium", [first, *[(6 - first) / 5] * 5], 400)
    for races in range(20, 401, 20):
        test = BettingTest([1] * 6, 0.1, 6, 3)
        verdict, rate = test.look(counts_of(named[:races])), test.rates()[0]
        assert test.outside[0] == (rate.low > 1.1 / 6 or rate.high < 0.9 / 6)
    assert verdict == "biased"


def test_a_group_is_counted_as_one_contender():
    counts = Counts.of([0] * 4)
    for named in ([0, 1, 3], [1], [], [2, 3]):
        counts.add(named)
    halves = counts.grouped([range(2), range(2, 4)])
    assert (halves.hits.tolist(), halves.pairs.tolist()) == ([3, 3], [[5, 2], [2, 5]])
    assert halves.trials == 3


def test_before_any_win_nothing_is_known():
    test = SequentialTest([1 / 3] * 3)
    assert test.look(Counts.of([0, 0, 0])) == "inconclusive"
    assert {(rate.low, rate.high) for rate in test.rates()} == {(0, 1)}

import numpy as np
import pytest
from scipy import stats

from whirly.lab.balance.figures import Change, Rate, Ratio


def estimate(figure, pairs):
    for pair in pairs:
        figure.add(pair)
    return figure.estimate()


def test_a_ratio_over_ones_is_students_mean():
    values = [3, 9, 4, 4, 7, 12]
    found = estimate(Ratio(), [(value, 1) for value in values])
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (found.value, found.low, found.high) == pytest.approx((6.5, *expected))


def test_too_few_games_give_no_estimate():
    assert estimate(Ratio(), [(3, 1)]) is None
    assert estimate(Ratio(), [(0, 0), (0, 0)]) is None
    assert Rate().estimate() is None
    assert Change().estimate() is None


def test_a_ratios_interval_allows_for_luck_shared_within_a_game():
    chance, covered = np.random.default_rng(1), 0
    for _ in range(300):
        turns = chance.integers(10, 40, 80)
        busts = chance.binomial(turns, chance.uniform(0.1, 0.5, 80))
        covered += not estimate(Ratio(), zip(busts, turns, strict=True)).excludes(0.3)
    assert 0.91 <= covered / 300 <= 0.99


def test_a_paired_change_covers_the_truth():
    chance, covered = np.random.default_rng(2), 0
    outcomes = np.array([(1, 0), (0, 1), (1, 1), (0, 0)])
    for _ in range(300):
        pairs = chance.choice(outcomes, 60, p=[0.4, 0.2, 0.1, 0.3]).tolist()
        covered += not estimate(Change(), pairs).excludes(0.2)
    assert covered / 300 >= 0.94


def test_a_few_games_that_agree_do_not_prove_there_is_no_change():
    found = estimate(Change(), [(1, 1), (0, 0), (0, 0)])
    assert found.low < -0.5 < 0.5 < found.high

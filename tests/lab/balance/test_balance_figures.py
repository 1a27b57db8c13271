import numpy as np
import pytest
from scipy import stats

from whirly.lab.balance.figures import Change, Rate, Ratio, RatioChange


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


def test_a_paired_change_in_a_mean_is_the_paired_t_interval():
    rng, change = np.random.default_rng(1), RatioChange()
    before = rng.normal(50, 20, 40)
    after = before + rng.normal(1, 1, 40)
    for new, old in zip(after, before, strict=True):
        change.add((new, 1), (old, 1))
    estimate = change.estimate()
    assert (estimate.low, estimate.high) == pytest.approx(
        tuple(stats.ttest_rel(after, before).confidence_interval())
    )
    assert change.estimate(together=10).low < estimate.low


def test_a_paired_change_in_a_ratio_covers_the_truth_about_95_times_in_100():
    rng, covered = np.random.default_rng(2), 0
    for _ in range(300):
        change, counts = RatioChange(), rng.integers(1, 9, 60)
        hits = rng.binomial(counts, 0.3)
        for count, old, new in zip(counts, hits, hits + rng.binomial(counts, 0.1), strict=True):
            change.add((new, count), (old, count))
        covered += not change.estimate().excludes(0.1)
    assert 272 <= covered <= 296

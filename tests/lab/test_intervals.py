import numpy as np
import pytest
from scipy import stats

from whirly.lab.intervals import (
    Estimate,
    Sample,
    burst_interval,
    difference,
    mean_interval,
    median_interval,
    rate_interval,
    rate_intervals,
    worst_departure,
)


@pytest.mark.parametrize(("hits", "trials"), [(0, 10), (10, 10), (51, 2000), (3000, 36000)])
def test_rates_get_scipys_exact_interval(hits, trials):
    exact = stats.binomtest(hits, trials).proportion_ci(1 - 0.05 / 12)
    found = rate_interval(hits, trials, together=12)
    assert (found.value, found.low, found.high) == pytest.approx((hits / trials, *exact))


def test_no_trials_tell_nothing():
    assert rate_interval(0, 0) == Estimate(0, 0, 1)
    assert mean_interval(Sample([1])) is None
    assert median_interval(Sample(range(5))) is None


def test_the_mean_gets_students_interval():
    values = [1, 1, 2, 3, 5, 8, 8]
    found = mean_interval(Sample(values))
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (found.value, found.low, found.high) == pytest.approx((4, *expected))


@pytest.mark.parametrize("size", [6, 7, 25, 100, 1001])
def test_the_median_gets_the_order_statistics_interval(size):
    values = np.arange(size)
    found = median_interval(Sample(values.tolist()))
    expected = stats.quantile_test(values).confidence_interval()
    assert (found.value, found.low, found.high) == (np.median(values), *expected)


def test_a_difference_of_rates_covers_the_truth():
    draws = np.random.default_rng(1).binomial(200, [0.3, 0.1], (2000, 2))
    found = [difference(rate_interval(a, 200), rate_interval(b, 200)) for a, b in draws]
    assert 0.95 <= np.mean([not each.excludes(0.2) for each in found]) < 0.99


def test_noise_is_not_taken_for_a_departure_but_bias_is():
    assert worst_departure(rate_intervals([55, 45, 50, 50], 200), 0.25).low == 0
    biased = worst_departure(rate_intervals([1000, 400, 300, 300], 2000), 0.25)
    assert 0.8 < biased.low < biased.value == 1 < biased.high


@pytest.mark.parametrize(
    ("races", "chance", "burst"), [(200, 0.01, 8), (1000, 0.004, 15), (50, 0.3, 3)]
)
def test_the_interval_on_a_count_that_comes_in_bursts_covers(races, chance, burst):
    random = np.random.default_rng(2)
    taps = (random.random((400, races)) < chance) * random.geometric(1 / burst, (400, races))
    found = [burst_interval(Sample(batch)) for batch in taps.tolist()]
    assert np.mean([not each.excludes(chance * burst) for each in found]) >= 0.93
    assert min(each.low for each in found) >= 0

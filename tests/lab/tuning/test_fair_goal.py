"""Tuning for fairness, on invented races whose bias is a known function of the track."""

import numpy as np
import pytest

from tests.track.samples import cone
from whirly.lab.tally import RaceJob, RaceTally, Trial
from whirly.lab.tuning.bias import departures, luck
from whirly.lab.tuning.run import tune
from whirly.racing.field import make_field
from whirly.racing.result import MarbleResult, RaceResult


def finishing_in(order, time=9):
    marbles = tuple(
        MarbleResult("marble 1", "marble 1", slot + 1, "finished", place, time, 5, 8, 3)
        for place, slot in enumerate(order, 1)
    )
    return RaceResult(1, "all_finished", time, 0, 0, marbles)


def sloped(random, marbles, slope):
    """The back slot finishes `slope` standard deviations sooner, and the front as much later."""
    return np.argsort(np.linspace(slope, -slope, marbles) + random.normal(size=marbles)).tolist()


@pytest.fixture
def tuned(monkeypatch):
    def run(slope, time=lambda track: 9, **options):
        """`slope` takes the launcher and the number of marbles."""
        random = np.random.default_rng(1)

        def race(job, _):
            marbles = len(job.field.entrants)
            order = sloped(random, marbles, slope(job.track.launcher, marbles))
            return Trial(finishing_in(order, time(job.track)))

        monkeypatch.setattr(RaceJob, "trial", race)
        return tune(cone(), goal="fair", seed=1, workers=1, **options)

    return run


def test_the_goal_is_met_at_the_defaults_where_the_bias_changes_sign(tuned):
    found = tuned(lambda cup, _: (cup.speed - 330) / 300, vary="launcher.speed=200:600", marbles=3)
    assert found.best["launcher.speed"] == pytest.approx(330, abs=15)
    assert found.headline == "The tuned track is better, and it meets its goal."


def test_better_for_one_field_and_worse_for_another_is_mixed(tuned):
    def slope(cup, marbles):
        return 1.0 * (cup.speed > 400) if marbles == 2 else 0.6 * (cup.speed < 400)

    found = tuned(slope, vary="launcher.speed=200:300", marbles=[2, 3], races=600, trials=3)
    assert [each.change for each in found.goals] == [1, -1]
    assert found.verdict == "mixed"


def test_a_real_gain_is_called_one_even_if_the_goal_is_unsettled(tuned):
    found = tuned(
        lambda cup, _: cup.speed > 400,
        vary="launcher.speed=200:300",
        marbles=4,
        races=400,
        trials=3,
    )
    assert (found.verdict, found.goals[0].status) == ("better", "unsettled")
    assert found.confirmation[0].figures["slot_bias"].real
    assert "really has less bias in wins" in found.summary
    assert "after 400 fresh races" in found.summary
    assert "on 400 fresh races of each track" in str(found)


def test_a_shape_may_not_buy_fairness_with_a_short_race(tuned):
    def time(track):
        return 3 if track.launcher.interval > 0.1 else 9

    options = {"shape": True, "marbles": 3, "races": 300, "trials": 40}
    found = tuned(lambda cup, _: 1 - 5 * cup.interval, time, **options)
    assert 0.05 < found.track.launcher.interval <= 0.1
    assert "changed the race's length" in str(found)


def tally_of(orders):
    tally = RaceTally(make_field(len(orders[0])))
    for order in orders:
        tally.add(finishing_in(order))
    return tally


def test_the_search_sees_a_slope_and_little_in_a_fair_track():
    random = np.random.default_rng(2)
    fair, biased = (tally_of([sloped(random, 12, s) for _ in range(500)]) for s in (0, 0.2))
    sizes = [np.linalg.norm(departures(each, ["win"], "slot", 1)) for each in (fair, biased)]
    assert sizes[0] < luck(fair) < sizes[1] == pytest.approx(0.33, abs=0.1)


def test_only_what_is_judged_counts():
    """Every slot wins its share, but the back one is last whenever it does not win."""
    rest = [0, 1, 2, 3]
    tally = tally_of([[w, *(s for s in rest if s != w)] for w in rest] * 500)
    win, last = (np.linalg.norm(departures(tally, [q], "slot", 1)) for q in ("win", "last"))
    assert win < 0.15 * last

"""Verdicts on made-up wins whose true rates are known, and on real races."""

from pathlib import Path

import numpy as np
import pytest

from whirly import fairness
from whirly.lab.fairness.verdict import Ruling
from whirly.lab.questions import Counts
from whirly.lab.share_tests import FixedTest
from whirly.lab.tally import RaceJob
from whirly.racing.field import make_field
from whirly.track.load import load_track

TRACKS = Path(__file__).parents[2] / "fixtures" / "tracks"


def rule(wins, *, tolerance=0.1, no_winner=0):
    test = FixedTest([1 / len(wins)] * len(wins), tolerance)
    labels = [f"slot {n + 1}" for n in range(len(wins))]
    return Ruling("win", "slot", test.look(Counts.of(wins)), labels, test, sum(wins) + no_winner)


def test_a_biased_track_is_named_with_the_size_of_its_bias():
    ruling = rule([675] * 11 + [2586])
    assert ruling.verdict == "biased"
    assert "slot 12 wins 3.1 times its share" in ruling.sentence


def test_a_real_edge_inside_the_band_is_fair_but_mentioned():
    ruling = rule([52_000, 48_000])
    assert ruling.verdict == "fair"
    assert "real edge, though inside the fair band: slot 1 wins 1.04 times" in ruling.sentence
    assert "edge" not in rule([50_100, 49_900]).sentence


def test_a_rate_outside_the_band_is_not_bias_while_its_interval_reaches_in():
    assert rule([60, 40]).verdict == "inconclusive"


def test_without_a_winner_nothing_is_decided():
    ruling = rule([0, 0], no_winner=50)
    assert (ruling.verdict, ruling.forecast) == ("inconclusive", None)


def test_races_without_a_winner_raise_the_forecast():
    doubled = 2 * rule([50, 50]).forecast.likely
    assert rule([50, 50], no_winner=100).forecast.likely == pytest.approx(doubled, rel=0.1)


@pytest.mark.parametrize("spread", [0, 0.05, 0.15])
def test_the_forecast_number_of_races_does_decide(spread):
    random, rates = np.random.default_rng(1), np.linspace(1 - spread, 1 + spread, 12) / 12
    firsts = [rule(wins) for wins in random.multinomial(2000, rates, 40)]
    forecasts = [each.forecast.likely for each in firsts if each.forecast.likely]
    decided = [
        rule(random.multinomial(races, rates)).verdict != "inconclusive" for races in forecasts
    ]
    assert len(decided) > 30
    assert np.mean(decided) >= 0.9
    assert f"and {firsts[0].forecast.likely:,} a 95% chance" in firsts[0].sentence


def test_a_ring_is_cleared():
    result = fairness(
        TRACKS / "ring.yaml",
        marbles="red=2,blue=1",
        load="listed",
        tolerance=0.4,
        seed=1,
        workers=1,
    )
    assert (result.verdicts.slot, result.verdicts.team, result.sound) == ("fair", "fair", True)


@pytest.mark.parametrize(("load", "by_team"), [("listed", "biased"), ("shuffled", "fair")])
def test_the_cone_is_biased_by_slot_and_by_team_only_when_listed(load, by_team):
    result = fairness(TRACKS / "cone.yaml", marbles="red=6,blue=6", load=load, seed=1, workers=1)
    assert result.verdicts.slot == "biased"
    assert result.verdicts.team == by_team
    assert result.races <= 500
    assert result.trend.high < 0, "the back of the cup finishes ahead"


def test_batches_with_neighbouring_seeds_share_no_race():
    track, field = load_track(TRACKS / "ring.yaml"), make_field(1)
    seeds = [RaceJob(track, field, seed)(index).seed for seed in (7, 8, 9) for index in range(30)]
    assert len(set(seeds)) == len(seeds)

"""The judge on made-up wins whose true rates are known, and on real races."""

from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from whirly.lab.fairness import fairness
from whirly.lab.fairness.counts import FairnessTally
from whirly.lab.fairness.findings import Findings
from whirly.lab.fairness.plan import make_plan, races_to_clear
from whirly.lab.fairness.verdict import Judge
from whirly.lab.tally import RaceJob
from whirly.racing.field import make_field
from whirly.track.load import load_track

TRACKS = Path(__file__).parents[2] / "fixtures" / "tracks"


def rule(wins, *, tolerance=0.1, together=None, no_winner=0):
    slots, decided = len(wins), int(sum(wins))
    judge = Judge(decided + no_winner, decided, tolerance, together or slots)
    return judge.rule("slot", [f"slot {n + 1}" for n in range(slots)], wins, [1 / slots] * slots)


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
    assert (ruling.verdict, ruling.races_needed) == ("inconclusive", None)


def test_races_without_a_winner_raise_the_forecast():
    assert rule([50, 50], no_winner=100).races_needed == 2 * rule([50, 50]).races_needed


@pytest.mark.parametrize("rates", [[0.25] * 4, [0.3, 0.24, 0.23, 0.23], [0.26, 0.24, 0.25, 0.25]])
def test_the_forecast_number_of_races_does_decide(rates):
    first = rule([round(1500 * rate) for rate in rates])
    assert first.verdict == "inconclusive"
    assert f"About {first.races_needed:,} races would decide" in first.sentence
    batches = np.random.default_rng(1).multinomial(first.races_needed, rates, 200)
    assert np.mean([rule(wins).verdict != "inconclusive" for wins in batches]) > 0.7


@pytest.mark.parametrize(("slots", "tolerance"), [(1, 0.1), (2, 0.02), (12, 0.1), (6, 1)])
def test_the_default_count_clears_a_fair_track_and_half_of_it_would_not(slots, tolerance):
    races = races_to_clear(make_field(slots), tolerance)

    def cleared(count):
        batches = np.random.default_rng(2).multinomial(count, [1 / slots] * slots, 200)
        rulings = [rule(wins, tolerance=tolerance, together=2 * slots) for wins in batches]
        return np.mean([ruling.verdict == "fair" for ruling in rulings])

    assert cleared(races) >= 0.93
    assert races <= 200 or cleared(races // 2) < 0.8


def test_on_the_ring_the_intervals_cover_as_claimed_and_enough_races_call_it_fair():
    track, field = load_track(TRACKS / "ring.yaml"), make_field("red=2,blue=1")
    whole = make_plan(track, field, seed=0, races=None, tolerance=0.2)
    pooled, batches, misses = FairnessTally(whole), 60, 0
    for seed in range(batches):
        plan = make_plan(track, field, seed=seed, races=40, tolerance=0.2)
        tally = FairnessTally(plan)
        for race in map(plan.job, range(plan.races)):
            tally.add(race)
            pooled.add(race)
        rulings = Findings(plan, tally).rulings
        misses += any(each.has_real_edge for ruling in rulings for each in ruling.contenders)
    assert misses <= stats.binom.ppf(0.99, batches, 0.05)
    assert pooled.races >= whole.races
    assert Findings(whole, pooled).fair


@pytest.mark.parametrize(("load", "by_team"), [("listed", True), ("shuffled", False)])
def test_the_cone_is_biased_by_slot_and_by_team_only_when_listed(load, by_team):
    result = fairness(
        TRACKS / "cone.yaml", marbles="red=6,blue=6", load=load, races=350, seed=1, workers=1
    )
    assert result.verdicts.slot == "biased"
    assert (result.verdicts.team == "biased") == by_team


def test_batches_with_neighbouring_seeds_share_no_race():
    track, field = load_track(TRACKS / "ring.yaml"), make_field(1)
    seeds = [RaceJob(track, field, seed)(index).seed for seed in (7, 8, 9) for index in range(30)]
    assert len(set(seeds)) == len(seeds)

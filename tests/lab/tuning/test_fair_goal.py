"""Tuning for fairness, on invented races whose bias is a known function of the track."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.track.samples import cone
from whirly.lab.batches import open_pool
from whirly.lab.tally import RaceJob
from whirly.lab.tuning import screening, summary
from whirly.lab.tuning.outcome import Tuning
from whirly.lab.tuning.plan import make_plan
from whirly.lab.tuning.profile import SlotProfile
from whirly.racing.result import MarbleResult, RaceResult
from whirly.track.load import load_track

COURSE = Path(__file__).parents[2] / "fixtures" / "format2" / "track.yaml"


def invented(random, marbles, slope):
    """The back slot finishes `slope` standard deviations sooner, and the front as much later."""
    order = np.argsort(np.linspace(slope, -slope, marbles) + random.normal(size=marbles)).tolist()
    results = tuple(
        MarbleResult("marble 1", "marble 1", slot + 1, "finished", place, 9, 5, 8, 3)
        for place, slot in enumerate(order, 1)
    )
    return RaceResult(1, "all_finished", 9, 0, 0, results)


@pytest.fixture
def tuned(monkeypatch):
    def tune(slope, **options):
        """`slope` takes the launch speed and the number of marbles."""
        random = np.random.default_rng(1)

        def race(job, _):
            marbles = len(job.field.entrants)
            return invented(random, marbles, slope(job.track.launcher.speed, marbles))

        monkeypatch.setattr(RaceJob, "__call__", race)
        tuning = Tuning(make_plan(cone(), goals=["fair"], seed=1, **options))
        with open_pool(1) as pool:
            tuning.run(pool)
        return tuning

    return tune


def test_the_goal_is_met_at_the_defaults_where_the_bias_changes_sign(tuned):
    tuning = tuned(
        lambda speed, _: (speed - 330) / 300, vary=["launcher.speed=200:600"], marbles=[3]
    )
    assert tuning.winner.values["launcher.speed"] == pytest.approx(330, abs=15)
    assert (tuning.verdict, tuning.attainments()[0].status) == ("better", "met")


def test_better_for_one_field_and_worse_for_another_is_mixed(tuned):
    def slope(speed, marbles):
        return 1.0 * (speed > 400) if marbles == 2 else 0.4 * (speed < 400)

    tuning = tuned(slope, vary=["launcher.speed=200:300"], marbles=[2, 3], races=600, trials=3)
    assert [each.change for each in tuning.attainments()] == [1, -1]
    assert tuning.verdict == "mixed"


def test_a_gain_that_the_worst_slot_does_not_show_is_explained(tuned):
    options = {"vary": ["launcher.speed=200:300"], "marbles": [12], "races": 400, "trials": 3}
    tuning = tuned(lambda speed, _: 0.35 * (speed > 400), **options)
    assert (tuning.verdict, tuning.attainments()[0].row.direction) == ("better", 0)
    assert "Taken over all the slots" in summary.summary(tuning)


@pytest.mark.parametrize("places", [1, 3, None])
def test_a_profile_gives_the_size_of_a_slope_and_its_own_noise(places):
    random, slopes = np.random.default_rng(2), []
    for _ in range(40):
        profile = SlotProfile(24, "slot", places=places)
        for _ in range(60):
            profile.add(invented(random, 24, 0.15))
        parts, variance = profile.parts()
        slopes.append(parts[0])
    assert np.mean(slopes) == pytest.approx(0.29, abs=0.08)
    assert np.std(slopes) == pytest.approx(variance**0.5, rel=0.3)


def test_screening_reaches_every_stage_and_mover_but_no_material():
    plan = make_plan(load_track(COURSE), vary=[], goals=["fair"], marbles=[3])
    keys = screening.Screening(plan).keys
    assert {"launcher.speed", "hole.opens", "spinners.0.speed", "stages.0.slope"} < set(keys)
    assert {"stages.0.spinners.0.speed", "stages.0.gates.0.opens"} < set(keys)
    assert not [key for key in keys if "friction" in key or "tilt" in key]


def test_an_edge_of_one_lane_is_a_part_of_its_own():
    race, profile = (
        invented(np.random.default_rng(1), 12, 0),
        SlotProfile(12, "slot", places=1, lanes=2),
    )
    for winner in [2, 4, 6, 8, 10, 12] * 10:
        order = [winner, *(slot for slot in range(1, 13) if slot != winner)]
        marbles = (replace(m, slot=slot) for m, slot in zip(race.marbles, order, strict=True))
        profile.add(replace(race, marbles=tuple(marbles)))
    slope, bend, lane, rest = profile.parts()[0]
    assert lane > 5 * max(abs(slope), abs(bend), rest)

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests.track.samples import QUICK
from whirly import tune
from whirly.errors import WhirlyError
from whirly.lab.batches import open_pool
from whirly.lab.intervals import Estimate
from whirly.lab.tally import RaceJob, RaceTally
from whirly.lab.tuning.candidate import Candidate, flaws, race
from whirly.lab.tuning.confirmation import Confirmation
from whirly.lab.tuning.goals import parse_goals
from whirly.lab.tuning.plan import make_plan
from whirly.lab.tuning.screening import Screening
from whirly.lab.tuning.search import Search
from whirly.track.load import load_track, track_from_text

TRACK = track_from_text(QUICK, "quick.yaml")
COURSE = Path(__file__).parents[2] / "fixtures" / "format2" / "track.yaml"
DRAG = {"surface.rolling_resistance": np.array([0.02, 0.06])}
SMALL = {"marbles": np.arange(3, 4), "races": 80, "trials": 12, "seed": 1, "workers": 1}


def plan(**changes):
    usual = {"vary": ["surface.rolling_resistance=0.01:0.06"], "goals": ["duration=4"]}
    return make_plan(TRACK, **{**usual, "marbles": ["3"], "seed": 1, "races": 80, **changes})


@pytest.fixture
def pool():
    with open_pool(1, None) as pool:
        yield pool


@pytest.mark.parametrize(
    ("values", "why"),
    [
        ({"launcher.speed": 400}, None),
        ({"hole.radius": 5}, "invalid"),
        ({"launcher.speed": 0}, "early_drop"),
        ({"time_limit": 1}, "jams"),
    ],
)
def test_candidates_are_rejected_for_cause(pool, values, why):
    candidate = Candidate(plan(), values)
    if not candidate.rejection:
        candidate.begin(plan().conditions, 1, 10)
        race(pool, [candidate], 10, int)
        candidate.judge({})
    assert candidate.rejection == why


def test_needing_taps_is_a_jam_unless_it_is_a_freak():
    field = plan().fields[0]
    one, tally = RaceJob(TRACK, field, 1)(0), RaceTally(field)
    for taps in [1] + [0] * 49:
        tally.add(replace(one, taps=taps))
    assert flaws(tally, TRACK, None)["jams"] == 0
    tally.add(replace(one, taps=1))
    assert flaws(tally, TRACK, None)["jams"] > 1


def test_bad_candidates_get_few_races_and_the_confirmation_gets_fresh_seeds(pool, monkeypatch):
    seeds, trial = [], RaceJob.trial

    def noted(job, index):
        seeds.append(job.race_seed(index))
        return trial(job, index)

    monkeypatch.setattr(RaceJob, "trial", noted)
    search = Search(plan(trials=24))
    search.run(pool, int)
    assert (search.trials, search.races, search.best.races) == (24, len(seeds), 80)
    assert min(each.races_run for each in search.candidates) == 10
    searched = set(seeds)
    seeds.clear()
    Confirmation(search.plan, search.best.track, search.plan.conditions[0]).compare(pool, int)
    assert len(set(seeds) - searched) == 80


def test_a_target_is_aimed_at_and_a_range_is_kept_inside():
    duration, story = parse_goals(["duration=20", "story=0.5:1"])
    assert [duration.miss(value) for value in (17, 20, 21)] == [-3, 0, 1]
    assert [story.miss(value) for value in (0.5, 0.7, 1)] == pytest.approx([-1, 0, 0])
    assert duration.distance(Estimate(17, 16, 18)) == Estimate(2, 1, 3)
    assert duration.distance(Estimate(21, 19.5, 22)) == Estimate(0, 0, 1)


def test_a_goal_may_be_a_function_of_a_batchs_result():
    found = tune(TRACK, goal=lambda batch: -np.median(batch.durations), vary=DRAG, **SMALL)
    assert found.best["surface.rolling_resistance"] < 0.03
    assert (found.verdict, found.goals[0].status) == ("better", "met")
    assert found.document()["options"]["goals"] == ["lambda(result)"]


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        (lambda batch: batch.sound, "must return a number to make small, not True"),
        (lambda batch: batch.nothing, "raised AttributeError"),
        (7, "--goal 7"),
    ],
)
def test_a_goal_that_cannot_be_used_is_refused(goal, cause):
    with pytest.raises(WhirlyError, match=cause):
        tune(TRACK, goal=goal, vary=DRAG, **SMALL)


def test_a_stops_goal_loads_the_thunderball():
    assert plan(goals=["stops=0.3"]).fields[0].thunderball


def test_screening_reaches_every_stage_and_mover_but_no_material_or_jitter():
    keys = Screening(make_plan(load_track(COURSE), goals=["fair"], marbles=[3])).keys
    assert {"launcher.speed", "hole.opens", "spinners.0.speed", "stages.0.slope"} < set(keys)
    assert {"stages.0.spinners.0.speed", "stages.0.gates.0.opens"} < set(keys)
    assert not [k for k in keys for word in ("friction", "tilt", "jitter", "spread") if word in k]


def test_a_wider_range_is_advised_only_where_the_track_could_take_it():
    planned = plan(vary=["launcher.interval=0:0.5"])
    [interval] = planned.knobs
    further = [interval.could_go_further(planned.track, value) for value in (0, 0.25, 0.5)]
    assert further == [False, False, True]


def test_a_key_that_the_file_leaves_out_can_be_varied():
    knobs = plan(vary=["hole.opens=0:5", "marble.rolling_resistance=0:0.1"]).knobs
    assert [knob.was for knob in knobs] == [0, 0.04]

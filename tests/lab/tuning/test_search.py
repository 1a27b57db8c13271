from dataclasses import replace

import pytest

from tests.track.samples import QUICK
from whirly.lab.batches import open_pool
from whirly.lab.intervals import Estimate
from whirly.lab.tally import RaceJob, RaceTally
from whirly.lab.tuning.candidate import Candidate, rejection
from whirly.lab.tuning.confirmation import Confirmation
from whirly.lab.tuning.goals import parse_goals
from whirly.lab.tuning.outcome import Tuning
from whirly.lab.tuning.plan import make_plan
from whirly.track.load import track_from_text

TRACK = track_from_text(QUICK, "quick.yaml")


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
        candidate.race(pool, 10, lambda _: None)
    assert candidate.rejection == why
    assert (candidate.score is None) == bool(why)


def test_needing_taps_is_a_jam_unless_it_is_a_freak():
    field = plan().fields[0]
    race, tally = RaceJob(TRACK, field, 1)(0), RaceTally(field)
    for taps in [1] + [0] * 49:
        tally.add(replace(race, taps=taps))
    assert rejection(tally, TRACK) is None
    tally.add(replace(race, taps=1))
    assert rejection(tally, TRACK) == "jams"


def test_bad_candidates_get_few_races_and_the_confirmation_gets_fresh_seeds(pool, monkeypatch):
    seeds, run = [], RaceJob.__call__

    def noted(job, index):
        seeds.append((race := run(job, index)).seed)
        return race

    monkeypatch.setattr(RaceJob, "__call__", noted)
    tuning = Tuning(plan(trials=12))
    tuning.search.explore(pool, lambda _: None)
    tuning.search.settle(pool, lambda _: None)
    ranking, searched = tuning.search.ranking(), set(seeds)
    assert (ranking[0].races, ranking[len(ranking) // 2].races) == (80, 10)
    seeds.clear()
    Confirmation(tuning.plan, tuning.winner.track, tuning.plan.fields[0]).compare(pool, int)
    assert len(set(seeds) - searched) == 80


def test_a_miss_is_counted_in_tolerances_on_either_side():
    (goal,) = parse_goals(["duration=20"])
    assert goal.miss(Estimate(17, 16, 18)) == Estimate(3, 2, 4)
    assert goal.miss(Estimate(21, 19.5, 22)) == Estimate(1, 0, 2)


def test_a_stops_goal_loads_the_thunderball():
    assert plan(goals=["stops=0.3"]).fields[0].thunderball


def test_a_value_close_to_either_end_of_its_range_is_noticed():
    speed, lanes = plan(vary=["launcher.speed=300:700", "launcher.lanes=1:3"]).knobs
    assert [speed.is_near_an_end(value) for value in (307, 500, 690)] == [True, False, True]
    assert not lanes.is_near_an_end(3)


def test_a_wider_range_is_advised_only_where_the_track_could_take_it():
    planned = plan(vary=["launcher.interval=0:0.5"])
    [interval] = planned.knobs
    further = [interval.could_go_further(planned.track, value) for value in (0, 0.25, 0.5)]
    assert further == [False, False, True]


def test_a_key_that_the_file_leaves_out_can_be_varied():
    knobs = plan(vary=["hole.opens=0:5", "marble.rolling_resistance=0:0.1"]).knobs
    assert [knob.was for knob in knobs] == [0, 0.04]

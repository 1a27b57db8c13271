"""When a batch stops and what it concludes, on invented races."""

from dataclasses import replace

import numpy as np
import pytest

from tests.track.samples import cone
from whirly.lab.fairness import summary
from whirly.lab.fairness.batch import FairnessBatch
from whirly.lab.fairness.findings import Findings
from whirly.lab.fairness.groups import grouping
from whirly.lab.fairness.plan import Trial, make_plan
from whirly.lab.fairness.record import fairness_record, survey_record
from whirly.lab.fairness.survey import Survey
from whirly.racing.field import make_field
from whirly.racing.result import MarbleResult, Opening, RaceResult


def trials(edges, *, seed=1, pull=0):
    """Each slot wins in proportion to its edge. With `pull`, a faster launch helps too."""
    random, slots = np.random.default_rng(seed), range(1, len(edges) + 1)
    while True:
        speeds, knocks = random.normal(size=(2, len(edges)))
        order = np.argsort(-np.log(edges) - pull * speeds - random.gumbel(size=len(edges)))
        marbles = tuple(
            MarbleResult("marble 1", "marble 1", slots[i], "finished", place, place, 5, 8, 3)
            for place, i in enumerate(order, 1)
        )
        openings = tuple(map(Opening, speeds, [0] * len(edges), knocks))
        yield Trial(RaceResult(1, "all_finished", 9, 0, 0, marbles), openings)


def plan(marbles, **options):
    return make_plan(cone(), make_field(marbles), seed=1, **options)


def raced(edges, *, pull=0, **options):
    batch = FairnessBatch(plan(len(edges), **options))
    batch.take(trials(edges, pull=pull))
    return Findings(batch)


def test_it_stops_at_the_same_race_however_results_arrive_or_are_looked_at():
    batch, source = FairnessBatch(plan(3, tolerance=0.2)), trials([1, 1, 1])
    while not batch.finished:
        batch.take([next(source) for _ in range(73)])
        Findings(batch)
    assert fairness_record(Findings(batch)) == fairness_record(raced([1, 1, 1], tolerance=0.2))
    assert batch.overall == "fair"
    assert batch.tally.races < batch.plan.races


def test_the_cap_ends_it_as_inconclusive_and_an_exact_count_is_always_run():
    capped = raced([1] * 4, max_races=130)
    assert (capped.tally.races, capped.complete) == (130, True)
    assert capped.slot.verdict == "inconclusive"
    assert "130 races (the cap)" in summary.description(capped)
    assert (raced([9, 1]).tally.races, raced([9, 1], races=300).tally.races) == (100, 300)


def test_later_races_stop_at_the_winner_and_count_only_towards_wins():
    batch = FairnessBatch(plan(2, tolerance=0.01, max_races=1100))
    source = trials([1, 1])
    batch.take([next(source) for _ in range(1000)])
    batch.take(Trial(replace(each.result, ending="time_limit")) for each in source)
    record = fairness_record(Findings(batch))
    assert (record["races"], record["whole_races"], record["timed_out"]) == (1100, 1000, 0)
    assert sum(slot["wins"] for slot in record["slots"]) == 1100
    assert sum(slot["last"]["rate"] for slot in record["slots"]) == pytest.approx(1)
    short, whole = batch.job(1000).result, plan(2, every_row=True).job(1000).result
    assert (short.ending, whole.ending) == ("decided", "all_finished")
    assert short.marbles[0] == whole.marbles[0]


@pytest.mark.parametrize(("timed_out", "sound"), [(2, True), (3, False)])
def test_over_one_time_out_in_a_hundred_is_not_sound(timed_out, sound):
    batch, source = FairnessBatch(plan(2, races=200)), trials([1, 1])
    batch.take([Trial(replace(next(source).result, ending="time_limit"))] * timed_out)
    batch.take(source)
    assert batch.tally.sound == sound


def test_groups_find_a_large_fields_bias_before_any_slot_does():
    found = raced(np.linspace(1.6, 0.4, 40))
    assert not any(each.outside for each in found.slot.contenders)
    assert found.slot.verdict == "biased"
    assert "with slots " in found.slot.sentence


def test_a_large_field_can_be_cleared_by_quarters_and_thirds_alone():
    found = raced([1] * 25, by="quarter", tolerance=0.25)
    groups = fairness_record(found)["groups"]
    assert (groups["quarter"]["verdict"], groups["third"]["verdict"]) == ("fair", "fair")
    assert (found.fair, found.slot.verdict) == (True, "inconclusive")
    thirds = [(each["first"], each["last"], each["share"]) for each in groups["third"]["groups"]]
    assert thirds == [(1, 8, 8 / 25), (9, 17, 9 / 25), (18, 25, 8 / 25)]


def test_a_field_smaller_than_its_groups_has_one_slot_in_each():
    assert grouping(3, "tenth").names == ["1", "2", "3"]


def test_the_trend_shows_an_edge_that_wins_cannot_yet():
    found = raced(np.linspace(1.25, 0.75, 12), races=200)
    assert not any(each.has_real_edge for each in found.slot.contenders)
    assert "Place follows slot" in summary.trend(found)
    assert "behind the front" in summary.trend(found)
    assert "No trend" in summary.trend(raced([1] * 12, races=200))


def test_the_winning_is_put_down_to_the_factor_that_decided_it():
    explained = fairness_record(raced([1] * 6, pull=3, races=300))["explained"]
    assert explained["launch_speed"]["share"] > 0.4
    assert explained["launch_speed"]["favours"] == "higher"
    assert explained["release_time"] is None
    assert explained["early_knocks"]["share"] < 0.01
    assert explained["early_knocks"]["favours"] is None


def test_a_departure_that_overturns_the_verdict_is_named():
    survey = Survey([plan(2, tolerance=0.5)], real_table=True)
    survey.batches[0].take(trials([1, 1]))
    for _, batch in survey.retrials():
        batch.take(trials([19, 1] if batch.plan.track.launcher.pour_jitter else [1, 1]))
    (found,) = survey.findings()
    assert (found.findings.fair, found.fair, survey.complete) == (True, False, True)
    assert summary.real_table_sentence(found.retrials).endswith("overturned by an uneven pour.")


def test_the_verdict_on_several_fields_is_the_worst():
    survey = Survey([plan(2, tolerance=0.5), plan(3, tolerance=0.5)])
    for batch, edges in zip(survey.batches, ([19, 1], [1, 1, 1]), strict=True):
        batch.take(trials(edges))
    record = survey_record(survey, survey.findings())
    assert [each["verdicts"]["slot"] for each in record["fields"]] == ["biased", "fair"]
    assert (record["verdicts"]["slot"], len(record["slots"])) == ("biased", 3)

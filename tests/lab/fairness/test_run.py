"""When a batch stops and what it concludes, on invented races."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest

from tests.track.samples import cone
from whirly.lab.fairness.groups import grouping
from whirly.lab.fairness.plan import make_plan
from whirly.lab.fairness.result import fairness_result, survey_result
from whirly.lab.fairness.run import FairnessBatch, Survey
from whirly.lab.tally import Trial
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


def raced(edges, *, pull=0, source=None, **options):
    batch = FairnessBatch(plan(len(edges), **options))
    batch.take(source or trials(edges, pull=pull))
    return fairness_result(batch)


def lagging(marbles, chance):
    """Wins are fair, but slot 1 is sometimes sent to the back when it has not won."""
    random = np.random.default_rng(2)
    for race, *_ in trials([1] * marbles):
        winner, *rest = race.marbles
        if random.random() < chance:
            rest.sort(key=lambda marble: marble.slot == 1)
        placed = (replace(m, place=n, time=n) for n, m in enumerate([winner, *rest], 1))
        yield Trial(replace(race, marbles=tuple(placed)))


def test_it_stops_at_the_same_race_however_results_arrive_or_are_looked_at():
    batch, source = FairnessBatch(plan(4, tolerance=0.2)), trials([1] * 4)
    while not batch.finished:
        batch.take([next(source) for _ in range(73)])
        fairness_result(batch)
    assert fairness_result(batch).document() == raced([1] * 4, tolerance=0.2).document()
    assert batch.overall == "fair"
    assert batch.tally.races < batch.plan.races


def test_the_cap_ends_it_as_inconclusive_and_an_exact_count_is_always_run():
    capped = raced([1] * 4, max_races=130)
    assert (capped.races, capped.complete, capped.verdicts.slot) == (130, True, "inconclusive")
    assert "130 races (the cap)" in str(capped)
    assert (raced([9, 1]).races, raced([9, 1], races=300).races) == (100, 300)


def test_fair_wins_earn_no_green_tick_while_one_slot_comes_last_too_often():
    found = raced([1] * 6, source=lagging(6, 0.15), tolerance=0.2, races=3000)
    assert (found.verdicts.slot, found.verdicts.last) == ("fair", "biased")
    assert (found.verdicts.overall, found.verdicts.stopped, found.fair) == ("biased", None, False)
    assert str(found).startswith("Biased: slot 1 comes last 1.")
    wins = raced([1] * 6, source=lagging(6, 0.15), tolerance=0.2, judge="win")
    assert (wins.fair, wins.verdicts.last) == (True, None)


def test_judging_more_makes_no_plain_bias_slower_to_call():
    edges = np.linspace(1.8, 0.2, 8)
    every, wins = raced(edges), raced(edges, judge="win")
    assert every.races <= wins.races and every.verdicts.slot == "biased"
    every, last = (raced([1] * 6, source=lagging(6, 0.5), judge=j) for j in (None, "last"))
    assert every.races == last.races == 100


def test_a_borderline_track_stops_early_and_says_what_was_shown():
    found = raced([1.3, 0.9, 0.9, 0.9], tolerance=0.3, judge="win")
    record = found.document()
    assert (found.verdicts.overall, found.complete, record["gave_up"]) == (
        "inconclusive",
        True,
        True,
    )
    assert found.races < 0.7 * record["options"]["races"]
    assert f"every slot is within {math.ceil(100 * found.bias.high)}% of its share" in found.answer


def test_a_small_batch_of_a_fair_track_shows_no_noise_and_no_empty_rows():
    found = raced([1] * 12, races=150)
    assert found.bias.value > 0.3
    assert found.answer.startswith("Inconclusive: 150 races cannot tell whether every slot is")
    assert not re.search("Taps|Time-outs|No winner|Mass|tested|team|follows", str(found))


@pytest.mark.parametrize(
    ("marbles", "thunderball", "judge", "judged"),
    [
        (12, False, None, "win podium last"),
        (12, True, None, "win podium stopped"),
        (3, False, None, "win last"),
        (1, True, None, "win"),
        (4, True, " Last, wins", "win last"),
        (4, True, ["stopped", "podium"], "podium stopped"),
    ],
)
def test_what_is_judged(marbles, thunderball, judge, judged):
    field = make_field(marbles, thunderball=thunderball)
    assert make_plan(cone(), field, seed=1, judge=judge).judged == tuple(judged.split())


def test_later_races_stop_once_they_have_been_judged():
    batch = FairnessBatch(plan(2, tolerance=0.01, max_races=1100, judge="win"))
    source = trials([1, 1])
    batch.take([next(source) for _ in range(1000)])
    batch.take(Trial(replace(each.result, ending="time_limit")) for each in source)
    record = fairness_result(batch).document()
    assert (record["races"], record["whole_races"], record["timed_out"]) == (1100, 1000, 0)
    assert sum(slot["wins"] for slot in record["slots"]) == 1100
    assert sum(slot["last"]["rate"] for slot in record["slots"]) == pytest.approx(1)
    finishers = [
        sum(marble.place is not None for marble in plan(6, judge=judge).races_job(1000).marbles)
        for judge in ("win", "win,podium", None)
    ]
    assert finishers == [1, 3, 6]


@pytest.mark.parametrize(("timed_out", "sound"), [(2, True), (3, False)])
def test_over_one_time_out_in_a_hundred_is_not_sound(timed_out, sound):
    batch, source = FairnessBatch(plan(2, races=200)), trials([1, 1])
    batch.take([Trial(replace(next(source).result, ending="time_limit"))] * timed_out)
    batch.take(source)
    assert batch.tally.sound == sound


def test_a_track_that_cannot_pass_is_not_raced_to_the_cap():
    jammed = (Trial(replace(race, ending="time_limit")) for race, *_ in trials([1] * 4))
    assert raced([1] * 4, source=jammed).races == 1000
    race = next(trials([1] * 4)).result
    stopped = tuple(replace(m, outcome="stopped", place=None, time=None) for m in race.marbles)
    batch = FairnessBatch(make_plan(cone(), make_field(4, thunderball=True), seed=1))
    batch.take([Trial(replace(race, ending="blocked", marbles=stopped))] * 200)
    assert (batch.tally.races, batch.overall) == (100, "inconclusive")
    assert fairness_result(batch).answer == "Inconclusive: no race had a winner."


def test_groups_find_a_large_fields_bias_before_any_slot_does():
    found = raced(np.linspace(1.6, 0.4, 40), judge="win")
    assert found.bias.low < 0.1
    assert found.verdicts.slot == "biased"
    assert "with slots " in found.answer


def test_a_large_field_can_be_cleared_by_quarters_and_thirds_alone():
    found = raced([1] * 25, by="quarter", tolerance=0.25)
    groups = found.document()["groups"]
    assert (groups["quarter"]["verdict"], groups["third"]["verdict"]) == ("fair", "fair")
    assert (found.fair, found.verdicts.slot, found.verdicts.podium) == (
        True,
        "inconclusive",
        "fair",
    )
    thirds = [(each["first"], each["last"], each["share"]) for each in groups["third"]["groups"]]
    assert thirds == [(1, 8, 8 / 25), (9, 17, 9 / 25), (18, 25, 8 / 25)]


def test_a_field_smaller_than_its_groups_has_one_slot_in_each():
    assert grouping(3, "tenth").names == ["1", "2", "3"]


def test_the_trend_shows_an_edge_that_wins_cannot_yet():
    found = raced(np.linspace(1.25, 0.75, 12), races=200)
    assert found.bias.low == 0
    assert re.search("Place follows slot: .* behind the front", str(found))


def test_the_winning_is_put_down_to_the_factor_that_decided_it():
    explained = raced([1] * 6, pull=3, races=300).document()["explained"]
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
    found = survey_result(survey)
    assert (found.standing, found.fair, found.complete) == ("fair", False, True)
    assert found.summary.endswith("overturned by an uneven pour.")


def test_with_several_fields_the_verdicts_are_the_worst_and_the_figures_stand_in_fields():
    survey = Survey([plan(2, tolerance=0.5), plan(4, tolerance=0.5)])
    for batch, edges in zip(survey.batches, ([19, 1], [1] * 4), strict=True):
        batch.take(trials(edges))
    found = survey_result(survey)
    record = found.document()
    assert [each["verdicts"]["slot"] for each in record["fields"]] == ["biased", "fair"]
    assert (record["verdicts"]["overall"], record["verdicts"]["podium"]) == ("biased", "fair")
    assert not {"slots", "bias", "races", "duration", "story"} & record.keys()
    assert ("marbles" in record["options"], found.slots, found.bias) == (False, (), None)
    assert found.answer == "Biased with 2 marbles; fair with 4 marbles."


def test_a_field_that_has_not_raced_yet_keeps_the_whole_from_being_fair():
    survey = Survey([plan(2, tolerance=0.5), plan(3, tolerance=0.5)])
    survey.batches[0].take(trials([1, 1]))
    found = survey_result(survey)
    assert (found.verdicts.overall, found.complete, found.fair) == ("inconclusive", False, False)

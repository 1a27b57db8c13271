"""Counts, effects and the report, on scripted races."""

import re
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

from whirly.lab.fairness.plan import FairnessPlan, Trial
from whirly.lab.fairness.record import fairness_record
from whirly.lab.fairness.survey import Survey
from whirly.lab.report.fairness import fairness_report
from whirly.racing.field import make_field
from whirly.racing.result import MarbleResult, RaceResult
from whirly.track.load import load_track

CONE = Path(__file__).parents[2] / "fixtures" / "tracks" / "cone.yaml"


def survey_of(marbles, scripts, *, thunderball=False, **overrides):
    """A script is the finishers' slots and times, the ending, and optionally each slot's mass."""
    field = make_field(marbles, thunderball=thunderball, load="listed")
    track = load_track(CONE, overrides=overrides)
    survey = Survey([FairnessPlan(track, field, 1, len(scripts), 0.1)])
    for number, script in enumerate(scripts, 1):
        survey.batches[0].add(Trial(scripted_race(field, 100 + number, *script)))
    return survey


def findings_of(*arguments, **options):
    return survey_of(*arguments, **options).findings()[0].findings


def report_of(survey):
    return fairness_report(
        survey, survey.findings(), "whirly fairness --seed 1", lambda _, seed: f"watch {seed}"
    )


def scripted_race(field, seed, times, ending, masses=None):
    rest = [slot for slot in range(1, len(field.entrants) + 1) if slot not in times]
    left = "stopped" if ending == "blocked" else "stuck"
    marbles = []
    for place, slot in enumerate([*times, *rest], 1):
        entrant, mass = field.entrants[slot - 1], masses[slot - 1] if masses else 5.4
        fate = ("finished", place, times[slot]) if slot in times else (left, None, None)
        marbles.append(MarbleResult(entrant.name, entrant.team, slot, *fate, mass, 8.0, 5.0))
    duration = 120.0 if ending == "time_limit" else max(times.values(), default=9.0)
    return RaceResult(seed, ending, duration, int(ending == "time_limit"), 2, tuple(marbles))


MIXED = [
    ({4: 10.0, 3: 10.5, 2: 11.0, 1: 12.0}, "all_finished"),
    ({4: 10.0, 1: 10.01}, "blocked"),
    ({}, "blocked"),
    ({2: 8.0}, "time_limit"),
]


def test_every_race_is_counted_and_rates_are_over_those_with_a_winner():
    record = fairness_record(findings_of("red=3,blue=1", MIXED, thunderball=True))
    assert (record["races"], record["no_winner"], record["timed_out"]) == (4, 1, 1)
    slots = record["slots"]
    assert [slot["rate"] for slot in slots] == [0, 1 / 3, 0, 2 / 3]
    assert [slot["top_three"]["rate"] for slot in slots] == [1 / 3, 2 / 3, 1 / 3, 2 / 3]
    assert [slot["last"]["rate"] for slot in slots] == [2 / 3, 1 / 3, 0, 0]
    assert [slot["stopped"] for slot in slots] == [1, 2, 2, 1]
    assert [(team["share"], team["wins"]) for team in record["teams"]] == [(0.75, 1), (0.25, 2)]
    assert (record["stopped"]["mean"], record["taps"]["max"]) == (1.5, 1)
    watch = record["watch"]
    assert (watch["closest"]["seed"], watch["longest"]["seed"]) == (102, 104)
    assert [race["race"] for race in watch["timed_out"]] == [4]


@pytest.mark.parametrize(
    ("pull", "finding"),
    [(1, "A heavier marble has"), (-1, "A lighter marble has"), (0, "No edge shows")],
)
def test_an_effect_of_mass_is_told_apart_from_a_lucky_slot(pull, finding):
    random = np.random.default_rng(3)
    scripts = []
    for masses in random.uniform(5, 6, (600, 5)):
        winner = np.argmax(pull * masses + random.normal([0, 0, 0, 0, 0.5], 0.5)) + 1
        scripts.append(({int(winner): 10.0}, "blocked", masses.tolist()))
    mass, radius = findings_of(5, scripts, **{"marble.mass_tolerance": 0.1}).effects
    assert mass.sentence.startswith(finding)
    assert mass.real == bool(pull)
    assert radius.upper_half is None


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.addresses, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for key, value in attributes if re.search("src|href", key)]

    def handle_data(self, data):
        self.text += data


def test_the_report_is_self_contained_and_names_stay_text():
    names = {"<script>x</script>": 2, "$\\bad{$": 1, "青 & co": 1}
    page = Page(report_of(survey_of(names, MIXED, thunderball=True, name="<b>Bold</b>")))
    assert not {"script", "b"} & set(page.tags)
    assert all(address.startswith(("data:", "#")) for address in page.addresses)
    assert all(page.text.count(name) >= 2 for name in names), "in the chart and in the table"
    parts = ["Not sound", "Inconclusive by slot", "Wins by slot", "Why", "the best", "the worst"]
    parts += ["Places by slot", "Durations"]
    parts += ["Thunderball's stops", "watch 102", "whirly fairness --seed 1"]
    positions = [page.text.index(part) for part in parts]
    assert positions == sorted(positions)
    assert (page.tags.count("svg"), page.tags.count("img")) == (9, 1)


def test_a_batch_without_a_winner_still_has_a_report():
    assert "no race had a winner" in report_of(survey_of(1, [({}, "time_limit")]))


def test_the_picture_shows_the_field_that_raced():
    def circles(marbles):
        page = Page(report_of(survey_of(marbles, [({}, "blocked")])))
        return next(each for each in page.addresses if "svg" in each).count("%3Ccircle")

    one = circles(2) - circles(1)
    assert one > 0
    assert circles(9) - circles(1) == 8 * one

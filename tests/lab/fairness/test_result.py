"""Counts, effects and the report, on scripted races."""

import re
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pytest

from whirly.lab.fairness import result
from whirly.lab.fairness.plan import FairnessPlan
from whirly.lab.fairness.run import Survey
from whirly.lab.questions import questions_for
from whirly.lab.report.blocks import Figure
from whirly.lab.tally import Trial
from whirly.racing.field import make_field
from whirly.racing.result import MarbleResult, RaceResult
from whirly.track.load import load_track

CONE = Path(__file__).parents[2] / "fixtures" / "tracks" / "cone.yaml"


def survey_of(marbles, scripts, *, thunderball=False, **overrides):
    """A script is the finishers' slots and times, the ending, and optionally each slot's mass."""
    field = make_field(marbles, thunderball=thunderball, load="listed")
    track = load_track(CONE, overrides=overrides)
    survey = Survey([FairnessPlan(track, field, 1, len(scripts), 0.1, judged=questions_for(field))])
    for number, script in enumerate(scripts, 1):
        survey.batches[0].add(Trial(scripted_race(field, 100 + number, *script)))
    return survey


def record_of(*arguments, **options):
    return result.survey_result(survey_of(*arguments, **options)).document()


def report_of(survey):
    return result.survey_result(survey).page()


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
    record = record_of("red=3,blue=1", MIXED, thunderball=True)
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
    [(1, "Heavier has"), (-1, "Lighter has"), (0, "No edge shows")],
)
def test_an_effect_of_mass_is_told_apart_from_a_lucky_slot(pull, finding):
    random = np.random.default_rng(3)
    scripts = []
    for masses in random.uniform(5, 6, (600, 5)):
        winner = np.argmax(pull * masses + random.normal([0, 0, 0, 0, 0.5], 0.5)) + 1
        scripts.append(({int(winner): 10.0}, "blocked", masses.tolist()))
    survey = survey_of(5, scripts, **{"marble.mass_tolerance": 0.1})
    effects = result.survey_result(survey).document()["effects"]
    assert f"Mass: {finding}" in str(result.survey_result(survey))
    assert (effects["mass"]["real"], effects["radius"]["upper_half"]) == (bool(pull), None)


def test_a_figure_is_written_once_and_is_in_the_json_the_summary_and_the_page(monkeypatch):
    def spread(_key, _label, sample):
        return Figure("longest", max(sample.counts), "Longest wait", f"{max(sample.counts):g} s")

    monkeypatch.setattr("whirly.lab.fairness.figures._seconds", spread)
    found = result.survey_result(survey_of(4, MIXED))
    assert found.document()["longest"] == 120
    assert "Longest wait: 120 s" in str(found)
    assert "<span>Longest wait</span><strong>120 s</strong>" in found.page()


def test_a_terminal_gets_a_line_for_each_verdict_and_no_rates_that_are_only_noise():
    scripts = [({1: 9.0, 2: 10.0}, "all_finished")]
    few, many = (result.survey_result(survey_of(2, scripts * races)) for races in (3, 60))
    assert "Wins        inconclusive  too few races to tell" in str(few)
    assert "won" not in str(few) and "won" in Page(few.page()).text
    assert "Last place  biased  slot 2 comes last 2.0 times its share" in str(many)
    assert re.search(r"^1 +60 +100.0% +\* 2.00 +\* 0.00$", str(many), re.MULTILINE)


def test_a_thunderball_that_stops_nobody_holds_up_no_verdict():
    scripts = [({1: 9.0, 2: 10.0}, "all_finished"), ({2: 9.0, 1: 10.0}, "all_finished")] * 2000
    verdicts = record_of(2, scripts, thunderball=True)["verdicts"]
    assert (verdicts["stopped"], verdicts["overall"]) == (None, "fair")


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
    parts = ["Not sound", "Wins: inconclusive", "By slot", "By team"]
    parts += ["Places by slot", "Durations"]
    parts += ["Thunderball's stops", "seed=102"]
    positions = [page.text.index(part) for part in parts]
    assert positions == sorted(positions)
    assert (page.tags.count("svg"), page.tags.count("img")) == (7, 1)


def test_a_batch_without_a_winner_still_has_a_report():
    assert "No race had a winner" in report_of(survey_of(1, [({}, "time_limit")]))


def test_the_picture_shows_the_field_that_raced():
    def circles(marbles):
        page = Page(report_of(survey_of(marbles, [({}, "blocked")])))
        return next(each for each in page.addresses if "svg" in each).count("%3Ccircle")

    one = circles(2) - circles(1)
    assert one > 0
    assert circles(9) - circles(1) == 8 * one

import json
import shlex
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.track.samples import QUICK
from whirly.formats.json_files import read_record
from whirly.lab.tuning import run
from whirly.lab.tuning.search import Search
from whirly.track.load import load_track, parse_overrides, track_from_record
from whirly.track.model import track_record
from whirly.track.warnings import track_warnings

SAMPLE = Path(__file__).parent.parent / "fixtures" / "format1" / "tune.json"
SMALL = ("--marbles", 3, "--races", 40, "--trials", 8, "--seed", 1, "--workers", 1)
DRAG = ("--vary", "surface.rolling_resistance=0.01:0.06")


@pytest.fixture
def tune(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("quick.yaml").write_text(QUICK)
    return lambda *flags: cli("tune", "quick.yaml", *SMALL, *flags)


def test_it_meets_a_duration_and_rewrites_only_what_changed(tune):
    flags = ("--goal", "duration=5", "--trials", 20, "--set", "marble.mass=6", "--out", "new.yaml")
    record = json.loads(tune(*DRAG, *flags, "--json").out)
    duration = record["confirmation"][0]["figures"]["duration"]
    assert record["verdict"] == "better"
    assert duration["after"]["value"] == pytest.approx(5, rel=0.05)
    assert track_record(load_track("new.yaml")) == record["tuned_track"] | {"name": "new"}
    best = record["best"]["surface.rolling_resistance"]
    assert Path("new.yaml").read_text().startswith(QUICK.replace("0.04", str(best)))


def test_the_result_is_the_same_on_any_number_of_workers(tune):
    flags = (*DRAG, "--vary", "launcher.lanes=1:2", "--goal", "fair", "--marbles", 2, "--json")
    alone = tune(*flags).out
    assert tune(*flags, "--workers", 2).out == alone
    record = json.loads(alone)
    assert [goal["marbles"] for goal in record["goals"]] == [3, 2]
    assert record["best"]["launcher.lanes"] in (1, 2)
    assert "holds only for 3 and 2 marbles" in record["summary"]


def test_a_key_without_effect_is_no_better_and_its_goal_out_of_reach(tune):
    status, out, _ = tune(
        "--vary", "time_limit=50:90", "--goal", "duration=30", "--report", "r.html"
    )
    assert status == 0
    assert "not clearly better" in out
    assert "the goal duration=30 is not met" in out
    assert "The search" in Path("r.html").read_text(encoding="utf-8")


def test_nothing_is_written_when_every_candidate_is_rejected(tune):
    keys = ("--vary", "time_limit=0.1:0.5", "--vary", "hole.radius=5:15")
    status, out, err = tune(
        *keys, "--goal", "duration=5", "--out", "new.yaml", "--report", "r.html"
    )
    assert status == 0
    assert "every candidate was rejected" in out
    assert "new.yaml was not written" in err
    assert not Path("new.yaml").exists()


def test_a_hazard_that_the_search_brought_in_is_warned_of(tune):
    err = tune("--vary", "thunderball.radius=9:12", "--goal", "stops=0").err
    assert "in the tuned track, thunderball.radius" in err


def test_ctrl_c_shows_the_best_so_far_and_writes_no_track(tune, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Search, "_hold_the_final", interrupt)
    monkeypatch.setattr("whirly.lab.tuning.result.TuneResult.page", lambda *_: "so far")
    Path("r.html").write_text("finished")
    outputs = "--out", "new.yaml", "--report", "r.html", "--json"
    status, out, _ = tune(*DRAG, "--goal", "duration=5", *outputs)
    assert (Path("r.html").read_text(), Path("r.part.html").read_text()) == ("finished", "so far")
    record = json.loads(out)
    assert (status, record["verdict"], record["confirmation"]) == (130, "unconfirmed", [])
    assert record["best"]
    assert not Path("new.yaml").exists()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--vary hole.radius=9:15", "--goal"),
        ("--vary hole.radus=9:15 --goal fair", "did you mean hole.radius?"),
        ("--vary hole.radius=15:9 --goal fair", "LOW must be less than HIGH"),
        ("--vary hole.radius=9 --goal fair", "LOW:HIGH"),
        ("--vary hole.radius=9:inf --goal fair", "finite"),
        ("--vary hole.radius=1:5 --goal fair", "every candidate is invalid"),
        ("--vary launcher.kind=1:2 --goal fair", "not a number"),
        ("--vary launcher.lanes=1.2:1.8 --goal fair", "whole number"),
        ("--vary pegs.0.radius=2:6 --goal fair", "no pegs.0.radius"),
        ("--vary hole.radius=9:15 --vary Hole.Radius=9:12 --goal fair", "twice"),
        ("--vary hole.radius=9:15 --goal fiar", "did you mean fair?"),
        ("--vary hole.radius=9:15 --goal duration", "needs a value"),
        ("--vary hole.radius=9:15 --goal duration=-1", "seconds"),
        ("--vary hole.radius=9:15 --goal stops=30", "from 0 to 1"),
        ("--vary hole.radius=9:15 --goal stops=0.1 --goal stops=0.2", "contradicts"),
        ("--goal story=2", "from 0 to 1"),
        ("--goal story=0.6:0.2", "LOW must be less than HIGH"),
        ("--goal duration=5 --judge win", "--judge says what --goal fair asks for"),
        ("--goal fair --judge first", "--judge takes"),
        ("--shape --vary surface.slope=0.1:0.3", "--shape chooses this key itself"),
        ("--vary hole.radius=9:15 --goal fair --trials 0", "--trials"),
        ("--vary hole.radius=9:15 --goal fair --races 0", "--races"),
        ("--vary hole.radius=9:15 --goal fair --out quick.yaml", "this command reads it"),
        ("--vary hole.radius=9:15 --goal fair --out .", "folder"),
    ],
)
def test_bad_input_is_named(tune, flags, words):
    status, out, err = tune(*flags.split())
    assert (status, out) == (2, "")
    assert words in err


def test_the_format_1_sample_opens_and_keeps_its_keys(tune):
    sample = read_record(SAMPLE, ["tune"])
    assert track_from_record(sample["track"]) != track_from_record(sample["tuned_track"])
    assert set(sample) <= set(json.loads(tune(*DRAG, "--goal", "duration=5", "--json").out))


def test_without_vary_it_finds_the_numbers_that_matter_here_and_in_the_library(tune):
    ran = tune("--goal", "duration=5", "--trials", 3, "--json", "--report", "r.html")
    record = json.loads(ran.out)
    keys = [each["key"] for each in record["screening"]]
    assert keys[0] == "surface.rolling_resistance"
    assert list(record["best"]) == keys[: len(record["best"])]
    assert keys.index("launcher.angle") >= len(record["best"])
    assert record["optimiser"] == {"library": "cmaes", "version": version("cmaes")}
    assert "What moves the goal" in Path("r.html").read_text(encoding="utf-8")
    options = {"marbles": 3, "races": 40, "trials": 3, "seed": 1, "workers": 1}
    result = run.tune("quick.yaml", goal="duration=5", **options)
    assert (result.best, result.summary) == (record["best"], record["summary"])


def test_a_later_stages_numbers_are_varied_and_rewritten(cli, tmp_path):
    course, out = SAMPLE.parents[1] / "format2" / "track.yaml", tmp_path / "new.yaml"
    flags = ("--vary", "stages.0.spinners.0.speed=100:200", "--vary", "stages.1.hole.radius=12:15")
    effort = ("--marbles", 1, "--races", 10, "--trials", 3, "--seed", 1, "--workers", 1)
    ran = cli("tune", course, *flags, "--goal", "duration=20", *effort, "--out", out, "--json")
    best, stages = json.loads(ran.out)["best"], load_track(out).stages
    assert [stages[0].spinners[0].speed, stages[1].hole.radius] == list(best.values())


def test_a_shape_is_written_with_its_comments_and_keeps_the_races_length(tune):
    Path("quick.yaml").write_text(f"# Mine\n{QUICK}")
    flags = ("--shape", "--judge", "win,last", "--trials", 16, "--out", "new.yaml")
    record = json.loads(tune(*flags, "--json", "--report", "r.html").out)
    old, new = load_track("quick.yaml"), load_track("new.yaml")
    assert track_record(new) == record["tuned_track"] | {"name": "new"}
    assert Path("new.yaml").read_text().startswith("# Mine\n")
    assert (new.launcher.lanes, track_warnings(new)) == (1, track_warnings(old))
    figures = record["confirmation"][0]["figures"]
    assert {"slot_bias", "last_bias"} == {key for key in figures if key.endswith("_bias")}
    before, after = (figures["duration"][side]["value"] for side in ("before", "after"))
    assert after == pytest.approx(before, rel=0.25)
    assert "--shape --goal fair --judge win,last" in Path("r.html").read_text(encoding="utf-8")


def test_without_out_a_shape_is_given_as_settings_that_load(tune):
    ran = tune("--shape", "--goal", "story=0.2:1", "--trials", 4, "--json")
    settings = shlex.split(ran.err.partition("add: ")[2].splitlines()[0])[1::2]
    track = load_track("quick.yaml", overrides=parse_overrides(settings))
    assert track_record(track) == json.loads(ran.out)["tuned_track"]


def test_on_a_real_table_each_departure_has_its_own_status(tune):
    ran = tune(*DRAG, "--goal", "duration=1:60", "--real-table", "--trials", 3, "--json")
    record = json.loads(ran.out)
    statuses = {goal["departure"]: goal["status"] for goal in record["goals"]}
    assert {None, "a rougher floor", "an uneven pour"} < statuses.keys()
    assert set(statuses.values()) == {"met"}
    assert len(record["confirmation"]) == 1

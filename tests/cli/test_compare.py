import json
from dataclasses import asdict
from pathlib import Path

import pytest

from tests.track.samples import QUICK, RING
from whirly.cli.progress import ProgressBar
from whirly.formats.json_files import read_record
from whirly.lab.comparison.api import compare
from whirly.track.load import track_from_record

SAMPLE = Path(__file__).parent.parent / "fixtures" / "format1" / "compare.json"
SMALL = ("--marbles", 3, "--races", 40, "--seed", 1, "--workers", 1)


@pytest.fixture
def pair(tmp_path):
    a, b = tmp_path / "a.yaml", tmp_path / "b.yaml"
    a.write_text(QUICK)
    b.write_text(QUICK.replace("0.04", "0.02") + "name: <Slow>")
    return a, b


def test_a_longer_race_is_a_real_difference(cli, pair):
    status, out, _ = cli("compare", *pair, *SMALL, "--thunderball", "--json")
    record = json.loads(out)
    duration = record["figures"]["duration"]
    assert (status, record["kind"], record["races"]) == (0, "compare", 40)
    assert duration["real"]
    assert duration["difference"]["low"] > 0
    assert duration["difference"]["value"] == duration["b"]["value"] - duration["a"]["value"]
    assert {"slot_bias", "lead_changes", "taps", "stops", "stopped_bias"} < set(record["figures"])
    assert record["story"]["b"]["late"]["value"] == record["figures"]["story_late"]["b"]["value"]


def test_a_track_never_differs_from_itself_and_set_applies_to_both(cli, pair):
    out = cli("compare", *pair, *SMALL, "--set", "surface.rolling_resistance=0.03").out
    assert "No real difference between A and B." in out


def test_its_races_are_those_of_fairness(cli, pair):
    ours = json.loads(cli("compare", *pair, *SMALL, "--json").out)["slots"]["b"]
    theirs = json.loads(cli("fairness", pair[1], *SMALL, "--json").out)["slots"]
    assert [slot["wins"] for slot in ours] == [slot["wins"] for slot in theirs]


def test_the_report_has_both_pictures(cli, pair, tmp_path):
    assert cli("compare", *pair, *SMALL, "--report", tmp_path / "r.html").status == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert page.count('<img src="data:image/svg+xml') == 2
    assert "&lt;Slow&gt;" in page
    assert "longer races" in page


def test_one_race_that_nobody_wins_still_gives_an_answer(cli, pair):
    ran = cli("compare", *pair, *SMALL, "--races", 1, "--set", "time_limit=0.1", "--json")
    assert json.loads(ran.out)["figures"]["slot_bias"]["difference"] is None


def test_ctrl_c_gives_the_figures_so_far_and_spares_a_report(cli, pair, monkeypatch, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(ProgressBar, "advance", interrupt)
    monkeypatch.setattr("whirly.lab.report.result.StudyResult.page", lambda *_: "so far")
    (report := tmp_path / "r.html").write_text("finished")
    status, out, _ = cli("compare", *pair, *SMALL, "--json", "--report", report)
    assert (report.read_text(), (tmp_path / "r.part.html").read_text()) == ("finished", "so far")
    record = json.loads(out)
    assert (status, record["complete"]) == (130, False)
    assert 0 < record["races"] < 40


def test_bad_input_is_refused_before_any_race(cli, pair):
    for flags, words in [
        (("--races", 0), "--races"),
        (("--marbles", 200), f"{RING}: this track's ring"),
        (("--report", pair[0]), "this command reads it"),
    ]:
        status, out, err = cli("compare", pair[0], RING, *flags)
        assert (status, out) == (2, "")
        assert words in err


def test_the_format_1_sample_opens_and_keeps_its_keys(cli, pair):
    sample = read_record(SAMPLE, ["compare"])
    assert track_from_record(sample["track"]) != track_from_record(sample["track_b"])
    today = json.loads(cli("compare", *pair, *SMALL, "--json").out)
    assert set(sample) <= set(today)
    assert set(sample["figures"]) <= set(today["figures"])


def test_every_field_is_compared_here_and_in_the_library(cli, pair, tmp_path):
    flags = ("--marbles", "2-3", "--marbles", 5, "--races", 10, "--seed", 1, "--workers", 1)
    ran = cli("compare", *pair, *flags, "--json", "--report", tmp_path / "r.html")
    record = json.loads(ran.out)
    assert [len(each["options"]["marbles"]) for each in record["fields"]] == [2, 3, 5]
    assert not {"figures", "slots", "races"} & record.keys()
    assert [each["verdicts"]["b"]["podium"] for each in record["fields"]] == [
        None,
        None,
        "inconclusive",
    ]
    assert "Bias by the size of the field" in (tmp_path / "r.html").read_text(encoding="utf-8")
    result = compare(*pair, marbles=[2, 3, 5], races=10, seed=1, workers=1)
    assert (result.verdict, result.summary) == (record["verdict"], record["summary"])
    assert asdict(result.fields[0])["figures"] == record["fields"][0]["figures"]

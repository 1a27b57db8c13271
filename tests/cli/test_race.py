import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pygame
import pytest

from tests.history.samples import stored_result
from tests.track.samples import CONE

FEW = ("race", CONE, "--marbles", "red=2,blue=1", "--seed", 4)


def test_json_is_one_document_with_the_contracts_keys(cli, tmp_path):
    ran = cli(*FEW, "--json", "--set", "hole.radius=14")
    record = json.loads(ran.out)
    assert (ran.status, ran.err) == (0, "")
    assert (record["kind"], record["format"], record["seed"]) == ("race", 1, 4)
    assert record["engine"].keys() == {"version", "trial", "pymunk", "numpy", "platform"}
    assert (record["track"]["hole"], record["track"]["time_limit"]) == (
        {"radius": 14, "opens": 0},
        120,
    )
    assert (record["ending"], record["taps"]) == ("all_finished", 0)
    assert [marble["place"] for marble in record["marbles"]] == [1, 2, 3]
    assert {"name", "team", "slot", "outcome", "time"} <= record["marbles"][0].keys()
    (tmp_path / "race.json").write_text(ran.out)
    assert stored_result(tmp_path / "race.json").result.duration == record["duration"]


def test_the_table_shows_the_order_and_a_seed_that_repeats_it(cli):
    table = cli("race", CONE, "--marbles", 3, "--headless").out
    seed = table.splitlines()[0].split()[-1]
    marbles = json.loads(cli("race", CONE, "--marbles", 3, "--json", "--seed", seed).out)["marbles"]
    assert sorted(marbles, key=lambda marble: table.index(marble["name"])) == marbles
    assert f"{marbles[0]['time']:.3f} s" in table


def test_stuck_marbles_are_named(cli):
    assert "Stuck: red 1, red 2, blue 1." in " ".join(
        cli(*FEW, "--headless", "--load", "listed", "--set", "time_limit=1").out.split()
    )


def test_a_narrow_thunderball_brings_a_warning(cli):
    ran = cli(*FEW, "--json", "--thunderball", "--set", "thunderball.radius=10")
    assert json.loads(ran.out)["ending"] == "all_finished"
    assert "Thunderball" in ran.err


def test_the_trace_follows_every_ball_sixty_times_a_second(cli, tmp_path):
    record = json.loads(cli(*FEW, "--thunderball", "--json", "--trace", tmp_path / "t.csv").out)
    trace = pd.read_csv(tmp_path / "t.csv")
    assert list(trace.columns) == ["time", "name", "x", "y", "vx", "vy"]
    assert set(trace.name) == {"red 1", "red 2", "blue 1", "thunderball"}
    assert trace.groupby("name").time.diff().max() == pytest.approx(1 / 60)
    winner = record["marbles"][0]
    assert 0 <= winner["time"] - trace[trace.name == winner["name"]].time.max() <= 1 / 60


def test_a_screenshot_has_the_size_asked_for(cli, tmp_path):
    assert cli(*FEW, "--screenshot", tmp_path / "s.png", "--at", 2, "--size", "640x400").status == 0
    assert pygame.image.load(tmp_path / "s.png").get_size() == (640, 400)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--seed -1", "seed"),
        ("--seed 1000000000000000", "15 digits"),
        ("--marbles 501", "500"),
        ("--set hole.radus=14", "radius"),
        ("--set hole.radius", "hole.radius=14"),
        ("--at 3", "--screenshot"),
        ("--screenshot s.jpg", "s.png"),
        ("--screenshot s.png --at nan", "--at"),
        ("--screenshot s.png --size 10x10", "160"),
        ("--size 640x400", "something to draw"),
        ("--names names.txt --marbles 3", "only one"),
        ("--names .", "folder"),
        ("--trace .", "folder"),
        ("--trace nowhere/t.csv", "no folder"),
    ],
)
def test_bad_flags_are_refused_and_write_nothing(cli, flags, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = cli("race", CONE, "--json", *flags.split())
    assert (ran.status, ran.out, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in ran.err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_names_headless():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {key: value for key, value in os.environ.items() if key not in hidden}
    command = [sys.executable, "-m", "whirly", "race"]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert ran.returncode == 2
    assert "--headless" in ran.stderr


def test_a_headless_race_keeps_no_timeline(cli, monkeypatch):
    monkeypatch.setattr("whirly.racing.recorder.Recorder.__init__", None)
    assert cli(*FEW, "--headless", "--set", "time_limit=1").status == 0


def test_what_the_host_set_is_marked_on_the_picture(cli, monkeypatch, tmp_path):
    labellings = []
    monkeypatch.setattr(
        "whirly.view.race.video.screenshot.save_screenshot",
        lambda *_, labelling, **__: labellings.append(labelling),
    )
    flags = ("--load", "listed", "--set", "time_limit=0.1", "--screenshot", tmp_path / "s.png")
    cli("race", "classic", "--seed", 1, *flags)
    assert labellings[0].marks == ("Chosen seed", "Listed order", "Changed track")


def test_a_table_of_names_is_read_by_the_column_and_encoding_given(cli, tmp_path):
    (tmp_path / "n.csv").write_text("Name;Pet\nAnn;Łoś\nBo;Żuk\n", encoding="cp1250")
    flags = ("--names", tmp_path / "n.csv", "--column", "Pet", "--encoding", "cp1250")
    record = json.loads(cli("race", CONE, *flags, "--set", "time_limit=0.1", "--json").out)
    assert [marble["name"] for marble in record["options"]["marbles"]] == ["Łoś", "Żuk"]


def test_a_race_that_may_be_long_says_so_before_it_starts(cli, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("whirly.racing.fast.lone_race", interrupt)
    monkeypatch.setattr("whirly.cli.cost.worst_seconds", lambda track, field: 600)
    ran = cli(*FEW, "--headless")
    assert ran.status == 130 and "may be long" in ran.err


def test_when_files_are_held_open_those_really_written_are_named(cli, tmp_path, monkeypatch):
    def held_open(*_):
        raise PermissionError

    pytest.importorskip("av")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Path, "replace", held_open)
    monkeypatch.setattr(
        "whirly.view.race.story.running_order.RunningOrder.moments", lambda *_: [0.0]
    )
    files = ["--trace", "a.csv", "--screenshot", "a.png", "--video", "a.mp4"]
    ran = cli(*FEW, *files, "--size", "320x240")
    said = [Path(line[6:]) for line in ran.err.splitlines() if line.startswith("Wrote ")]
    assert [path.name for path in said if path.exists()] == ["a-2.csv", "a-2.png", "a-2.mp4"]

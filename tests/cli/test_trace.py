"""`--trace` and `whirly.trace`, and the timeline of the same races."""

import csv
import json

import numpy as np
import pandas as pd
import pytest

import whirly
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.racing.timeline import STAGE, X, Y
from whirly.racing.trace import write_trace
from whirly.track.course import compile_course

SURFACE = {"radius": 80, "slope": 0.4, "rolling_resistance": 0.08}
BOWL = {"surface": SURFACE, "launcher": {"radius": 62, "speed": 300}}
COURSE = BOWL | {"stages": [{"kind": "bowl", "surface": SURFACE}]}


def test_a_course_is_traced_in_each_stages_own_coordinates(cli, tmp_path):
    whirly.save_track(COURSE, track := tmp_path / "course.yaml")
    ran = cli("race", track, "--marbles", 3, "--seed", 1, "--json", "--trace", tmp_path / "t.csv")
    table = pd.read_csv(tmp_path / "t.csv")
    assert list(table.columns) == ["time", "name", "x", "y", "vx", "vy", "stage"]
    assert np.hypot(table.x, table.y).max() < SURFACE["radius"]
    for marble in json.loads(ran.out)["marbles"]:
        first, second = (rows for _, rows in table[table.name == marble["name"]].groupby("stage"))
        assert (set(first.stage), set(second.stage)) == ({1}, {2})
        assert second.time.min() - first.time.max() > 0.1  # in the chute
        assert 0 <= marble["time"] - second.time.max() <= 1 / 60

    rows = pd.DataFrame(whirly.trace(track, marbles=3, seed=1).rows)
    pd.testing.assert_frame_equal(rows, table, check_dtype=False, atol=1e-4)


def test_the_arrays_are_the_race_that_is_shown():
    track = whirly.load_track(COURSE)
    motion, shown = whirly.trace(track, marbles=3, seed=2), Race(track, make_field(3), 2)
    assert motion.race == shown.finish() == whirly.race(track, marbles=3, seed=2)
    assert motion.names == tuple(ball.name for ball in shown.timeline.balls)
    frames = shown.timeline.frames[: len(motion.time)]
    assert np.array_equal(np.isnan(motion.x), motion.stage == 0)
    for i, stage in enumerate(compile_course(track).stages):
        here = motion.stage == i + 1
        assert np.array_equal(here, frames[..., STAGE] == i)
        places = np.stack([motion.x[here], motion.y[here]], axis=1) + stage.origin
        assert places == pytest.approx(frames[here][:, [X, Y]], abs=1e-3)
    with pytest.raises(ValueError, match="read-only"):
        motion.x[0] = 0


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    names = ["=1+1", "Zoë", 'Lee, "Bo"', "007", "{0}"]
    track = whirly.load_track(BOWL, overrides={"time_limit": 0.1})
    write_trace(track, make_field(names), 1, tmp_path / "t.csv")
    rows = list(csv.DictReader((tmp_path / "t.csv").read_text("utf-8").splitlines()))
    assert [row["name"] for row in rows[:5]] == ["'=1+1", "Zoë", 'Lee, "Bo"', "'007", "{0}"]
    assert (rows[0]["time"], rows[-1]["time"]) == ("0.0", "0.1")


def test_a_plug_is_stamped_when_it_seats_though_marbles_beyond_it_race_on():
    lidded = {"kind": "bowl", "surface": SURFACE, "hole": {"opens": 8}}
    track = whirly.load_track(BOWL | {"stages": [lidded]})
    field = make_field(3, thunderball=True)
    for seed in range(50):
        race = Race(track, field, seed)
        if {marble.outcome for marble in race.finish().marbles} == {"finished", "stopped"}:
            break
    (seat,) = (event for event in race.timeline.events if event.kind == "seat")
    assert (seat.ball, seat.stage, race.result.ending) == (3, 0, "blocked")
    assert seat.time < 8 < race.result.duration

"""Forecasts, and the odds of a whole race."""

import csv
import math

import numpy as np
import pytest

import whirly
from whirly.racing import forecast as forecasting
from whirly.racing import start
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.racing.forecast import Moment, forecast, shrunk_shares
from whirly.track.load import load_track


@pytest.fixture(autouse=True)
def few_roll_outs(monkeypatch):
    monkeypatch.setattr(forecasting, "_MOST_ROLL_OUTS", 24)


def test_the_odds_run_until_the_winner_is_out_and_leave_the_race_as_it_is(tmp_path):
    odds = whirly.odds("classic", marbles=5, seed=3)
    assert odds.race == whirly.race("classic", marbles=5, seed=3)
    winner = odds.race.marbles[0]
    assert odds.time.tolist() == list(range(math.ceil(winner.time)))
    assert odds.win.sum(axis=1) == pytest.approx(1, abs=1e-5)
    assert odds.win[0].max() < 0.6
    assert odds.names[odds.win[-1].argmax()] == winner.name
    assert odds.stopped is None
    assert "<svg" in odds.report(tmp_path / "odds.html").read_text(encoding="utf-8")


def test_the_file_holds_what_python_gives(cli, tmp_path):
    ran = cli("race", "classic", "--marbles", 3, "--seed", 5, "--odds", path := tmp_path / "o.csv")
    assert ran.status == 0
    heading, *rows = csv.reader(path.read_text(encoding="utf-8").splitlines())
    expected = whirly.odds("classic", marbles=3, seed=5).rows
    assert heading == list(expected) == ["time", "name", "win"]
    assert [(float(t), n, float(w)) for t, n, w in rows] == [*zip(*expected.values(), strict=True)]


def test_the_odds_cannot_go_over_another_output(cli, tmp_path):
    ran = cli("race", "--odds", tmp_path / "a.csv", "--trace", tmp_path / "a.csv")
    assert ran.status == 2
    assert "another of this command's outputs" in ran.err


def test_a_forecast_is_blind_to_the_chance_that_is_still_to_come(monkeypatch):
    ramp = {"kind": "ramp", "width": 200, "length": 600, "slope": 0.1, "inlet": {"spread": 30}}
    track, field = load_track("classic", overrides={"stages": [ramp]}), make_field(6)
    before = fast_race(track, field, 2), forecast(track, field, 2, 3)
    monkeypatch.setattr(start, "chance_states", lambda _: (12345, 67890))
    assert fast_race(track, field, 2) != before[0]
    assert forecast(track, field, 2, 3).win.tolist() == before[1].win.tolist()


def test_costly_roll_outs_are_fewer(monkeypatch):
    moment = Moment(load_track("classic"), make_field(4), 1, 0)
    assert len(list(moment.roll_outs())) == 24
    monkeypatch.setattr(forecasting, "_MOVES", 1)
    assert len(list(moment.roll_outs())) == 8


def test_the_thunderball_s_stops_are_foretold_until_the_race_ends():
    track, field = load_track("classic"), make_field(8, thunderball=True)
    races = (fast_race(track, field, seed) for seed in range(50))
    result = next(race for race in races if race.ending == "blocked" and race.marbles[1].place)
    last = forecast(track, field, result.seed, math.ceil(result.duration) - 1)
    assert last.win is None
    stopped = sum(marble.outcome == "stopped" for marble in result.marbles)
    assert last.stops.mean == pytest.approx(stopped, abs=0.5)
    assert forecast(track, field, result.seed, math.ceil(result.duration)) is None


def test_a_marble_that_is_knocked_out_has_no_chance():
    track, field = load_track("classic", overrides={"laps": 2, "knockout": 1}), make_field(3)
    result = fast_race(track, field, 1)
    chances = forecast(track, field, 1, int(result.marbles[0].time) - 2).win
    out = [entrant.name == result.marbles[-1].name for entrant in field.entrants]
    assert (chances == 0).tolist() == out


def test_where_the_last_wins_the_odds_are_of_coming_last():
    track, field = load_track("classic"), make_field(4)
    result = fast_race(track, field, 1)
    chances = forecast(track, field, 1, int(result.duration), last_wins=True).win
    assert field.entrants[chances.argmax()].name == result.marbles[-1].name


def test_counts_that_luck_explains_stay_near_even_and_those_that_it_cannot_are_believed():
    level = np.zeros(8)
    assert np.ptp(shrunk_shares(np.array([4, 0, 2, 3, 1, 2, 1, 3]), level, 10)) < 0.05
    assert shrunk_shares(np.array([0, 0, 70, 0, 30, 0, 0, 0]), level, 1)[2] == pytest.approx(
        0.7, 0.02
    )
    by_standing = shrunk_shares(np.array([7, 5, 0, 3, 1, 0, 0, 0]), np.arange(8), 1)
    assert by_standing[2] > 3 * by_standing[7] > 0

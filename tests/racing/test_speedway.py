"""What the default track promises. Its verdicts take too many races for a test."""

import numpy as np
import pytest

from whirly.lab.story import places_by_slot
from whirly.lab.tally import RaceJob
from whirly.racing.field import make_field
from whirly.track.course import compile_course
from whirly.track.load import load_track


def job(marbles, told=0, **field):
    return RaceJob(load_track("speedway"), make_field(marbles, **field), 1, told=told)


@pytest.fixture(scope="module")
def trials():
    return list(map(job(12, told=150).trial, range(150)))


def test_it_is_a_poured_spiral_with_nothing_that_moves():
    track = load_track("speedway")
    stages = compile_course(track).stages
    assert track.spirals
    assert track.pegs
    assert not any(stage.movers or stage.floor.opens for stage in stages)
    assert track.launcher.kind == "cup"
    assert max(track.launcher.speed_jitter, stages[-1].arrival.speed_jitter) <= 0.05


def test_the_halfway_standings_say_much_but_not_all(trials):
    halfway, _, leader_wins = np.mean([trial.story for trial in trials], axis=0)
    assert halfway >= 0.5
    assert 0.2 <= leader_wins <= 0.5


def test_nine_races_in_ten_keep_their_pace(trials):
    first, *_, last = np.array([[m.time for m in trial.result.marbles] for trial in trials]).T
    assert np.mean((first >= 12) & (first <= 25) & (last - first <= 15)) >= 0.9


def test_no_slot_is_far_from_the_middle_place(trials):
    places = np.array([places_by_slot(trial.result) for trial in trials])
    errors = places.std(axis=0) / np.sqrt(len(places))
    assert max(abs(places.mean(axis=0) - 6.5) / errors) < 3.5


def test_the_thunderball_stops_about_half_and_anything_from_none_to_all():
    races = map(job(12, thunderball=True), range(150))
    stops = [sum(marble.outcome == "stopped" for marble in race.marbles) for race in races]
    assert 0.35 <= np.mean(stops) / 12 <= 0.65
    assert set(stops) == set(range(13))

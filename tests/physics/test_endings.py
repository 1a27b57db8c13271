from collections import Counter

import pytest

from tests.physics.samples import EVERY_TRACK, short_name, stopped
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.track.load import load_track


def races(source, marbles, count, thunderball=False, **overrides):
    track = load_track(source, overrides={k.replace("__", "."): v for k, v in overrides.items()})
    field = make_field(marbles, thunderball=thunderball)
    return [fast_race(track, field, seed) for seed in range(count)]


@pytest.mark.parametrize("source", EVERY_TRACK, ids=short_name)
def test_small_and_large_fields_end_by_themselves(source):
    largest = 50 if "ring" in short_name(source) else 200
    small = [*races(source, 1, 5), *races(source, 30, 4)]
    assert {race.ending for race in [*small, *races(source, largest, 1)]} == {"all_finished"}
    assert sum(race.taps for race in small) == 0


def test_the_cup_pours_five_hundred():
    (race,) = races("classic", 500, 1)
    assert [marble.place for marble in race.marbles] == list(range(1, 501))
    assert sorted(marble.slot for marble in race.marbles) == list(range(1, 501))
    times = [marble.time for marble in race.marbles]
    assert times == sorted(set(times))
    assert race.duration == times[-1]


def test_a_stalled_track_runs_out_of_time_after_a_few_taps():
    (race,) = races("classic", 3, 1, surface__rolling_resistance=0.5, time_limit=20)
    assert (race.ending, race.duration, race.taps) == ("time_limit", 20, 5)
    assert {(m.outcome, m.place, m.time) for m in race.marbles} == {("stuck", None, None)}


@pytest.mark.parametrize(("name", "games"), [("speedway", 30), ("classic", 1200)])
def test_the_number_that_the_thunderball_stops_is_widely_spread(name, games):
    assert max(Counter(map(stopped, races(name, 12, 150, True))).values()) <= 0.3 * 150
    small_games = races(name, 4, games, True)
    assert set(map(stopped, small_games)) == {0, 1, 2, 3, 4}
    assert all((race.ending == "blocked") == (stopped(race) > 0) for race in small_games)


def test_a_thunderball_narrower_than_the_hole_falls_through():
    narrow = races("classic", 12, 20, True, thunderball__radius=10)
    assert {race.ending for race in narrow} == {"all_finished"}
    assert {len(race.marbles) for race in narrow} == {12}


def test_a_race_can_stop_once_its_first_places_are_known():
    race = load_track("classic"), make_field(12), 5
    whole, cut = fast_race(*race), fast_race(*race, places=2)
    assert cut.ending == "decided"
    assert cut.marbles[:2] == whole.marbles[:2]
    assert cut.marbles[-1].outcome == "racing"

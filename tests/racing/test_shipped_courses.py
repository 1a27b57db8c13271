from statistics import mean, median

import pytest

from tools.measure_tracks import races_on
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.track.load import load_track

SHORT = ["canyon", "cascade", "lottery", "pinball", "shortcut", "volcano"]
LONG = ["alpine", "grandprix", "showdown"]
TOLD = [*LONG, "cascade", "pinball", "volcano"]


@pytest.mark.parametrize("name", SHORT + LONG)
def test_a_course_ends_by_itself_on_time_and_its_standings_mean_something(name):
    races = races_on(name, 20)
    soonest, latest = (50, 70) if name in LONG else (20, 45)
    assert {(race.result.ending, race.result.taps) for race in races} == {("all_finished", 0)}
    assert sum(soonest <= race.winner <= latest and race.follows <= 20 for race in races) >= 18
    assert any(race.late_pass for race in races)
    if name in TOLD:
        assert mean(race.halfway for race in races) >= 0.4


def test_the_flaps_keep_the_grand_prix_s_pack_together():
    assert median(race.follows for race in races_on("grandprix", 5)) < 3.5


@pytest.mark.parametrize("marbles", [3, 12, 200])
def test_any_field_comes_down_to_a_duel_in_the_showdown(marbles):
    result = fast_race(load_track("showdown"), make_field(marbles), 1)
    assert [marble.outcome for marble in result.marbles[:3]] == ["finished"] * 2 + ["knocked_out"]

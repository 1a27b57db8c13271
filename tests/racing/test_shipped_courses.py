import pytest

from tools.measure_tracks import is_on_time, races_on


@pytest.mark.parametrize("name", ["canyon", "cascade", "pinball", "shortcut", "volcano"])
def test_a_course_ends_by_itself_and_nine_races_in_ten_are_on_time(name):
    results = races_on(name, 20)
    assert {(result.ending, result.taps) for result in results} == {("all_finished", 0)}
    assert sum(map(is_on_time, results)) >= 18

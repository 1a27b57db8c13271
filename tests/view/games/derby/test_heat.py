from tests.games.derby.script import Script
from whirly.track.load import load_track
from whirly.view.games.derby.heat import HeatShow
from whirly.view.kit import team_looks
from whirly.view.race.picture.course_tiles import Speedway


def heat_on(track):
    state, looks = Script().begin().enter(5, 5).state, [*team_looks(["red", "blue"]).values()]
    return HeatShow(state, Speedway(load_track(track)), ["Ann", "Ben"], looks)


def test_a_race_is_hurried_between_its_last_prize_and_its_last_marble():
    heat = heat_on("classic")
    order = heat.running_order
    moments = order.moments(1 / 30)
    _, _, third, *_, last = (marble.time for marble in heat.race.result.marbles)
    assert [order.hurry(time) for time in (third - 1, third, last - 0.2)] == [1, 1, 1]
    assert sum(third < moment < last for moment in moments) / 30 < (last - third) / 2


def test_a_race_on_the_speedway_is_shown_in_under_twenty_five_seconds():
    assert len(heat_on("speedway").running_order.moments(1 / 30)) / 30 < 25

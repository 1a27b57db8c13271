"""The camera, the pace and the captions."""

import numpy as np
import pytest

from tests.view.race.samples import blocked_race, clear_race, close_race, margin
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.load import load_track
from whirly.view.race.presentation import Presentation


def test_it_starts_wide_closes_in_for_the_win_and_never_jumps():
    race = clear_race()
    programme = Presentation(race).programme
    assert programme.shot(programme.start) == programme.shot(1) == 0
    assert programme.shot(race.result.marbles[0].time) > 0.5
    shots = [programme.shot(time) for time in np.arange(0, programme.podium + 2, 1 / 60)]
    assert np.abs(np.diff(shots)).max() < 0.1
    assert shots[-1] == 0


def test_a_crowd_is_watched_from_further_off():
    track = load_track("pegs")
    few, crowd = (Presentation(Race(track, make_field(count), 1)) for count in (12, 200))
    closest = few.programme.director.closest_shot
    assert few.programme.director.closest_shot_at(0) == closest
    assert 0 < crowd.programme.director.closest_shot_at(0) < closest


def test_a_close_finish_is_slowed_and_shown_again():
    race = close_race()
    programme, win = Presentation(race).programme, race.result.marbles[0].time
    assert programme.director.close_finish == (win, margin(race.result))
    assert programme.pace(0) == 1
    assert programme.pace(win) < 0.5
    photo = np.linspace(programme.race_end, programme.podium, 20, endpoint=False)
    assert {programme.act(time) for time in photo} == {"photo"}
    assert programme.race_time(photo[0]) < win < race.result.marbles[1].time
    assert programme.race_time(photo[-1]) > race.result.marbles[1].time


def test_a_clear_win_is_neither():
    race = clear_race()
    programme = Presentation(race).programme
    assert programme.pace(race.result.marbles[0].time) == 1
    assert programme.podium == programme.race_end


def test_the_thunderball_s_drop_is_slowed_and_called():
    race = blocked_race()
    show, times = Presentation(race), np.arange(0, race.result.duration, 1 / 60)
    over_the_hole = next(
        time for time in times if np.hypot(*show.stage.positions(time)[-1]) < race.track.hole.radius
    )
    assert show.programme.pace(over_the_hole) < 0.5
    assert show.story.caption(race.result.duration + 0.5).text == "The Thunderball plugs the hole!"


@pytest.mark.parametrize("sample", [close_race, blocked_race])
def test_a_live_race_is_directed_as_its_video_is(sample):
    race = sample()
    filmed = Presentation(race).programme
    live = Presentation(Race(race.track, race.field, race.seed)).programme
    for time in np.arange(0, filmed.podium, 0.1):
        live.reach(time)
        assert (live.shot(time), live.pace(time)) == (filmed.shot(time), filmed.pace(time))


def test_each_lead_change_is_called_and_tops_the_standings():
    race = clear_race()
    story, winner = Presentation(race).story, race.result.marbles[0]
    leads = [event for event in race.timeline.events if event.kind == "lead"]
    assert len(leads) == race.result.lead_changes + 1
    for lead in leads:
        assert story.caption(lead.time).text.startswith(story.names[lead.ball])
        assert story.order(lead.time)[0] == lead.ball
    assert story.caption(winner.time).text == f"{winner.name} wins!"

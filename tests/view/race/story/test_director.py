"""The camera, the pace and the captions."""

import numpy as np
import pygame
import pytest

from tests.view.race.samples import SMALL, blocked_race, clear_race, close_race, margin
from tests.view.race.scripts import captions, circling, diving, late_dive, scripted, two_stages
from tools.measure_camera import watch
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.load import load_track
from whirly.view.race.picture.camera import CLEAR, Camera
from whirly.view.race.presentation import Presentation
from whirly.view.race.story.highlights import LONGEST_CLIP, highlight_moments
from whirly.view.race.story.labelling import Labelling

WHOLE = Camera(pygame.Rect(0, 0, 500, 500))


def test_it_starts_wide_closes_in_and_never_jumps():
    running_order = Presentation(clear_race()).running_order
    assert running_order.shot(running_order.start) == running_order.shot(1) == 0
    shots = [running_order.shot(time) for time in np.arange(0, running_order.podium, 1 / 60)]
    assert max(shots) > 0.5
    assert np.abs(np.diff(shots)).max() < 0.1
    for time in (running_order.start, running_order.podium):
        assert running_order.camera(WHOLE, time).scale == pytest.approx(WHOLE.scale)


@pytest.mark.parametrize("bowl", [150, 300])
def test_a_leader_is_large_and_in_a_calm_picture_however_wide_it_circles(bowl):
    track = load_track("classic", overrides={"surface.radius": bowl, "launcher.radius": bowl - 12})
    looks = watch(scripted(track, [diving(bowl - 25, at=8), circling(bowl - 10, until=9)]))
    assert all(look.leader for look in looks[20:100])  # once it moves, and before the dive
    assert np.median([look.pan for look in looks]) < (0.6 if bowl > 200 else 1e-9)


def test_the_camera_cuts_to_the_far_end_of_a_long_chute():
    ramp = {"kind": "ramp", "width": 200, "length": 1500, "slope": 0.1}
    track = load_track("classic", overrides={"stages": [ramp, ramp]})
    looks = watch(Race(track, make_field(1), 1))
    assert sum(look.is_cut for look in looks) == 1
    assert max(look.pan for look in looks if not look.is_cut) < 3
    assert np.mean([look.leader for look in looks]) > 0.85
    assert all(look.leader for look in looks[-30:])  # large at the finish too


@pytest.mark.parametrize("sample", [clear_race, close_race, blocked_race, late_dive, two_stages])
def test_the_winner_s_last_second_is_in_the_picture(sample):
    show = Presentation(sample())
    win, motion = show.running_order.key_moments.win, show.scene.motion
    for time in np.arange(max(win.time - 1, 0), win.time - 1 / 60, 1 / 60):
        camera, place = show.running_order.camera(WHOLE, time), motion.positions(time)[0, win.ball]
        reach = np.hypot(*(place - camera.centre)) + motion.radii[win.ball]
        assert reach * camera.scale <= 250 * CLEAR


def test_a_crowd_is_watched_from_further_off():
    def closest(count):
        paths = [circling(20, until=9) for _ in range(count)]
        return Presentation(scripted(load_track("pegs"), paths)).running_order.shot(7)

    assert 0 < closest(200) < closest(12)


def test_a_close_finish_is_slowed_and_shown_again():
    race = close_race()
    running_order, win = Presentation(race).running_order, race.result.marbles[0].time
    assert running_order.key_moments.close_finish[:2] == (win, margin(race.result))
    assert running_order.pace(0) == 1
    assert running_order.pace(win) < 0.5
    photo = np.linspace(running_order.race_end, running_order.podium, 20, endpoint=False)
    assert {running_order.act(time) for time in photo} == {"photo"}
    assert running_order.race_time(photo[0]) < win < race.result.marbles[1].time
    assert running_order.race_time(photo[-1]) > race.result.marbles[1].time


def test_a_clear_win_is_neither():
    race = clear_race()
    running_order = Presentation(race).running_order
    assert running_order.pace(race.result.marbles[0].time) == 1
    assert running_order.podium == running_order.race_end


def test_the_thunderball_s_drop_is_slowed_and_called():
    race = blocked_race()
    show, times = Presentation(race), np.arange(0, race.result.duration, 1 / 60)
    over_the_hole = next(
        time for time in times if np.hypot(*show.scene.positions(time)[-1]) < race.track.hole.radius
    )
    assert show.running_order.pace(over_the_hole) < 0.5
    assert show.story.caption(race.result.duration + 0.5).text == "The Thunderball plugs the hole!"


@pytest.mark.parametrize("sample", [close_race, blocked_race])
def test_a_live_race_is_directed_as_its_video_is(sample):
    race = sample()
    filmed = Presentation(race).running_order
    live = Presentation(Race(race.track, race.field, race.seed)).running_order
    for time in np.arange(0, filmed.podium, 0.1):
        live.reach(time)
        assert (live.shot(time), live.pace(time)) == (filmed.shot(time), filmed.pace(time))


def test_a_dive_for_the_hole_takes_first_place_and_no_lead_is_called_without_odds():
    show = Presentation(late_dive())
    assert (show.story.order(7)[0], show.story.order(7.6)[0]) == (0, 3)
    assert captions(show, 9) == ["marble 4 wins!"]


def test_a_lid_is_counted_down():
    lidded = load_track("classic", overrides={"hole.opens": 20})
    show = Presentation(scripted(lidded, [circling(40, until=24), circling(120, until=24)]))
    said = captions(show, 20.5)
    assert said[-3:] == ["The lid opens in 2", "The lid opens in 1", "The lid is off!"]
    assert (show.running_order.pace(10), show.running_order.pace(17.5)) == (3, 1)


def test_stirring_over_a_lid_is_shown_at_its_own_pace_with_a_short_countdown():
    spinner = {"at": [0, 80], "length": 10, "until": 14}
    stirred = load_track("classic", overrides={"hole.opens": 14, "spinners": [spinner]})
    show = Presentation(scripted(stirred, [circling(40, until=18), circling(120, until=18)]))
    assert captions(show, 13.9) == [f"The lid opens in {left}" for left in (5, 4, 3, 2, 1)]
    assert {show.running_order.pace(time) for time in range(14)} == {1}


def test_a_long_wait_is_sped_up_until_just_before_the_news():
    paths = [diving(100, at=4), circling(60, until=90)]
    running_order = Presentation(scripted(load_track("classic"), paths)).running_order
    assert [running_order.pace(time) for time in (3, 6, 20, 80, 89)] == [1, 1, 3, 8, 1]
    assert len(running_order.moments(0.1)) < 400


def test_where_the_last_wins_the_end_is_the_climax():
    paths = [diving(100, at=4), circling(30, until=9), circling(60, until=9.1)]
    labelling = Labelling(podium=False, last_wins=True)
    show = Presentation(scripted(load_track("classic"), paths), labelling=labelling)
    assert captions(show, 10) == ["marble 3 wins by finishing last"]
    assert show.running_order.key_moments.close_finish.winner == 2
    assert show.running_order.pace(4) == 1 > show.running_order.pace(9)


def test_a_course_is_followed_stage_by_stage_with_splits_and_its_gate():
    show = Presentation(race := two_stages())
    said = captions(show, race.result.duration)
    assert said.index("marble 1 clears stage 1 first, in 4.0 s") < said.index("The gate opens in 2")
    assert show.story.note(1, 5).text == "+0.50"
    assert [int(show.story.note(0, time).progress) for time in (3, 6.5)] == [0, 1]
    assert show.running_order.camera(WHOLE, 2).centre == (0, 0)
    for time in np.arange(0, show.running_order.key_moments.win.time - 0.05, 0.05):
        camera = show.running_order.camera(WHOLE, time)
        assert WHOLE.rect.collidepoint(camera.to_screen(show.scene.motion.positions(time)[0, 0]))


@pytest.mark.parametrize(("gate_end", "held"), [(100, True), (40, False)])
def test_a_gate_is_counted_down_but_holds_up_the_race_only_if_it_bars_the_way(gate_end, held):
    show = Presentation(two_stages(gate_end))
    said = [show.story.caption(time).text for time in np.arange(7.1, 12, 1)]
    assert said == [f"The gate opens in {left}" for left in (5, 4, 3, 2, 1)]
    assert (show.story.is_held(8), show.running_order.pace(8) > 1) == (held, held)


def test_a_followed_marble_that_has_finished_gives_the_camera_back():
    show, surface = Presentation(two_stages()), pygame.Surface(SMALL, depth=32)
    show.viewpoint.follow(0)
    for time, following in ((13, True), (15.5, False), (13, True)):
        show.draw(surface, time)
        directed = show.running_order.camera(show.camera, time)
        assert show.viewpoint.is_following == following
        assert (show.camera.centre == pytest.approx(directed.centre)) != following


def test_highlights_hold_the_start_the_win_and_the_podium_within_their_limit():
    paths = [diving(100, at=14), *(circling(60, until=16 + 2 * n) for n in range(20))]
    running_order = Presentation(scripted(load_track("classic"), paths)).running_order
    whole = running_order.moments(0.1)
    clip = np.array(highlight_moments(running_order, whole, 10))
    assert len(whole) > 10 * LONGEST_CLIP >= len(clip)
    for moment in (0, 13, 14, running_order.podium + 2):
        assert np.abs(clip - moment).min() < 0.1

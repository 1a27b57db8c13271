"""The empty course: its themes, its parts, and its movers over time."""

import math
from itertools import combinations
from typing import get_args

import numpy as np
import pygame
import pytest

from tests.view.race.courses import SIZE, sampler
from tests.view.race.scripts import two_stages
from whirly.track.course import compile_course
from whirly.track.load import with_overrides
from whirly.track.themes import PALETTES, ThemeName
from whirly.view.kit import Canvas
from whirly.view.race.embedded import EmbeddedRace
from whirly.view.race.picture.camera import Camera, whole_track
from whirly.view.race.picture.course_tiles import Speedway
from whirly.view.race.picture.miniature import course_picture, fit_course
from whirly.view.race.picture.painting.styles import STYLES
from whirly.view.race.presentation import Presentation


def view(speedway, centre, scale=2.0, time=0.0, side=64):
    surface = pygame.Surface((side, side), depth=32)
    speedway.draw(surface, Camera(surface.get_rect(), centre, scale), time=time)
    return pygame.surfarray.array3d(surface).astype(float)


def spot(speedway, place, time=0.0):
    return view(speedway, place, time=time)[31:33, 31:33].mean(axis=(0, 1))


def apart(one, other):
    return np.abs(one - other).mean()


def test_every_theme_has_a_look_of_its_own():
    assert set(PALETTES) == set(STYLES) == set(get_args(ThemeName))
    pictures = [view(Speedway(sampler(name)), (45, -45), 0.7, side=128) for name in STYLES]
    assert min(apart(*pair) for pair in combinations(pictures, 2)) > 15


@pytest.mark.parametrize("theme", STYLES)
def test_a_dark_floor_gives_marbles_an_edge(theme):
    brightness = np.median(view(Speedway(sampler(theme)), (45, -45)) @ [0.3, 0.59, 0.11])
    assert STYLES[theme].is_dark == (brightness < 128)


def test_slow_and_fast_patches_differ_in_more_than_colour():
    grey = with_overrides(sampler(), {"stages.0.patches.1.rolling_resistance": 0.08})
    fast, slow = (view(Speedway(track, 1), (50, -240)).mean(axis=2) for track in (sampler(), grey))
    assert fast.std() > 5 < slow.std()
    assert abs(np.corrcoef(fast.ravel(), slow.ravel())[0, 1]) < 0.3


def test_a_spinner_turns_anticlockwise_and_sinks_away():
    ramp = Speedway(sampler(), only=1)
    right, slant = (25, -130), (17.7, -112.3)

    def is_covered(place, time):
        return apart(spot(ramp, place, time), spot(ramp, place, 99)) > 30

    assert [is_covered(right, time) for time in (0, 0.5, 4, 6)] == [True, False, True, False]
    assert [is_covered(slant, time) for time in (0, 0.5, 1.5)] == [False, True, False]


def test_a_live_spinner_is_drawn_from_kept_pictures_that_look_the_same():
    ramp, surface = Speedway(sampler(), only=1), pygame.Surface((128, 128), depth=32)
    exact, bare = (view(ramp, (0, -130), time=time, side=128) for time in (0.31, 99))
    ramp.draw(surface, Camera(surface.get_rect(), (0, -130), 2.0), budget=60, time=0.31)
    assert 0 < apart(pygame.surfarray.array3d(surface), exact) < apart(bare, exact) / 5


def test_a_gate_sinks_smoothly_and_is_gone_whenever_balls_may_cross():
    ramp = Speedway(sampler(), only=1)
    down = view(ramp, (0, -60), time=2.5)
    shown = [apart(view(ramp, (0, -60), time=time), down) for time in (1, 1.9, 1.95, 2, 3.5, 5.1)]
    assert shown[0] > shown[1] > shown[2] > shown[3] == shown[5] == 0
    assert shown[4] == shown[0]


@pytest.mark.parametrize(("only", "dial"), [(0, (0, 0)), (1, (100, -60))])
def test_the_wait_at_a_lid_or_a_gate_is_seen_to_run_down(only, dial):
    def amber(time):
        red, green, blue = view(Speedway(sampler(), only), dial, 3, time, 128).T
        return ((red > 245) & (abs(green - 196) < 8) & (blue < 50)).sum()

    assert amber(0) > amber(0.5) > amber(1) > amber(2.5)


def test_a_lid_covers_the_hole_until_it_opens():
    bowl = Speedway(sampler())
    assert spot(bowl, (5, 3), 1).max() > 100 > 30 > spot(bowl, (5, 3), 1.5).max()


def test_only_the_last_way_out_is_chequered():
    def is_chequered(track, stage, place):
        grey = view(Speedway(track, stage), place, 6, 99, side=32).min(axis=2)
        return (grey > 200).mean() > 0.2 < (grey < 40).mean()

    one_bowl = with_overrides(sampler("lava"), {"stages": []})
    assert is_chequered(one_bowl, 0, (22, 0))
    assert not is_chequered(sampler("lava"), 0, (22, 0))
    assert is_chequered(sampler("lava"), 2, (0, -120 - SIZE))
    assert not is_chequered(sampler("lava"), 1, (0, -300 - SIZE))


def test_a_level_shows_the_tilt_and_its_direction():
    tilts = [{}, *({"tilt.angle": 1, "tilt.toward": toward} for toward in (0, 180))]
    pictures = [view(Speedway(with_overrides(sampler(), tilt)), (-109, -109)) for tilt in tilts]
    assert min(apart(*pair) for pair in combinations(pictures, 2)) > 3


def test_a_stage_alone_is_drawn_in_its_own_coordinates():
    x, y = compile_course(sampler()).stages[1].origin
    alone = view(Speedway(sampler(), only=1), (0, -130))
    assert apart(alone, view(Speedway(sampler()), (x, y - 130))) < 2


@pytest.mark.parametrize(
    "change",
    [
        {"theme": "ice"},
        {"stages.0.slope": 0.3},
        {"stages.0.rolling_resistance": 0.09},
        {"stages.0.spinners.0.length": 30},
        {"stages.0.gates.0.thickness": 9},
        {"stages.0.patches.0.rolling_resistance": 0.002},
        {"stages.0.pegs": [{"at": [70, -100], "radius": 9}]},
        {"stages.0.inlet.at": [50, -30]},
    ],
)
def test_an_edit_leaves_no_stale_tile(change):
    def whole(speedway):
        return view(speedway, (0, -130), 0.7, time=2.5, side=240)

    speedway, edited = Speedway(sampler(), only=1), with_overrides(sampler(), change)
    before = whole(speedway)
    speedway.set_track(edited, only=1)
    assert not np.array_equal(whole(speedway), before)
    assert np.array_equal(whole(speedway), whole(Speedway(edited, only=1)))


def test_a_zoom_shows_the_same_picture_and_a_camera_at_rest_a_sharp_one():
    speedway, sharp = Speedway(sampler()), view(Speedway(sampler()), (20, 0), 1.9)
    view(speedway, (20, 0), 1.8)
    assert 0 < apart(view(speedway, (20, 0), 1.9), sharp) < 8
    assert np.array_equal(view(speedway, (20, 0), 1.9), sharp)


@pytest.mark.parametrize("scale", [0.01, 500])
def test_movers_are_drawn_at_any_zoom(scale):
    ramp = Speedway(sampler(), only=1)
    assert (view(ramp, (14, -116), scale, 0.5) != view(ramp, (14, -116), scale, 5.5)).any()


def test_a_miniature_holds_the_whole_course_on_a_clear_ground():
    picture, course = course_picture(sampler(), (150, 101)), compile_course(sampler())
    camera = fit_course(sampler(), picture.get_rect())
    places = [np.reshape(stage.bounds, (2, 2)).mean(axis=0) for stage in course.stages]
    places += [chute.at(0.7 * chute.length) for chute in course.chutes]
    assert all(picture.get_at([*map(int, camera.to_screen(at))]).a == 255 for at in places)
    opacity = pygame.surfarray.array_alpha(picture)
    assert max(opacity[[0, -1]].max(), opacity[:, [0, -1]].max()) < 128
    filled = picture.get_bounding_rect()
    assert filled.w >= 144 or filled.h >= 95


def test_a_sketched_zoom_is_drawn_with_no_more_painting_and_only_a_little_soft(monkeypatch):
    speedway, surface = Speedway(sampler()), pygame.Surface((256, 256), depth=32)
    camera = whole_track(sampler(), surface.get_rect())
    view(speedway, (900, 900))
    assert speedway.sketch(camera, math.inf)
    monkeypatch.setattr(speedway._still, "shade", None)
    speedway.draw(surface, camera, budget=-1)
    sharp = view(Speedway(sampler()), camera.centre, camera.scale, side=256)
    assert not speedway.is_sharp
    assert 0 < apart(pygame.surfarray.array3d(surface), sharp) < 10


@pytest.mark.parametrize("followed", [None, 1])
def test_with_time_to_spare_the_floor_is_sharp_before_the_camera_comes(monkeypatch, followed):
    monkeypatch.setattr("whirly.view.race.playback._WORKING_TIME", 60)
    monkeypatch.setattr("whirly.view.race.embedded.PAINTING_BUDGET", -1)
    race = EmbeddedRace(two_stages())
    canvas, scales = Canvas(pygame.Surface((240, 150), depth=32)), set()
    if followed is not None:
        race.show.viewpoint.follow(followed)
    for time in np.arange(-4, 8, 0.25):
        race.update(0)
        race.time = time
        race.show.draw_in(canvas, canvas.box, time, None, budget=-1)
        assert race.show.scene.speedway.is_sharp or time == -4
        race.draw(canvas, canvas.box)
        scales.add(round(race.show.camera.scale, 3))
    assert len(scales) > 3 or followed


def test_a_live_gate_is_drawn_from_a_kept_picture_that_looks_the_same(monkeypatch):
    ramp, surface = Speedway(sampler(), only=1), pygame.Surface((64, 64), depth=32)
    exact, bare = (view(ramp, (0, -60), 1.0, time) for time in (1, 2.5))
    camera = Camera(surface.get_rect(), (0, -60), 1.0)
    ramp.draw(surface, camera, budget=60, time=1)
    monkeypatch.setattr(pygame.transform, "rotozoom", None)
    ramp.draw(surface, camera, budget=60, time=1)
    assert apart(pygame.surfarray.array3d(surface), exact) < apart(bare, exact) / 5


def test_the_course_behind_a_live_podium_is_kept_and_looks_the_same(monkeypatch):
    show, canvas = Presentation(two_stages()), Canvas(pygame.Surface((240, 150), depth=32))
    show.running_order.odds.waits = False

    def picture(age, budget):
        show.draw_in(canvas, canvas.box, show.running_order.podium + age, None, budget)
        return pygame.surfarray.array3d(canvas.surface)

    exact = picture(3, None)
    for age in (1, 2):
        picture(age, 60)
    monkeypatch.setattr(show.scene, "draw", None)
    assert apart(picture(3, 60).astype(float), exact) < 0.1
    monkeypatch.undo()
    assert picture(0.1, 60).mean() > picture(0.6, 60).mean()


def test_a_live_camera_that_pans_and_comes_back_sees_what_a_fresh_one_does():
    speedway = Speedway(sampler())
    for x in (0, 3, 40, 200, 41, 0):
        assert np.array_equal(
            view(speedway, (x, -x), side=200), view(Speedway(sampler()), (x, -x), side=200)
        )


def test_a_zoom_with_no_time_to_paint_enlarges_the_last_floor(monkeypatch):
    speedway, surface = Speedway(sampler()), pygame.Surface((256, 256), depth=32)
    camera = whole_track(sampler(), surface.get_rect())
    speedway.draw(surface, camera)
    monkeypatch.setattr(speedway._still, "shade", None)
    speedway.draw(surface, closer := camera.zoomed(3.1), budget=-1)
    sharp = view(Speedway(sampler()), closer.centre, closer.scale, side=256)
    assert 0 < apart(pygame.surfarray.array3d(surface), sharp) < 15

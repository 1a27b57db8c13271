"""Balls on their way through a course: down holes, along chutes and over the line."""

import numpy as np
import pygame
import pytest

from tests.view.race.courses import SIZE, sampler, scripted
from whirly.racing.field import Entrant, Field
from whirly.track.course import compile_course
from whirly.track.geometry import lengths
from whirly.view.kit.teams import COLOURS, Look
from whirly.view.race.picture.camera import Camera
from whirly.view.race.picture.course_tiles import Speedway
from whirly.view.race.picture.scene import Scene

COURSE = compile_course(sampler())


def route(leaves_ramp_at=0):
    return [
        (0, 0, (100, 0)), (2, 0, (6, 0)), (2, 0.5, 0), (3, 0.5, 1),
        (3, 1, (0, -12)), (3.5, 1, (leaves_ramp_at, -300)), (3.5, 1.5, 0), (4.5, 1.5, 1),
        (4.5, 2, (0, -12)), (5, 2, (40, -120)),
    ]  # fmt: skip


def drawn(scene, centre, time):
    """The pixels that the race adds to the empty course, at two to the millimetre."""
    pictures = [pygame.Surface((96, 96), depth=32) for _ in range(2)]
    camera = Camera(pictures[0].get_rect(), tuple(centre), 2)
    scene.draw(pictures[0], camera, time)
    Speedway(scene.race.track).draw(pictures[1], camera, time=time)
    return (pygame.surfarray.array3d(pictures[0]) != pygame.surfarray.array3d(pictures[1])).any(2)


def test_a_ball_falls_down_a_hole_and_is_not_seen_under_the_bowl():
    scene = Scene(scripted(sampler(), route()))
    assert lengths(scene.positions(2.1)[0]) < 6
    assert np.isnan(scene.positions(2.3)[0]).all()
    assert not drawn(scene, scene.motion.positions(2.3)[0, 0] + (20, 0), 2.3)[8:].any()
    assert np.allclose(scene.positions(2.9), scene.motion.positions(2.9)[0])


def test_it_comes_out_from_under_the_rim_bit_by_bit():
    scene, rim = Scene(scripted(sampler(), route())), 120 * 1.055
    pixels = drawn(scene, (rim, 0), 2 + rim / COURSE.chutes[0].length)
    assert pixels[49:].any()
    assert not pixels[:47].any()


@pytest.mark.parametrize("x", [-90, 0, 90])
def test_it_drops_into_the_gutter_where_it_left_the_ramp(x):
    scene = Scene(scripted(sampler(), route(x)))
    path = np.array([scene.positions(time)[0] for time in np.arange(3.4, 4.6, 1 / 240)])
    assert lengths(np.diff(path, axis=0)).max() < (COURSE.chutes[1].length + 400) / 240
    assert path[25, 0] - COURSE.stages[1].origin[0] == pytest.approx(x, abs=SIZE)


def test_two_that_meet_in_the_gutter_pass_side_by_side():
    second = [(time + 0.1, *rest) for time, *rest in route(90)]
    scene = Scene(scripted(sampler(), route(-90), second))
    gaps = np.array([np.subtract(*scene.positions(time)) for time in np.arange(3.7, 4.5, 0.01)])
    assert gaps[0, 0] < 0 < gaps[-1, 0]
    assert lengths(gaps).min() > 1.6 * SIZE


def test_a_queue_too_long_for_its_chute_runs_back_along_the_gutter():
    routes = [
        [(0, 1, (0, -290)), (i / 10, 1, (0, -300)), (i / 10, 1.5, 0), (9, 1.5, 0)] for i in (2, 3)
    ]
    front = [(0, 1, (0, -290)), (0.1, 1, (0, -300)), (0.1, 1.5, 0.01), (9, 1.5, 0.01)]
    places = Scene(scripted(sampler(), front, *routes, seconds=3)).positions(2)
    assert np.diff(places, axis=0) == pytest.approx(np.array([[-2 * SIZE, 0]] * 2), abs=0.01)


def test_it_rolls_over_the_line_into_the_pit():
    scene, end = Scene(scripted(sampler(), route())), COURSE.stages[2].bounds.bottom
    past = [end - scene.positions(time)[0, 1] for time in (5, 5.1, 5.4)]
    assert past[0] == pytest.approx(0, abs=0.1)
    assert past[0] < past[1] < past[2] < 5 * SIZE
    assert np.isnan(scene.positions(5.6)).all()
    assert not drawn(scene, (0, 0), 5.1).any()


def test_it_does_not_sink_into_a_hole_that_has_its_lid_on():
    scene = Scene(scripted(sampler(), [(0, 0, (0, 0)), (9, 0, (0, 0))], seconds=3))
    assert drawn(scene, (0, 0), 1.1).sum() > 1.2 * drawn(scene, (0, 0), 2.5).sum()


def test_an_entrants_own_colour_comes_before_its_teams_style():
    race = scripted(sampler(), route(), route(), seconds=1)
    race.field = Field((Entrant("Ann", "A", colour="green", emoji="🐢"), Entrant("Bo", "A")))
    own, plain = Scene(race, {"A": Look((1, 2, 3), "moon")}).looks
    assert own == Look(COLOURS["green"], "moon", "🐢")
    assert plain == Look((1, 2, 3), "moon")

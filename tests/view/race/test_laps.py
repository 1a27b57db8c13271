"""A race with a grid, laps and knock-outs, as it is seen, told and heard."""

import math
from functools import cache
from pathlib import Path

import numpy as np
import pygame
import pytest

from tests.view.race.scripts import captions
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.track.course import compile_course
from whirly.track.load import load_track
from whirly.view.race.picture.camera import Camera
from whirly.view.race.picture.motion import Motion
from whirly.view.race.presentation import Presentation
from whirly.view.race.story.running_order import RunningOrder
from whirly.view.race.story.wording import verdict
from whirly.view.sound.cues import driven_cues, race_cues
from whirly.view.sound.effects import NAMES

TOUR = Path(__file__).parents[2] / "fixtures" / "tracks" / "tour.yaml"


@cache
def show():
    track = load_track(TOUR, overrides={"laps": 2, "knockout": 2})
    shown = Presentation(Race(track, make_field(6), 3))
    shown.running_order.reach(math.inf)
    return shown


def events(kind):
    return show().scene.motion.events(kind)


def test_the_marbles_stand_on_the_grid_through_the_countdown():
    scene = show().scene
    assert scene.positions(-1) == pytest.approx(scene.motion.starts)
    assert np.isnan(scene.positions(show().start)).all()


def test_a_marble_is_in_sight_for_most_of_its_ride_in_the_lift():
    ride = next(split for split in events("split") if split.stage == 1)
    for later in np.arange(0.6, 2.4, 0.2):
        assert np.isfinite(show().scene.positions(ride.time + later)[ride.ball]).all()


def test_a_knock_out_is_called_and_marked_from_its_moment_on():
    story, out = show().story, events("out")[0]
    assert story.caption(out.time + 0.01)[2:4] == ("is knocked out", out.ball)
    assert story.note(out.ball, out.time - 0.1).text != "out"
    assert story.note(out.ball, out.time + 0.1).text == "out"
    result = show().race.result
    assert story.order(result.duration) == [story.ball_of(m) for m in result.marbles]
    assert verdict(result).count("2 knocked out") == 1


def test_the_fight_stays_with_the_scramble_for_the_last_places_in_the_next_lap():
    ranking, rides = show().running_order.ranking, [e for e in events("split") if e.stage == 1]
    time = rides[0].time + 0.06
    assert ranking.at(time).stages[ranking.fight(time)[0]] == 1
    assert ranking.lap(time) == 0
    assert ranking.lap(events("out")[-1].time + 0.06) == 1


def test_a_gate_that_marbles_only_glance_off_is_not_waited_for():
    race = Race(load_track("grandprix"), make_field(3), 1)
    race.advance(32)
    ranking = RunningOrder(race, Motion(race.timeline)).ranking
    assert not any(ranking.wait(time) for time in range(30))


def test_the_last_places_in_the_next_lap_are_counted_down():
    rides = [split for split in events("split") if split.stage == 1]
    calls = [show().story.caption(ride.time + 1e-6).text for ride in rides]
    assert calls[0] == "is through. 3 places left"
    assert calls[2:] == ["is through. 1 place left", "takes the last place"]


def test_the_final_lap_is_called():
    shown = Presentation(
        Race(load_track(TOUR, overrides={"laps": 2, "knockout": 0}), make_field(2), 3)
    )
    shown.running_order.reach(math.inf)
    ride = next(split for split in shown.scene.motion.events("split") if split.stage == 1)
    assert shown.story.caption(ride.time + 0.01).text == "leads into the final lap"
    laps = [shown.running_order.ranking.lap(ride.time + gap) for gap in (-0.1, 0.1, 4)]
    assert laps == [0, 1, 1]


def test_where_the_last_wins_it_is_the_last_to_end_the_first_lap():
    race = show().race
    win = RunningOrder(race, Motion(race.timeline), last_wins=True).key_moments.win
    assert race.timeline.balls[win.ball].name == race.result.marbles[-1].name


def test_a_bumper_flashes_and_a_paddle_is_drawn_where_it_has_turned():
    scene, kick = show().scene, events("kick")[0]
    ramp = compile_course(scene.race.track).stages[0]
    surface = pygame.Surface((200, 200), 0, 32)

    def colour(at, time):
        camera = Camera(surface.get_rect(), tuple(at), 2.0)
        scene.draw(surface, camera, time)
        return sum(surface.get_at((100, 100))[:3])

    peg = next(post for post in ramp.solids if post.key == kick.part)
    beside = np.add(peg.at, (peg.reach + 2, 0))
    assert colour(beside, kick.time + 0.05) > colour(beside, 0) + 150
    paddle = ramp.paddles[0]
    angle = scene.race.timeline.pose(paddle, kick.time).angle
    middle = (paddle.tips_at(angle)[0] + paddle.at) / 2
    assert abs(angle) > 15
    assert colour(middle, kick.time) != colour(middle, 0)


def test_every_new_part_is_heard():
    race = show().race
    course, end = compile_course(race.track), race.result.duration
    cues = race_cues(race.timeline.events, course, 0, end)
    for start in np.arange(0, end, 0.05):
        cues += driven_cues(course, race.timeline, start, start + 0.05)
    heard = {cue.effect for cue in cues}
    assert {"kick", "boost", "clunk", "knocked_out"} <= heard <= set(NAMES)


def test_a_lone_marble_is_not_said_to_lead():
    alone = Presentation(Race(show().race.track, make_field(1), 3))
    alone.running_order.reach(math.inf)
    said = captions(alone, alone.race.result.duration + 1)
    assert [line for line in said if "marble 1" in line] == ["marble 1 wins!"]

import math

import numpy as np
import pytest
from scipy.stats import kendalltau

from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.racing.standings import distance_to_go, standings
from whirly.racing.timeline import FRAME_RATE, STAGE, Timeline, X, Y
from whirly.track.course import compile_course
from whirly.track.load import load_track
from whirly.track.rolling import GRAVITY, ROLLING_SHARE


@pytest.fixture(scope="module", params=["speedway", "classic"])
def races(request):
    finished = [Race(load_track(request.param), make_field(8), seed) for seed in range(8)]
    for race in finished:
        race.finish()
    return finished


def order(race, time):
    return standings(compile_course(race.track), race.timeline, time).order


def finishing_order(race):
    names = [ball.name for ball in race.timeline.balls]
    return [names.index(marble.name) for marble in race.result.marbles]


def test_standings_predict_the_finish_better_than_distance_from_the_hole(races):
    by_standings, by_distance = [], []
    for race in races:
        places = np.argsort(finishing_order(race))
        for time in np.arange(0.25, race.result.marbles[-3].time, 0.25):
            frame = race.timeline.frames[int(time * FRAME_RATE)]
            distances = np.hypot(frame[:, X], frame[:, Y]) - 1000 * frame[:, STAGE]
            rolling = np.isfinite(distances)
            if rolling.sum() >= 3:
                ranks = np.argsort(order(race, time))
                by_standings.append(kendalltau(ranks[rolling], places[rolling]).statistic)
                by_distance.append(kendalltau(distances[rolling], places[rolling]).statistic)
    assert np.mean(by_standings) > np.mean(by_distance) > 0


def test_the_final_standings_are_the_result(races):
    for race in races:
        assert order(race, race.timeline.length) == finishing_order(race)


def test_lead_changes_count_the_leaders_and_the_winner_is_the_last(races):
    for race in races:
        leaders = [event.ball for event in race.timeline.events if event.kind == "lead"]
        assert len(leaders) - 1 == race.result.lead_changes
        assert leaders[-1] == finishing_order(race)[0]
    assert any(race.result.lead_changes for race in races)


def test_the_standings_know_nothing_of_what_is_to_come(races):
    race = races[0]
    time = math.floor(race.result.marbles[1].time)
    so_far = Timeline(race.timeline.balls)
    so_far.events = [event for event in race.timeline.events if event.time <= time]
    for frame in race.timeline.frames[: time * FRAME_RATE + 1]:
        so_far.append(frame)
    assert standings(compile_course(race.track), so_far, time).order == order(race, time)


def test_a_fast_dive_is_ahead_of_a_slow_inner_circle():
    bowl = compile_course(load_track("classic")).stages[0].floor
    circling = math.sqrt(ROLLING_SHARE * GRAVITY * float(bowl.profile.slope(60)) * 60)
    places, velocities = np.array([[60, 0], [120, 0]]), np.array([[0, circling], [-300, 0]])
    circle, dive = distance_to_go(bowl, places, velocities)
    assert dive < circle
    assert circle == pytest.approx(60 + 30 / 10 - bowl.hole_radius, abs=0.5)

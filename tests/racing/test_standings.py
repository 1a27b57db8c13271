import numpy as np
import pytest
from scipy.stats import kendalltau

from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.racing.standings import standings
from whirly.racing.timeline import FRAME_RATE, X, Y
from whirly.track.load import load_track


@pytest.fixture(scope="module", params=["speedway", "classic"])
def races(request):
    finished = [Race(load_track(request.param), make_field(8), seed) for seed in range(8)]
    for race in finished:
        race.finish()
    return finished


def finishing_order(race):
    names = [ball.name for ball in race.timeline.balls]
    return [names.index(marble.name) for marble in race.result.marbles]


def test_standings_predict_the_finish_better_than_distance_from_the_hole(races):
    by_standings, by_distance = [], []
    for race in races:
        places = np.argsort(finishing_order(race))
        for time in np.arange(0.25, race.result.marbles[-3].time, 0.25):
            distances = np.hypot(*race.timeline.frames[int(time * FRAME_RATE)][:, [X, Y]].T)
            rolling = np.isfinite(distances)
            if rolling.sum() >= 3:
                ranks = np.argsort(standings(race.timeline, time))
                by_standings.append(kendalltau(ranks[rolling], places[rolling]).statistic)
                by_distance.append(kendalltau(distances[rolling], places[rolling]).statistic)
    assert np.mean(by_standings) > np.mean(by_distance) > 0


def test_the_final_standings_are_the_result(races):
    for race in races:
        assert standings(race.timeline, race.timeline.length) == finishing_order(race)


def test_lead_changes_count_the_leaders_and_the_winner_is_the_last(races):
    for race in races:
        leaders = [event.ball for event in race.timeline.events if event.kind == "lead"]
        assert len(leaders) - 1 == race.result.lead_changes
        assert leaders[-1] == finishing_order(race)[0]
    assert any(race.result.lead_changes for race in races)

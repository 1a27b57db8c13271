import numpy as np
import pytest

from tests.track.samples import cone
from whirly.lab.story import HALFWAY, LATE, StoryCounts, places_by_slot, rank_correlation
from whirly.lab.tally import RaceJob
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.racing.standings import standings
from whirly.track.course import compile_course
from whirly.track.load import with_overrides


def told(track, races, marbles=8):
    job = RaceJob(track, make_field(marbles), 1, told=races)
    return job, [job.trial(index) for index in range(races)]


def test_a_procession_scores_one_and_no_order_scores_nothing():
    order = np.arange(6.0)
    assert (rank_correlation(order, order**2), rank_correlation(order, -order)) == (1, -1)
    assert rank_correlation(order, 0 * order) == 0


def test_the_story_is_that_of_the_standings_on_screen_and_changes_no_race():
    job, trials = told(cone(), 12)
    counts, shown = StoryCounts(), []
    for index, trial in enumerate(trials):
        assert trial.result == job(index)
        counts.add(trial.story)
        race = Race(job.track, job.field, job.race_seed(index))
        result = race.finish()
        for share in (HALFWAY, LATE):
            time = share * result.marbles[0].time
            order = standings(compile_course(job.track), race.timeline, time).order
            ranks = np.argsort([race.timeline.balls[ball].slot for ball in order])
            shown.append(rank_correlation(ranks, places_by_slot(result)))
    story = counts.measured()
    assert story.halfway.value == pytest.approx(np.mean(shown[::2]), abs=0.06)
    assert story.late.value == pytest.approx(np.mean(shown[1::2]), abs=0.06)
    assert story.late.low > 0.3


def test_standings_under_a_shut_lid_count_as_nothing():
    _, trials = told(with_overrides(cone(), {"hole.opens": 12}), 3, marbles=4)
    assert {(trial.story.halfway, trial.story.leader_won) for trial in trials} == {(0, 0.25)}


def test_a_lone_marble_and_a_race_with_no_winner_have_no_story():
    assert told(cone(), 1, marbles=1)[1][0].story is None
    assert told(with_overrides(cone(), {"time_limit": 1}), 1)[1][0].story is None

"""What a knocked-out marble means for last place, for points and in Whirly Derby."""

from pathlib import Path

import pytest

from whirly.events.heat import Heat, Raced
from whirly.events.standings import scores
from whirly.games.derby.chance import race_outcome
from whirly.lab.questions import named_by
from whirly.racing.fast import lone_race
from whirly.racing.field import make_field
from whirly.track.load import load_track

TOUR = Path(__file__).parents[1] / "fixtures" / "tracks" / "tour.yaml"
FIELD = make_field({f"seat {number}": 1 for number in range(1, 6)})


@pytest.fixture(scope="module")
def raced():
    track = load_track(TOUR, overrides={"laps": 2, "knockout": 2})
    return Raced(Heat("Final", 1, track, FIELD, 1), lone_race(track, FIELD, 1))


def test_last_place_goes_to_a_marble_that_was_knocked_out(raced):
    (last,) = named_by("last", raced.result)
    assert (last, last.outcome) == (raced.result.marbles[-1], "knocked_out")


def test_it_scores_by_how_long_it_lasted(raced):
    assert list(scores(raced, [9, 6, 4, 3, 2]).values()) == [9, 6, 4, 3, 2]


def test_in_whirly_derby_it_comes_behind_the_finishers_and_is_not_stopped(raced):
    finish = race_outcome(raced.result)
    assert [f"seat {seat + 1}" for seat in finish.order] == [m.team for m in raced.result.marbles]
    assert finish.stopped == ()

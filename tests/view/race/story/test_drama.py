"""What is said and shown because of the odds, on scripted races with scripted odds."""

import numpy as np
import pytest

from tests.view.race.scripts import captions, circling, diving, give_odds, scripted
from whirly.racing.timeline import FRAME_RATE, KNOCK, X, Y
from whirly.track.load import load_track
from whirly.view.race.presentation import Presentation
from whirly.view.race.story.highlights import highlight_moments

EVEN = [1 / 6] * 6


def backing(ball, chance):
    return [chance if each == ball else (1 - chance) / 5 for each in range(6)]


def show_with(*seconds, track="classic"):
    """Marble 1 is nearest the hole throughout, but marble 6 wins, half a second after the odds."""
    end = len(seconds) - 0.5
    paths = [*(circling(30 + 20 * n, until=end + 2 + n) for n in range(5)), diving(140, at=end)]
    return give_odds(Presentation(scripted(load_track(track), paths)), seconds)


def test_a_lead_that_the_odds_do_not_back_is_not_called():
    show = show_with(*[EVEN] * 10)
    assert (show.story.order(5)[0], show.story.leader(5)) == (0, None)
    assert captions(show, 10) == ["It is still anyone's race", "marble 6 wins!"]


def test_a_favourite_is_called_once_and_its_defeat_is_an_upset():
    show = show_with(EVEN, EVEN, *[backing(0, 0.6)] * 8)
    said = ["marble 1 is the favourite, at 60%", "marble 6 wins from 8%. An upset!"]
    assert captions(show, 10) == said
    assert [show.story.leader(time) for time in (1.9, 2, 9.4, 9.5)] == [None, 0, 0, None]
    show.story.hides_odds = True
    assert captions(show, 10) == ["marble 6 wins!"]


def test_a_comeback_a_duel_and_a_new_favourite_are_called_with_room_to_be_read():
    duel = [0.38, 0.42, 0.05, 0.05, 0.05, 0.05]
    odds = [backing(1, 0.4), backing(0, 0.4), backing(0, 0.9), backing(0, 0.9), *[duel] * 3]
    assert captions(show_with(EVEN, *[backing(0, 0.4)] * 3, *[backing(1, 0.5)] * 3), 6) == [
        "marble 1 is the favourite, at 40%",
        "marble 2 takes over as favourite, at 50%",
    ]
    assert captions(show_with(EVEN, *odds, backing(0, 0.4), *[backing(5, 0.7)] * 4), 12) == [
        "marble 2 is the favourite, at 40%",
        "marble 1 takes over as favourite, at 90%",
        "marble 1 are fighting it out",
        "marble 6 comes back, from 2% to 70%",
    ]


def test_a_great_turn_and_an_open_finish_are_slowed_and_a_settled_finish_is_not():
    settled = show_with(*[EVEN] * 4, *[backing(5, 0.8)] * 5).running_order
    assert [settled.pace(time) for time in (2.5, 3.5, 5, 8.3)] == [1, 0.5, 1, 1]
    assert show_with(*[EVEN] * 9).running_order.pace(8.3) == pytest.approx(0.35)


def test_a_turn_is_neither_hurried_past_nor_cut_from_the_highlights():
    show = show_with(*[EVEN] * 24, *[backing(5, 0.6)] * 20, *[backing(5, 0.9)] * 26)
    running_order = show.running_order
    assert [running_order.pace(time) for time in (20, 23.5, 28)] == [3, 1, 3]
    clip = np.array(highlight_moments(running_order, running_order.moments(0.1), 10))
    shown = [np.abs(clip - time).min() < 0.5 for time in (23.5, 33, 43.5)]
    assert shown == [True, False, True]


def test_the_deciding_moment_is_the_winner_s_greatest_gain_and_the_knock_in_it():
    odds = [*[backing(0, 0.6)] * 4, *[backing(5, 0.8)] * 4]
    moment = show_with(*odds).story.decider()
    assert moment == (3, 4, pytest.approx(0.08), 0.8, 3, "{} keeps out of trouble", (5,))
    show = show_with(*odds)
    frame = show.race.timeline.frames[round(3.5 * FRAME_RATE)]
    frame[[0, 2], KNOCK], frame[2, [X, Y]] = 900, frame[0, [X, Y]] + (16, 0)
    assert show.story.decider()[-3:] == (3.5, "{} collides with {}", (0, 2))
    assert show_with(*[EVEN] * 8).story.decider().words == "{} dives for the hole"


def test_a_second_with_no_odds_shows_none_and_not_those_of_the_second_before():
    show = show_with(EVEN, backing(0, 0.6), None, EVEN, EVEN)
    chances = [show.story.note(0, time).chance for time in (1.99, 2, 3, 4.5)]
    assert chances == [0.6, None, 1 / 6, None]
    assert show.story.decider() is None


def test_under_a_lid_the_marbles_have_no_order():
    lidded = load_track("classic", overrides={"hole.opens": 6})
    story = Presentation(scripted(lidded, [circling(120, until=9), circling(40, until=9)])).story
    assert (story.order(5), story.unranked(5), story.note(1, 5).progress) == ([0, 1], [0, 1], None)
    assert (story.order(6), story.unranked(6)) == ([1, 0], [])


def test_a_row_has_a_bar_of_progress_only_while_it_shows_no_chance():
    story = show_with(EVEN, EVEN, None, EVEN).story
    assert [story.note(0, time).progress is None for time in (1.5, 2.5)] == [True, False]
    story.hides_odds = True
    assert 0 < story.note(0, 1.5).progress < 1

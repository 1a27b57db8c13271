import math

import pytest

from whirly.errors import WhirlyError
from whirly.racing.field import make_field
from whirly.racing.launcher import check_field
from whirly.racing.race import Race
from whirly.racing.start import draw_start
from whirly.track.load import load_track


def names(marbles):
    return [entrant.name for entrant in make_field(marbles).entrants]


def test_every_way_of_giving_a_field():
    assert names(2) == names(" 2 ") == ["marble 1", "marble 2"]
    assert names("red=2, blue = 1,") == names({"red": 2, "blue": 1}) == ["red 1", "red 2", "blue 1"]


def test_repeated_and_reserved_names_stay_distinct():
    assert names(["Ann", "Ann 1", "Ann", "thunderball"]) == [
        "Ann 2", "Ann 1", "Ann 3", "thunderball 1",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("marbles", "cause"),
    [
        ("0", "from 1 to 500"),
        ("red=499,blue=2", "not 501"),
        ("red=999999999999", "from 1 to 500"),
        ("many", "neither a count"),
        ("red=1,red=2", "twice"),
        ("red=1.5", "whole number"),
        ("red=0", "at least 1"),
        ("=3", "needs a team"),
        (["two\nlines"], "cannot be a name"),
        (True, "must be a count"),
    ],
)
def test_a_bad_field_is_refused(marbles, cause):
    with pytest.raises(WhirlyError, match=cause):
        make_field(marbles)


def test_listed_loads_in_order_and_shuffled_goes_by_the_seed():
    track = load_track("classic")
    listed = draw_start(track, make_field(5, thunderball=True, load="listed"), 1)
    assert listed.listed == [0, 1, 2, 3, 4, 5]
    assert [listed.slot(i) for i in range(6)] == [1, 2, 3, 4, 5, None]
    field = make_field(5, thunderball=True)
    assert {draw_start(track, field, seed).race.thunderball for seed in range(60)} == set(range(6))


def test_balls_are_drawn_across_their_tolerances():
    uneven = {"marble.radius_tolerance": 0.05, "marble.mass_tolerance": 0.1}
    balls = draw_start(load_track("classic", overrides=uneven), make_field(500), 1).balls
    radii, masses = [ball.radius for ball in balls], [ball.mass for ball in balls]
    assert 7.6 <= min(radii) < 7.62 < 8.38 < max(radii) <= 8.4
    assert 4.86 <= min(masses) < 4.9 < 5.9 < max(masses) <= 5.94


def test_a_ring_spaces_marbles_evenly_and_says_how_many_fit():
    track = load_track("ring")
    balls = draw_start(track, make_field(4), 1).balls
    assert [round(math.degrees(math.atan2(b.y, b.x))) % 360 for b in balls] == [0, 270, 180, 90]
    check_field(track, make_field(54))
    with pytest.raises(WhirlyError, match="fits 54 marbles, not 55"):
        check_field(track, make_field(55))


def test_a_cup_with_an_interval_lets_one_row_go_at_a_time():
    race = Race(load_track("classic", overrides={"launcher.interval": 0.5}), make_field(6), 1)
    race.advance(1.1)
    times = [event.time for event in race.timeline.events if event.kind == "launch"]
    assert times == [0, 0, 0.5, 0.5, 1, 1]

"""The game on a course of two bowls, with real races."""

import pytest

from whirly.games.derby.chance import heat_field, race_outcome, run_heat
from whirly.games.derby.game import play_derby
from whirly.games.derby.state import Heat
from whirly.racing.race import Race
from whirly.track.load import track_from_record

WIDE, NARROW = 20, 13
HEAT = Heat((4, 4), thunderball=0)


def two_bowls(first_hole, second_hole, **lid):
    surface = {"radius": 110, "slope": 0.25, "rolling_resistance": 0.05}
    return track_from_record(
        {
            "surface": surface,
            "hole": {"radius": first_hole},
            "launcher": {"radius": 96, "speed": 400},
            "stages": [
                {"kind": "bowl", "surface": surface, "hole": {"radius": second_hole, **lid}}
            ],
        }
    )


def test_marbles_beyond_the_plugged_hole_race_on_and_place():
    """A lid holds them in the second bowl until the first has been plugged."""
    track = two_bowls(NARROW, NARROW, opens=6)
    finishes = ((seed, run_heat(track, HEAT, seed)) for seed in range(100))
    seed, finish = next((seed, each) for seed, each in finishes if each.order and each.stopped)
    race = Race(track, heat_field(HEAT), seed)
    race.advance(track.time_limit)
    plug, through, out = (
        [event for event in race.timeline.events if event.kind == kind]
        for kind in ("seat", "split", "drop")
    )
    assert race_outcome(race.result) == finish
    assert (len(finish.order), len(finish.stopped)) == (len(through), 8 - len(through))
    assert plug[0].stage == 0
    assert {event.ball for event in out} == {event.ball for event in through}


@pytest.mark.parametrize(("second_hole", "stops"), [(NARROW, True), (WIDE, False)])
def test_the_thunderball_passes_a_wide_hole_and_plugs_a_later_narrow_one(second_hole, stops):
    track = two_bowls(WIDE, second_hole)
    assert any(run_heat(track, HEAT, seed).stopped for seed in range(6)) == stops


def test_a_whole_advanced_game():
    rules = {"races": 3, "standard_tokens_first": 0}
    track = two_bowls(WIDE, NARROW)
    result = play_derby(
        players="bot:casual,bot:casual", track=track, rules=rules, advanced=True, seed=1
    )
    assert any(race.thunderball for race in result.races)
    assert all(len(race.finish + race.stopped) == sum(race.entries) for race in result.races)

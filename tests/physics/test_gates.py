"""Who counts as waiting for a gate, and that nobody passes one."""

import pytest

from tools.invariants import record, violations
from whirly.physics.drivers.plain import PlainSimulation
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.racing.start import draw_start
from whirly.track.load import load_track

NECK = [{"points": [[side * 100, -120], [side * 13, -190], [side * 13, -260]]} for side in (-1, 1)]


def course(gates, seconds=90, **keys):
    ramp = {"kind": "ramp", "width": 200, "length": 500, "slope": 0.12, "gates": gates, **keys}
    return load_track({"launcher": {"kind": "grid"}, "stages": [ramp], "time_limit": seconds})


def across(y, **timing):
    return {"points": [[-100, y], [100, y]], **timing}


def test_an_arch_between_two_gates_that_take_turns_is_tapped():
    turns = {"every": 6, "open_for": 3}
    track = course([across(-100, opens=8, **turns), across(-420, opens=5, **turns)], walls=NECK)
    races = [fast_race(track, make_field(30), seed) for seed in range(6)]
    assert {race.ending for race in races} == {"all_finished"}
    assert any(race.taps for race in races)


@pytest.mark.parametrize("marbles", [1, 12, 200])
def test_a_crowd_that_leans_on_a_gate_is_left_in_peace(marbles):
    race = fast_race(course([across(-400, opens=15)]), make_field(marbles), 0)
    assert (race.ending, race.taps) == ("all_finished", 0)


def test_a_marble_that_has_stalled_elsewhere_is_not_waiting_for_the_gate():
    felt = {"points": [[-100, 0], [100, 0], [100, -200], [-100, -200]], "rolling_resistance": 0.5}
    assert (
        fast_race(course([across(-400, opens=9)], 10, patches=[felt]), make_field(1), 0).taps == 5
    )


def test_a_gate_that_will_not_open_again_excuses_nobody():
    track = course([across(-400, opens=0.1, open_for=0.1, every=50)], 15)
    assert fast_race(track, make_field(1), 0).taps == 5


@pytest.mark.parametrize("x", [-3, -1, 0, 0.5, 2])
def test_a_ball_put_back_from_one_bar_of_a_gate_is_not_put_through_the_next(x):
    notch = {"points": [[-12, -200], [0, -300], [12, -200]], "opens": 60, "thickness": 0.1}
    start = draw_start(course([notch], slope=0), make_field(1), 0)
    ball = start.balls[0]
    ball.x, ball.y, ball.vx, ball.vy = x / 10, -294.0, 300.0 * x, -1500.0
    simulation = PlainSimulation(start)
    for frame in range(3):
        simulation.advance(frame)
        assert abs(ball.x) <= 0.12 * (ball.y + 300)


@pytest.mark.parametrize("seed", range(3))
def test_a_crowd_with_a_heavy_ball_behind_it_presses_nobody_through_a_bent_gate(seed):
    points = [[-100, -250], [-20, -300], [0, -440], [20, -300], [100, -250]]
    track = course([{"points": points, "opens": 60, "thickness": 0.1}], slope=2)
    track = load_track(track, overrides={"thunderball.mass": 100_000})
    seen = record(track, make_field(60, thunderball=True, load="listed"), seed, 3)
    assert not [fault for fault in violations(seen) if "gained" not in fault]
    assert seen.race.finished == 0

"""Format 2's parts and stages, against their closed forms."""

import math

import numpy as np
import pytest

from tests.physics.samples import SAMPLER
from tools.exact_rolling import exact_path
from tools.invariants import record, violations
from whirly.errors import WhirlyError
from whirly.racing.drivers import batch_driver
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.racing.launcher import check_field
from whirly.racing.race import Race
from whirly.racing.start import draw_start
from whirly.racing.timeline import FRAME_RATE, STAGE, X, Y
from whirly.track.chutes import CHUTE_SECONDS
from whirly.track.load import load_track

ROLLING_G = 5 / 7 * 9810
QUICK_BOWL = {
    "surface": {"radius": 110, "slope": 0.3, "rolling_resistance": 0.08},
    "launcher": {"radius": 98, "speed": 300},
}
STILL_INLET = {"at": [0, -20], "speed": 0, "spread": 0}


def course(*stages, **first):
    return load_track({**QUICK_BOWL, "stages": list(stages), **first})


def ramp(**keys):
    return {"kind": "ramp", "width": 200, "length": 620, "slope": 0.1, "inlet": STILL_INLET, **keys}


def watched(track, marbles=1, seed=0, **options):
    batch_driver()
    race = Race(track, make_field(marbles, **options), seed)
    race.finish()
    return race


def times(race, kind, stage=None):
    events = (e for e in race.timeline.events if e.kind == kind and stage in (None, e.stage))
    return {event.ball: event.time for event in events}


def down_the_ramp(track):
    race = watched(track)
    return times(race, "drop")[0] - times(race, "enter")[0]


def pull_in_plan(slope, resistance):
    return ROLLING_G * (slope - resistance) / (1 + slope * slope)


@pytest.mark.parametrize(("slope", "resistance"), [(0.05, 0.008), (0.1, 0), (0.6, 0.05)])
def test_a_ramp(slope, resistance):
    found = down_the_ramp(course(ramp(slope=slope, rolling_resistance=resistance)))
    assert found == pytest.approx(math.sqrt(2 * 600 / pull_in_plan(slope, resistance)), rel=0.005)


def test_a_patch_overrides_the_ramps_resistance_and_the_balls_own():
    felt = {
        "points": [[-50, -320], [50, -320], [50, -700], [-50, -700]],
        "rolling_resistance": 0.07,
    }
    track = course(
        ramp(rolling_resistance=0.01, patches=[felt]), marble={"rolling_resistance": 0.1}
    )
    first, second = pull_in_plan(0.1, 0.01), pull_in_plan(0.1, 0.07)
    speed = math.sqrt(2 * first * 300)
    expected = speed / first + (math.sqrt(speed**2 + 2 * second * 300) - speed) / second
    assert down_the_ramp(track) == pytest.approx(expected, rel=0.005)


def test_a_tilt_makes_a_level_ramp_a_slope():
    track = course(ramp(slope=0, rolling_resistance=0.01), tilt={"angle": 3, "toward": -90})
    pull = ROLLING_G * (math.sin(math.radians(3)) - 0.01 * math.cos(math.radians(3)))
    assert down_the_ramp(track) == pytest.approx(math.sqrt(2 * 600 / pull), rel=0.005)


def test_a_tilted_cone_follows_exact_rolling():
    start = {"launcher.speed_jitter": 0, "surface.radius": 300, "tilt.angle": 1, "tilt.toward": 40}
    race = Race(load_track("classic", overrides=start), make_field(1), 0)
    race.advance(4)
    exact = exact_path(
        [(0, 0), (300, 60)],
        138,
        430,
        0.008,
        until_radius=30,
        interval=1 / FRAME_RATE,
        tilt=1,
        toward=40,
    )
    apart = race.timeline.frames[:240, 0, [X, Y]] - exact[:240, 1:3]
    assert np.hypot(*apart.T).max() < 3


def test_one_pour_shares_one_speed_factor():
    track = load_track(
        "classic", overrides={"launcher.pour_jitter": 0.1, "launcher.speed_jitter": 0}
    )
    starts = [draw_start(track, make_field(3), seed).balls for seed in range(300)]
    speeds = np.array([[math.hypot(ball.vx, ball.vy) for ball in balls] for balls in starts])
    assert np.ptp(speeds, axis=1).max() < 1e-9
    assert speeds[:, 0].std() / 430 == pytest.approx(0.1, abs=0.015)


def test_waiting_on_a_lid_or_at_a_gate_is_no_jam():
    gate = {"points": [[-100, -200], [100, -200]], "opens": 25}
    race = watched(course(ramp(gates=[gate]), hole={"opens": 12}), 10)
    assert 12 <= min(times(race, "split").values()) < 12.3
    assert 25 < min(times(race, "drop").values()) < 26.5
    assert (race.result.ending, race.result.taps) == ("all_finished", 0)


def test_a_chute_keeps_its_order_and_holds_balls_until_there_is_room():
    crowded = ramp(width=20, slope=0.02, inlet={"at": [0, -10], "speed": 0})
    race = watched(course(crowded, hole={"radius": 30}), 20)
    left, came = times(race, "split"), times(race, "enter")
    assert sorted(left, key=left.get) == sorted(came, key=came.get)
    waits = [came[ball] - left[ball] for ball in left]
    assert CHUTE_SECONDS <= min(waits) < CHUTE_SECONDS + 0.02 < 3 < max(waits)
    assert race.result.ending == "all_finished"
    seen = race.timeline.frames[:, 0]
    assert np.isfinite(seen[np.isfinite(seen[:, STAGE])]).all()


def test_the_thunderball_plugs_the_first_narrow_hole_and_those_beyond_race_on():
    bowl = {"kind": "bowl", "surface": QUICK_BOWL["surface"]}
    track = course(bowl, {**bowl, "hole": {"opens": 20}}, hole={"radius": 22})
    races = [watched(track, 8, seed, thunderball=True) for seed in range(6)]
    for race in races:
        beyond = set(times(race, "split", stage=1))
        assert beyond == set(times(race, "drop"))
        assert times(race, "seat", stage=1)[8] < 20
        assert sum(m.outcome == "stopped" for m in race.result.marbles) == 8 - len(beyond)
    assert any(0 < len(times(race, "drop")) < 8 for race in races)


def test_a_thunderball_that_could_not_leave_a_chute_is_refused():
    track = course(ramp(width=24), hole={"radius": 22})
    check_field(track, make_field(3))
    with pytest.raises(WhirlyError, match=r"inlet of stages\.0"):
        check_field(track, make_field(3, thunderball=True))


def test_a_spinner_strikes_a_ball_at_its_arms_speed():
    arm = {"at": [60, 0], "arms": 1, "length": 30, "speed": 180, "friction": 0}
    level = {"radius": 200, "slope": 0, "rolling_resistance": 0}
    track = course(
        surface=level, spinners=[arm], launcher={"radius": 180, "speed": 0}, time_limit=0.55
    )
    start = draw_start(track, make_field(1), 0)
    ball = start.balls[0]
    ball.x, ball.y, ball.vx, ball.vy = 50.0, 20.0, 0.0, 0.0
    (ball,) = batch_driver()(start).run()[1]
    assert (ball.vx, ball.vy) == pytest.approx((-1.39 * math.pi * 20, 0), abs=3)


def test_a_crowd_is_neither_crushed_nor_lost_among_movers():
    track = load_track(SAMPLER)
    seen = record(track, make_field(120, thunderball=True), 4)
    assert violations(seen) == []
    assert {m.outcome for m in fast_race(track, make_field(120), 4).marbles} == {"finished"}


def test_a_ball_at_rest_sets_off_along_a_wall_that_barely_falls():
    rail = {"points": [[-100, -30], [100, -44]], "friction": 0}
    inlet = {"at": [-80, -22], "speed": 0}
    track = course(
        ramp(slope=0.2, walls=[rail], inlet=inlet, rolling_resistance=0.006), time_limit=9
    )
    race = watched(track)
    entered = round(times(race, "enter")[0] * FRAME_RATE)
    x = race.timeline.frames[[entered, entered + 2 * FRAME_RATE], 0, X]
    assert x[1] - x[0] == pytest.approx(0.5 * ROLLING_G * (0.2 * 0.07 - 0.006) * 2**2, rel=0.15)


def test_a_gate_that_never_opens_in_time_does_not_excuse_a_jam():
    gate = {"points": [[-100, -200], [100, -200]], "opens": 60}
    assert fast_race(course(ramp(gates=[gate]), time_limit=15), make_field(1), 0).taps == 5

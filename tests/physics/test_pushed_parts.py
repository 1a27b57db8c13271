"""Kicking pegs, boosters and paddles, against mechanics."""

import math

import numpy as np
import pytest

from tools.invariants import record, violations
from whirly.physics.drivers.plain import PlainSimulation
from whirly.racing.drivers import batch_driver
from whirly.racing.fast import fast_race, plain_race
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.racing.start import draw_start
from whirly.track.course import compile_course
from whirly.track.load import load_track

ROLLING_G = 5 / 7 * 9810
MASS, BOUNCE = 5.4, 0.39
EVERYWHERE = [[-300, 0], [300, 0], [300, -900], [-300, -900]]
ARMS = {"at": [0, -300], "arms": 2, "length": 60, "thickness": 4, "friction": 0, "drag": 0}


def board(seconds=120, **keys):
    ramp = {"kind": "ramp", "width": 600, "length": 900, "slope": 0, "rolling_resistance": 0}
    return load_track(
        {"launcher": {"kind": "grid"}, "stages": [ramp | keys], "time_limit": seconds}
    )


def rolled(track, place, velocity):
    """One marble and the movers at the time limit, or as the marble leaves."""
    start = draw_start(track, make_field(1), 0)
    ball = start.balls[0]
    (ball.x, ball.y), (ball.vx, ball.vy) = place, velocity
    simulation = batch_driver()(start)
    (ball,) = simulation.run()[1]
    return ball, simulation.movers(), start.setting.model.rate


@pytest.mark.parametrize("kick", [0, 5, 300])
def test_a_kick_adds_its_speed_to_the_bounce_once(kick):
    peg = {"at": [0, -300], "radius": 10, "kick": kick, "friction": 0}
    ball, _, _ = rolled(board(0.5, pegs=[peg]), (-60, -300), (200, 0))
    assert (ball.vx, ball.vy) == pytest.approx((-BOUNCE * 200 - kick, 0), abs=0.01)
    assert ball.kicks == (kick > 0)


def test_a_glancing_kick_is_along_the_normal():
    pegs = [{"at": [0, -300], "radius": 30, "kick": kick, "friction": 0} for kick in (0, 100)]
    plain, kicked = (rolled(board(1, pegs=[peg]), (-60, -281), (50, 0))[0] for peg in pegs)
    added = complex(kicked.vx - plain.vx, kicked.vy - plain.vy)
    assert abs(added) == pytest.approx(100, rel=1e-3)
    assert np.angle(added, deg=True) == pytest.approx(150, abs=1)


@pytest.mark.parametrize("toward", [0, -90, 135])
def test_a_booster_accelerates_a_ball_as_stated(toward):
    track = board(0.5, patches=[{"points": EVERYWHERE, "push": 800, "toward": toward}])
    ball, _, _ = rolled(track, (0, -400), (0, 0))
    expected = 800 * 0.5 * np.exp(1j * math.radians(toward))
    assert complex(ball.vx, ball.vy) == pytest.approx(expected, rel=0.01)


def test_a_booster_does_its_work_and_then_lets_go():
    strip = [[-50, -100], [50, -100], [50, -300], [-50, -300]]
    track = board(patches=[{"points": strip, "push": 1000, "toward": -90}])
    ball, _, _ = rolled(track, (0, -50), (0, -200))
    assert ball.vy == pytest.approx(-math.sqrt(200**2 + 2 * 1000 * 200), rel=0.015)


def test_a_booster_drives_a_ball_up_a_steep_slope_and_keeps_the_floors_resistance():
    booster = {"points": EVERYWHERE, "push": 4000, "toward": 90}
    track = board(0.5, slope=0.6, rolling_resistance=0.02, patches=[booster])
    ball, _, _ = rolled(track, (0, -800), (0, 0))
    assert ball.vy == pytest.approx(
        0.5 * (4000 / math.sqrt(1.36) - ROLLING_G * 0.62 / 1.36), rel=0.03
    )


def test_a_booster_on_a_cliff_gives_no_more_than_its_work():
    surface = {"radius": 150, "profile": [[13, 0], [64, 5], [67, 154], [150, 175]]}
    booster = {"points": [[0, 0], [80, 0], [80, -80], [0, -80]], "push": 5000, "toward": 170}
    launcher = {"radius": 138, "speed": 300, "lanes": 4}
    track = load_track({"surface": surface, "patches": [booster], "launcher": launcher})
    seen = record(track, make_field(12), 1, 3)
    assert violations(seen) == [] and abs(seen.velocities).max() < 2500


def test_a_booster_speeds_a_ball_up_on_a_curved_floor_as_on_a_cone():
    booster = {"points": [[-400, -400], [400, -400], [400, 400], [-400, 400]], "push": 1500}
    bowl = {"patches": [booster], "launcher": {"radius": 100, "speed": 0}, "time_limit": 0.5}
    floors = {"slope": 0.05}, {"profile": [[13, 0], [150, 6.85], [390, 18.9]]}
    tracks = (load_track(bowl | {"surface": {"radius": 390, **floor}}) for floor in floors)
    cone, curved = (rolled(track, (100, 0), (0, 0))[0].vx for track in tracks)
    assert curved == pytest.approx(cone, rel=0.02) and cone > 500


@pytest.mark.parametrize(("mass", "lever"), [(3, 50), (20, 30), (500, -45)])
def test_a_knock_on_a_paddle_keeps_angular_momentum(mass, lever):
    """A rolling ball carries 7/5 of its mass into a knock, and arms have a third of m·l²."""
    ball, (paddle,), rate = rolled(
        board(0.1, paddles=[ARMS | {"mass": mass}]), (lever, -272), (0, -200)
    )
    carried, moment = 7 / 5 * MASS, mass * 60**2 / 3
    impulse = (1 + BOUNCE) * 200 / (1 / carried + lever**2 / moment)
    assert ball.vy == pytest.approx(-200 + impulse / carried, abs=1)
    assert paddle.spin * rate == pytest.approx(-impulse * lever / moment, rel=0.01)


def test_drag_is_the_share_of_its_spin_that_a_paddle_loses_in_a_second():
    paddle = ARMS | {"mass": 400, "drag": 0.3}
    early, late = (rolled(board(t, paddles=[paddle]), (50, -272), (0, -200))[1][0] for t in (1, 2))
    assert late.spin / early.spin == pytest.approx(0.7)


def test_a_see_saw_tips_to_its_stop_and_lets_the_marble_roll_off():
    track = board(slope=0.1, paddles=[ARMS | {"swing": [-25, 25]}])
    ball, (paddle,), _ = rolled(track, (25, -280), (0, 0))
    assert (math.degrees(paddle.angle), paddle.spin) == (pytest.approx(-25), 0)
    assert ball.x > 60 and ball.y < -899


@pytest.mark.parametrize(("lever", "is_wall"), [(40, True), (-40, False)])
def test_a_see_saw_at_its_stop_is_a_wall_one_way_only(lever, is_wall):
    track = board(0.12, paddles=[ARMS | {"mass": 1, "swing": [0, 60]}])
    ball, (paddle,), _ = rolled(track, (lever, -272), (0, -200))
    if is_wall:
        assert (ball.vy, paddle.angle) == (pytest.approx(BOUNCE * 200), 0)
    else:
        assert ball.vy < -150 and paddle.angle > 0


@pytest.mark.parametrize("swing", [None, [-20, 20]])
@pytest.mark.parametrize("mass", [0.1, 10, 5000])
def test_a_crowd_gains_nothing_from_paddles_and_none_passes_through(mass, swing):
    paddle = ARMS | {"length": 50, "mass": mass, "swing": swing, "restitution": 1}
    track = board(width=160, length=500, slope=0.2, paddles=[paddle])
    seen = record(track, make_field(60), 3, 5)
    assert violations(seen) == [] and abs(seen.turns).max() > 0
    assert fast_race(track, make_field(60), 3).ending == "all_finished"


def test_a_heavy_paddle_stops_on_a_marble_that_it_pins_in_a_corner():
    """No track with so tight a gap loads, so the wall is moved in afterwards."""
    corner = {"points": [[20, -200], [90, -200]], "restitution": 0}
    track = board(paddles=[ARMS | {"mass": 5000}], walls=[corner])
    wall = (
        track.stages[0].walls[0].model_copy(update={"points": ((34, -290), (34, -270), (55, -270))})
    )
    ramp = track.stages[0].model_copy(update={"walls": (wall,)})
    start = draw_start(track.model_copy(update={"stages": (ramp,)}), make_field(1), 0)
    start.balls[0].x, start.balls[0].y = 44.0, -281.0
    simulation = PlainSimulation(start)
    simulation.advance(0)
    (paddle,), (ball,) = simulation.movers(), simulation.balls()
    paddle.spin = 3 / start.setting.model.rate
    for frame in range(60):
        simulation.advance(frame)
        from_arm = (complex(ball.x, ball.y + 300) * np.exp(-1j * paddle.angle)).imag - 2
        assert min(from_arm, ball.room) > 0.7 * ball.radius
    assert paddle.angle > 0.1 and paddle.spin <= 1e-4


def test_both_drivers_agree_and_the_timeline_shows_each_turn_and_kick():
    paddles = [ARMS | {"at": [0, -150], "swing": [-30, 30]}, ARMS | {"arms": 4, "at": [0, -320]}]
    pegs = [{"at": [x, -450], "radius": 12, "kick": 150} for x in (-60, 0, 60)]
    booster = {"points": [[-90, -500], [90, -500], [0, -600]], "push": 900, "toward": -60}
    track = board(width=180, length=600, slope=0.1, paddles=paddles, pegs=pegs, patches=[booster])
    entered = track, make_field(8, thunderball=True), 1
    race = Race(*entered)
    assert race.finish() == fast_race(*entered) == plain_race(*entered)
    see_saw, wheel = compile_course(track).stages[0].paddles
    angles = [race.timeline.pose(see_saw, time).angle for time in np.arange(-1, 9, 0.01)]
    assert angles[0] == 0 and 5 < np.abs(angles).max() <= 30.001
    assert race.timeline.pose(wheel, 99).angle == race.timeline.turns[-1, 1] != 0
    kicked = {event.part for event in race.timeline.events if event.kind == "kick"}
    assert kicked and kicked <= {f"stages.0.pegs.{i}" for i in range(3)}

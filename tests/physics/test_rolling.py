"""A lone ball against mechanics."""

import math

import numpy as np
import pytest
from scipy.interpolate import PchipInterpolator
from scipy.signal import argrelmax

from tests.physics.samples import LONE
from tests.track.samples import SPIRAL
from tools.validate_physics import (
    circular_speed,
    descent_errors,
    engine_descent,
    exact_descent_of,
    lone_cone,
    lone_funnel,
    lone_path,
    races_at,
)
from whirly.physics.drivers.plain import PlainSimulation
from whirly.physics.engine.ground import bowl_ground
from whirly.physics.start import setting_of
from whirly.racing.field import make_field
from whirly.racing.start import draw_start
from whirly.racing.timeline import FRAME_RATE
from whirly.track.load import load_track, with_overrides
from whirly.track.pace import step_rate

TEN_DEGREES = math.tan(math.radians(10))
REFERENCE_DESCENTS = [(427, 11.70, 8.54), (299, 7.72, 5.45)]


@pytest.mark.parametrize(("speed", "time", "laps"), REFERENCE_DESCENTS)
def test_the_reference_descents(speed, time, laps):
    track = load_track(LONE, overrides={"launcher.speed": speed})
    assert engine_descent(track) == pytest.approx((time, laps), rel=0.005)
    assert exact_descent_of(track) == pytest.approx((time, laps), abs=0.006)


@pytest.mark.parametrize(
    "track", [lone_cone(0.1, 100, 290), lone_cone(0.35, 100, 350), lone_funnel(280)]
)
def test_descents_match_exact_rolling(track):
    assert descent_errors(track) == pytest.approx((0, 0), abs=0.005)


def test_a_circular_orbit_keeps_its_radius_and_period():
    track = lone_cone(TEN_DEGREES, 120, circular_speed(TEN_DEGREES, 120), resistance=0)
    radii, laps = lone_path(track, 20)
    assert (len(laps) - 1) / FRAME_RATE / laps[-1] == pytest.approx(1.9581, rel=0.002)
    assert radii == pytest.approx(120, abs=0.2)


def test_the_angle_between_apocentres():
    track = lone_cone(TEN_DEGREES, 120, 0.98 * circular_speed(TEN_DEGREES, 120), resistance=0)
    radii, laps = lone_path(track, 20)
    assert 360 * np.diff(laps[argrelmax(radii)]).mean() == pytest.approx(210.7, rel=0.002)


def test_a_head_on_knock_of_smooth_and_perfectly_elastic_balls():
    bouncy = {"marble.restitution": 3 / 7, "marble.friction": 0, "surface.slope": 1e-6}
    track = with_overrides(lone_cone(0.1, 100, 0, resistance=0), {**bouncy, "time_limit": 0.25})
    start = draw_start(track, make_field(2), 0)
    striker, struck = start.balls
    striker.x, striker.y, striker.vx, striker.vy = 60, 0, 140, 0
    struck.x, struck.y = 90, 0
    PlainSimulation(start).run()
    assert (striker.vx, struck.vx) == pytest.approx((140 * 2 / 7, 140 * 5 / 7), rel=0.001)


@pytest.mark.parametrize("name", ["classic", "funnel", SPIRAL])
def test_halving_the_step_hardly_moves_a_lone_marble(name):
    track, seeds = load_track(name, overrides={"pegs": []}), range(20)  # a peg makes it chaotic
    coarse, fine = (
        np.median([race.duration for race in races_at(track, make_field(1), rate, seeds)])
        for rate in (step_rate(track), 2 * step_rate(track))
    )
    assert coarse == pytest.approx(fine, rel=0.02)


def test_a_profile_is_the_monotone_cubic_through_its_points():
    track = load_track("funnel")
    radii = np.linspace(13, 200, 101)
    model = setting_of(track).model
    (ball,) = draw_start(track, make_field(1), 0).balls
    heights = [bowl_ground(ball, radius, model.stages[0], False, model)[0] for radius in radii]
    assert heights == pytest.approx(PchipInterpolator(*np.array(track.surface.profile).T)(radii))

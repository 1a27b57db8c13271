"""Knocks and crowds against the three-dimensional reference, which is slow to compile."""

import numpy as np
import pytest

from tools import three_d
from tools.validate_crowds import SPEEDWAY, both_models, cone, first_and_last, mean_stops
from whirly.racing.drivers import batch_driver
from whirly.racing.field import make_field
from whirly.racing.start import draw_start
from whirly.track.load import load_track, with_overrides
from whirly.track.model import track_record

LEVEL = {
    "time_limit": 0.8,
    "surface": {"radius": 2000, "slope": 1e-7, "rolling_resistance": 0},
    "pegs": [{"at": [530, 200], "radius": 4}],
    "launcher": {"radius": 1900, "speed": 0},
}


def check_knock(*balls):
    """Each is (x, y, vx). Both models must change the first one's velocity alike, within 8%."""
    track = load_track(LEVEL)
    start = draw_start(track, make_field(len(balls)), 0, rate=2400)
    for ball, (x, y, vx) in zip(start.balls, balls, strict=True):
        ball.x, ball.y, ball.vx, ball.vy, ball.row = x, y, vx, 0.0, 0
    rows = [(b.x, b.y, b.vx, b.vy, b.radius, b.mass, 0) for b in start.balls]
    path = three_d.path(track_record(track), rows, 0.05)
    expected, ball = (path[-1] - path[-2]) / 0.05, batch_driver()(start).run()[1][0]
    change = np.hypot(*(expected - (balls[0][2], 0)))
    assert change > 10
    assert (ball.vx, ball.vy) == pytest.approx(tuple(expected), abs=0.08 * change)


def both_paths(track, x, y, vx, vy):
    """A lone marble's place in each frame, in the engine and in the reference."""
    start = draw_start(track, make_field(1), 0, rate=240)
    ball = start.balls[0]
    ball.x, ball.y, ball.vx, ball.vy = x, y, vx, vy
    expected = three_d.path(track_record(track), [(x, y, vx, vy, 8, 5.4, 0)], 1 / 60)
    simulation, found = batch_driver()(start), []
    for frame in range(len(expected)):
        simulation.advance(frame)
        found.append(simulation.snapshot()[0, :2].copy())
    return np.array(found), expected


def check_hard_knock_on_the_rim(outward, around):
    """Its energy afterwards, as a height. With no skid it is 2 to 3 mm too high."""
    track, energies = with_overrides(cone(285, 0.2, 430), {"time_limit": 0.3}), []
    for path in both_paths(track, 270.0, 0.0, outward, around):
        speed, height = np.hypot(*(path[-1] - path[-3])) * 30, 0.2 * np.hypot(*path[-2])
        energies.append(height + 0.7 * speed**2 / 9810)
    assert energies[0] == pytest.approx(energies[1], abs=1)


def check_leaving_the_spiral():
    """Its tip is flush with its face, so a marble runs off it with no inward kick."""
    track = with_overrides(SPEEDWAY, {"time_limit": 5.2, "pegs": []})
    found, expected = (
        np.hypot(*path.T).min() for path in both_paths(track, 0.0, 275.0, -750.0, 0.0)
    )
    assert found == pytest.approx(expected, abs=0.5)


def test_knocks_and_a_crowd():
    check_hard_knock_on_the_rim(350.0, 700.0)
    check_hard_knock_on_the_rim(500.0, 600.0)
    check_leaving_the_spiral()
    for aside in (0.0, 6.0, 11.0):
        check_knock((500.0, 200 + aside, 400.0))
        for speed in (0.0, 350.0):
            check_knock((500.0, aside, 400.0), (519.0, 0.0, speed))
            check_knock((519.0, 0.0, speed), (500.0, aside, 400.0))
    # Engine 1 put the first of these out 15% late.
    engine, reference, _ = both_models(cone(150, 0.2, 430), 12, range(25))
    assert first_and_last(engine) == pytest.approx(first_and_last(reference), rel=0.05)
    assert mean_stops(engine) == 0

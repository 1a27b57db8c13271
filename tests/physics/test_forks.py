"""Clones of a running race."""

from collections import Counter

import pytest

from tests.physics.samples import CIRCUIT, SAMPLER
from whirly.physics.drivers.plain import PlainSimulation
from whirly.racing.drivers import batch_driver
from whirly.racing.field import make_field
from whirly.racing.start import draw_start
from whirly.track.load import load_track


@pytest.fixture(params=["plain", "compiled"])
def driver(request):
    return PlainSimulation if request.param == "plain" else batch_driver()


def running(driver, source, frame, marbles=6, **overrides):
    track = load_track(source, overrides=overrides)
    simulation = driver(draw_start(track, make_field(marbles, thunderball=marbles > 1), 4))
    simulation.advance(frame)
    return simulation


def fork(simulation, seed, blur=0.02):
    twin = simulation.clone()
    twin.draw_fresh_chance(seed, blur)
    return twin


@pytest.mark.parametrize("source", [SAMPLER, CIRCUIT], ids=["sampler", "circuit"])
def test_cloning_never_disturbs_the_original(driver, source):
    original, alone = running(driver, source, 0), running(driver, source, 240)
    for frame in range(0, 240, 40):
        original.advance(frame)
        fork(original, frame).advance(frame + 20)
    original.advance(240)
    assert (original.race(), original.balls()) == (alone.race(), alone.balls())
    assert original.movers() == alone.movers()


@pytest.mark.parametrize("frame", [0, 45, 200])
def test_a_lone_marbles_clone_goes_on_as_the_original_does(driver, frame):
    original = running(driver, CIRCUIT, frame, marbles=1, time_limit=5)
    (copied,), (ball,) = original.clone().run()[1], original.run()[1]
    assert (copied.x, copied.y) == pytest.approx((ball.x, ball.y), abs=1e-3)


def test_clones_go_on_alike_on_both_drivers():
    forks = [fork(running(each, CIRCUIT, 100), 9) for each in (PlainSimulation, batch_driver())]
    forks += [twin.clone() for twin in forks]
    for twin in forks:
        twin.advance(300)
    assert all(twin.balls() == forks[0].balls() for twin in forks)


def test_fresh_chance_gives_other_winners_and_a_seed_repeats_one():
    original = running(batch_driver(), "classic", 60)
    winners = [fork(original, seed).run_to_winner() for seed in range(30)]
    assert len(Counter(winners)) > 2 and original.race().thunderball not in winners
    assert winners[7] == fork(original, 7).run_to_winner()


def test_fresh_chance_redraws_inlets_and_launches_without_any_blur(driver):
    original = running(driver, "classic", 10, **{"launcher.interval": 1})
    first, second = (fork(original, seed, blur=0) for seed in (1, 2))
    assert first.balls()[0].vx == second.balls()[0].vx
    assert first.balls()[-1].vy != second.balls()[-1].vy
    assert first.race().inlet_chance != second.race().inlet_chance


def test_a_clone_keeps_a_winner_that_is_out_and_may_have_none():
    original = running(batch_driver(), "classic", 10_000, marbles=1)
    assert fork(original, 1).run_to_winner() == 0
    assert running(batch_driver(), "classic", 0, time_limit=1).clone().run_to_winner() is None

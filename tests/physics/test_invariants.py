import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tests.physics.samples import SAMPLER, SHIPPED, WALLS, short_name
from tests.track.samples import SPIRAL
from tools.invariants import record, violations
from tools.odd_tracks import odd_race
from whirly.errors import EscapeError
from whirly.racing.drivers import batch_driver
from whirly.racing.field import make_field
from whirly.racing.finish import race_result
from whirly.racing.start import draw_start
from whirly.track.load import load_track


@pytest.mark.parametrize("source", [*SHIPPED, WALLS, SAMPLER], ids=short_name)
def test_a_whole_race_keeps_the_invariants(source):
    assert violations(record(load_track(source), make_field(12, thunderball=True), 5)) == []


def test_a_crowded_fast_pour_of_uneven_balls_keeps_them():
    wild = {"launcher.speed": 2500, "marble.radius_tolerance": 0.2, "spirals.0.thickness": 0.2}
    seen = record(load_track(SPIRAL, overrides=wild), make_field(500, thunderball=True), 5, 1.5)
    assert 50 < seen.race.poured < 500
    assert violations(seen) == []


@pytest.mark.parametrize("name", ["terrace", "cliff", "throat", "heavy"])
@pytest.mark.parametrize("seed", [2, 19])
def test_steps_throats_and_a_heavy_thunderball(name, seed):
    track = load_track(WALLS.with_name(f"{name}.yaml"))
    assert violations(record(track, make_field(12, thunderball=name == "heavy"), seed, 25)) == []


@settings(max_examples=25, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.integers(0, 10**6))
def test_any_odd_track_that_loads_keeps_them(seed):
    race = odd_race(seed)
    assume(race)
    assert violations(record(*race, seed, 6)) == []


@pytest.mark.parametrize("seed", [12, 239, 351], ids=["cliff", "rising gate", "booster's corner"])
def test_odd_tracks_that_come_nearest_to_a_gain_of_energy(seed):
    assert violations(record(*odd_race(seed), seed, 9)) == []


def test_an_escape_is_a_bug_that_names_its_seed_and_never_a_result():
    field = make_field(2)
    start = draw_start(load_track("classic"), field, 77)
    start.balls[0].x = 400.0
    with pytest.raises(EscapeError, match="seed 77"):
        race_result(field, start, *batch_driver()(start).run())


@pytest.mark.parametrize(
    ("first_frame", "part", "factor", "complaint"),
    [
        (70, "places", float("nan"), "not finite"),
        (70, "places", 2, "left the floor"),
        (70, "places", 0.5, "passed through spirals.0"),
        (70, "velocities", 1.2, "gained"),
        (0, "places", 1.04, "started"),
    ],
)
def test_the_checker_notices(first_frame, part, factor, complaint):
    seen = record(load_track(SPIRAL), make_field(1), 5, 2)
    getattr(seen, part)[first_frame:] *= factor
    assert complaint in " ".join(violations(seen))


def test_the_checker_notices_a_ball_that_lets_an_arm_pass():
    seen = record(load_track(SAMPLER), make_field(1), 5, 2)
    seen.places[1:] = -80 + 15j
    assert "passed through spinners.0" in " ".join(violations(seen))

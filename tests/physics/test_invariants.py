import pytest

from tests.physics.samples import SHIPPED
from tests.track.samples import SPIRAL
from tools.invariants import record, violations
from whirly.racing.field import make_field
from whirly.track.load import load_track


@pytest.mark.parametrize("name", SHIPPED)
def test_a_whole_race_keeps_the_invariants(name):
    assert violations(record(load_track(name), make_field(16, thunderball=True), 5)) == []


def test_a_crowded_fast_pour_of_uneven_balls_keeps_them():
    wild = {"launcher.speed": 2500, "marble.radius_tolerance": 0.2, "spirals.0.thickness": 0.2}
    seen = record(load_track(SPIRAL, overrides=wild), make_field(500, thunderball=True), 5, 1.5)
    assert 50 < seen.race.poured < 500
    assert violations(seen) == []


@pytest.mark.parametrize(
    ("first_frame", "part", "factor", "complaint"),
    [
        (70, "places", float("nan"), "not finite"),
        (70, "places", 2, "left the bowl"),
        (70, "places", 0.5, "passed through spirals.0"),
        (70, "velocities", 1.2, "gained"),
        (0, "places", 1.04, "started"),
    ],
)
def test_the_checker_notices(first_frame, part, factor, complaint):
    seen = record(load_track(SPIRAL), make_field(1), 5, 2)
    getattr(seen, part)[first_frame:] *= factor
    assert complaint in " ".join(violations(seen))

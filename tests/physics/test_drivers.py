"""One race, however it is run."""

import sys
from functools import cache

import numba
import pytest

from tests.physics.samples import EVERY_TRACK, short_name
from whirly.errors import WhirlyWarning
from whirly.physics.drivers import compiled
from whirly.physics.drivers.fingerprint import fingerprint
from whirly.physics.drivers.plain import PlainSimulation
from whirly.physics.engine import forces
from whirly.physics.engine.state import ESCAPED
from whirly.racing import drivers
from whirly.racing.drivers import batch_driver
from whirly.racing.fast import fast_race, lone_race, plain_race
from whirly.racing.field import make_field
from whirly.racing.race import Race
from whirly.racing.start import draw_start
from whirly.track.load import load_track


@pytest.fixture
def undecided_driver():
    batch_driver.cache_clear()
    yield
    batch_driver.cache_clear()


@pytest.mark.parametrize("source", EVERY_TRACK, ids=short_name)
def test_both_drivers_give_the_same_record(source):
    assert batch_driver() is not PlainSimulation
    race = load_track(source), make_field(6, thunderball=True), 11
    assert fast_race(*race) == plain_race(*race)


def test_they_agree_through_a_pour_and_taps():
    sticky = {"surface.rolling_resistance": 0.25, "time_limit": 12}
    race = load_track("classic", overrides=sticky), make_field(40), 2
    assert fast_race(*race).taps > 0
    assert fast_race(*race) == plain_race(*race)


def test_a_race_leaves_nothing_behind_for_the_next():
    track, field = load_track("pegs"), make_field(20)
    first = fast_race(track, field, 1)
    assert fast_race(track, field, 2) != first
    assert fast_race(track, field, 1) == first


def test_recording_in_any_slices_changes_nothing():
    race = load_track("classic"), make_field(4, thunderball=True), 3
    watched, moment = Race(*race), 0.0
    while not watched.done:
        moment += 0.37
        watched.advance(moment)
    assert watched.result == plain_race(*race)


@pytest.mark.usefixtures("undecided_driver")
@pytest.mark.parametrize("missing", ["numba", "pymunk._chipmunk_cffi"])
def test_without_a_part_the_plain_driver_takes_over(missing, monkeypatch):
    batch_driver.__wrapped__()
    for module in ("compiled", "raw_world", "chipmunk"):
        monkeypatch.delitem(sys.modules, f"whirly.physics.drivers.{module}")
        monkeypatch.delattr(f"whirly.physics.drivers.{module}")
    monkeypatch.setitem(sys.modules, missing, None)
    race = load_track("classic"), make_field(2), 1
    with pytest.warns(WhirlyWarning, match=f"unavailable.*{missing}"):
        assert fast_race(*race) == plain_race(*race)


def test_a_long_race_returns_to_python_often_and_says_how_far_it_is():
    endless = load_track("classic", overrides={"surface.rolling_resistance": 0, "time_limit": 600})
    reports = []

    def interrupt_at_the_third(seconds):
        reports.append(seconds)
        if len(reports) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lone_race(endless, make_field(500), 1, progress=interrupt_at_the_third)
    assert 0 < reports[0] < reports[1] < reports[2] < 10
    assert fast_race(endless, make_field(1), 1).ending == "time_limit"


def test_two_races_on_one_track_can_run_at_once():
    batch_driver()
    track, field = load_track("pegs"), make_field(5)
    races = [Race(track, field, seed) for seed in (1, 2)]
    for race in races:
        race.advance(2)
    assert [race.finish() for race in races] == [fast_race(track, field, seed) for seed in (1, 2)]


def test_a_damaged_cache_is_built_again(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    def double(number):
        return 2 * number

    assert compiled.entry_point(numba.njit(cache=True)(double), (numba.int64,))(4) == 8
    for kind in ("*.nbc", "*.nbi"):
        (stored,) = tmp_path.rglob(kind)
        stored.write_bytes(stored.read_bytes()[:60])
        assert compiled.entry_point(numba.njit(cache=True)(double), (numba.int64,))(4) == 8
        assert stored.stat().st_size > 60


def test_the_cache_is_keyed_on_what_the_engine_imports(monkeypatch):
    before = fingerprint.__wrapped__()
    monkeypatch.setattr(forces, "GRAVITY", 1620.0)
    assert fingerprint.__wrapped__() != before


def test_a_window_does_not_wait_for_the_first_build(monkeypatch, tmp_path):
    asked = []
    monkeypatch.setattr(drivers, "batch_driver", cache(lambda: "compiled"))
    monkeypatch.setattr(drivers, "is_compiled", (tmp_path / "mark").exists)
    monkeypatch.setattr(drivers, "_build_aside", lambda: asked.append("build"))
    few, many = (draw_start(load_track("classic"), make_field(n), 0) for n in (12, 200))
    assert drivers.lone_driver(few, can_wait=False) is PlainSimulation
    assert not asked
    assert drivers.lone_driver(many, can_wait=False) is PlainSimulation
    assert asked
    (tmp_path / "mark").touch()
    assert drivers.lone_driver(many, can_wait=False) == "compiled"


def test_a_race_leaves_no_rotor_turned_for_the_next():
    track, field = load_track("lottery", overrides={"time_limit": 6}), make_field(30)

    def places(seed):
        return [
            (ball.x, ball.y) for ball in batch_driver()(draw_start(track, field, seed)).run()[1]
        ]

    in_a_row = [places(seed) for seed in range(8)]
    for seed in range(8):
        compiled._PREPARED.clear()
        assert places(seed) == in_a_row[seed]


def test_a_race_leaves_nothing_in_its_bodies_for_the_next():
    uneven = {"marble.mass_tolerance": 0.2, "thunderball.radius_tolerance": 0.1, "time_limit": 2}
    race = load_track("pegs", overrides=uneven), make_field(5, thunderball=True), 1
    compiled._PREPARED.clear()
    first = fast_race(*race)
    fast_race(race[0], make_field(9, thunderball=True), 2)
    assert fast_race(*race) == first
    spoilt = draw_start(*race)
    spoilt.balls[0].mass = spoilt.balls[0].lightness = 1e308
    assert batch_driver()(spoilt).run()[0].ending == ESCAPED
    assert fast_race(*race) == first

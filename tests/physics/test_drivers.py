"""One race, however it is run."""

import sys
from dataclasses import replace

import pytest

from tests.physics.samples import EVERY_TRACK, short_name
from whirly.errors import WhirlyWarning
from whirly.physics.drivers import compiled
from whirly.physics.drivers.plain import PlainSimulation
from whirly.racing.drivers import batch_driver
from whirly.racing.fast import fast_race, plain_race
from whirly.racing.field import make_field
from whirly.racing.race import Race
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
    for module in ("compiled", "raw_world", "chipmunk"):
        monkeypatch.delitem(sys.modules, f"whirly.physics.drivers.{module}")
        monkeypatch.delattr(f"whirly.physics.drivers.{module}")
    monkeypatch.setitem(sys.modules, missing, None)
    race = load_track("classic"), make_field(2), 1
    with pytest.warns(WhirlyWarning, match=f"unavailable.*{missing}"):
        assert fast_race(*race) == plain_race(*race)


@pytest.mark.usefixtures("undecided_driver")
def test_a_compiled_driver_that_disagrees_is_not_used(monkeypatch):
    class ALittleLate(PlainSimulation):
        def race(self):
            return replace(super().race(), duration=super().race().duration + 1e-9)

    monkeypatch.setattr(compiled, "CompiledSimulation", ALittleLate)
    with pytest.warns(WhirlyWarning, match="disagreed"):
        assert batch_driver() is PlainSimulation

"""The compiled driver is tried in a child process, once for each build."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from whirly.errors import WhirlyWarning
from whirly.physics.drivers.plain import PlainSimulation
from whirly.racing import drivers, vetting
from whirly.racing.field import make_field
from whirly.racing.start import draw_start
from whirly.racing.trial import TRIAL_TRACK
from whirly.track.model import Track

_STAND_IN = """
import ctypes, os, sys, types
from whirly.physics.drivers.plain import PlainSimulation

class CompiledSimulation(PlainSimulation):
    def advance(self, until_frame):
        super().advance(until_frame)
        {fault}

name = "whirly.physics.drivers.compiled"
sys.modules[name] = types.SimpleNamespace(CompiledSimulation=CompiledSimulation)
with open({log!r}, "a") as log:
    log.write("x")
"""


@pytest.fixture
def changed_pymunk(tmp_path, monkeypatch):
    """Gives children a compiled driver with a fault, and returns a count of the children."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)
    log = tmp_path / "children"

    def with_fault(fault):
        (tmp_path / "sitecustomize.py").write_text(_STAND_IN.format(fault=fault, log=str(log)))
        return lambda: len(log.read_text())

    return with_fault


@pytest.mark.parametrize(
    ("fault", "reason"),
    [("ctypes.string_at(1)", "crashed"), ("self.balls()[0].x += 1e-9", "disagreed")],
)
def test_a_faulty_driver_is_tried_once_and_never_used(changed_pymunk, fault, reason):
    children = changed_pymunk(fault)
    for _ in range(2):
        with pytest.warns(WhirlyWarning, match=reason):
            assert drivers.batch_driver.__wrapped__() is PlainSimulation
    assert children() == 1


def test_workers_that_start_together_share_one_trial(changed_pymunk):
    children = changed_pymunk("pass")
    assert not drivers.is_compiled()
    with ThreadPoolExecutor(3) as workers:
        assert set(workers.map(lambda _: vetting.verdict(), range(3))) == {vetting.SOUND}
    assert children() == 1 and drivers.is_compiled()


def test_a_trial_that_was_stopped_is_run_again_next_time(changed_pymunk):
    changed_pymunk("os.kill(os.getpid(), 15)")
    assert "stopped" in vetting.verdict()
    assert not drivers.is_compiled()


def test_the_trial_race_touches_every_kind_of_mover():
    simulation = PlainSimulation(draw_start(Track.model_validate(TRIAL_TRACK), make_field(6), 1))
    simulation.run()
    assert [mover.touch_step >= 0 for mover in simulation.movers()] == [True] * 3

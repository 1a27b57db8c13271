import json
import re
from importlib.metadata import distribution

import pytest

from tests.physics.samples import SAMPLER
from tools.pin_races import PINNED, pin_path, pinned_race
from whirly.racing.build import can_race

RESULT = ("ending", "duration", "taps", "lead_changes", "marbles")
# On the wheel that made the pins, another trial means that our own engine has changed.
IS_PINNED_WHEEL = re.search("manylinux.*x86_64", distribution("pymunk").read_text("WHEEL") or "")


@pytest.mark.parametrize("name", PINNED)
def test_a_result_changes_only_with_the_engine_version(name):
    pinned = json.loads(pin_path(name).read_text())
    if not IS_PINNED_WHEEL and not can_race(pinned["engine"]):
        pytest.skip("this build rounds differently from the one that made the pins")
    found = pinned_race(name)
    advice = f"pinned on {pinned['engine']}; if the change is meant, see tools/pin_races.py"
    assert can_race(pinned["engine"]), advice
    assert {key: found[key] for key in RESULT} == {key: pinned[key] for key in RESULT}, advice


@pytest.mark.parametrize("name", ["race", "race-with-looks", "draw", "season"])
def test_a_stored_sample_holds_on_the_engine_that_it_names(cli, name):
    path = SAMPLER.with_name(f"{name}.json")
    is_ours = can_race(json.loads(path.read_bytes())["engine"])
    assert cli("verify", path).status in ((0,) if is_ours else (0, 3))

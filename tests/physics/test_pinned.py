import json

import pytest

from tests.physics.samples import SAMPLER, SHIPPED
from tools.pin_races import pin_path, pinned_race
from whirly.racing.build import engine

RESULT = ("ending", "duration", "taps", "lead_changes", "marbles")
CI_PLATFORM = "linux-x86_64"


@pytest.mark.parametrize("name", SHIPPED)
def test_a_result_changes_only_with_the_engine_version(name):
    if engine()["platform"] != CI_PLATFORM and not pin_path(name).exists():
        pytest.skip("results are promised only within one platform, and this one has no pins")
    pinned, found = json.loads(pin_path(name).read_text()), pinned_race(name)
    advice = f"pinned on {pinned['engine']}; if the change is meant, see tools/pin_races.py"
    assert {key: found[key] for key in RESULT} == {key: pinned[key] for key in RESULT}, advice


@pytest.mark.parametrize("name", ["race", "race-with-looks", "draw", "season"])
def test_a_stored_sample_holds_on_the_engine_that_it_names(cli, name):
    path = SAMPLER.with_name(f"{name}.json")
    is_ours = json.loads(path.read_bytes())["engine"] == engine()
    assert cli("verify", path).status in ((0,) if is_ours else (0, 3))

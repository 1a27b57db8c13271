import pytest

from tests.track.samples import SPIRAL
from whirly.track.load import track_from_text
from whirly.track.rewrite import rewritten

TEXT = SPIRAL.read_text()
RAMP = "{kind: ramp, width: 100, length: 200, slope: 0.1}"


@pytest.mark.parametrize(
    "overrides",
    [
        {"pegs.1": "{at: [0, -60]}", "pegs.1.radius": "3"},
        {"gates.0": "{points: [[0, -60], [0, -65]], opens: 2}"},
        {"stages.0": RAMP, "stages.0.inlet.at.0": "5", "stages.0.inlet.at.1": "-30"},
        {"pegs.0.radius": "3", "pegs": "[]"},
    ],
)
def test_whatever_set_adds_or_removes_is_written(overrides):
    changed = track_from_text(TEXT, "t.yaml", overrides)
    assert track_from_text(rewritten(TEXT, changed, overrides), "t.yaml") == changed

import numpy as np
import pytest

from whirly.track.course import compile_course
from whirly.track.load import load_track


@pytest.mark.parametrize("lengths", [(600, 600), (600, 200), (200, 600)])
def test_ramps_in_a_row_stand_level_and_their_chute_climbs_between_them(lengths):
    ramps = [{"kind": "ramp", "width": 280, "length": each, "slope": 0.1} for each in lengths]
    course = compile_course(load_track("classic", overrides={"stages": ramps}))
    (_, first, second), chute = course.stages, course.chutes[1]
    assert first.bounds.top == second.bounds.top
    x, y = chute.at(np.linspace(0, chute.length, 200)).T
    beside = x[(first.bounds.bottom + 50 < y) & (y < first.bounds.top - 50)]
    assert first.bounds.right + chute.reach < beside.min()
    assert beside.max() < second.bounds.left - chute.reach
    assert (x[-1], y[-1]) == pytest.approx(np.add(second.origin, second.arrival.at))

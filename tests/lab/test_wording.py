from whirly.lab.comparison.plan import BIASES, STORY
from whirly.lab.intervals import Estimate
from whirly.lab.wording import interval, percent


def test_what_rounds_to_zero_has_no_sign():
    assert interval(Estimate(-0.8, -1.6, -0.01), "+.1f") == "-0.8 (-1.6 to 0.0)"
    assert interval(Estimate(1e-5, -1e-5, 0.1), "+.1%") == "0.0% (0.0% to +10.0%)"
    assert percent(-1e-9) == "0.0000%"


def test_a_real_difference_is_never_rounded_until_its_interval_reaches_zero():
    assert STORY.show(Estimate(-0.06, -0.12, -0.003), signed=True) == "-0.060 (-0.120 to -0.003)"
    assert STORY.show(Estimate(-0.06, -0.12, 0.003), signed=True) == "-0.06 (-0.12 to 0.00)"
    assert BIASES["win"].show(Estimate(0.2, 0.002, 0.4), signed=True) == "+0.2% to +40.0%"

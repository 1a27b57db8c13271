from whirly.lab.intervals import Estimate
from whirly.lab.wording import interval, percent


def test_what_rounds_to_zero_has_no_sign():
    assert interval(Estimate(-0.8, -1.6, -0.01), "+.1f") == "-0.8 (-1.6 to 0.0)"
    assert interval(Estimate(1e-5, -1e-5, 0.1), "+.1%") == "0.0% (0.0% to +10.0%)"
    assert percent(-1e-9) == "0.0000%"

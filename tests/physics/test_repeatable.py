"""One engine, one result."""

import math
import os
import subprocess
import sys

import numpy as np
import pytest

from tests.physics.samples import SAMPLER
from whirly.track.trig import arcsine, cos_sin

RACES = f"""
import whirly
for track in ({str(SAMPLER)!r}, "funnel"):
    track = whirly.load_track(track, overrides={{"time_limit": 14}})
    print(whirly.race(track, marbles=8, thunderball=True, seed=3))
"""


def test_our_sines_are_the_librarys_but_for_the_last_digit():
    for degrees in np.linspace(-725, 725, 2001).tolist():
        angle = math.radians(degrees)
        assert cos_sin(degrees) == pytest.approx((math.cos(angle), math.sin(angle)), abs=3e-15)
    assert [cos_sin(degrees) for degrees in (0, 90, 180, -90)] == [(1, 0), (0, 1), (-1, 0), (0, -1)]
    assert arcsine(0.5) == pytest.approx(30, abs=1e-12)


def test_a_processor_without_fused_arithmetic_gives_the_same_races():
    """glibc then picks other versions of its `sin`, `cos` and `pow`."""
    older = {"GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2"}
    results = [
        subprocess.check_output([sys.executable, "-c", RACES], env={**os.environ, **settings})
        for settings in ({}, older)
    ]
    assert b"finished" in results[0]
    assert results[0] == results[1]

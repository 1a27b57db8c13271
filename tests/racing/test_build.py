import math

import pymunk

from whirly.racing.build import can_race, engine, trial


def test_only_the_version_and_the_trial_say_whether_a_race_can_be_repeated():
    ours = engine()
    assert can_race({**ours, "platform": "another", "numpy": "1.0", "pymunk": "6.0"})
    assert not can_race({**ours, "trial": "0" * 16})
    assert not can_race({**ours, "version": ours["version"] + 1})
    assert not can_race({"version": ours["version"]})


def test_the_trial_repeats_and_notices_a_pymunk_that_rounds_differently(monkeypatch):
    assert trial.__wrapped__() == trial()
    step = pymunk.Space.step

    def step_and_round_up(space, seconds):
        step(space, seconds)
        for body in space.bodies:
            body.velocity = [math.nextafter(part, math.inf) for part in body.velocity]

    monkeypatch.setattr(pymunk.Space, "step", step_and_round_up)
    assert trial.__wrapped__() != trial()

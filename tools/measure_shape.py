"""How fair `whirly tune --shape` makes a plain cone for 6 marbles, and what that costs.

python tools/measure_shape.py [classic|wide|deep|small...]
"""

import sys
import time

from whirly.lab.batches import open_pool
from whirly.lab.fairness.result import fairness_result
from whirly.lab.tuning.plan import make_plan
from whirly.lab.tuning.run import Tuning
from whirly.lab.wording import percent_up
from whirly.track.load import load_track

CONES = {
    "classic": "classic",
    "wide": {
        "name": "Wide",
        "surface": {"radius": 200, "slope": 0.15, "rolling_resistance": 0.009},
        "hole": {"radius": 14},
        "launcher": {"radius": 187, "speed": 420},
    },
    "deep": {
        "name": "Deep",
        "surface": {"radius": 170, "slope": 0.25, "rolling_resistance": 0.01},
        "hole": {"radius": 13},
        "launcher": {"radius": 157, "speed": 500},
    },
    "small": {
        "name": "Small",
        "surface": {"radius": 115, "slope": 0.28, "rolling_resistance": 0.011},
        "hole": {"radius": 12},
        "launcher": {"radius": 104, "speed": 470, "lanes": 3},
    },
}


def measure(name: str) -> Tuning:
    """The figures are those of the confirmation, whose seeds the search never saw."""
    start = time.process_time()
    tuning = Tuning(make_plan(load_track(CONES[name]), goals=[], marbles=[6], shape=True, seed=7))
    with open_pool(1) as pool:
        tuning.run(pool)
    [confirmation] = tuning.confirmations
    found, (before, after) = fairness_result(confirmation.batch), confirmation.contest.tallies
    print(f"{name}: {time.process_time() - start:.0f} CPU seconds, {tuning.races:,} races")
    print(f"  {found.standing} after {found.races:,} fresh races")
    for question, bias in found.biases.items():
        was = before.bias(question).value
        print(f"  {question}: {was:.0%} off, now {bias.value:.1%}, at most {percent_up(bias.high)}")
    print(f"  duration: {before.duration.median:.1f} s, now {after.duration.median:.1f}")
    stories = (tally.story.measured().halfway.value for tally in (before, after))
    print("  story: {:.2f}, now {:.2f}".format(*stories), flush=True)
    return tuning


if __name__ == "__main__":
    for name in sys.argv[1:] or CONES:
        measure(name)

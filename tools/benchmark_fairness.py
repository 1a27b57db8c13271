"""What a verdict costs here, against another checkout that judges only wins.

python tools/benchmark_fairness.py CHECKOUT [SEEDS]

Each line is CPU seconds on one worker. The two checkouts take turns, so a busy machine slows both.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parents[1]
TRACKS = HERE / "tests" / "fixtures" / "tracks"
CASES = {
    "a plain cone, until it is called": ("cone.yaml", {}),
    "a ring, for 4,000 races": ("ring.yaml", {"max_races": 4000}),
}
_TIME_A_BATCH = """
import json, sys, time, whirly
track, options = sys.argv[1], json.loads(sys.argv[2])
whirly.fairness(track, races=5, seed=0, workers=1)
began = time.process_time()
print(whirly.fairness(track, workers=1, **options).races, time.process_time() - began)
"""


def cost(checkout, track, options):
    """The races that the batch ran, and its CPU seconds."""
    command = [sys.executable, "-c", _TIME_A_BATCH, str(TRACKS / track), json.dumps(options)]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    races, seconds = subprocess.check_output(command, cwd=checkout, env=environment).split()
    return int(races), float(seconds)


def main(checkout, seeds="3"):
    sides = {
        "the other checkout": (Path(checkout).resolve(), {}),
        "--judge win": (HERE, {"judge": "win"}),
        "the default": (HERE, {}),
    }
    for name, (track, options) in CASES.items():
        runs = [
            [cost(where, track, options | more | {"seed": seed}) for where, more in sides.values()]
            for seed in range(1, int(seeds) + 1)
        ]
        totals = [
            [sum(each) for each in zip(*side, strict=True)] for side in zip(*runs, strict=True)
        ]
        for side, (races, seconds) in zip(sides, totals, strict=True):
            ratio = seconds / totals[0][1]
            print(
                f"{name}, {side}: {races:,} races, {seconds:.2f} s, {ratio:.2f} times", flush=True
            )


if __name__ == "__main__":
    main(*sys.argv[1:])

"""What a verdict costs here, against another checkout that judges only wins.

python tools/benchmark_fairness.py CHECKOUT [TURNS]

Each line is CPU seconds on one worker. The two checkouts take turns, so a busy machine slows both.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

HERE = Path(__file__).parents[1]
TRACKS = HERE / "tests" / "fixtures" / "tracks"
# A track, its options, and the batches in a turn.
CASES = {
    "a plain cone, until it is called": ("cone.yaml", {}, 6),
    "a ring, for 2,000 races": ("ring.yaml", {"max_races": 2000}, 1),
}
_TIME_A_BATCH = """
import json, sys, time, whirly
track, options, seeds = json.loads(sys.argv[1])
whirly.fairness(track, races=40, seed=0, workers=1)
began = time.process_time()
races = sum(whirly.fairness(track, workers=1, seed=seed, **options).races for seed in seeds)
print(races, time.process_time() - began)
"""


def cost(checkout, track, options, seeds):
    """The races that the batches ran, and their CPU seconds."""
    command = [
        sys.executable,
        "-c",
        _TIME_A_BATCH,
        json.dumps([str(TRACKS / track), options, seeds]),
    ]
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    races, seconds = subprocess.check_output(command, cwd=checkout, env=environment).split()
    return int(races), float(seconds)


def main(checkout, turns="1"):
    sides = {
        "the other checkout": (Path(checkout).resolve(), {}),
        "--judge win": (HERE, {"judge": "win"}),
        "the default": (HERE, {}),
    }
    for name, (track, options, batches) in CASES.items():
        runs = [
            [cost(where, track, options | more, seeds) for where, more in sides.values()]
            for seeds in np.arange(1, int(turns) * batches + 1).reshape(-1, batches).tolist()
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

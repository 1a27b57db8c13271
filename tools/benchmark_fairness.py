"""What `whirly fairness` with no options costs on a biased track and on a fair one.

python tools/benchmark_fairness.py RELEASE [--seeds N] [--tolerance T]

RELEASE is a checkout of commit 4e29cb9. It ran 43,000 races whatever the track, so its cost is
taken as 43,000 times its measured cost a race, and not by running them all.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import whirly

TRACKS = Path(__file__).parents[1] / "tests" / "fixtures" / "tracks"
RELEASE_RACES = 43_000
SAMPLED_RACES = 400
MOST_FOR_THE_CONE, LEAST_GAIN_ON_THE_RING = 500, 5

_TIME_THE_RELEASE = """
import sys, time, whirly
whirly.fairness(sys.argv[1], races=5, seed=0, workers=1)
began = time.process_time()
whirly.fairness(sys.argv[1], races=int(sys.argv[2]), seed=int(sys.argv[3]), workers=1)
print((time.process_time() - began) / int(sys.argv[2]))
"""


def release_seconds_a_race(release, seed):
    words = [(TRACKS / "ring.yaml").resolve(), SAMPLED_RACES, seed]
    command = [sys.executable, "-c", _TIME_THE_RELEASE, *map(str, words)]
    environment = os.environ | {"PYTHONPATH": str(release.resolve())}
    return float(subprocess.check_output(command, cwd=release, env=environment))


def verdict(name, seed, **options):
    """The result, and its CPU seconds."""
    began = time.process_time()
    result = whirly.fairness(TRACKS / name, seed=seed, workers=1, **options)
    return result, time.process_time() - began


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("release", type=Path)
    parser.add_argument("--seeds", type=int, default=5, help="batches of each track")
    parser.add_argument("--tolerance", type=float, default=0.1, help="widen it for a quick trial")
    options = parser.parse_args()
    seeds = range(1, options.seeds + 1)
    verdict("ring.yaml", 0, races=5)  # compile first

    cones = [verdict("cone.yaml", seed)[0] for seed in seeds]
    found = ", ".join(f"{each.verdicts.slot} after {each.races}" for each in cones)
    print(f"cone.yaml: {found} races (wanted: biased within {MOST_FOR_THE_CONE})", flush=True)

    # The release is timed on both sides of each batch, so that a machine's moods fall on both.
    theirs, ours = [release_seconds_a_race(options.release, 0)], []
    for seed in seeds:
        ring, seconds = verdict("ring.yaml", seed, tolerance=options.tolerance)
        print(f"ring.yaml: {ring.verdicts.slot} after {ring.races:,} races, {seconds:.1f} s of CPU")
        ours.append(seconds)
        theirs.append(release_seconds_a_race(options.release, seed))
    each, now = statistics.mean(theirs), statistics.mean(ours)
    print(f"the release: {RELEASE_RACES:,} races × {1000 * each:.2f} ms, measured on a sample")
    if options.tolerance == parser.get_default("tolerance"):
        gain = RELEASE_RACES * each / now
        print(f"mean CPU time: 1/{gain:.1f} of the release's (wanted: 1/{LEAST_GAIN_ON_THE_RING})")


if __name__ == "__main__":
    main()

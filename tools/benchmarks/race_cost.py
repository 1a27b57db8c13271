"""Answers each line "TRACK MARBLES FIRST END" with the CPU seconds that those seeds' races take.

It runs on any commit since 621717a, so that two can take turns in one benchmark.
"""

import sys
import time

from whirly import load_track
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field

for line in sys.stdin:
    source, marbles, first, end = line.rstrip().rsplit(" ", 3)
    track, field, began = load_track(source), make_field(int(marbles)), time.process_time()
    for seed in range(int(first), int(end)):
        fast_race(track, field, seed)
    print(time.process_time() - began, flush=True)

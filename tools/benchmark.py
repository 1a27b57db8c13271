"""How fast batches run and how they scale, as ratios from one run. Use a quiet machine.

python tools/benchmark.py [drivers] [clones] [fields] [workers] [memory]
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product

import psutil

from tools.benchmarks.plain_loop import plain_loop_race
from whirly.lab.batches import open_pool
from whirly.lab.tally import RaceJob, RaceTally
from whirly.physics.drivers.plain import PlainSimulation
from whirly.racing.drivers import batch_driver
from whirly.racing.fast import fast_race, plain_race
from whirly.racing.field import make_field
from whirly.racing.start import draw_start
from whirly.track.load import load_track

TRACK_NAME = "classic"
TRACK, FIELD = load_track(TRACK_NAME), make_field(12)
# Rivals take turns, and the median round counts, so that a machine's moods fall on all alike.
ROUNDS = 5


def run_races(driver: Callable[..., object], races: int, marbles: int = 12) -> None:
    field = make_field(marbles)
    for seed in range(races):
        driver(TRACK, field, seed)


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    began = clock()
    work()
    return clock() - began


def seconds_a_race(driver: Callable[..., object], races: int, marbles: int = 12) -> float:
    return seconds(partial(run_races, driver, races, marbles)) / races


def medians(rivals: dict[str, Callable[[], float]]) -> dict[str, float]:
    rounds = [[measure() for measure in rivals.values()] for _ in range(ROUNDS)]
    return dict(zip(rivals, map(statistics.median, zip(*rounds, strict=True)), strict=True))


def drivers() -> Iterator[str]:
    costs = medians(
        {
            "plain Python loop at 240 Hz": partial(seconds_a_race, plain_loop_race, 12),
            "plain driver": partial(seconds_a_race, plain_race, 12),
            "compiled driver": partial(seconds_a_race, fast_race, 300),
        }
    )
    yardstick = next(iter(costs.values()))
    for name, cost in costs.items():
        yield f"{name}: {1 / cost:.1f} races a second, {yardstick / cost:.1f}×"


def clones() -> Iterator[str]:
    for driver, marbles in product((PlainSimulation, batch_driver()), (12, 200)):
        simulation = driver(
            draw_start(load_track("pinball"), make_field(marbles, thunderball=True), 1)
        )
        simulation.advance(30)
        cost = statistics.median(seconds(simulation.clone) for _ in range(200))
        yield f"{driver.__name__}, {marbles} marbles: {1000 * cost:.3f} ms"


def fields() -> Iterator[str]:
    sizes = (12, 30, 60, 120)
    costs = medians({str(n): partial(seconds_a_race, fast_race, 2400 // n, n) for n in sizes})
    for marbles, cost in zip(sizes, costs.values(), strict=True):
        ratio = cost / costs["12"]
        yield f"{marbles} marbles: {ratio:.1f}× the cost of 12, {ratio * 12 / marbles:.2f}× each"


def workers() -> Iterator[str]:
    races = 2000
    with open_pool(1) as one, open_pool(2) as two:

        def batch(pool) -> float:
            tally, job = RaceTally(FIELD), RaceJob(TRACK, FIELD, 1)
            return seconds(
                lambda: [tally.add(race) for race in pool.map(job, range(races))], time.perf_counter
            )

        batch(two)  # workers take a second or two to start
        costs = medians({"1 worker": partial(batch, one), "2 workers": partial(batch, two)})
    for name, cost in costs.items():
        yield f"{name}: {races / cost:.0f} races a second, {costs['1 worker'] / cost:.2f}×"


def memory() -> Iterator[str]:
    peaks = {races: peak_memory(races) for races in (10_000, 100_000)}
    for races, peak in peaks.items():
        yield f"{races:,} races: {peak / 2**20:.0f} MiB, {peak / peaks[10_000]:.2f}×"


def peak_memory(races: int) -> int:
    """Of the whole `fairness` command with two workers, writing its table of every marble."""
    with tempfile.TemporaryDirectory() as folder:
        options = f"{TRACK_NAME} --races {races} --seed 1 --workers 2 --csv races.csv".split()
        command = [sys.executable, "-m", "whirly", "fairness", *options]
        quiet = subprocess.DEVNULL
        batch, peak = psutil.Popen(command, cwd=folder, stdout=quiet, stderr=quiet), 0
        while batch.poll() is None:
            with suppress(psutil.Error):
                processes = [batch, *batch.children(recursive=True)]
                peak = max(peak, sum(process.memory_info().rss for process in processes))
            time.sleep(0.25)
    if batch.returncode:
        raise subprocess.CalledProcessError(batch.returncode, command)
    return peak


def main() -> None:
    sections = {section.__name__: section for section in (drivers, clones, fields, workers, memory)}
    if unknown := set(sys.argv[1:]) - sections.keys():
        sys.exit(f"unknown: {', '.join(unknown)}\n{__doc__}")
    run_races(fast_race, 1)  # compile first
    for name in sys.argv[1:] or sections:
        print(name)
        for line in sections[name]():
            print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()

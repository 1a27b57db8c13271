"""Whole races for each CPU second, against another checkout, in turns within one run.

git worktree add ../release 621717a && python tools/benchmark_release.py ../release [TRACK...]

Both race 12 marbles on the other checkout's own track files. Cores can differ in speed, so on
Linux put `taskset -c 0` before the command.
"""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parents[1]
MARBLES, ROUNDS, RACES = 12, 100, 5


def racer(checkout: Path) -> subprocess.Popen:
    command = [sys.executable, HERE / "tools" / "benchmarks" / "race_cost.py"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, env={**os.environ, "PYTHONPATH": str(checkout)}, **pipes)


def cost(process: subprocess.Popen, track: Path, turn: int) -> float:
    print(track, MARBLES, turn * RACES, (turn + 1) * RACES, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main(other: Path, names: list[str]) -> None:
    tracks = [
        path for path in sorted(other.glob("tracks/*.yaml")) if path.stem in names or not names
    ]
    with racer(other) as then, racer(HERE) as now:
        for track in tracks:
            rounds = [
                [cost(side, track, turn) for side in (then, now)] for turn in range(ROUNDS + 1)
            ]
            # The first round loads and prepares.
            before, after = (ROUNDS * RACES / sum(side) for side in zip(*rounds[1:], strict=True))
            print(
                f"{track.stem}: {after:.1f} against {before:.1f}, {after / before:.2f}×", flush=True
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:])

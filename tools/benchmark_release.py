"""Whole races for each CPU second, against another checkout, in turns within one run.

git worktree add ../release 4e29cb9 && python tools/benchmark_release.py ../release
"""

import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parents[1]
CASES = (("cone", 12, 40), ("spiral", 12, 20), ("cone", 120, 2), ("spiral", 120, 2))
ROUNDS = 10


def racer(checkout: Path) -> subprocess.Popen:
    command = [sys.executable, HERE / "tools" / "benchmarks" / "race_cost.py"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, env={**os.environ, "PYTHONPATH": str(checkout)}, **pipes)


def cost(process: subprocess.Popen, name: str, marbles: int, seeds: range) -> float:
    track = HERE / "tests" / "fixtures" / "tracks" / f"{name}.yaml"
    print(track, marbles, seeds.start, seeds.stop, file=process.stdin, flush=True)
    return float(process.stdout.readline())


def main(other: Path) -> None:
    with racer(other) as then, racer(HERE) as now:
        for name, marbles, races in CASES:
            rounds = [
                [
                    cost(side, name, marbles, range(i * races, (i + 1) * races))
                    for side in (then, now)
                ]
                for i in range(ROUNDS + 1)
            ]
            # The first round loads and prepares.
            before, after = (ROUNDS * races / sum(side) for side in zip(*rounds[1:], strict=True))
            print(f"{name}, {marbles}: {after:.1f} against {before:.1f}, {after / before:.2f}×")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())

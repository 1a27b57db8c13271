"""How each shipped track races: the table in docs/methods/fairness.md.

python tools/measure_tracks.py [--races N] [--marbles N] [TRACK ...]
"""

import argparse
import math
from collections.abc import Sequence

import numpy as np

from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.racing.result import RaceResult
from whirly.track.catalog import shipped_tracks
from whirly.track.load import load_track

RACES, MARBLES = 400, 12
FIRST_SEED = 1_000_000  # far from the seeds that the courses were tuned on
# In seconds: when a course's winner should be out, how soon the last should follow, a close finish.
WINNER, STRAGGLER, CLOSE = (20, 45), 20, 0.3
HEADINGS = (
    "track", "winner, s", "last follows, s", "on time", "close", "tapped", "worst and best slot",
)  # fmt: skip


def races_on(name: str, races: int, marbles: int = MARBLES) -> list[RaceResult]:
    track, field = load_track(name), make_field(marbles)
    return [fast_race(track, field, FIRST_SEED + i) for i in range(races)]


def finish_times(result: RaceResult) -> list[float]:
    """In order. A marble that never finished takes for ever."""
    return [math.inf if marble.time is None else marble.time for marble in result.marbles]


def is_on_time(result: RaceResult) -> bool:
    first, *_, last = finish_times(result)
    return WINNER[0] <= first <= WINNER[1] and last - first <= STRAGGLER


def row(name: str, results: Sequence[RaceResult]) -> tuple[str, ...]:
    times = np.array([finish_times(result) for result in results])
    races, marbles = times.shape
    winners = [result.marbles[0].slot - 1 for result in results if result.marbles[0].place]
    shares = np.bincount(winners, minlength=marbles) * marbles / races
    return (
        f"`{name}`",
        _usual_range(times[:, 0]),
        _usual_range(times[:, -1] - times[:, 0]),
        f"{np.mean([is_on_time(result) for result in results]):.0%}",
        f"{np.mean(times[:, 1] - times[:, 0] < CLOSE):.0%}",
        str(sum(result.taps > 0 for result in results)),
        f"{shares.min():.1f} to {shares.max():.1f}",
    )


def chance_range(races: int, marbles: int) -> tuple[float, float]:
    """The median worst and best slot of a start that is exactly fair."""
    wins = np.random.default_rng(0).multinomial(races, [1 / marbles] * marbles, size=2000)
    shares = wins * marbles / races
    return float(np.median(shares.min(axis=1))), float(np.median(shares.max(axis=1)))


def _usual_range(seconds: np.ndarray) -> str:
    low, high = np.percentile(seconds, [5, 95], method="nearest")
    return f"{low:.0f} to {high:.0f}"


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("tracks", nargs="*", metavar="TRACK")
    parser.add_argument("--races", type=int, default=RACES)
    parser.add_argument("--marbles", type=int, default=MARBLES)
    asked = parser.parse_args()
    if asked.races < 1 or asked.marbles < 2:
        parser.error("it takes at least one race, of at least two marbles")
    print(_line(HEADINGS), "|---" * len(HEADINGS) + "|", sep="\n")
    for name in asked.tracks or [entry.name for entry in shipped_tracks()]:
        print(_line(row(name, races_on(name, asked.races, asked.marbles))), flush=True)
    worst, best = chance_range(asked.races, asked.marbles)
    print(
        f"\n{asked.races} races of {asked.marbles} marbles on each. "
        f"By chance alone, a fair start's slots show about {worst:.1f} to {best:.1f}."
    )


if __name__ == "__main__":
    main()

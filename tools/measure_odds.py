"""How honest the live odds are: whether what is given 70% comes true 70% of the time.

python tools/measure_odds.py [TRACK...] [--cpu SECONDS] [--marbles N] [--thunderball] [--seed N]

Every second of a race counts the same. The early ones are costly, so only some are drawn, and each
stands for those that were not. A share of the seconds are forecast in full, for the Brier skill and
the table. The rest are given up as soon as their first roll-outs show that no marble is near 70%.
That cannot flatter the odds, because the order in which the roll-outs came says nothing about the
real race. Intervals are 95%, from resampling whole races.
"""

import argparse
import math
import time
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from whirly.racing.fast import fast_race
from whirly.racing.field import Field, make_field
from whirly.racing.forecast import Forecast, Moment
from whirly.track.catalog import shipped_tracks
from whirly.track.geometry import Floats
from whirly.track.load import load_track
from whirly.track.model import Track

NEAR_70 = 0.6, 0.8
BANDS = 0, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.95, 1.01
# These last seconds before the win are all drawn, and the earlier ones ever more thinly.
_LAST_SECONDS = 3
# After so many roll-outs, the favourite must have won at least this many, and at most this many.
_SCREEN = {3: (2, 3), 8: (4, 8), 16: (9, 14), 40: (22, 34)}


class Sample(NamedTuple):
    """One forecast, and what came of it. It is `whole` if it was made whatever it would say."""

    given: Floats
    won: Floats
    weight: float
    whole: bool
    stops_missed_by: float


def sample_race(track: Track, field: Field, seed: int, whole: float) -> list[Sample]:
    result, chance = fast_race(track, field, seed), np.random.default_rng(seed)
    winner = result.marbles[0].name if result.marbles[0].place else None
    won = np.array([entrant.name == winner for entrant in field.entrants], dtype=float)
    stopped, samples = sum(marble.outcome == "stopped" for marble in result.marbles), []
    end = result.marbles[0].time or result.duration
    for second in range(math.ceil(end)):
        weight = max(1.0, (end - second) / _LAST_SECONDS)
        if chance.random() * weight > 1:
            continue
        if not (moment := Moment(track, field, seed, second)).is_open:
            break
        is_whole = bool(chance.random() < whole)
        if (made := _forecast(moment, {} if is_whole else _SCREEN)) and made.win is not None:
            missed_by = made.stops.mean - stopped if made.stops else 0.0
            samples.append(Sample(made.win, won, weight, is_whole, missed_by))
    return samples


def _forecast(moment: Moment, screen: dict[int, tuple[int, int]]) -> Forecast | None:
    roll_outs = []
    for roll_out in moment.roll_outs():
        roll_outs.append(roll_out)
        if limits := screen.get(len(roll_outs)):
            most = max(Counter(each.winner for each in roll_outs).values())
            if not limits[0] <= most <= limits[1]:
                return None
    return moment.forecast(roll_outs)


def ratio(pairs: Floats) -> tuple[float, float, float]:
    """The sum of the first column over that of the second, and its interval. A row is a race."""
    picks = np.random.default_rng(0).integers(len(pairs), size=(1000, len(pairs)))
    above, below = pairs[picks].sum(axis=1).T
    low, high = np.quantile(above / np.maximum(below, 1e-9), [0.025, 0.975])
    return pairs[:, 0].sum() / max(pairs[:, 1].sum(), 1e-9), low, high


def calibration(races: list[list[Sample]], low: float, high: float) -> str:
    sums = np.zeros((len(races), 3))
    for row, samples in zip(sums, races, strict=True):
        for sample in samples:
            within = (low <= sample.given) & (sample.given < high)
            row += sample.weight * np.array([sample.won, within, sample.given]) @ within
    if not (total := sums[:, 1].sum()):
        return "never given"
    true = "{:.1%} ({:.1%} to {:.1%})".format(*ratio(sums[:, :2]))
    return (
        f"given {sums[:, 2].sum() / total:.1%} in {np.count_nonzero(sums[:, 1])} races, true {true}"
    )


def brier_skill(races: list[list[Sample]]) -> str:
    """Against equal shares: 0 is no better than those, and 1 is foresight."""
    errors = np.zeros((len(races), 2))
    for row, samples in zip(errors, races, strict=True):
        for given, won, weight, *_ in samples:
            row += weight * ((given - won) ** 2).sum(), weight * ((1 / len(won) - won) ** 2).sum()
    skill, high, low = 1 - np.array(ratio(errors))
    return f"Brier skill {skill:.2f} ({low:.2f} to {high:.2f})"


def _wholes(races: list[list[Sample]]) -> list[list[Sample]]:
    return [[sample for sample in samples if sample.whole] for samples in races]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tracks", nargs="*", default=[each.name for each in shipped_tracks()])
    parser.add_argument("--cpu", type=float, default=100, help="seconds for each track")
    parser.add_argument("--marbles", type=int, default=12)
    parser.add_argument("--thunderball", action="store_true")
    parser.add_argument("--seed", type=int, default=0, help="of the first race")
    parser.add_argument("--whole", type=float, default=0.05, help="the share forecast in full")
    options = parser.parse_args()
    field, pooled = make_field(options.marbles, thunderball=options.thunderball), []
    for name in options.tracks:
        track, races = load_track(name), list[list[Sample]]()
        deadline = time.process_time() + options.cpu
        while time.process_time() < deadline:
            seed = options.seed + 1 + len(races)
            races.append(sample_race(track, field, seed, options.whole))
        said = calibration(races, *NEAR_70), brier_skill(_wholes(races))
        print(f"{name}, {len(races)} races:", "; ".join(said), flush=True)
        pooled += races
    print(f"All, {len(pooled)} races:", calibration(pooled, *NEAR_70))
    for low, high in pairwise(BANDS):
        print(f"  from {low:.0%}, in full forecasts:", calibration(_wholes(pooled), low, high))
    if options.thunderball:
        misses = [
            (sum(s.weight * s.stops_missed_by for s in race), sum(s.weight for s in race))
            for race in _wholes(pooled)
        ]
        bias = ratio(np.array(misses))
        print("Stops foretold less stops made: {:+.2f} ({:+.2f} to {:+.2f})".format(*bias))


if __name__ == "__main__":
    main()

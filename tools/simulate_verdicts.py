"""How often the sequential fairness test errs, and how soon it stops, on drawn wins.

python tools/simulate_verdicts.py [BATCHES]
"""

import sys
from collections import Counter

import numpy as np

from whirly.lab.fairness.power import race_cap
from whirly.lab.win_tests import DEFAULT_TOLERANCE, SequentialTest, next_look


def on_an_edge(slots, side, tolerance=DEFAULT_TOLERANCE):
    """One slot exactly on the band's upper (1) or lower (−1) edge. Either verdict is an error."""
    first = (1 + side * tolerance) / slots
    return [first] + [(1 - first) / (slots - 1)] * (slots - 1)


def spread(slots, reach):
    return np.linspace(1 - reach, 1 + reach, slots) / slots


def simulate(rates, batches, tolerance=DEFAULT_TOLERANCE, seed=1):
    """Each verdict's share of the batches, and their mean count of races."""
    random, slots = np.random.default_rng(seed), len(rates)
    cap = race_cap([1 / slots], tolerance)
    looks = [0]
    while looks[-1] < cap:
        looks.append(min(next_look(looks[-1]), cap))
    verdicts, races = Counter(), 0
    for _ in range(batches):
        # As in a batch, whose teams' intervals share the 95% with the slots'.
        test = SequentialTest([1 / slots] * slots, tolerance, together=2 * slots)
        for wins in random.multinomial(np.diff(looks), rates).cumsum(axis=0):
            if test.look(wins) != "inconclusive":
                break
        verdicts[test.verdict] += 1
        races += test.trials
    return Counter({verdict: n / batches for verdict, n in verdicts.items()}), races / batches


def main():
    batches = int(sys.argv[1]) if sys.argv[1:] else 1000
    cases = {
        "12 slots, one on the upper edge": on_an_edge(12, 1),
        "12 slots, one on the lower edge": on_an_edge(12, -1),
        "2 slots, one on each edge": on_an_edge(2, 1),
        "12 slots, exactly fair": spread(12, 0),
        "12 slots from 0.95 to 1.05": spread(12, 0.05),
        "12 slots from 0.8 to 1.2": spread(12, 0.2),
        "12 slots from 0.3 to 1.7": spread(12, 0.7),
    }
    print("| true rates | fair | biased | inconclusive | mean races |\n|---|---|---|---|---|")
    for name, rates in cases.items():
        shares, races = simulate(rates, batches)
        cells = " | ".join(f"{shares[each]:.1%}" for each in ("fair", "biased", "inconclusive"))
        print(f"| {name} | {cells} | {races:,.0f} |", flush=True)


if __name__ == "__main__":
    main()

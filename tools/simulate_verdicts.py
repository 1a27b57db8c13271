"""How often a fairness verdict errs, and how soon it comes, on races drawn from known rates.

python tools/simulate_verdicts.py [BATCHES [PART_OF_A_CASE'S_NAME]]

The batches are the product's own, with their tests and their rules for stopping. Only the races are
made up, and they are counted a look at a time.
"""

import sys
from collections import Counter
from typing import NamedTuple

import numpy as np

from whirly.lab.fairness.plan import make_plan
from whirly.lab.fairness.run import FairnessBatch
from whirly.lab.questions import PODIUM
from whirly.lab.share_tests import DEFAULT_TOLERANCE, next_look
from whirly.racing.field import make_field
from whirly.track.load import load_track


class Outcome(NamedTuple):
    shares: Counter  # of the batches, by verdict
    races: float  # their mean


def on_an_edge(slots, side, tolerance=DEFAULT_TOLERANCE):
    """One slot is on the band's upper (1) or lower (−1) edge, so either verdict is an error."""
    return np.array([1 + side * tolerance] + [1 - side * tolerance / (slots - 1)] * (slots - 1))


def spread(slots, reach):
    return np.linspace(1 - reach, 1 + reach, slots)


def drawn(random, question, ratios, races):
    """Whether each race names each slot, which it does `ratios` times as often as its share.

    A race names evenly spaced points of a line on which each slot has a stretch. That gives the
    exact rates, and ties the slots of a race together more tightly than a real track does. The
    Thunderball stops anything from none to three quarters of the field.
    """
    slots = len(ratios)
    if question == "stopped":
        named = random.integers(0, slots * 3 // 4 + 1, (races, 1))
    else:
        named = PODIUM if question == "podium" else 1
    ends = named * np.cumsum([0, *ratios]) / slots + random.random((races, 1))
    return np.diff(np.floor(ends))


def simulate(ratios, batches, tolerance=DEFAULT_TOLERANCE, *, patient=False, seed=1):
    """`ratios` is by question. A `patient` batch never gives up, so it has every chance to err."""
    random, slots = np.random.default_rng(seed), len(next(iter(ratios.values())))
    field = make_field(slots, thunderball="stopped" in ratios)
    plan = make_plan(load_track("ring"), field, seed=1, tolerance=tolerance, judge=list(ratios))
    verdicts, races = Counter(), 0
    for _ in range(batches):
        batch = FairnessBatch(plan)
        tally = batch.tally
        while not batch.finished:
            more = min(next_look(tally.races), plan.races) - tally.races
            tally.whole = tally.races = tally.counts["win"].trials = tally.races + more
            for question, each in ratios.items():
                counts = tally.counts[question]
                if question in ("win", "last"):
                    hits = random.multinomial(more, each / slots)
                    pairs = np.diag(hits)
                else:
                    named = drawn(random, question, each, more)
                    hits, pairs = named.sum(axis=0), named.T @ named
                counts.hits, counts.pairs = counts.hits + hits, counts.pairs + pairs
            batch.finished = tally.races == plan.races
            if patient:
                batch.jury.look(tally)
                batch.finished |= batch.overall != "inconclusive"
            else:
                batch.look()
        verdicts[batch.overall] += 1
        races += tally.races
    shares = Counter({verdict: count / batches for verdict, count in verdicts.items()})
    return Outcome(shares, races / batches)


def cases():
    """Each has a name, its ratios, and whether its batches are patient."""
    for question in ("win", "podium", "last", "stopped"):
        for side, edge in ((1, "upper"), (-1, "lower")):
            yield f"{question}: one slot on the {edge} edge", {question: on_an_edge(12, side)}, True
    for name, ratios in {
        "exactly fair": spread(12, 0),
        "from 0.97 to 1.03": spread(12, 0.03),
        "from 0.95 to 1.05": spread(12, 0.05),
        "one slot at 1.1": on_an_edge(12, 1),
        "from 0.8 to 1.2": spread(12, 0.2),
        "from 0.3 to 1.7": spread(12, 0.7),
    }.items():
        yield f"wins alone: {name}", {"win": ratios}, False
        yield f"all three: {name}", dict.fromkeys(("win", "podium", "last"), ratios), False


def main(batches="400", wanted=""):
    print("| 12 slots | fair | biased | inconclusive | mean races |\n|---|---|---|---|---|")
    for name, ratios, patient in cases():
        if wanted in name:
            shares, races = simulate(ratios, int(batches), patient=patient)
            cells = " | ".join(f"{shares[each]:.1%}" for each in ("fair", "biased", "inconclusive"))
            print(f"| {name} | {cells} | {races:,.0f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

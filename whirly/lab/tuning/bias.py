"""Slot bias as a search must measure it, from few races.

The worst slot's win rate is mostly noise until thousands of races have run. But a slot's luck is
like its neighbours', and its luck for one place is like its luck for the next. So the table of
slots by places is written as a sum of smooth patterns, and each pattern is believed only as far
as the number of races allows. With many races, that is the table itself.
"""

import math
from collections.abc import Collection
from functools import cache

import numpy as np

from whirly.lab.fairness.groups import Grain, grouping
from whirly.lab.tally import RaceTally
from whirly.track.geometry import Floats

# On a straight line, the worst slot's departure is this many times the root mean square.
_WORST_OVER_RMS = 3**0.5
# How large the smoothest pattern is expected to be on a nearly fair track, as a share of a rate.
_USUAL_PATTERN = 0.07
_MOST_PATTERNS = 12
_PODIUM = 3


def departures(tally: RaceTally, judged: Collection[str], by: Grain, lanes: int) -> Floats:
    """Each slot's departure from its share, relative to it, for each question in `judged`.

    They are scaled so that their norm is about the worst slot's departure.
    """
    marbles, races = tally.marbles, tally.whole
    places = np.array(tally.places, dtype=float)
    # Marbles that never came out share the places that were left.
    unplaced, unfilled = races - places.sum(axis=1), races - places.sum(axis=0)
    places += np.outer(unplaced, unfilled) / max(unfilled.sum(), 1)
    along_slots, slot_sizes = _patterns(marbles, lanes)
    along_places, place_sizes = _patterns(marbles, 1)
    found = along_slots @ places @ along_places.T / (races * marbles)
    expected = _USUAL_PATTERN * np.outer(slot_sizes, place_sizes**2)
    table = (
        along_slots.T
        @ (found * _belief(expected**2, 1 / (races * max(marbles - 1, 1))))
        @ along_places
    )
    rates = {"win": table[:, 0], "podium": table[:, :_PODIUM].mean(axis=1), "last": table[:, -1]}
    if stops := unplaced.mean():
        pattern = along_slots @ unplaced / (stops * marbles)
        belief = _belief((_USUAL_PATTERN * slot_sizes) ** 2, 1 / (stops * marbles))
        rates["stopped"] = along_slots.T @ (pattern * belief)
    spans = grouping(marbles, by).spans
    parts = np.array([rates[q][span].mean() for q in judged if q in rates for span in spans])
    return np.asarray(_WORST_OVER_RMS * parts / math.sqrt(max(len(parts), 1)))


def luck(tally: RaceTally) -> float:
    """About the most that luck moves `departures`, as a norm."""
    return 2 * _WORST_OVER_RMS / math.sqrt(tally.whole)


def _belief(signal: Floats, noise: float) -> Floats:
    return signal / (signal + noise)


@cache
def _patterns(marbles: int, lanes: int) -> tuple[Floats, Floats]:
    """Orthogonal rows with mean 0 and mean square 1, and how large each is expected to be.

    They are a slope, a slope across the lanes, a bend, and then ever finer waves. Marbles that are
    poured abreast give the finer ones more weight.
    """
    slots = np.arange(marbles)
    waves = np.polynomial.legendre.legvander(np.linspace(-1, 1, marbles), _MOST_PATTERNS).T
    rows = [waves[0]]
    for wave in (waves[1], slots % lanes, *waves[2:]):
        left = wave - sum(row * (row @ wave) / marbles for row in rows)
        if (size := np.sqrt(np.mean(left**2))) > 1e-6 and len(rows) < marbles:
            rows.append(left / size)
    return np.array(rows[1:]).reshape(-1, marbles), 1 / np.arange(1, len(rows)) ** (
        0.6 if lanes == 1 else 0.3
    )

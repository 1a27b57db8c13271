"""Slot bias as a search must measure it: from few races, and with a sign.

The worst slot's win rate is mostly noise until thousands of races have run. But a slot's edge is
nearly always like its neighbours', so the edges are taken apart into a slope along the slots, a
bend, a slope across the lanes, and what is left. The first three are each known to 1/√races,
whatever the field.
"""

import math
from functools import cache

import numpy as np

from whirly.lab.fairness.groups import Grain, grouping
from whirly.lab.fairness.trend import scores_by_slot
from whirly.racing.result import RaceResult
from whirly.track.geometry import Floats

# On a straight line, the worst slot's edge is this many times the root mean square.
_WORST_OVER_RMS = math.sqrt(3)
_MARBLES_PER_LEADER = 8


def leaders(marbles: int) -> int:
    """The places that a search credits. In a crowd they come close together, and say more than
    the winner alone for little more racing."""
    return max(marbles // _MARBLES_PER_LEADER, 1)


class SlotProfile:
    """It credits the first `places` alike. With None it weighs every place, which is far less
    noisy, but only a guide to who wins."""

    def __init__(self, marbles: int, by: Grain, *, places: int | None, lanes: int = 1) -> None:
        from scipy.special import ndtri

        self.races, self._spans = 0, grouping(marbles, by).spans
        lead = -ndtri((np.arange(marbles) + 0.625) / (marbles + 0.25))  # in standard deviations
        self._credit: Floats = (
            lead if places is None else (np.arange(marbles) < places).astype(float)
        )
        # Credit into wins, if an edge shifts a slot's normally distributed finishing times.
        self._gain = marbles * lead[0] / (self._credit @ lead) if marbles > 1 else 0.0
        self._sums = np.zeros(marbles)
        self._shapes = _shapes(marbles, lanes if by == "slot" else 1)

    def add(self, race: RaceResult) -> None:
        if race.marbles[0].place:
            self.races += 1
            self._sums += scores_by_slot(race, self._credit)

    def parts(self) -> tuple[Floats, float]:
        """Those four, and the variance of each.

        Their norm is about the worst slot's departure from its share, relative to it.
        """
        marbles = len(self._sums)
        if marbles == 1:
            return np.zeros(4), 0.0
        edges = self._gain * (self._sums / self.races - self._credit.mean())
        noise = self._gain**2 * float(self._credit.var(ddof=1)) / (self.races * marbles)
        shapes = self._shapes
        smooth = shapes @ edges / marbles
        left = edges - smooth @ shapes
        rest = sum(left[span].sum() ** 2 / len(span) for span in self._spans) / marbles
        free = max(len(self._spans) - 1 - int(shapes.any(axis=1).sum()), 0)
        rest = max(rest - noise * (free + 1.5 * math.sqrt(2 * free)), 0) if free else 0
        return _WORST_OVER_RMS * np.array([*smooth, math.sqrt(rest)]), _WORST_OVER_RMS**2 * noise


@cache
def _shapes(marbles: int, lanes: int) -> Floats:
    """Orthogonal over the slots, each with mean 0 and mean square 1, or else all 0."""
    slots = np.arange(marbles)
    shapes = [np.ones(marbles)]
    for raw in (slots, slots**2, slots % lanes):
        shape = raw - sum(each * (each @ raw) / marbles for each in shapes)
        size = math.sqrt(np.mean(shape**2))
        shapes.append(shape / size if size > 1e-6 else 0 * shapes[0])
    return np.array(shapes[1:])

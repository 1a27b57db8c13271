"""How much of the winning is settled by the way that a race opens.

Each factor is fitted by a conditional logit: a marble's chance is proportional to exp(a·x + b·x²),
where x is its factor's rank in that race. The part explained is McFadden's adjusted R², which is 0
if knowing x is no help in naming the winner, and 1 if x always names it.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from whirly.lab.story import centred_ranks
from whirly.lab.tally import Trial
from whirly.track.geometry import Floats

FEWEST_RACES = 30
# A gain in log-likelihood that two parameters reach by chance once in 60 times: 5% over three.
_REAL_GAIN = 4.1
_NEWTON_STEPS, _RIDGE = 25, 1e-2

Favoured = Literal["higher", "lower", "middle", "extremes"]


@dataclass(frozen=True)
class Factor:
    key: str
    label: str
    higher: str
    lower: str


FACTORS = (
    Factor("launch_speed", "launch speed", "a faster launch", "a slower launch"),
    Factor("release_time", "release time", "a later release", "an earlier release"),
    Factor("early_knocks", "early knocks", "gaining speed in them", "losing speed in them"),
)


@dataclass(frozen=True)
class Influence:
    """`explained` is None if the factor never varied, and `favours` unless its effect is real."""

    factor: Factor
    explained: float | None
    favours: Favoured | None = None


@dataclass(frozen=True)
class Explanation:
    races: int
    influences: tuple[Influence, ...]
    together: float


class Openings:
    def __init__(self) -> None:
        self._factors: list[Floats] = []  # by race, slot and factor
        self._winners: list[int] = []

    @property
    def races(self) -> int:
        return len(self._winners)

    def add(self, trial: Trial) -> None:
        race, openings, _ = trial
        if len(openings) > 1 and race.marbles[0].place:
            rows = [
                (o.speed, race.duration if o.release is None else o.release, o.early_knocks)
                for o in openings
            ]
            self._factors.append(np.round(rows, 6))
            self._winners.append(race.marbles[0].slot - 1)

    def explain(self) -> Explanation | None:
        if self.races < FEWEST_RACES:
            return None
        winners, influences, used = np.array(self._winners), [], []
        for factor, values in zip(FACTORS, np.array(self._factors).transpose(2, 0, 1), strict=True):
            ranks = np.array([centred_ranks(race) for race in values])
            if not ranks.any():
                influences.append(Influence(factor, None))
                continue
            used.append(np.stack([ranks, ranks**2], axis=-1))
            gain, explained, weights = _fit(used[-1], winners)
            favours = _favoured(*weights) if gain > _REAL_GAIN else None
            influences.append(Influence(factor, explained, favours))
        together = _fit(np.concatenate(used, axis=-1), winners)[1] if used else 0.0
        # The adjustment for more weights must not leave all the factors explaining less than one.
        together = max(together, *(each.explained or 0 for each in influences))
        return Explanation(len(winners), tuple(influences), together)


def _fit(features: Floats, winners: np.ndarray) -> tuple[float, float, Floats]:
    """The gain in log-likelihood over guessing, the part explained, and the weights."""
    from scipy.special import log_softmax

    races, _, count = features.shape
    won = np.arange(races), winners

    def likelihood(weights: Floats) -> float:
        return float(log_softmax(features @ weights, axis=1)[won].sum())

    weights = np.zeros(count)
    for _ in range(_NEWTON_STEPS):
        chances = np.exp(log_softmax(features @ weights, axis=1))[..., None]
        centred = features - (chances * features).sum(axis=1, keepdims=True)
        curvature = np.tensordot(chances * centred, centred, ((0, 1), (0, 1)))
        slope = centred[won].sum(axis=0) - _RIDGE * weights
        step = np.linalg.solve(curvature + _RIDGE * np.eye(count), slope)
        weights += step / max(np.abs(step).max() / 2, 1)  # a long step may overshoot
        if np.abs(step).max() < 1e-6:
            break
    guessing = likelihood(np.zeros(count))
    gain = likelihood(weights) - guessing
    return gain, round(max(gain - count, 0) / -guessing, 4), weights


def _favoured(linear: float, square: float) -> Favoured:
    if abs(linear) >= abs(square) / 2:
        return "higher" if linear > 0 else "lower"
    return "extremes" if square > 0 else "middle"

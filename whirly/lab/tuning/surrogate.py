"""A model of how the goals depend on the knobs, from every candidate's races at once.

A score has no sign, so it cannot say that the front wins too often here and the back there, and
that between them lies a fair track. The parts of a miss have signs. Each gets a Gaussian process.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from whirly.lab.tuning.candidate import Candidate
from whirly.lab.tuning.plan import TuningPlan
from whirly.track.geometry import Floats

_FEWEST_CANDIDATES, _MOST_CANDIDATES = 4, 120
# Tried for each part: how far, as a share of the ranges, a value reaches; and how much it curves.
_REACHES, _CURVES = (0.15, 0.3, 0.6, 1.2), (0.01, 0.1, 1.0)
# A large miss need only be fitted roughly, and must not pull the model away from the small ones.
_ROUGHNESS = 0.1
_GUESSES, _NEARBY = 600, (0.15, 0.04)


def propose(
    plan: TuningPlan, candidates: Sequence[Candidate], random: np.random.Generator
) -> dict[str, float] | None:
    """The setting with the least expected miss. None until a few candidates stand."""
    if (model := _model(plan, candidates)) is None:
        return None
    rejected = model.places([each for each in candidates if each.rejection][-_MOST_CANDIDATES:])
    guesses = np.vstack([model.known, random.random((_GUESSES, len(plan.knobs)))])
    for step in (*_NEARBY, 0):
        guesses = model.snapped(guesses)
        # A setting that is nearer to a rejected candidate than to any other would be rejected too.
        safe = _distances(guesses, model.known).min(axis=1)
        guesses = guesses[safe <= _distances(guesses, rejected).min(axis=1, initial=np.inf)]
        best = guesses[model.expected_miss(guesses).argmin()]
        guesses = np.vstack([best, best + step * random.standard_normal((_GUESSES, len(best)))])
    return {
        k.key: k.tidy(k.low + at * (k.high - k.low)) for k, at in zip(plan.knobs, best, strict=True)
    }


def favourite(
    plan: TuningPlan, candidates: Sequence[Candidate], finalists: Sequence[Candidate]
) -> Candidate | None:
    """The finalist with the least expected miss, by its own races and its neighbours'."""
    if (model := _model(plan, candidates)) is None:
        return None
    return finalists[int(model.expected_miss(model.places(finalists)).argmin())]


def _model(plan: TuningPlan, candidates: Sequence[Candidate]) -> "Surrogate | None":
    standing = sorted((c for c in candidates if c.score), key=lambda c: -c.races)
    if sum(bool(each.races) for each in standing) < _FEWEST_CANDIDATES:
        return None
    return Surrogate(plan, standing[:_MOST_CANDIDATES])


class Surrogate:
    """A setting is a place in the unit cube of the knobs' ranges."""

    def __init__(self, plan: TuningPlan, candidates: Sequence[Candidate]) -> None:
        self._knobs = plan.knobs
        self.known = self.places(candidates)
        self._processes: list[list[list[_Process]]] = []  # by goal, field and part
        for goal in plan.goals:
            self._processes.append([])
            for field in range(len(plan.fields)):
                misses = [goal.signed_miss(each.fields[field]) for each in candidates]
                places = self.known[[miss is not None for miss in misses]]
                parts, noises = map(np.array, zip(*filter(None, misses), strict=True))
                self._processes[-1].append([_Process(places, part, noises) for part in parts.T])

    def places(self, candidates: Sequence[Candidate]) -> Floats:
        rows = [
            [(c.values[k.key] - k.low) / (k.high - k.low) for k in self._knobs] for c in candidates
        ]
        return np.reshape(rows, (-1, len(self._knobs)))

    def snapped(self, places: Floats) -> Floats:
        """Into the ranges, and onto whole numbers where a key needs them."""
        places = places.clip(0, 1)
        for i, knob in enumerate(self._knobs):
            if knob.whole:
                places[:, i] = np.round(places[:, i] * (knob.high - knob.low)) / (
                    knob.high - knob.low
                )
        return places

    def expected_miss(self, places: Floats) -> Floats:
        """As a score is: each goal's miss with its worst field, summed."""
        squares = [
            [sum(part.mean_square(places) for part in field) for field in goal]
            for goal in self._processes
        ]
        return np.asarray(np.sqrt(np.array(squares)).max(axis=1).sum(axis=0))


class _Process:
    """A plane plus a smooth surface, with the reach and curve that make the values likeliest."""

    def __init__(self, places: Floats, values: Floats, noises: Floats) -> None:
        self._places, self._size = places, max(float(np.mean(values**2)), 1e-6)
        noise, fits = np.diag(noises + (_ROUGHNESS * values) ** 2 + 1e-6 * self._size), []
        for shape in product(_REACHES, _CURVES):
            factor = np.linalg.cholesky(self._kernel(places, *shape) + noise)
            whitened = np.linalg.solve(factor, values)
            fits.append((whitened @ whitened / 2 + np.log(factor.diagonal()).sum(), shape, factor))
        _, self._shape, factor = min(fits, key=lambda fit: fit[0])
        self._whiten = np.linalg.inv(factor).T
        self._values = values @ self._whiten

    def mean_square(self, places: Floats) -> Floats:
        links = self._kernel(places, *self._shape) @ self._whiten
        prior = self._size * (1 + 4 * ((places - 0.5) ** 2).sum(axis=1) + self._shape[1])
        doubt = np.maximum(prior - (links**2).sum(axis=1), 0)
        return np.asarray((links @ self._values) ** 2 + doubt)

    def _kernel(self, places: Floats, reach: float, curve: float) -> Floats:
        plane = 1 + 4 * (places - 0.5) @ (self._places - 0.5).T
        surface = np.exp(-_distances(places, self._places) / (2 * reach**2))
        return np.asarray(self._size * (plane + curve * surface))


def _distances(some: Floats, others: Floats) -> Floats:
    """Squared."""
    from scipy.spatial.distance import cdist

    return np.asarray(cdist(some, others, "sqeuclidean"))

"""How the finishing place changes along the slots. Every marble of a race counts towards it, not
just the winner, so it shows an edge in far fewer races than wins do."""

import numpy as np

from whirly.lab.intervals import Estimate, Sample, mean_interval, student_t
from whirly.lab.story import places_by_slot
from whirly.racing.result import RaceResult


class PlaceTrend:
    def __init__(self, marbles: int) -> None:
        centred = np.arange(marbles) - (marbles - 1) / 2
        self._rise = centred * (marbles - 1) / max(centred @ centred, 1e-9)
        self._rises = Sample()  # of each race's own line, since places within a race are tied up
        self._sums, self._squares = np.zeros(marbles), np.zeros(marbles)

    @property
    def races(self) -> int:
        return len(self._rises)

    def add(self, race: RaceResult) -> None:
        if len(race.marbles) > 1 and race.marbles[0].place:
            places = places_by_slot(race)
            self._rises.add(round(float((places * self._rise).sum()), 2))
            self._sums += places
            self._squares += places**2

    def rise(self) -> Estimate | None:
        """How many places later the back slot finishes than the front, on a straight line."""
        return mean_interval(self._rises)

    def mean_places(self) -> list[Estimate]:
        """By slot, with intervals that hold together. Empty with fewer than two races."""
        if (races := self.races) < 2:
            return []
        means = self._sums / races
        errors = np.sqrt(np.maximum(self._squares / races - means**2, 0) / (races - 1))
        reach = student_t(races, len(means)) * errors
        ends = np.clip([means - reach, means + reach], 1, len(means))
        return [Estimate(*row) for row in np.column_stack([means, *ends]).tolist()]

"""What either driver offers: one race, advanced on demand."""

import copy
import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, lru_cache
from operator import attrgetter
from typing import Any, Self

import numpy as np

from whirly.physics.engine.snapshot import COLUMNS
from whirly.physics.engine.state import RUNNING, BallState, MoverState, RaceState
from whirly.physics.start import Start, chance_states
from whirly.seeds import Stream, generator
from whirly.track.geometry import Floats
from whirly.track.pace import FRAME_RATE

# Given the seconds raced so far.
Progress = Callable[[float], object]


class Simulation(ABC):
    # How many moves of one ball take it a tenth of a second or so, even in a crowd.
    moves_at_a_time: int

    def __init__(self, start: Start) -> None:
        self._start = start
        self._rows = _blank_rows(len(start.balls)).copy()

    @abstractmethod
    def advance(self, until_frame: int) -> None:
        """It stops sooner if the race ends, and may then be advanced again."""

    @abstractmethod
    def race(self) -> RaceState: ...

    @abstractmethod
    def balls(self) -> list[BallState]: ...

    @abstractmethod
    def movers(self) -> list[MoverState]: ...

    @abstractmethod
    def snapshot(self) -> Floats:
        """See engine/snapshot.py. The next call writes over it."""

    def close(self) -> None:  # noqa: B027
        """Let go of the world now, rather than when this is collected."""

    def run(self, progress: Progress | None = None) -> tuple[RaceState, list[BallState]]:
        """To the end, in slices between which Ctrl-C is heard."""
        return self._run(progress), self.balls()

    def clone(self) -> Self:
        """An independent copy of the race as it stands. It makes its own space when first run.

        pymunk's memory of contacts cannot be copied, so where balls touch, the copy parts from the
        original by a rounding error or a solver's. Two copies of one moment go on alike.
        """
        twin = copy.copy(self)
        twin._rows = self._rows.copy()
        twin._part_from_original()
        return twin

    def draw_fresh_chance(self, seed: int, blur: float = 0.0) -> None:
        """Draw all that is still to come anew: launch speeds, inlets and taps.

        Each rolling ball's velocity also strays along each axis, by `blur` of its speed as a
        standard deviation. Without that, a clone in a plain bowl would foresee the winner.
        """
        taps, inlets = chance_states(generator(seed, Stream.FORKS))
        self._set(tap_chance=taps, inlet_chance=inlets)
        self._disturb(blur)

    def run_to_winner(self) -> int | None:
        """Run until a marble finishes. Return its index among the balls, or None if none does."""
        self._set(wanted=1)
        race = self._run()
        return race.leader if race.finished else None

    def _run(self, progress: Progress | None = None) -> RaceState:
        moves_a_frame = len(self._rows) * self._start.setting.model.steps_per_frame
        frames = max(1, self.moves_at_a_time // moves_a_frame)
        try:
            race = self.race()
            while race.ending == RUNNING:
                self.advance(race.frame + frames)
                race = self.race()
                if progress and race.ending == RUNNING:
                    progress(race.frame / FRAME_RATE)
            return race
        finally:
            self.close()

    @abstractmethod
    def _part_from_original(self) -> None:
        """Replace all that a shallow copy shares and could change."""

    @abstractmethod
    def _set(self, **values: int) -> None:
        """Change fields of its `RaceState`."""

    @abstractmethod
    def _disturb(self, share: float) -> None: ...


@lru_cache(maxsize=8)
def _blank_rows(balls: int) -> Floats:
    return np.full((balls, COLUMNS), np.nan)


@cache
def values_of(kind: Any) -> Callable[[Any], Any]:
    """A function that gives the fields of such a dataclass, in order."""
    return attrgetter(*(field.name for field in dataclasses.fields(kind)))

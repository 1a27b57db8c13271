"""What either driver offers: one race, advanced on demand."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np

from whirly.physics.engine.snapshot import COLUMNS
from whirly.physics.engine.state import RUNNING, BallState, RaceState
from whirly.physics.start import Start
from whirly.track.geometry import Floats
from whirly.track.pace import FRAME_RATE

# Given the seconds raced so far.
Progress = Callable[[float], object]


class Simulation(ABC):
    # How many moves of one ball take it a tenth of a second or so, even in a crowd.
    moves_at_a_time: int

    def __init__(self, start: Start) -> None:
        self._moves_a_frame = len(start.balls) * start.setting.model.steps_per_frame
        self._rows = np.full((len(start.balls), COLUMNS), np.nan)

    @abstractmethod
    def advance(self, until_frame: int) -> None:
        """It stops sooner if the race ends, and may then be advanced again."""

    @abstractmethod
    def race(self) -> RaceState: ...

    @abstractmethod
    def balls(self) -> list[BallState]: ...

    @abstractmethod
    def snapshot(self) -> Floats:
        """See engine/snapshot.py. The next call writes over it."""

    def close(self) -> None:  # noqa: B027
        """Let go of the world now, rather than when this is collected."""

    def run(self, progress: Progress | None = None) -> tuple[RaceState, list[BallState]]:
        """To the end, in slices between which Ctrl-C is heard."""
        frames, frame = max(1, self.moves_at_a_time // self._moves_a_frame), 0
        try:
            while True:
                frame += frames
                self.advance(frame)
                if (race := self.race()).ending != RUNNING:
                    return race, self.balls()
                if progress:
                    progress(frame / FRAME_RATE)
        finally:
            self.close()

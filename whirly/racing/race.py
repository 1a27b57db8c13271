"""One race, advanced on demand and recorded as it goes."""

import math

from whirly.physics.engine.state import RUNNING, RaceState
from whirly.racing.drivers import lone_driver
from whirly.racing.field import Field
from whirly.racing.finish import race_result
from whirly.racing.launcher import check_field
from whirly.racing.recorder import Recorder
from whirly.racing.result import RaceResult
from whirly.racing.start import draw_start
from whirly.racing.timeline import FRAME_RATE
from whirly.track.course import compile_course
from whirly.track.model import Track

# The timeline runs on this long after the result, so that nothing freezes in mid-roll.
_CODA_FRAMES = 3 * FRAME_RATE


class Race:
    """It comes to the same result as the functions in fast.py."""

    is_repeatable = True  # whether this build gives the same timeline from the same seed

    def __init__(self, track: Track, field: Field, seed: int, *, places: int | None = None) -> None:
        check_field(track, field)
        self.track, self.field, self.seed = track, field, seed
        self.result: RaceResult | None = None
        self._start = start = draw_start(track, field, seed, places=places)
        self._recorder = Recorder(compile_course(track), field, start)
        self.timeline = self._recorder.timeline
        driver = lone_driver(start, can_wait=False)
        self._simulation = driver(start)
        self._frame, self._last_frame = -1, math.inf
        self._next_frame()

    @property
    def done(self) -> bool:
        return self._frame >= self._last_frame

    def advance(self, until: float) -> None:
        """Record at least `until` seconds, or all there is."""
        while self.timeline.length < until and not self.done:
            self._next_frame()

    def finish(self) -> RaceResult:
        self.advance(math.inf)
        assert self.result is not None
        return self.result

    def _next_frame(self) -> None:
        self._frame += 1
        self._simulation.advance(self._frame)
        race = self._simulation.race()
        self._recorder.record(race, self._simulation)
        if self.result is None and race.ending != RUNNING:
            self._conclude(race)
        if self.done:
            self._simulation.close()

    def _conclude(self, race: RaceState) -> None:
        self.result = race_result(self.field, self._start, race, self._simulation.balls())
        self._last_frame = race.frame + _CODA_FRAMES

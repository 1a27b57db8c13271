"""The odds of a race that is being shown: one forecast for each second."""

import math
import threading
from functools import lru_cache, partial
from itertools import chain
from time import monotonic
from typing import ClassVar

from whirly.racing.field import Field
from whirly.racing.forecast import Forecast, forecast
from whirly.racing.race import Race
from whirly.track.geometry import Floats
from whirly.track.model import Track
from whirly.worker import worker

HIDE_ODDS = "hide odds"  # the name of the setting
# With more marbles than this, the fewest roll-outs that mean anything take too long.
MOST_MARBLES = 50
# The work aside ends this many seconds after the last frame that wanted it.
_UNWATCHED_SECONDS = 2.0
# When it is late, it skips as far ahead as this many forecasts take. One that took longer than
# the slowest was waiting for the compiler.
_HEAD_START, _SLOWEST_SECONDS = 3, 2.0


class LiveOdds:
    """A forecast holds for its own second only, so none is ever stale.

    It is computed when it is asked for, unless `waits` is False. Then it is None until
    `work_aside` has brought it in.
    """

    # Each worker takes nearly 200 MB, so a new race's waits for the last one's to stop.
    _only_worker: ClassVar = threading.Lock()
    _last_watched: ClassVar[object] = None  # that race's forecasts

    def __init__(self, race: Race, *, last_wins: bool = False, wanted: bool = True) -> None:
        track, field = race.track, race.field
        self.exist = (
            wanted
            and race.is_repeatable
            and 1 < len(field.entrants) + field.thunderball <= MOST_MARBLES + field.thunderball
            and not (last_wins and (track.knockout or track.duel))
        )
        self.waits = True
        self._race = race
        self._thread: threading.Thread | None = None
        self._watched = 0.0, 0.0  # the race time last shown, and when it was
        self._has_failed = False
        self._forecast = partial(forecast, track, field, race.seed, last_wins=last_wins)
        self._known: dict[int, Forecast | None] = {0: None}
        if self.exist:
            self._known = _known_for(track, field, race.seed, last_wins)

    def at(self, time: float) -> Forecast | None:
        """The line-up has the odds of the start."""
        second = int(min(max(time, 0), self._race.track.time_limit + 1))
        if self.waits and second not in self._known and second < self._end():
            self._known[second] = self._forecast(second)
        return self._known.get(second)

    def chances(self, time: float) -> Floats | None:
        """By marble, until the race is won."""
        found = self.at(time)
        return found.win if found else None

    @property
    def is_working(self) -> bool:
        """Whether `work_aside` has any more to bring in."""
        return not self._has_failed and self._next_second(0) is not None

    def work_aside(self, time: float) -> None:
        """Call this in every frame. Another process then works from this race time onwards."""
        self._watched = time, monotonic()
        if self.is_working:
            LiveOdds._last_watched = self._known
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()

    @property
    def _is_watched(self) -> bool:
        is_recent = monotonic() - self._watched[1] < _UNWATCHED_SECONDS
        return is_recent and LiveOdds._last_watched is self._known

    def _work(self) -> None:
        try:
            with self._only_worker, worker(self._forecast) as call:
                first, took = 0, 0.0
                while self._is_watched:
                    started = monotonic()
                    if first < (time := self._watched[0]) + took:
                        # It is late. A head start keeps the odds from coming and going.
                        first = math.ceil(time + _HEAD_START * took)
                    if (second := self._next_second(first)) is None:
                        return
                    self._known[second] = call(second)
                    first, took = second + 1, min(monotonic() - started, _SLOWEST_SECONDS)
        except OSError:
            self._has_failed = True

    def _next_second(self, first: int) -> int | None:
        """The next that is not known: from `first` on, then from the one shown, then any."""
        end, now = self._end(), max(int(self._watched[0]), 0)
        seconds = chain(range(first, end), range(now, end), range(end))
        return next((second for second in seconds if second not in self._known), None)

    def _end(self) -> int:
        """The first second that is known to have nothing to foresee."""
        known = self._known.copy()  # the thread may be adding to it
        over = (second for second, found in known.items() if not found)
        return min(over, default=math.ceil(self._race.track.time_limit))


@lru_cache(maxsize=256)
def _known_for(*_race: Track | Field | int) -> dict[int, Forecast | None]:
    """Shared, so that a race's replay or video does not work out its odds again."""
    return {}

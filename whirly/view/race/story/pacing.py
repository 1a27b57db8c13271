"""How fast the race is shown: slowly at a close finish, and quickly through a long wait."""

import math
from bisect import bisect_right

from whirly.track.stages.bowl import Bowl
from whirly.view.kit import ease
from whirly.view.race.picture.motion import finishes
from whirly.view.race.story.key_moments import KeyMoments
from whirly.view.race.story.ranking import Ranking, Wait

_SLOW_MOTION = 0.3
_BRISK, _FASTEST = 3.0, 8.0
# Seconds without news before the pace picks up: until the race is won, until the podium is full,
# and after that or while the marbles are held.
_PATIENCE, _MEDAL_PATIENCE, _SHORT_PATIENCE = 15.0, 6.0, 2.5
# A wait this much longer still is shown at the fastest pace.
_TEDIUM = 20.0
# The pace is back to normal this long before the next news, and takes as long again to change.
_RUN_UP = 1.2
# In a larger field than this, only the first ten out and the last three are news.
_SMALL_FIELD, _FIRST, _LAST = 24, 10, 3
# The end of a countdown at a lid or a gate is shown at its own pace.
_LEAST_WAIT = 2.0
# The pace of a race whose prizes are all won, and the seconds that the last of them gets.
_RUN_OUT, _APPLAUSE = 6.0, 0.3


def is_stirred(wait: Wait, ranking: Ranking, time: float) -> bool:
    """Marbles that spinners bat about over a lid are racing, not waiting."""
    rotors = ranking.course.stages[ranking.stage(time)].rotors
    return wait.what == "lid" and any(time < rotor.until for rotor in rotors)


class Pacing:
    def __init__(self, ranking: Ranking, key_moments: KeyMoments) -> None:
        self._ranking, self._key_moments = ranking, key_moments
        self._race, self._motion = ranking.race, ranking.motion
        floors = [stage.floor for stage in ranking.course.stages]
        self._lids = [floor.opens for floor in floors if isinstance(floor, Bowl)]
        self._news: tuple[object, list[float]] = None, []
        self.prizes: int | None = None  # if no other place matters, but the last

    def slowing(self, time: float) -> float:
        spans = []
        if finish := self._key_moments.close_finish:
            spans.append((finish.time - 0.3, finish.time + finish.margin))
        if (plunge := self._key_moments.watched_plunge(time)) is not None:
            spans.append((plunge - 0.15, plunge + 0.25))
        outside = min((max(start - time, time - end) for start, end in spans), default=math.inf)
        return ease.lerp(_SLOW_MOTION, 1, ease.in_out(outside / 0.25))

    def hurry(self, time: float) -> float:
        result = self._race.result
        if time <= 0 or (result and time >= result.duration):
            return 1.0
        return max(self._through_a_wait(time), self._after_the_prizes(time))

    def _after_the_prizes(self, time: float) -> float:
        if not self.prizes or self.prizes >= self._ranking.marbles:
            return 1.0
        won = sorted(self._motion.dropped[: self._ranking.marbles].tolist())[self.prizes - 1]
        end = self._race.result.duration if self._race.result else math.inf
        if time <= won:
            return 1.0
        margin = min(time - won, end - time) - _APPLAUSE
        return ease.lerp(1, _RUN_OUT, ease.in_out(margin / _RUN_UP))

    def _through_a_wait(self, time: float) -> float:
        news = self._all_news()
        index = bisect_right(news, time)
        since, ahead = time - news[index - 1], news[index] - time
        if since < _SHORT_PATIENCE:
            return 1.0
        out = int((self._motion.dropped[: self._ranking.marbles] <= time).sum())
        patience = _PATIENCE if out == 0 else _MEDAL_PATIENCE if out < 3 else _SHORT_PATIENCE
        if (wait := self._ranking.hold_up(time)) and not is_stirred(wait, self._ranking, time):
            patience, ahead = _SHORT_PATIENCE, min(ahead, wait.until - _LEAST_WAIT - time)
        pace = ease.lerp(_BRISK, _FASTEST, ease.in_out((since - patience) / _TEDIUM - 1))
        rise = ease.in_out((since - patience) / _RUN_UP)
        return ease.lerp(1, pace, rise * ease.in_out(ahead / _RUN_UP - 1))

    def _all_news(self) -> list[float]:
        """The times of all that is worth seeing at its own pace, from 0 to infinity."""
        plunge, result = self._key_moments.plunge, self._race.result
        known = len(self._race.timeline.events), plunge, result is None
        if self._news[0] != known:
            marbles, drops = self._ranking.marbles, list(finishes(self._race, self._motion))
            if marbles > _SMALL_FIELD:
                first = 1 if self._ranking.last_wins else _FIRST
                drops = drops[:first] + drops[marbles - _LAST :]
            events = [*drops, *self._key_moments.first_splits.values(), *filter(None, [plunge])]
            events += self._key_moments.knock_outs[:_SMALL_FIELD]
            times = [event.time for event in (*events, *self._motion.events("tap"))]
            end = result.duration if result else math.inf
            self._news = known, sorted([0.0, *times, *self._lids, end, math.inf])
        return self._news[1]

"""What the odds make of a race: a favourite, a duel, a race still open, a comeback, an upset."""

import math
from typing import Literal, NamedTuple

import numpy as np

from whirly.view.kit import ease
from whirly.view.race.story.key_moments import KeyMoments
from whirly.view.race.story.live_odds import LiveOdds

# A favourite has this chance, this much more than an even share, and this many times the next's.
_FAVOURITE, _ABOVE_EVEN, _CLEAR = 0.35, 0.2, 1.5
_DUEL = 0.28
# A race with neither is news once the winner is expected within this many seconds.
_CLOSING = 3.5
# A call is forgotten after `_MEMORY` seconds in which there was nothing to call.
_BETWEEN_CALLS, _MEMORY, _COMEBACK_SECONDS = 3, 4, 20
# A marble with this part of an even share has been written off.
_WRITTEN_OFF = 0.3
# It is an upset to win from this chance, against a rival who had that one.
_OUTSIDER, _ODDS_ON = 0.15, 0.5
# A marble that gains this much in a second is not hurried past, and at that much, is slowed.
TURN, _GREAT_TURN = 0.25, 0.45
_TURN_PACE, _FINISH_PACE = 0.5, 0.35


class StateOfPlay(NamedTuple):
    kind: Literal["favourite", "duel", "open"]
    balls: tuple[int, ...] = ()


class Call(NamedTuple):
    """A state of play that is news at this second, and the one that was called before it."""

    second: int
    state: StateOfPlay
    before: StateOfPlay | None


class Drama:
    """It finds nothing in a second that has no odds."""

    def __init__(self, odds: LiveOdds, key_moments: KeyMoments) -> None:
        self._odds, self._key_moments = odds, key_moments
        self._last_call: tuple[object, Call | None] = None, None

    def state(self, second: int) -> StateOfPlay | None:
        found = self._odds.at(second) if second > 0 else None
        if found is None or found.win is None or len(found.win) < 2:
            return None
        first, other = np.argsort(-found.win, kind="stable")[:2].tolist()
        best, next_best = found.win[[first, other]]
        if best >= max(_FAVOURITE, 1 / len(found.win) + _ABOVE_EVEN, _CLEAR * next_best):
            return StateOfPlay("favourite", (first,))
        is_closing = found.seconds_left <= _CLOSING
        # In a small field, two marbles begin with a duel's chances.
        if next_best >= _DUEL and (is_closing or _CLEAR / len(found.win) < _DUEL):
            return StateOfPlay("duel", tuple(sorted((first, other))))
        return StateOfPlay("open") if is_closing and 0 < best < _FAVOURITE else None

    def last_call(self, second: int) -> Call | None:
        """Calls are spaced so that they can be read, and none repeats the one before."""
        key = second, self.state(second)
        if self._last_call[0] != key:
            first, call = second, None
            while any(self.state(first - ago) for ago in range(1, _MEMORY + 1)):
                first -= 1
            for each in range(first, second + 1):
                state, before = self.state(each), call.state if call else None
                if state and state != before and not (call and each < call.second + _BETWEEN_CALLS):
                    call = Call(each, state, before)
            self._last_call = key, call
        return self._last_call[1]

    def written_off(self, ball: int, second: int) -> float | None:
        """Its lowest chance lately, if to lead from there is a comeback."""
        earlier = map(self._odds.chances, range(max(second - _COMEBACK_SECONDS, 1), second))
        lows = [c[ball] for c in earlier if c is not None and c[ball] * len(c) <= _WRITTEN_OFF]
        return float(min(lows)) if lows else None

    def upset(self) -> float | None:
        """The winner's chance in the last seconds, if another was then expected to win."""
        if (win := self._key_moments.win) is None:
            return None
        known = (self._odds.chances(win.time - ago) for ago in (0, 1))
        lows = [c[win.ball] for c in known if c is not None and c.max() >= _ODDS_ON]
        return float(min(lows)) if lows and min(lows) <= _OUTSIDER else None

    def gain(self, second: int) -> float:
        """The most that any marble's chance rises in this second."""
        before, after = self._odds.chances(second), self._odds.chances(second + 1)
        return 0.0 if second < 0 or before is None or after is None else (after - before).max()

    def slowing(self, time: float) -> float:
        """The pace through a great turn, and through a finish that the odds had not settled."""
        pace = ease.lerp(_TURN_PACE, 1, ease.in_out(self._from_a_turn(time, _GREAT_TURN, 0.25)))
        if (win := self._key_moments.win) and abs(time - win.time) < 1:
            chances = self._odds.chances(win.time - 0.5)
            if chances is not None and chances[win.ball] < _ODDS_ON:
                outside = max(win.time - 0.4 - time, time - win.time)
                pace = min(pace, ease.lerp(_FINISH_PACE, 1, ease.in_out(outside / 0.25)))
        return pace

    def calm(self, time: float) -> float:
        """From 0 during a turn, to 1 where none is near and the race may be sped up."""
        return ease.in_out(self._from_a_turn(time, TURN, 1.0))

    def _from_a_turn(self, time: float, gain: float, reach: float) -> float:
        """How far the nearest second with such a gain is, as a share of `reach` seconds."""
        near = range(math.floor(time - reach), math.floor(time + reach) + 1)
        gaps = (max(s - time, time - s - 1) for s in near if self.gain(s) >= gain)
        return min(gaps, default=reach) / reach

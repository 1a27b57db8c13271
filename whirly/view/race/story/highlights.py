"""Choosing the moments of a race for a short clip."""

from collections.abc import Iterator

import numpy as np

from whirly.view.race.story.deciding import chances_through, decider
from whirly.view.race.story.drama import TURN
from whirly.view.race.story.running_order import RunningOrder

LONGEST_CLIP = 30.0
# A cut that would leave out less than this many seconds is not worth its jolt.
_SHORTEST_CUT = 1.0
_MOST_SWINGS = 3


def highlight_moments(
    running_order: RunningOrder, moments: list[float], frame_rate: int
) -> list[float]:
    """Those of a whole show's `moments`, one a frame, that fit in the clip."""
    times, chosen = np.array(moments), np.zeros(len(moments), dtype=bool)
    for start, end in _scenes(running_order):
        wanted = _bridged(chosen | ((start <= times) & (times < end)), _SHORTEST_CUT * frame_rate)
        if wanted.sum() < LONGEST_CLIP * frame_rate:
            chosen = wanted
    return list(times[chosen].tolist())


def _scenes(running_order: RunningOrder) -> Iterator[tuple[float, float]]:
    """Spans of the show's time, the most wanted first."""
    end, key_moments = running_order.race_end, running_order.key_moments
    win = key_moments.win.time if key_moments.win else end - 2
    yield win - 3, min(win + 1.8, end)
    yield running_order.podium, running_order.podium + 3.5
    if key_moments.win and (through := chances_through(running_order.odds, key_moments.win)):
        moment = decider(running_order.ranking, key_moments.win, *through)
        yield moment.start - 1, min(moment.end + 1.5, end)
    yield -1, 3
    yield end, running_order.podium
    gains = sorted(((running_order.drama.gain(s), s) for s in range(int(win))), reverse=True)
    yield from ((s - 0.7, s + 2.7) for gain, s in gains[:_MOST_SWINGS] if gain >= TURN)
    turns = [
        key_moments.plunge,
        *key_moments.knock_outs[::-1][:3],
        *reversed(key_moments.first_splits.values()),
    ]
    for turn in filter(None, turns):
        yield turn.time - 1.5, min(turn.time + 1.7, end)
    for earlier in (5, 7, 9):
        yield win - earlier, win


def _bridged(chosen: np.ndarray, frames: float) -> np.ndarray:
    kept = np.flatnonzero(chosen)
    for gap in np.flatnonzero((np.diff(kept) > 1) & (np.diff(kept) < frames)):
        chosen[kept[gap] : kept[gap + 1]] = True
    return chosen

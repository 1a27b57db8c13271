"""Choosing the moments of a race for a short clip."""

from collections.abc import Iterator

import numpy as np

from whirly.view.race.programme import Programme

LONGEST_CLIP = 30.0
# A cut that would leave out less than this many seconds is not worth its jolt.
_SHORTEST_CUT = 1.0


def highlight_moments(programme: Programme, moments: list[float], frame_rate: int) -> list[float]:
    """Those of a whole show's `moments`, one a frame, that fit in the clip."""
    times, chosen = np.array(moments), np.zeros(len(moments), dtype=bool)
    for start, end in _scenes(programme):
        wanted = _bridged(chosen | ((start <= times) & (times < end)), _SHORTEST_CUT * frame_rate)
        if wanted.sum() < LONGEST_CLIP * frame_rate:
            chosen = wanted
    return list(times[chosen].tolist())


def _scenes(programme: Programme) -> Iterator[tuple[float, float]]:
    """Spans of the show's time, the most wanted first."""
    end = programme.race_end
    climaxes = [min(moment, end) for moment in programme.director.climaxes()] or [end - 1]
    yield climaxes[0] - 3, min(climaxes[0] + 1.8, end)
    yield programme.podium, programme.podium + 3.5
    yield -1, 3
    yield end, programme.podium
    for moment in climaxes[1:]:
        yield moment - 1.5, min(moment + 1.2, end)
    yield climaxes[0] - 7, climaxes[0]


def _bridged(chosen: np.ndarray, frames: float) -> np.ndarray:
    kept = np.flatnonzero(chosen)
    for gap in np.flatnonzero((np.diff(kept) > 1) & (np.diff(kept) < frames)):
        chosen[kept[gap] : kept[gap + 1]] = True
    return chosen

"""The rolling resistance and the launch speed, from how long a lone marble ran and how many laps.

The time all but fixes the resistance for any one speed. The laps rule some speeds out, but on a
cone only a few, so among the rest one that circles is preferred. The marble may ride the rim or
meet a part on its way, so the trials are real races.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from whirly.errors import WhirlyError
from whirly.lab.fitting.findings import RESISTANCE, SPEED, Findings, rounded
from whirly.racing.fast import fast_race
from whirly.racing.field import make_field
from whirly.track.keys import MAX_TIME
from whirly.track.load import with_overrides
from whirly.track.model import Track
from whirly.track.rolling import GRAVITY, ROLLING_SHARE
from whirly.track.stages.bowl import surface_profile

# How far out a person's figures may be, 19 times in 20. The last laps are too tight to count,
# and the time that a marble lingers on the lip is the least sure part of the model.
TIME_ERROR, LAPS_ERROR, SLOPE_ERROR = 0.6, 1.0, 0.04
# The speeds that are tried, as shares of the one that circles at the launcher.
_SPEEDS = 1.05 ** np.arange(-18, 15)
# How far from that speed people launch, as a standard deviation of the logarithm.
_LAUNCH_SPREAD = 0.25
_LOOSE = 0.15


class _Trial(NamedTuple):
    speed: float
    resistance: float
    laps: float  # scaled to the measured time


def fit_stopwatch(track: Track, times: Sequence[float], laps: Sequence[float]) -> Findings:
    time, turns = float(np.mean(times)), float(np.mean(laps))
    lone = _lone_bowl(track, time)
    slope = float(surface_profile(track.bowl.surface).slope(track.launcher.radius))
    if slope <= 0:
        raise WhirlyError("the bowl does not slope down from the launcher; give its --slope")
    circling = math.sqrt(ROLLING_SHARE * GRAVITY * slope * track.launcher.radius)
    trials = [trial for share in _SPEEDS if (trial := _trial(lone, share * circling, time))]
    if not trials:
        raise WhirlyError(
            f"no marble takes {time:g} s to reach this track's hole; check that the time is in "
            "seconds, and the slope"
        )

    time_error = math.hypot(TIME_ERROR, _scatter(times)) / time
    # Laps a second go as the root of the slope.
    laps_error = math.hypot(LAPS_ERROR, _scatter(laps), turns * time_error, turns * SLOPE_ERROR / 2)
    speeds, resistances, counts = np.array(trials).T
    misses = np.abs(counts - turns) / laps_error
    near = misses <= misses.min() + 1 if misses.min() > 1 else misses <= 1
    surprise = (2 * misses) ** 2 + (np.log(speeds / circling) / _LAUNCH_SPREAD) ** 2
    speed, resistance, _ = trials[int(surprise.argmin())]
    step, slack = math.sqrt(_SPEEDS[1] / _SPEEDS[0]), 1 + math.hypot(time_error, SLOPE_ERROR / 2)

    found = Findings()
    least, most = (pick([resistance, *resistances[near]]) for pick in (min, max))
    found.values[RESISTANCE] = rounded(resistance, least / slack, min(most * slack, 1))
    least, most = (pick([speed, *speeds[near]]) for pick in (min, max))
    found.values[SPEED] = rounded(speed, least / step, most * step)
    found.notes.append(
        f"The intervals allow for {TIME_ERROR:g} s, a lap and {SLOPE_ERROR:.0%} of the slope, "
        f"with a launch along the rim, {track.launcher.radius:g} mm from the axis."
    )
    if misses.min() > 1:
        found.poor = True
        found.warnings.append(
            f"the model fits badly, so do not trust these numbers: in {time:g} s a marble makes "
            f"{counts.min():.1f} to {counts.max():.1f} laps of this bowl, not {turns:g}. Check the "
            "slope, which is rise over run, and the track's radius"
        )
    elif most / least > (1 + _LOOSE) ** 2:
        found.warnings.append(
            "a time and a count of laps cannot tell the launch speed apart from the rolling "
            f"resistance here: anything from {least:.0f} to {most:.0f} mm/s would do, and "
            f"the fit prefers one near the {circling:.0f} that circles. A film tells them apart"
        )
    return found


def _lone_bowl(track: Track, time: float) -> Track:
    """The first bowl with its hole open, and nothing left to chance."""
    calm = {"launcher.speed_jitter": 0, "launcher.pour_jitter": 0, "marble.radius_tolerance": 0}
    alone = {"stages": [], "hole.opens": 0, "time_limit": min(3 * time + 5, MAX_TIME)}
    return with_overrides(track, {**calm, **alone})


def _trial(track: Track, speed: float, time: float) -> _Trial | None:
    """Time is close to inversely proportional to resistance, so each race corrects the last."""
    resistance, best = min(1.5 * speed / (ROLLING_SHARE * GRAVITY * time), 1), None
    launcher = track.launcher.model_copy(update={"speed": speed})
    for _ in range(4):
        marble = track.marble.model_copy(update={"rolling_resistance": resistance})
        trial = track.model_copy(update={"launcher": launcher, "marble": marble})
        run = fast_race(trial, make_field(1), 0).marbles[0]
        if run.time is None:
            return best
        ratio = run.time / time
        resistance = min(resistance * ratio, 1)
        if abs(ratio - 1) < 0.1:
            best = _Trial(speed, resistance, run.laps / ratio)
        if abs(ratio - 1) < 0.03:
            break
    return best


def _scatter(runs: Sequence[float]) -> float:
    """Twice the standard error of the mean."""
    return 2 * float(np.std(runs, ddof=1)) / math.sqrt(len(runs)) if len(runs) > 1 else 0.0

"""Fitting a track's first bowl to a real one."""

import warnings

from whirly.errors import WhirlyWarning
from whirly.lab.fitting.findings import RESISTANCE, SLOPE
from whirly.lab.fitting.plan import FitPlan, Paths, Readings, make_plan
from whirly.lab.fitting.result import FitResult
from whirly.track.load import TrackSource, load_track, with_overrides


def fit(
    track: TrackSource,
    *paths: Paths,
    unit: str | None = None,
    slope: float | None = None,
    time: Readings = None,
    laps: Readings = None,
) -> FitResult:
    """Find the numbers that make a track's first bowl match a real one, as `whirly fit` does.

    Each path is a file, or rows of time, x and y. Without paths, give a lone marble's `time` and
    `laps`, and the `slope` if it is not the track's.
    """
    plan = make_plan(load_track(track), paths, unit=unit, slope=slope, time=time, laps=laps)
    result = run_fit(plan)
    for warning in result.warnings:
        warnings.warn(warning, WhirlyWarning, stacklevel=2)
    return result


def run_fit(plan: FitPlan) -> FitResult:
    track = plan.track
    if plan.paths:
        from whirly.lab.fitting.from_paths import fit_paths

        found = fit_paths(track, plan.paths, plan.unit)
    else:
        from whirly.lab.fitting.from_stopwatch import fit_stopwatch

        if plan.slope is not None:
            track = with_overrides(track, {SLOPE: plan.slope, "surface.profile": None})
        found = fit_stopwatch(track, plan.times, plan.laps)
    if track.marble.rolling_resistance is not None:  # or it would hide the surface's
        found.values["marble.rolling_resistance"] = found.values[RESISTANCE]
    return FitResult(
        values=found.values,
        residual=found.residual,
        track=with_overrides(track, {key: each.value for key, each in found.values.items()}),
        warnings=tuple(found.warnings),
        notes=tuple(found.notes),
        poor=found.poor,
        plan=plan,
        paths=tuple(found.paths),
    )

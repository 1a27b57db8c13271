"""A fit for Python programs, and for the command."""

import math
import os
import warnings
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import Any

from numpy.typing import ArrayLike

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.formats.text import Source
from whirly.lab.fitting.path_files import (
    LONGEST_SECONDS,
    MeasuredPath,
    path_from_rows,
    read_paths,
)
from whirly.lab.fitting.result import RESISTANCE, SLOPE, Findings, FitResult
from whirly.lab.fitting.units import MILLIMETRES
from whirly.track.load import TrackSource, load_track, with_overrides
from whirly.track.model import Track

MOST_PATHS = 20
_MOST_LAPS = 10_000

Paths = Source | ArrayLike | Sequence[Source | ArrayLike]
Readings = float | Sequence[float] | None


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
    result, _ = run_fit(load_track(track), paths, unit=unit, slope=slope, time=time, laps=laps)
    for warning in result.warnings:
        warnings.warn(warning, WhirlyWarning, stacklevel=2)
    return result


def run_fit(
    track: Track,
    sources: Iterable[Paths],
    *,
    unit: str | None,
    slope: float | None,
    time: Readings,
    laps: Readings,
) -> tuple[FitResult, Findings]:
    if unit is not None and (unit := str(unit).strip().lower()) not in MILLIMETRES:
        raise WhirlyError(f"--unit must be m, cm or mm, not {unit!r}")
    times, turns = _readings("--time", time, LONGEST_SECONDS), _readings("--laps", laps, _MOST_LAPS)
    paths = _measured(sources)
    if paths and (times or turns or slope is not None):
        raise WhirlyError(
            "--slope, --time and --laps stand in for a path, which gives all three; "
            "leave out either them or the path"
        )
    if paths:
        from whirly.lab.fitting.from_paths import fit_paths

        found = fit_paths(track, paths, unit)
    elif times and len(times) == len(turns):
        from whirly.lab.fitting.from_stopwatch import fit_stopwatch

        if slope is not None:
            track = with_overrides(track, {SLOPE: slope, "surface.profile": None})
        found = fit_stopwatch(track, times, turns)
    else:
        raise WhirlyError(
            "give a file with a marble's path, or one --time and one --laps for each run, "
            "as in --slope 0.2 --time 14.5 --laps 10.5"
        )
    if track.marble.rolling_resistance is not None:  # or it would hide the surface's
        found.values["marble.rolling_resistance"] = found.values[RESISTANCE]
    fitted = with_overrides(track, {key: each.value for key, each in found.values.items()})
    values = dict(found.values)
    result = FitResult(values, found.residual, fitted, tuple(found.warnings), tuple(found.notes))
    return result, found


def _measured(sources: Iterable[Any]) -> list[MeasuredPath]:
    flat = [each for source in sources for each in (source if _several(source) else [source])]
    paths: list[MeasuredPath] = []
    for number, source in enumerate(flat, 1):
        is_file = isinstance(source, str | os.PathLike)
        paths += read_paths(source) if is_file else [path_from_rows(f"path {number}", source)]
        if len(paths) > MOST_PATHS:
            raise WhirlyError(f"a fit takes at most {MOST_PATHS} paths; a few are enough")
    return paths


def _several(source: object) -> bool:
    """Whether this is a list of paths, and not one path's list of rows."""
    if not isinstance(source, list | tuple):
        return False
    first = source[0] if source else ""
    is_row = isinstance(first, Iterable) and isinstance(next(iter(first), None), Real)
    return not is_row or getattr(first, "ndim", 1) > 1


def _readings(flag: str, given: Readings, most: float) -> list[float]:
    readings = [] if given is None else list(given) if isinstance(given, Iterable) else [given]
    for reading in readings:
        if not (isinstance(reading, Real) and math.isfinite(reading) and 0 < reading <= most):
            raise WhirlyError(f"{flag} must be above 0 and at most {most:,}, not {reading!r}")
    return [float(reading) for reading in readings]

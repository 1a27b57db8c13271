"""The measurements that a fit starts from, read and checked."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from numpy.typing import ArrayLike

from whirly.errors import WhirlyError
from whirly.formats.text import Source
from whirly.lab.fitting.path_files import LONGEST_SECONDS, MeasuredPath, path_from_rows, read_paths
from whirly.lab.fitting.units import METRIC
from whirly.track.model import Track

MOST_PATHS = 20
_MOST_LAPS = 10_000

Paths = Source | ArrayLike | Sequence[Source | ArrayLike]
Readings = float | Sequence[float] | None


@dataclass(frozen=True)
class FitPlan:
    """A plan has either `paths`, or a stopwatch's `times` with as many counts of `laps`."""

    track: Track
    paths: Sequence[MeasuredPath] = ()
    unit: str | None = None
    slope: float | None = None
    times: Sequence[float] = ()
    laps: Sequence[float] = ()


def make_plan(
    track: Track,
    sources: Iterable[Paths],
    *,
    unit: str | None = None,
    slope: float | None = None,
    time: Readings = None,
    laps: Readings = None,
) -> FitPlan:
    if track.on_grid:
        raise WhirlyError(
            f"a fit measures a track's first bowl, and {track.name} starts on a grid; "
            "fit a track of one bowl, and copy its rolling resistance over"
        )
    if unit is not None and (unit := str(unit).strip().lower()) not in METRIC:
        raise WhirlyError(f"--unit must be m, cm or mm, not {unit!r}")
    times, turns = _readings("--time", time, LONGEST_SECONDS), _readings("--laps", laps, _MOST_LAPS)
    paths = _measured(sources)
    if paths and (times or turns or slope is not None):
        raise WhirlyError(
            "--slope, --time and --laps stand in for a path, which gives all three; "
            "leave out either them or the path"
        )
    if not paths and not (times and len(times) == len(turns)):
        raise WhirlyError(
            "give a file with a marble's path, or one --time and one --laps for each run, "
            "as in --slope 0.2 --time 14.5 --laps 10.5"
        )
    if slope is not None and not isinstance(slope, Real):
        raise WhirlyError(f"--slope is rise over run, as 0.2, not {slope!r}")
    return FitPlan(track, paths, unit, None if slope is None else float(slope), times, turns)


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

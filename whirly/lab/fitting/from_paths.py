"""A track's numbers from filmed paths, with their intervals and warnings."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from whirly.lab.fitting import motion, solver, warnings
from whirly.lab.fitting.findings import (
    RESISTANCE,
    SLOPE,
    SPEED,
    TILT,
    TOWARD,
    Findings,
    FittedValue,
    Retraced,
    rounded,
    within,
)
from whirly.lab.fitting.path_files import MeasuredPath
from whirly.lab.fitting.solver import AXIS, LEAN_X, SHARED, VELOCITY, Solution
from whirly.lab.fitting.stretches import Stretch, free_stretch, reach
from whirly.lab.fitting.units import MILLIMETRES, settle_unit
from whirly.lab.intervals import student_t
from whirly.track.geometry import Floats
from whirly.track.keys import MAX_SLOPE, MAX_SPEED, MAX_TILT
from whirly.track.model import Track
from whirly.track.profile import Profile, cone_profile
from whirly.track.stages.bowl import surface_profile

_Z = 1.96
# Added to every interval for the model's own error, which tools/validate_fit.py finds to be less.
_MODEL_SHARE, _MODEL_TILT = 0.003, math.radians(0.02)
# A speed read from the first frames alone, while something may be steering the marble.
_OPENING_SHARE = 0.05
# Chi-squared with two degrees of freedom: a level table passes it once in a thousand fits.
_TILT_SHOWN = 13.8
# A film that begins further in than this share of the launcher's radius has missed the launch.
_LATE = 0.75


def fit_paths(track: Track, paths: Sequence[MeasuredPath], unit: str | None) -> Findings:
    found = Findings()
    units = [settle_unit(path, unit, track.bowl.surface.radius) for path in paths]
    shape = _shape(track)
    stretches = [
        free_stretch(track, shape, path, MILLIMETRES[its_unit])
        for path, its_unit in zip(paths, units, strict=True)
    ]
    solution = _on_one_table(track, stretches)
    spread = solver.covariance(solution)
    speeds = [_speed(stretch, solution, spread, i) for i, stretch in enumerate(stretches)]

    found.residual = round(solution.residual(), 3)
    _add_floor(found, track, solution, spread)
    _add_speed(found, track, stretches, speeds)
    if not warnings.fits_badly(solution):  # a wrong model would bend the tilt to its needs
        _add_tilt(found, track, solution, spread)
    for i, stretch in enumerate(stretches):
        found.paths.append(_retraced(stretch, solution, i, units[i], speeds[i][0]))
    if guessed := {u for u, path in zip(units, paths, strict=True) if not unit and u != path.unit}:
        found.notes.append(
            f"Positions were read in {' and '.join(sorted(guessed))}, going by the bowl's size; "
            "--unit sets the unit."
        )
    warnings.add_warnings(found, track, stretches, solution, spread)
    return found


def _shape(track: Track) -> Profile:
    """The floor that the unknown depth multiplies. A cone's depth is thus its slope."""
    return (
        cone_profile(1)
        if track.bowl.surface.profile is None
        else surface_profile(track.bowl.surface)
    )


def _on_one_table(track: Track, stretches: Sequence[Stretch]) -> Solution:
    """Lay the table so that the first path starts at the launcher and runs anticlockwise.

    Between films either the launcher stayed put or the camera did, so the better of the two wins.
    """
    by_launcher = []
    for stretch in stretches:
        angles = motion.swept_angles(stretch.whole.points, stretch.alone.own(0)[AXIS])
        mirrored = bool(np.median(np.diff(angles)) < 0)
        turn = angles[0] - math.radians(track.launcher.angle) * (-1 if mirrored else 1)
        by_launcher.append(replace(stretch.free, turn=turn, mirrored=mirrored))
    first = by_launcher[0]
    by_camera = [replace(run, turn=first.turn, mirrored=first.mirrored) for run in by_launcher]
    alone = [stretch.alone for stretch in stretches]
    layouts = [by_launcher, by_camera][: len(stretches)]
    return min((solver.solve_together(alone, runs) for runs in layouts), key=Solution.residual)


def _margin(value: float, variance: float) -> float:
    return math.hypot(_Z * math.sqrt(variance), _MODEL_SHARE * value)


def _add_floor(found: Findings, track: Track, solution: Solution, spread: Floats) -> None:
    depth, resistance = solution.unknowns[:LEAN_X]
    margin = _margin(depth, spread[solver.DEPTH, solver.DEPTH])
    if track.bowl.surface.profile is None:
        found.values[SLOPE] = within(depth, margin, MAX_SLOPE)
    else:
        scale = within(depth, margin, MAX_SLOPE)
        base = min(height for _, height in track.bowl.surface.profile)
        for i, (_, height) in enumerate(track.bowl.surface.profile):
            if rise := height - base:
                heights = (base + rise * k for k in (scale.value, scale.low, scale.high))
                found.values[f"surface.profile.{i}.1"] = FittedValue(
                    *(round(level, 3) for level in heights)
                )
        found.notes.append(
            f"The profile keeps its shape, and is {scale.value:g} times as deep "
            f"({scale.low:g} to {scale.high:g})."
        )
    margin = _margin(resistance, spread[solver.RESISTANCE, solver.RESISTANCE])
    found.values[RESISTANCE] = within(resistance, margin, 1)


def _speed(stretch: Stretch, solution: Solution, spread: Floats, index: int) -> tuple[float, float]:
    """A run's speed in its first frame, and the margin of that."""
    own = solution.own(index)
    if stretch.skipped:
        whole = stretch.whole
        speed, error = motion.opening_speed(whole.times, whole.points, own[AXIS], whole.noise)
        return speed, math.hypot(_Z * error, _OPENING_SHARE * speed)
    speed = math.hypot(*own[VELOCITY])
    along = np.zeros(len(spread))
    along[SHARED + solver.OWN * index :][VELOCITY] = own[VELOCITY] / speed
    return speed, _margin(speed, float(along @ spread @ along))


def _add_speed(
    found: Findings, track: Track, stretches: Sequence[Stretch], speeds: list[tuple[float, float]]
) -> None:
    starts = np.array([reach(stretch)[0] for stretch in stretches])
    launcher = track.launcher.radius
    seen = starts >= _LATE * launcher
    if not seen.any():
        found.warnings.append(
            f"the launch speed is not fitted: the marble is first seen {starts.max():.0f} mm from "
            f"the axis, and the launcher is at {launcher:g}. Either the film starts late, the unit "
            f"or the calibration is wrong, or you need --set launcher.radius={starts.max():.0f}"
        )
        return
    each, margins = np.array(speeds)[seen].T
    count, margin = len(each), math.sqrt(np.mean(margins**2))
    if count > 1:
        scatter = float(each.std(ddof=1))
        margin = max(margin, student_t(count) * scatter / math.sqrt(count))
        found.notes.append(
            f"The speed is the mean of {count} launches, from {each.min():.0f} to "
            f"{each.max():.0f} mm/s, with a standard deviation of {scatter / each.mean():.1%}."
        )
    found.values[SPEED] = within(each.mean(), margin, MAX_SPEED)
    if abs((start := starts[seen].mean()) - launcher) > track.marble.radius / 2:
        found.notes.append(
            f"The speed is that in the first frame, {start:.0f} mm from the axis, but the launcher "
            f"is at {launcher:g}. If that is the launch, add --set launcher.radius={start:.0f}."
        )


def _add_tilt(found: Findings, track: Track, solution: Solution, spread: Floats) -> None:
    lean = solution.unknowns[LEAN_X:SHARED]
    variance = spread[LEAN_X:SHARED, LEAN_X:SHARED] + (_MODEL_TILT / _Z) ** 2 * np.eye(2)
    size = math.hypot(*lean)
    if lean @ np.linalg.solve(variance, lean) < _TILT_SHOWN:
        most = math.degrees(size + _Z * math.sqrt(np.linalg.eigvalsh(variance)[-1]))
        found.notes.append(f"The data show no tilt: the table is level within {most:.2f}°.")
        if track.tilt.angle > most:
            found.values[TILT] = rounded(0, 0, most)
        return
    along, across = lean / size, np.array([-lean[1], lean[0]]) / size
    margin, swing = (math.degrees(_Z * math.sqrt(way @ variance @ way)) for way in (along, across))
    found.values[TILT] = within(math.degrees(math.asin(min(size, 1))), margin, MAX_TILT)
    toward = math.degrees(math.atan2(lean[1], lean[0])) % 360
    found.values[TOWARD] = rounded(toward, toward - swing / size, toward + swing / size)
    found.notes.append(
        f"Downhill is {(toward - track.launcher.angle) % 360:.0f}° round from the launch, "
        "the way that the marble runs."
    )


def _retraced(stretch: Stretch, solution: Solution, i: int, unit: str, speed: float) -> Retraced:
    run, whole, axis = solution.runs[i], stretch.whole, solution.own(i)[AXIS]
    dense = np.linspace(run.times[0], run.times[-1], min(4000, round(120 * np.ptp(run.times)) + 2))
    return Retraced(
        name=stretch.name,
        unit=unit,
        noise=run.noise,
        speed=speed,
        times=run.times,
        measured=run.points - axis,
        fitted=solution.path(i) - axis,
        left_out=whole.points[~np.isin(whole.times, run.times)] - axis,
        curve=solution.path(i, dense) - axis,
    )

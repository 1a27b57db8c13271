"""Warnings about a fit to paths: a poor match, a wrong scale, and numbers that trade off."""

from collections.abc import Sequence

import numpy as np

from whirly.lab.fitting import solver
from whirly.lab.fitting.findings import Findings
from whirly.lab.fitting.solver import Solution
from whirly.lab.fitting.stretches import Stretch, misfit, reach
from whirly.track.course import compile_course
from whirly.track.geometry import Floats
from whirly.track.model import Track
from whirly.words import listed

# A fit is poor if it misses, beyond the noise, by this share of the paths' widest radius.
_POOR = 0.015
# Or by this share in all, however noisy they are.
_HOPELESS = 0.15
# A number is loose if its interval reaches further than this share of it.
_LOOSE = 0.05
_ENTANGLED = 0.7
# A few stray marks at a path's end are dropped without a word.
_NOTICEABLE_SECONDS = 0.5
_SHARED_NAMES = "the slope", "the rolling resistance", "the table's tilt", "the table's tilt"
_OWN_NAMES = (
    *["the position of the axis"] * 2,
    *["the starting place"] * 2,
    *["the launch speed"] * 2,
    "the marble's spin",
)


def fits_badly(solution: Solution) -> bool:
    widest = max(np.ptp(run.points, axis=0).max() / 2 for run in solution.runs)
    allowed = max(_POOR * widest, *(run.noise for run in solution.runs))
    return bool(misfit(solution) > allowed or solution.residual() > _HOPELESS * widest)


def add_warnings(
    found: Findings, track: Track, stretches: Sequence[Stretch], solution: Solution, spread: Floats
) -> None:
    found.poor = fits_badly(solution)
    if found.poor:
        # Whatever else was noticed rests on the same wrong model.
        found.warnings, found.notes = [_why_poor(track, stretches, solution)], []
        return
    found.warnings += _loose_numbers(solution, spread)
    found.warnings += _wrong_scale(track, stretches, solution)
    for stretch in stretches:
        if stretch.skipped:
            found.notes.append(
                f"The first {stretch.skipped:.1f} s of {stretch.name} give only its speed: "
                "the marble may have touched the rim or a part until then."
            )
        if stretch.cut_short > _NOTICEABLE_SECONDS:
            found.notes.append(
                f"The last {stretch.cut_short:.1f} s of {stretch.name} are left out: "
                "the marble may have touched a part by then."
            )


def _why_poor(track: Track, stretches: Sequence[Stretch], solution: Solution) -> str:
    noise = np.sqrt(2 * np.mean([run.noise**2 for run in solution.runs]))
    opening = (
        f"the model fits badly, so do not trust these numbers: it misses by "
        f"{solution.residual():.1f} mm, where the tracking's noise explains {noise:.1f}"
    )
    bad = [stretch.name for stretch in stretches if fits_badly(stretch.alone)]
    if not bad:
        return (
            f"{opening}. Each path fits by itself, so they differ in marble, table or "
            "calibration; fit them one at a time"
        )
    which = f". The trouble is in {listed(bad)}" if len(bad) < len(stretches) else ""
    floor = "a cone" if track.bowl.surface.profile is None else "the shape of this profile"
    knock = "met a part" if compile_course(track).stages[0].shapes else "been knocked or skidded"
    return (
        f"{opening}{which}. The marble may have {knock}, the bowl may not be {floor}, "
        "or the camera may have moved or looked from the side"
    )


def _loose_numbers(solution: Solution, spread: Floats) -> list[str]:
    names = _SHARED_NAMES + _OWN_NAMES * len(solution.runs)
    errors = np.sqrt(np.diag(spread))
    likeness = np.abs(spread) / np.outer(errors, errors)
    sentences = []
    for i in (solver.DEPTH, solver.RESISTANCE):
        share = 1.96 * errors[i] / max(abs(solution.unknowns[i]), 1e-9)
        if share <= _LOOSE:
            continue
        closest = [j for j in np.argsort(-likeness[i]) if j != i and likeness[i, j] > _ENTANGLED]
        others = list(dict.fromkeys(names[j] for j in closest))[:3]
        known = f"is known only to ±{share:.0%}" if share < 1 else "is all but unknown"
        sentences.append(
            f"the data cannot tell {names[i]} apart from {listed(others or ['the noise'], 'or')}, "
            f"so it {known}; track more laps, or add more runs"
        )
    return sentences


def _wrong_scale(track: Track, stretches: Sequence[Stretch], solution: Solution) -> list[str]:
    """A wrong length or frame rate still fits well, with a slope that is wrong to match."""
    sentences = []
    widest = max(float(np.quantile(reach(stretch), 0.98)) for stretch in stretches)
    if widest > 1.02 * track.bowl.surface.radius:
        sentences.append(
            f"the marble runs {widest:.0f} mm from the axis, outside this track's rim at "
            f"{track.bowl.surface.radius:g}; check the unit and the video's calibration, or "
            "give the real bowl's size with --set surface.radius=MM"
        )
    expected = 1 if track.bowl.surface.slope is None else track.bowl.surface.slope
    ratio = solution.unknowns[solver.DEPTH] / expected if expected else 1
    if not 1 / 3 < ratio < 3:
        sentences.append(
            f"the bowl comes out {ratio:.2g} times as steep as the track's; if it is not, the unit "
            "of length or of time is wrong, as when slow motion is tracked at its playing speed"
        )
    return sentences

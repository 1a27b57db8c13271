"""The unit of a path's positions, checked against the size of the bowl."""

import math

import numpy as np

from whirly.errors import WhirlyError
from whirly.lab.fitting.path_files import MeasuredPath

METRIC = {"m": 1000.0, "cm": 10.0, "mm": 1.0}
# Inches and feet are read only where a heading names them.
MILLIMETRES = METRIC | {"in": 25.4, "ft": 304.8}
# How far out a path may reach, as a share of the rim's radius. Under ten times, so one unit fits.
_PLAUSIBLE = 0.25, 2.4


def settle_unit(path: MeasuredPath, given: str | None, rim: float) -> str:
    """The unit that was given, or is in the heading, or else makes the path fit in the bowl."""
    low, high = np.quantile(path.points, [0.02, 0.98], axis=0)
    reach = float(max(high - low)) / 2
    if reach == 0 or not math.isfinite(reach):
        raise WhirlyError(f"{path.name}: the marble never moves; check the columns x and y")

    def fits(unit: str) -> bool:
        return _PLAUSIBLE[0] <= reach * MILLIMETRES[unit] / rim <= _PLAUSIBLE[1]

    fitting, unit = list(filter(fits, METRIC)), given or path.unit
    if unit and unit not in MILLIMETRES:
        raise WhirlyError(f"{path.name}: the unit is {unit}; calibrate the video in m, cm or mm")
    if fits(unit) if unit else fitting:
        return unit or fitting[0]
    across = 2 * reach * MILLIMETRES[unit or "mm"]
    size = f"in {unit}, the path is {across:,.4g} mm" if unit else f"the path is {across:,.4g}"
    cure = f"try --unit {fitting[0]}" if fitting else "calibrate the video in m, cm or mm"
    raise WhirlyError(
        f"{path.name}: the unit looks wrong: {size} across, and the bowl {2 * rim:g} mm; {cure}, "
        "or give the real bowl's size with --set surface.radius=MM"
    )

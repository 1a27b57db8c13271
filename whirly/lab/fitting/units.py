"""The unit of a path's positions, checked against the size of the bowl."""

import math

import numpy as np

from whirly.errors import WhirlyError
from whirly.lab.fitting.path_files import MeasuredPath

MILLIMETRES = {"m": 1000.0, "cm": 10.0, "mm": 1.0}
# How far out a path may reach, as a share of the rim's radius. Under ten times, so one unit fits.
_PLAUSIBLE = 0.25, 2.4


def settle_unit(path: MeasuredPath, given: str | None, rim: float) -> str:
    """The unit that was given, or is in the heading, or else makes the path fit in the bowl."""
    low, high = np.quantile(path.points, [0.02, 0.98], axis=0)
    reach = float(max(high - low)) / 2
    if reach == 0 or not math.isfinite(reach):
        raise WhirlyError(f"{path.name}: the marble never moves; check the columns x and y")
    fitting = [
        unit
        for unit, scale in MILLIMETRES.items()
        if _PLAUSIBLE[0] <= reach * scale / rim <= _PLAUSIBLE[1]
    ]
    unit = given or (path.unit if path.unit in MILLIMETRES else None)
    if unit is None and path.unit in ("px", "pixel", "pixels", "in", "inch", "inches", "ft"):
        raise WhirlyError(
            f"{path.name}: the unit is {path.unit}; calibrate the video in m, cm or mm"
        )
    if unit in fitting or (unit is None and fitting):
        return unit or fitting[0]
    across = 2 * reach * MILLIMETRES[unit or "mm"]
    size = f"in {unit}, the path is {across:,.4g} mm" if unit else f"the path is {across:,.4g}"
    cure = f"try --unit {fitting[0]}" if fitting else "calibrate the video in m, cm or mm"
    raise WhirlyError(
        f"{path.name}: the unit looks wrong: {size} across, and the bowl {2 * rim:g} mm; {cure}, "
        "or give the real bowl's size with --set surface.radius=MM"
    )

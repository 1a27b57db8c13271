"""A floor that is too gentle to keep a marble rolling, or falls away too sharply to hold it."""

import math
from collections.abc import Iterator

import numpy as np

from whirly.track.geometry import Floats, lengths
from whirly.track.primitives import Coating
from whirly.track.rolling import GRAVITY, ROLLING_SHARE
from whirly.track.stages.bowl import Bowl, BowlKeys
from whirly.track.warnings.ground import Ground
from whirly.track.warnings.warning import ROUNDING, TooIntricateError, TrackWarning, near

_RADII = 2000
_ACROSS_A_PATCH = 24
# Patches times their corners, since each is held against those that may cover it.
_BUDGET = 200_000


def floor_warnings(ground: Ground) -> Iterator[TrackWarning]:
    if isinstance(bowl := ground.floor, Bowl):
        yield from _endless_circling(ground, bowl)
        yield from _gentle_rings(ground, bowl)
        yield from _brinks(ground, bowl)
    else:
        yield from _gentle_board(ground)
    yield from _sticky_patches(ground)


def _shape_key(ground: Ground) -> str:
    curved = isinstance(ground.keys, BowlKeys) and ground.keys.surface.profile
    return ground.key("surface", "profile" if curved else "slope")


def _cause(ground: Ground, slope: float, lean: float, way_out: str) -> str:
    """Why a floor of this slope holds a marble, when `lean` of the table's tilt is against it."""
    if slope < -ROUNDING:
        return f"the floor rises toward {way_out}"
    tilt = ", on this tilted table," if lean > ROUNDING else ""
    return f"the slope{tilt} is too gentle for a rolling resistance of {ground.resistance:g}"


def _endless_circling(ground: Ground, bowl: Bowl) -> Iterator[TrackWarning]:
    if ground.resistance == 0 and not any(c.rolling_resistance for c in ground.stage.coatings):
        message = "is 0, so marbles lose speed only in knocks and may circle for ever; raise it"
        own = ground.index == 0 and ground.track.marble.rolling_resistance is not None
        key = "marble" if own else ground.key("surface")
        radius = math.hypot(*ground.starts[0])
        yield TrackWarning("stall", f"{key}.rolling_resistance", message, radius=radius)


def _gentle_rings(ground: Ground, bowl: Bowl) -> Iterator[TrackWarning]:
    """A slow marble drifts to the low side of the table, where the tilt is all against it."""
    radii = np.linspace(bowl.hole_radius, max(bowl.radius - ground.size, bowl.hole_radius), _RADII)
    slopes, lean = bowl.profile.slope(radii), math.hypot(*ground.lean)
    held = (slopes - lean) / np.hypot(1, slopes) <= ground.resistance
    for first, end in np.flatnonzero(np.diff(held, prepend=False, append=False)).reshape(-1, 2):
        inner, outer = radii[first], radii[end - 1]
        cause = _cause(ground, slopes[first:end].min(), lean, bowl.exit_noun)
        message = (
            f"marbles can stall between {inner:.0f} and {outer:.0f} mm from the centre, where "
            f"{cause}; make it fall more steeply"
        )
        yield TrackWarning("stall", _shape_key(ground), message, radius=float(inner + outer) / 2)


def _gentle_board(ground: Ground) -> Iterator[TrackWarning]:
    """A tilt across it only rolls a marble to one side, so the fall along it is what counts."""
    x, y = ground.floor.exit
    slope, lean = float(ground.floor.gradient(x, y)[1]), float(ground.lean[1])
    if (slope - lean) / math.hypot(1, slope) <= ground.resistance:
        cause = _cause(ground, slope, lean, ground.floor.exit_noun)
        message = f"marbles can stall anywhere, as {cause}; make it fall more steeply"
        yield TrackWarning("stall", ground.key("slope"), message, (x, y / 2))


def _brinks(ground: Ground, bowl: Bowl) -> Iterator[TrackWarning]:
    """A marble presses on the floor with g + s'·u², for a slope s and an inward speed u.

    The test is a modest one: a marble that was knocked to a stop half its width further out.
    """
    outmost = bowl.radius - ground.size
    if outmost <= bowl.hole_radius:
        return
    radii = _fine_radii(bowl, outmost)
    middles, profile = (radii[1:] + radii[:-1]) / 2, bowl.profile
    bends = np.diff(profile.slope(radii)) / np.diff(radii)
    falls = profile.height(np.minimum(middles + ground.size, outmost)) - profile.height(middles)
    inward_squared = 2 * ROLLING_SHARE * GRAVITY * falls.clip(0) / (1 + profile.slope(middles) ** 2)
    airborne = middles[GRAVITY + bends * inward_squared < 0]
    # Places within a marble's width of each other are one brink, met from the outside.
    for radius in airborne[np.diff(airborne, append=math.inf) > 2 * ground.size]:
        message = (
            f"a real marble would leave the floor {radius:.0f} mm from the centre, where it falls "
            "away faster than a marble can follow, but here it stays on; round off the bend"
        )
        yield TrackWarning("hop", _shape_key(ground), message, radius=float(radius))


def _fine_radii(bowl: Bowl, outmost: float) -> Floats:
    """Several in every piece of the profile, however short."""
    knots = np.unique(
        [bowl.hole_radius, *bowl.profile.starts.clip(bowl.hole_radius, outmost), outmost]
    )
    return np.unique(np.linspace(knots[:-1], knots[1:], 33).round(9))


def _is_dam(ground: Ground, coating: Coating, against: Floats) -> bool:
    """Whether a booster on a ramp sends marbles back up, and leaves them no way round it."""
    left, _, right, _ = ground.floor.bounds
    xs, gap = coating.points[:, 0], ground.size
    return bool(len(against) and xs.min() < left + gap and xs.max() > right - gap)


def _sticky_patches(ground: Ground) -> Iterator[TrackWarning]:
    coatings = ground.stage.coatings
    if len(coatings) * sum(len(coating.points) for coating in coatings) > _BUDGET:
        raise TooIntricateError
    for i, coating in enumerate(coatings):
        low, high = coating.points.min(axis=0), coating.points.max(axis=0)
        grid = np.meshgrid(*np.linspace(low, high, _ACROSS_A_PATCH + 2)[1:-1].T)
        points = np.stack(grid, axis=-1).reshape(-1, 2)
        points = points[ground.holds(points) & (ground.coating_at(points) == i)]
        uphill, resistance = ground.uphill(points), ground.resistance_of(coating)
        # A push is as good as a slope, and one that is against the way down can hold a marble.
        felt = uphill - np.array(coating.push) / (ROLLING_SHARE * GRAVITY)
        slopes, onward = lengths(felt), (felt * uphill).sum(axis=1) >= 0
        held = slopes / np.hypot(1, slopes) <= resistance
        if not isinstance(ground.floor, Bowl) and _is_dam(ground, coating, felt[~onward]):
            message = (
                "pushes uphill harder than the slope pulls down, so slow marbles never cross it; "
                "turn it with `toward`, or lower its push"
            )
            yield TrackWarning("stall", coating.key, message, tuple(points.mean(axis=0).tolist()))
        elif held.any() and resistance > ground.resistance:
            at = points[held][lengths(points[held] - points[held].mean(axis=0)).argmin()]
            message = (
                f"marbles can stall on it {near(at)}, where the slope, {slopes[held].min():.2g}, "
                f"is too gentle for its resistance of {resistance:g}; lower that"
            )
            yield TrackWarning("stall", coating.key, message, tuple(at.tolist()))

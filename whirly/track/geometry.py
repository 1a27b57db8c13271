"""Points and lines in the plane."""

import numpy as np
from numpy.typing import NDArray

from whirly.track.trig import cos_sin

Point = tuple[float, float]
Floats = NDArray[np.float64]

# A marble loses a little speed at every corner of a curved wall, in proportion to its angle.
SEGMENTS_PER_TURN = 240
SEGMENTS_PER_SPAN = 24


def polar_point(radius: float, degrees: float) -> Point:
    cos, sin = cos_sin(degrees)
    return radius * cos, radius * sin


def circle(radius: float) -> Floats:
    """Closed: its last point is its first."""
    points = [polar_point(radius, 360 * i / SEGMENTS_PER_TURN) for i in range(SEGMENTS_PER_TURN)]
    return np.array([*points, points[0]])


def nearest_on(starts: Floats, ends: Floats, points: Floats) -> Floats:
    """The point of each segment that is nearest to its own point, or to one point."""
    spans = ends - starts
    along = ((points - starts) * spans).sum(axis=1) / np.maximum((spans**2).sum(axis=1), 1e-18)
    return np.asarray(starts + along.clip(0, 1)[:, None] * spans)


def closest_points(a: Floats, b: Floats, c: Floats, d: Floats) -> tuple[Floats, Floats]:
    """On ab and on cd. Unless the two cross, one of the points is an end."""
    here = np.stack([a, b, nearest_on(a, b, c), nearest_on(a, b, d)])
    there = np.stack([nearest_on(c, d, a), nearest_on(c, d, b), c, d])
    best = ((there - here) ** 2).sum(axis=2).argmin(axis=0), np.arange(len(a))
    here, there = here[best], there[best]
    from_a, from_b = _side(c, d, a), _side(c, d, b)
    crossed = (from_a * from_b < 0) & (_side(a, b, c) * _side(a, b, d) < 0)
    along = from_a[crossed] / (from_a - from_b)[crossed]
    here[crossed] = there[crossed] = a[crossed] + (b - a)[crossed] * along[:, None]
    return here, there


def _side(start: Floats, end: Floats, point: Floats) -> Floats:
    span, offset = end - start, point - start
    return span[:, 0] * offset[:, 1] - span[:, 1] * offset[:, 0]


def inside_polygon(polygon: Floats, points: Floats) -> NDArray[np.bool_]:
    """A point is inside if a ray to its right crosses an odd number of edges."""
    inside, (x, y) = np.zeros(len(points), dtype=np.bool_), points.T
    if len(points):
        for (ax, ay), (bx, by) in zip(polygon, np.roll(polygon, 1, axis=0), strict=True):
            if ay != by:
                inside ^= ((ay > y) != (by > y)) & (x < ax + (y - ay) * (bx - ax) / (by - ay))
    return inside


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=-1)))


def smooth_curve(points: Floats) -> Floats:
    """A centripetal Catmull-Rom spline, which has no loop or cusp between its points."""
    points = points[np.r_[True, lengths(np.diff(points, axis=0)) > 1e-6]]
    if len(points) < 3:
        return points
    closed = (points[0] == points[-1]).all()
    before = points[-2] if closed else 2 * points[0] - points[1]
    after = points[1] if closed else 2 * points[-1] - points[-2]
    chords = np.diff(np.vstack([before, points, after]), axis=0)
    knots = np.sqrt(lengths(chords))[:, None]
    rates = chords / knots
    tangents = (rates[:-1] * knots[1:] + rates[1:] * knots[:-1]) / (knots[:-1] + knots[1:])
    t = (np.arange(SEGMENTS_PER_SPAN) / SEGMENTS_PER_SPAN)[:, None, None]
    leaving, arriving = tangents[:-1] * knots[1:-1], tangents[1:] * knots[1:-1]
    bend = t * (1 - t) * ((1 - t) * leaving - t * arriving)
    curve = points[:-1] + t * t * (3 - 2 * t) * chords[1:-1] + bend
    return np.vstack([curve.transpose(1, 0, 2).reshape(-1, 2), points[-1]])

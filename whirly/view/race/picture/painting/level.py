"""The spirit level that lies by the first bowl of a tilted table."""

import math

import numpy as np

from whirly.track.geometry import Point
from whirly.view.race.picture.painting.inks import BLACK, WHITE, blend, inside, line
from whirly.view.race.picture.shading import SHADOW, Plane, cover, glossy, paint, soft

# In outer radii of the bowl. It fits in a corner of the square round that.
PLACE, RADIUS = (-0.86, -0.86), 0.105
_SPIRIT = paint((176, 226, 60))


def shade_level(picture: Plane, lean: Point, case: Plane, x: Plane, y: Plane, scale: float) -> None:
    """Lengths are in its own radii. The bubble goes uphill, and an arrow points down."""
    r, tilt = np.sqrt(x * x + y * y) + 1e-6, math.hypot(*lean)
    cos, sin = lean[0] / tilt, lean[1] / tilt
    down, aside = x * cos + y * sin, np.abs(y * cos - x * sin)
    picture *= 1 - 0.55 * soft((1.2 - np.hypot(x - 0.2 * SHADOW[0], y - 0.2 * SHADOW[1])) / 0.4)
    slope = ((r - 0.89) / 0.12).clip(-0.95, 0.95) / r
    cover(picture, glossy(case, x * slope, y * slope), inside(1 - r, scale))
    spirit = _SPIRIT * (1.05 - 0.6 * r * r) * (1 - 0.5 * line(r - 0.27, 0.015, scale))
    head = np.minimum(down - 0.36, 0.7 * (0.7 - down - 1.3 * aside))
    shaft = np.minimum(0.07 - aside, 0.2 - np.abs(down - 0.2))
    cover(spirit, BLACK, inside(np.maximum(head, shaft), scale))
    bubble = np.hypot(down + 0.2 + 0.32 * math.tanh(math.degrees(tilt)), aside)
    cover(
        spirit, blend(WHITE, _SPIRIT * 0.7, soft(bubble / 0.1 - 1.3)), inside(0.23 - bubble, scale)
    )
    cover(picture, spirit, inside(0.78 - r, scale))

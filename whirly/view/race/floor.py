"""The table, the bowl, its rim and its hole, shaded point by point."""

import numpy as np

from whirly.track.model import Track
from whirly.track.stages.bowl import surface_profile
from whirly.view.race.camera import outer_radius, rim_width
from whirly.view.race.shading import (
    HALFWAY,
    LAMP,
    SHADOW,
    Plane,
    cover,
    glossy,
    grid_noise,
    line_noise,
    paint,
    ramp,
    soft,
)

_DARK_WOOD, _LIGHT_WOOD = paint((58, 35, 24)), paint((122, 79, 48))
_DARK_STEEL, _LIGHT_STEEL = paint((10, 18, 38)), paint((228, 238, 250))
_RIM, _RIM_STRIPE = paint((226, 48, 52)), paint((250, 244, 232))
_BRASS, _PIT = paint((238, 186, 84)), paint((5, 6, 10))
_SAMPLES = 2048
_CONTOURS = 9
_KERB_STONES = 20


class Floor:
    """Coordinates come as a row of x values and a column of y values, in millimetres."""

    def __init__(self, track: Track) -> None:
        self._radius, self._hole = track.surface.radius, track.hole.radius
        self._rim, self._outer = rim_width(track), outer_radius(track)
        profile = surface_profile(track.surface)
        radii = np.linspace(0, self._radius, _SAMPLES)
        slopes, heights = profile.slope(radii), profile.height(radii)
        self._sine = (slopes / np.hypot(1, slopes)).astype(np.float32)
        span = max(float(np.ptp(heights)), 1e-9)
        self._height = ((heights - heights.min()) / span).astype(np.float32)
        # Rings are engraved at equal steps of height, so they crowd where the bowl is steep.
        bands = np.floor(self._height * _CONTOURS * 0.999)
        rings = np.append(radii[1:][np.diff(bands) != 0], 2 * self._radius)
        self._ring = rings[np.abs(radii[:, None] - rings).argmin(axis=1)].astype(np.float32)

    def shade(self, x: Plane, y: Plane, scale: float) -> Plane:
        r = np.maximum(np.sqrt(x * x + y * y), 1e-6)
        nearest, farthest = float(r.min()) - 1 / scale, float(r.max()) + 1 / scale
        if nearest > self._outer:
            return self._table(x, y, scale)
        cos, sin = x / r, y / r
        picture = self._bowl(r, cos, sin, scale)
        if farthest > self._radius:
            outside = ramp((r - self._radius) * scale + 0.5)
            cover(picture, self._kerb(r, cos, sin, scale), outside)
        if farthest > self._outer:
            cover(picture, self._table(x, y, scale), ramp((r - self._outer) * scale + 0.5))
        if nearest < 2 * self._hole:
            self._sink_hole(picture, r, cos, sin, scale)
        return picture

    def _table(self, x: Plane, y: Plane, scale: float) -> Plane:
        u, v = x / self._outer, y / self._outer
        planks = v / 0.62 + 0.3
        plank = np.floor(planks)
        drift = v + plank * 3.7
        grain = drift + 0.05 * grid_noise(u * 1.1, drift * 3.5)
        tone = 0.5 + 0.13 * line_noise(plank * 5, 1) + 0.17 * line_noise(grain * 21, 2)
        tone += 0.13 * line_noise(grain * 85, 3)
        tone += 0.1 * grid_noise(u * 9, v * 230) * min(1.0, scale * self._outer / 330)
        to_seam = (0.5 - np.abs(planks - plank - 0.5)) * 0.62 * self._outer
        light = 1 - 0.55 * ramp((0.003 * self._outer - to_seam) * scale + 0.5)
        light = light * (0.42 + 0.8 / (1 + 0.42 * ((u + 0.45) ** 2 + (v - 0.4) ** 2)))
        cast = np.sqrt((u - 0.065 * SHADOW[0]) ** 2 + (v - 0.065 * SHADOW[1]) ** 2)
        light *= 1 - 0.66 * soft((1.1 - cast) / 0.15)
        return np.asarray((_DARK_WOOD + (_LIGHT_WOOD - _DARK_WOOD) * tone) * light)

    def _bowl(self, r: Plane, cos: Plane, sin: Plane, scale: float) -> Plane:
        sample = np.minimum(r * ((_SAMPLES - 1) / self._radius), _SAMPLES - 1).astype(np.intp)
        sine, height = self._sine[sample], self._height[sample]
        cosine = np.sqrt(1 - sine * sine)
        toward_lamp = cos * LAMP[0] + sin * LAMP[1]
        # The slope counts double, so that a shallow bowl still looks hollow from straight above.
        lit = ramp(LAMP[2] * cosine - 2 * sine * toward_lamp)
        # Circular brushing smears each reflection along the radius, into a bow tie.
        along = cos * HALFWAY[1] - sin * HALFWAY[0]
        across = (cos * HALFWAY[0] + sin * HALFWAY[1]) * cosine + sine * HALFWAY[2]
        sheen = 1 / ((1 + 45 * along * along) ** 2 * (1 + 1.9 * across * across))
        window = (cos * 0.94 + sin * 0.34) ** 2
        sheen += 0.36 * soft(5 * window - 4)
        brush = self._brushing(r, cos, sin, scale)
        tone = 0.13 + 0.46 * lit + 0.56 * sheen + brush * (0.02 + 0.05 * sheen)
        tone *= 0.45 + 0.57 * np.sqrt(height)
        groove = (r - self._ring[sample]) * scale
        tone *= 1 - 0.16 * ramp(1.2 - np.abs(groove)) + 0.09 * ramp(1 - np.abs(groove - 1.5))
        inside = (self._radius - r) / self._rim
        tone *= 1 - 0.42 * soft(1 + 1.9 * toward_lamp - inside * 1.1)
        tone *= 1 - 0.3 * soft(1 - inside * 1.4)
        return np.asarray(_DARK_STEEL + (_LIGHT_STEEL - _DARK_STEEL) * tone)

    def _brushing(self, r: Plane, cos: Plane, sin: Plane, scale: float) -> Plane:
        """Scratches of several widths, leaving out those too fine for the pixels to hold."""
        brush = 0.5 * line_noise(r * (40 / self._radius), 4)
        for strand, count in enumerate((150, 420, 1300)):
            pitch = self._radius / count
            strength = min(1.0, pitch * scale - 0.5)
            if strength > 0:
                along = r / pitch
                scratches = cos * line_noise(along, strand) + sin * line_noise(along, strand + 5)
                brush += strength * scratches
        return brush

    def _kerb(self, r: Plane, cos: Plane, sin: Plane, scale: float) -> Plane:
        """A rounded rim, striped like the kerb of a race track."""
        lean = np.clip((r - self._radius) * (2 / self._rim) - 1, -1, 1)
        lean *= 0.5 + 0.48 * lean * lean
        stripes = np.sin(np.arctan2(sin, cos) * _KERB_STONES)
        white = ramp((stripes - 0.35) * r * (scale / _KERB_STONES) + 0.5)
        return glossy(_RIM + (_RIM_STRIPE - _RIM) * white, lean * cos, lean * sin)

    def _sink_hole(self, picture: Plane, r: Plane, cos: Plane, sin: Plane, scale: float) -> None:
        collar = 0.26 * self._hole
        beyond = (r - self._hole) / collar
        picture *= 1 - 0.35 * soft(2 - beyond)
        lean = np.clip(1.5 * beyond - 0.95, -0.95, 0.6)
        ring = glossy(_BRASS, lean * cos, lean * sin)
        cover(picture, ring, ramp((1 - beyond) * collar * scale + 0.5))
        # The lamp reaches a little way down the far side of the shaft.
        shaft = soft((r / self._hole - 0.55) / 0.5) * ramp(0.3 + cos * SHADOW[0] + sin * SHADOW[1])
        cover(picture, _PIT + 0.2 * _BRASS * shaft, ramp((self._hole - r) * scale + 0.5))

"""A bowl's and a ramp's floor, rim and way out, shaded from their real heights."""

import math
from abc import ABC, abstractmethod
from typing import Literal

import numpy as np

from whirly.track.stages.bowl import Bowl
from whirly.track.stages.floor import Floor
from whirly.track.stages.ramp import Ramp
from whirly.view.race.picture.painting.extent import BAND, PIT_LENGTH, rim_width
from whirly.view.race.picture.painting.floor_textures import Ground
from whirly.view.race.picture.painting.inks import PIT, blend, chequers, ink, inside, repeat
from whirly.view.race.picture.painting.rim_patterns import ROUND
from whirly.view.race.picture.painting.styles import Style
from whirly.view.race.picture.shading import HALFWAY, LAMP, SHADOW, Plane, cover, glossy, ramp, soft

COLLAR = 0.26  # in radii of the hole
_SAMPLES = 2048
_CONTOURS = 9
_RAMP_GIRTH = 120

# What a stage's way out leads to. One that leads to the lift is the finish too, on the last lap.
Ending = Literal["chute", "lift", "finish"]


class FloorPainter(ABC):
    """Coordinates are the stage's own, in millimetres. `size` is a marble's radius."""

    def __init__(self, floor: Floor, style: Style, size: float, ending: Ending) -> None:
        self.style, self.size, self.ending = style, size, ending
        self.rim = rim_width(floor, size)

    @abstractmethod
    def beyond(self, x: Plane, y: Plane) -> Plane:
        """The distance past the rim's inner face."""

    def outside(self, x: Plane, y: Plane) -> Plane:
        """The distance from the whole stage, which is negative on it."""
        return self.beyond(x, y) - self.rim

    @abstractmethod
    def shadow(self, x: Plane, y: Plane) -> Plane:
        """How deep it lies on the table, from 0 to 1."""

    @abstractmethod
    def ground(self, x: Plane, y: Plane, scale: float) -> Ground: ...

    @abstractmethod
    def shade_exit(self, picture: Plane, x: Plane, y: Plane, scale: float) -> None: ...

    @abstractmethod
    def _rim_frame(self, x: Plane, y: Plane) -> tuple[Plane, Plane, Plane]:
        """The distance along the rim, in its widths, and the unit vector that points outward."""

    def shade_rim(self, picture: Plane, x: Plane, y: Plane, scale: float) -> None:
        beyond, palette = self.beyond(x, y), self.style.palette
        rows, columns = np.nonzero((beyond > -1 / scale) & (beyond < self.rim + 1 / scale))
        if not rows.size:
            return
        beyond = beyond[rows, columns][None]
        along, right, up = self._rim_frame(x[:, columns], y[rows].T)
        across = (beyond / self.rim - 0.5).clip(-0.5, 0.5)
        stripe = self.style.rim(along, across, scale * self.rim)
        colour = blend(ink(palette.rim), ink(palette.rim_stripe), stripe)
        if not self.style.glows:
            lean = across * (1 + 3.84 * across * across)
            colour = glossy(colour, lean * right, lean * up)
        under = picture[:, rows, columns][:, None]
        picture[:, rows, columns] = blend(under, colour, inside(beyond, scale))[:, 0]

    def _rim_light(self, x: Plane, y: Plane, beyond: Plane) -> Plane | float:
        """What the rim leaves of the lamp's light."""
        if beyond.max() < -2.7 * self.rim:
            return 1.0
        cast = self.beyond(x - 1.7 * self.rim * SHADOW[0], y - 1.7 * self.rim * SHADOW[1])
        light = 1 - 0.42 * soft(1 + cast * (1.1 / self.rim))
        return np.asarray(light * (1 - 0.3 * soft(1 + beyond * (1.4 / self.rim))))


class BowlPainter(FloorPainter):
    def __init__(self, floor: Bowl, style: Style, size: float, ending: Ending) -> None:
        super().__init__(floor, style, size, ending)
        self._radius, self._hole = floor.radius, floor.hole_radius
        radii = np.linspace(0, self._radius, _SAMPLES)
        slopes, heights = floor.profile.slope(radii), floor.profile.height(radii)
        self._sine = (slopes / np.hypot(1, slopes)).astype(np.float32)
        span = float(np.ptp(heights))
        height = (heights - heights.min()) / span if span > 1e-9 else np.full(_SAMPLES, 0.8)
        self._depth_light = (0.36 + 0.66 * height**0.55).astype(np.float32)
        # Contours are at equal steps of height, so they crowd where the bowl is steep.
        bands = np.floor(height * _CONTOURS * 0.999)
        rings = np.append(radii[1:][np.diff(bands) != 0], 2 * self._radius)
        self._ring = rings[np.abs(radii[:, None] - rings).argmin(axis=1)].astype(np.float32)

    def beyond(self, x: Plane, y: Plane) -> Plane:
        return np.asarray(np.sqrt(x * x + y * y) - self._radius)

    def shadow(self, x: Plane, y: Plane) -> Plane:
        throw = 1.25 * self.rim
        cast = self.outside(x - throw * SHADOW[0], y - throw * SHADOW[1])
        return soft(0.67 - cast / (2.9 * self.rim))

    def ground(self, x: Plane, y: Plane, scale: float) -> Ground:
        r = np.maximum(np.sqrt(x * x + y * y), 1e-6)
        cos, sin, size = x / r, y / r, self.size
        sample = np.minimum(r * ((_SAMPLES - 1) / self._radius), _SAMPLES - 1).astype(np.intp)
        sine = self._sine.take(sample)
        cosine = np.sqrt(1 - sine * sine)
        # The slope counts double, so that a shallow bowl still looks hollow from straight above.
        lit = ramp(LAMP[2] * cosine - 2 * sine * (cos * LAMP[0] + sin * LAMP[1]))
        # A turned surface smears each reflection along the radius, into a bow tie.
        along = cos * HALFWAY[1] - sin * HALFWAY[0]
        across = (cos * HALFWAY[0] + sin * HALFWAY[1]) * cosine + sine * HALFWAY[2]
        sheen = 1 / ((1 + 45 * along * along) ** 2 * (1 + 1.9 * across * across))
        sheen += 0.36 * soft(5 * (cos * 0.94 + sin * 0.34) ** 2 - 4)
        light = (0.46 + 0.72 * lit) * self._depth_light.take(sample)
        light *= self._rim_light(x, y, r - self._radius)
        return Ground(
            x / size,
            y / size,
            scale * size,
            uphill=r / size,
            span=self._radius / size,
            turn=np.arctan2(y, x) / math.tau,
            girth=r * (math.tau / size),
            contour=(r - self._ring.take(sample)) / size,
            inset=(self._radius - r) / size,
            sheen=sheen,
            light=light,
            is_round=True,
        )

    def shade_exit(self, picture: Plane, x: Plane, y: Plane, scale: float) -> None:
        """A collar round the hole, and a chequered ring round that if it is the finish."""
        hole, trim = self._hole, ink(self.style.palette.trim)
        collar, square = COLLAR * hole, min(0.3 * hole, 0.55 * self.size)
        reach = hole + 2 * collar + 2 * square + 2 / scale
        columns, rows = np.flatnonzero(np.abs(x) < reach), np.flatnonzero(np.abs(y) < reach)
        if not (rows.size and columns.size):
            return
        across, down = slice(columns[0], columns[-1] + 1), slice(rows[0], rows[-1] + 1)
        picture, x, y = picture[:, down, across], x[:, across], y[down]
        r = np.maximum(np.sqrt(x * x + y * y), 1e-6)
        cos, sin, beyond = x / r, y / r, (r - hole) / collar
        if self.ending != "chute":
            row = (r - hole - collar) / square
            count = 2 * round(math.pi * (hole + collar + square) / square)
            flag = chequers(np.arctan2(y, x) * (count / math.tau), row, square * scale)
            cover(picture, 0.92 * flag, inside(2 - row, square * scale))
        picture *= 1 - 0.35 * soft(2 - beyond)
        lean = np.clip(1.5 * beyond - 0.95, -0.95, 0.6)
        cover(picture, glossy(trim, lean * cos, lean * sin), inside(1 - beyond, collar * scale))
        # The lamp reaches a little way down the far side of the shaft.
        shaft = soft((r / hole - 0.55) / 0.5) * ramp(0.3 + cos * SHADOW[0] + sin * SHADOW[1])
        cover(picture, PIT + 0.2 * trim * shaft, inside(hole - r, scale))

    def _rim_frame(self, x: Plane, y: Plane) -> tuple[Plane, Plane, Plane]:
        angle = np.arctan2(y, x)
        return angle * (ROUND / math.tau), np.cos(angle), np.sin(angle)


class RampPainter(FloorPainter):
    """The last ramp runs on over a finish line into a pit, and its rim goes round that too."""

    def __init__(self, floor: Ramp, style: Style, size: float, ending: Ending) -> None:
        super().__init__(floor, style, size, ending)
        self._side, self._length, self._slope = floor.width / 2, floor.length, floor.slope
        self._bottom = -floor.length - (BAND + PIT_LENGTH) * size if ending == "finish" else -1e9

    def beyond(self, x: Plane, y: Plane) -> Plane:
        across, along = self._past(x, y)
        corner = np.sqrt(np.maximum(across, 0) ** 2 + np.maximum(along, 0) ** 2)
        return np.asarray(corner + np.minimum(np.maximum(across, along), 0))

    def outside(self, x: Plane, y: Plane) -> Plane:
        outside = super().outside(x, y)
        return outside if self.ending == "finish" else np.maximum(outside, -self._length - y)

    def shadow(self, x: Plane, y: Plane) -> Plane:
        """It is thrown further from the high end."""
        height = self._slope * (y + self._length).clip(0, self._length)
        throw = self.rim + np.minimum(0.4 * height, 4 * self.size)
        cast = self.outside(x - throw * SHADOW[0], y - throw * SHADOW[1])
        return soft(0.6 - cast / (self.rim + throw))

    def ground(self, x: Plane, y: Plane, scale: float) -> Ground:
        size, beyond, uphill = self.size, self.beyond(x, y), y + self._length
        # Contours are half a marble's radius apart in height, within limits.
        step = min(max(0.5 * size / max(self._slope, 1e-6), 3 * size), self._length / 3)
        lit = LAMP[2] - 2 * LAMP[1] * self._slope / math.hypot(1, self._slope)
        fall = min(self._slope * self._length / (10 * size), 1.0)
        light = (0.7 + 0.52 * max(lit, 0)) * (1 - 0.32 * fall * ramp(-y / self._length))
        streak = (y - 1.1 * x) / (26 * size)
        sheen = 0.5 * soft(1 - 3.2 * np.abs(repeat(streak, 1.7)))
        sheen += 0.25 * soft(1 - 9 * np.abs(repeat(streak + 0.42, 1.7)))
        return Ground(
            x / size,
            y / size,
            scale * size,
            uphill=uphill / size,
            span=self._length / size,
            turn=x / (size * _RAMP_GIRTH),
            girth=np.full((1, 1), _RAMP_GIRTH, dtype=np.float32),
            contour=repeat(uphill, step) / size,
            inset=(self._side - np.abs(x)) / size,
            sheen=sheen,
            light=np.broadcast_to(light * self._rim_light(x, y, beyond), beyond.shape),
            is_round=False,
        )

    def shade_exit(self, picture: Plane, x: Plane, y: Plane, scale: float) -> None:
        size, trim = self.size, ink(self.style.palette.trim)
        past = (-self._length - y) / size
        if past.max() < -1 - BAND:
            return
        square = self._side / max(round(1.5 * self._side / size), 1)
        if self.ending == "lift":
            flag = chequers(x / square, (past + 0.4) * (3 / BAND), square * scale)
            cover(picture, 0.92 * flag, inside(past + 0.4 + BAND, size * scale))
        if self.ending != "finish":
            lip = glossy(trim, 0 * past, -ramp(1 + past / 0.4) * 0.9)
            cover(picture, lip, inside(past + 0.4, size * scale))
            return
        flag = chequers(x / square, past * (3 / BAND), square * scale)
        cover(picture, 0.92 * flag, inside(past, size * scale))
        far_wall = soft((past - BAND) / PIT_LENGTH * 2.5 - 1.5)
        cover(picture, PIT + 0.2 * trim * far_wall, inside(past - BAND, size * scale))

    def _past(self, x: Plane, y: Plane) -> tuple[Plane, Plane]:
        return np.abs(x) - self._side, np.maximum(y, self._bottom - y)

    def _rim_frame(self, x: Plane, y: Plane) -> tuple[Plane, Plane, Plane]:
        across, along = self._past(x, y)
        upward = np.where(y > self._bottom / 2, np.float32(1), np.float32(-1))
        least = np.minimum(np.maximum(across, along) - 1e-3, 0)
        angle = np.arctan2(np.maximum(along - least, 0), np.maximum(across - least, 0))
        top = np.minimum(across, 0) * upward - y.clip(self._bottom, 0)
        travelled = top / self.rim - angle * upward / 2
        return travelled, np.cos(angle) * np.sign(x), np.sin(angle) * upward


def floor_painter(floor: Floor, style: Style, size: float, ending: Ending) -> FloorPainter:
    if isinstance(floor, Bowl):
        return BowlPainter(floor, style, size, ending)
    if isinstance(floor, Ramp):
        return RampPainter(floor, style, size, ending)
    raise TypeError(f"no painter for {type(floor).__name__}")

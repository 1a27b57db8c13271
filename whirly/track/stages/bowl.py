"""A bowl: a surface of revolution, with a rim round it and a hole at its origin."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from whirly.formats.faults import Fault, KeyPath, dotted
from whirly.track import keys
from whirly.track.geometry import SEGMENTS_PER_TURN, Floats, Point, circle, polar_point
from whirly.track.keys import MAX_LENGTH, MAX_SLOPE, Block, Coordinate, Solid, key, length
from whirly.track.primitives import Material, Rail
from whirly.track.profile import Profile, cone_profile, curved_profile
from whirly.track.rolling import GRAVITY, ROLLING_SHARE
from whirly.track.stages.floor import Bounds, Floor, FloorKeys

MAX_PROFILE_POINTS = 1000
# Closer than this, two points of a profile make a cubic that overflows.
_LEAST_STEP = 0.001
# On the side that faces the stage before, where balls run down the picture.
_INLET_DEGREES = 200
_SHARE_OF_CIRCLING = 0.95

_Level = tuple[Annotated[float, Field(ge=0, le=MAX_LENGTH)], Coordinate]


class Surface(Solid):
    """The bowl. Give it a `slope` or a `profile`. Its restitution and friction are the rim's."""

    radius: Annotated[float, length("Where the rim's inner face stands.", examples=[150])]
    slope: Annotated[
        float | None,
        key("Rise over run of a cone. Steeper is faster.", "mm/mm", ge=0, le=MAX_SLOPE),
    ] = None
    profile: Annotated[
        tuple[_Level, ...] | None,
        key(
            "`[radius, height]` points in order of radius. A monotone cubic joins them, and runs "
            "straight on past either end.",
            "mm",
            min_length=2,
            max_length=MAX_PROFILE_POINTS,
            examples=[[[13, 0], [60, 15], [150, 30]]],
        ),
    ] = None
    rolling_resistance: Annotated[
        float,
        keys.resistance("Higher makes a shorter race. A marble can rest where the slope is less."),
    ] = 0.008


class Hole(Block):
    """The way out of a bowl, at its origin."""

    radius: Annotated[float, length("Wider than a marble. A wider Thunderball plugs it.")] = 13
    opens: Annotated[float, keys.seconds("A lid covers it until this time.")] = 0


def surface_profile(surface: Surface) -> Profile:
    if surface.profile is None or len(dict(surface.profile)) < 2:
        return cone_profile(surface.slope or 0.0)
    return curved_profile(sorted(dict(surface.profile).items()))


@dataclass(frozen=True, eq=False)
class Bowl(Floor):
    noun, edge_noun, exit_noun = "bowl", "the rim", "the hole"

    edge_key: str
    radius: float
    profile: Profile
    hole_radius: float
    opens: float  # when the lid comes off, or 0
    rolling_resistance: float
    material: Material

    @property
    def bounds(self) -> Bounds:
        return Bounds(-self.radius, -self.radius, self.radius, self.radius)

    @cached_property
    def outline(self) -> Floats:
        return circle(self.radius)

    @property
    def exit(self) -> Point:
        return 0.0, 0.0

    @cached_property
    def fall(self) -> float:
        return float(np.ptp(self.profile.height(np.linspace(self.hole_radius, self.radius, 256))))

    def height(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return self.profile.height(_radii(x, y)) - self.profile.height(self.hole_radius)

    def gradient(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        radii = _radii(x, y)
        per_radius = self.profile.slope(radii) / np.maximum(radii, 1e-9)
        return per_radius * np.asarray(x), per_radius * np.asarray(y)

    def room(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return self.radius - _radii(x, y)

    def way_to_go(self, x: ArrayLike, y: ArrayLike) -> Floats:
        return _radii(x, y) - self.hole_radius

    def edge(self, reach: float) -> Rail:
        """A polygon whose inner faces just touch the radius."""
        corner = (self.radius + reach) / polar_point(1, 180 / SEGMENTS_PER_TURN)[0]
        return Rail(self.edge_key, circle(corner), reach, self.material, curved=True)

    def inlet_places(self, size: float) -> Iterator[Point]:
        for inset in (1.5, 2.5, 4, 6):
            for turn in sorted(range(-175, 185, 5), key=abs):
                yield polar_point(self.radius - inset * size, _INLET_DEGREES + turn)

    def inlet_motion(self, at: Point) -> tuple[Point, float]:
        radius = float(_radii(*at))
        if radius == 0:
            return (0.0, -1.0), 0.0
        slope = max(float(self.profile.slope(radius)), 0.0)
        circling = math.sqrt(ROLLING_SHARE * GRAVITY * slope * radius)
        return (-at[1] / radius, at[0] / radius), _SHARE_OF_CIRCLING * circling


class BowlKeys(FloorKeys):
    surface: Surface
    hole: Hole = Hole()

    def floor(self, path: KeyPath) -> Bowl:
        surface = self.surface
        return Bowl(
            dotted((*path, "surface", "radius")),
            surface.radius,
            surface_profile(surface),
            self.hole.radius,
            self.hole.opens,
            surface.rolling_resistance,
            surface.material,
        )

    def floor_faults(self, path: KeyPath) -> Iterator[Fault]:
        yield from _surface_faults(self.surface, (*path, "surface"))
        hole, rim = (*path, "hole", "radius"), (*path, "surface", "radius")
        if self.hole.radius >= self.surface.radius:
            message = (
                f"the hole (radius {self.hole.radius:g}) is as wide as the bowl "
                f"({self.surface.radius:g}); lower it, or raise {dotted(rim)}"
            )
            yield Fault(hole, message, (rim,), (0, 0))


def _radii(x: ArrayLike, y: ArrayLike) -> Floats:
    return np.asarray(np.sqrt(np.square(x, dtype=float) + np.square(y, dtype=float)))


def _surface_faults(surface: Surface, path: KeyPath) -> Iterator[Fault]:
    slope, profile = (*path, "slope"), (*path, "profile")
    if surface.slope is None and surface.profile is None:
        message = "is missing; add `slope: 0.2` for a cone, or a `profile` of points"
        yield Fault(slope, message, (profile,))
    elif surface.slope is not None and surface.profile is not None:
        message = "a surface has a slope or a profile, never both; remove one, or set it to null"
        yield Fault(profile, message, (slope,))
    elif surface.profile is not None:
        yield from _profile_faults(surface.profile, profile)


def _profile_faults(points: tuple[Point, ...], path: KeyPath) -> Iterator[Fault]:
    outward = 1 if points[-1][0] >= points[0][0] else -1
    for i, ((before, low), (radius, high)) in enumerate(pairwise(points), start=1):
        step = (radius - before) * outward
        if abs(step) < _LEAST_STEP:
            message = f"two points share the radius {radius:g}; give each a radius of its own"
        elif step < 0:
            message = f"the radius {radius:g} is out of order after {before:g}; sort the points"
        elif (slope := abs(high - low) / step) > MAX_SLOPE:
            message = (
                f"the slope from the point before is {slope:g}, over the limit of {MAX_SLOPE}; "
                "make it gentler"
            )
        else:
            continue
        yield Fault((*path, i), message, (path,))

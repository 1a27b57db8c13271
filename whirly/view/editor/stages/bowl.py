"""Editing a bowl: its rim and its hole from above, and its slope or profile from the side."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Floats, Point, circle, polar_point
from whirly.track.model import Track
from whirly.track.stages.bowl import BowlKeys, Surface, surface_profile
from whirly.view.editor.edits import Edit, Keys, adding, changing, replacing, setting
from whirly.view.editor.glyphs import dot, line
from whirly.view.editor.grid import Grid, to_multiple
from whirly.view.editor.handles import Handle, radius_handle
from whirly.view.editor.motion import Motion, bearing
from whirly.view.editor.stages.stage import Pattern, Section, StageEditor
from whirly.view.editor.version import Version

_RIM_DEGREES, _HOLE_DEGREES = 135, 45
_MOST_HANDLES = 100
_USUAL_SLOPE = 0.2
_UNIT_CIRCLE = circle(1)


class BowlEditor(StageEditor[BowlKeys]):
    title = "Bowl"
    about = "In a bowl, marbles circle down to a hole."
    glyph = line([polar_point(0.75, a) for a in range(0, 361, 10)], 0.2), dot((0, 0), 0.5)
    floor_keys = tuple(BowlKeys.model_fields)
    tabs = {"Bowl": ("surface",), "Hole": ("hole",)}  # noqa: RUF012

    def new(self, track: Track) -> Keys:
        size = track.marble.largest_radius
        surface = {
            "radius": round(17.5 * size, 1),
            "slope": _USUAL_SLOPE,
            "rolling_resistance": 0.02,
        }
        return {"kind": "bowl", "surface": surface, "hole": {"radius": round(1.75 * size, 2)}}

    def handles(self, path: KeyPath, keys: BowlKeys, gap: float) -> Iterator[Handle]:
        yield radius_handle((*path, "hole"), "Hole size", keys.hole.radius, _HOLE_DEGREES, gap)
        yield _rim_handle(path, "Bowl size", keys.surface.radius, _RIM_DEGREES)

    def edge_at(self, path: KeyPath, keys: BowlKeys, point: Point, reach: float) -> Handle | None:
        radius = math.hypot(*point)
        if radius <= keys.hole.radius + reach:
            return radius_handle((*path, "hole"), "", keys.hole.radius, bearing(point))
        if -reach <= radius - keys.surface.radius <= 2 * reach:
            return _rim_handle(path, "", keys.surface.radius, bearing(point))
        return None

    def outlines(self, path: KeyPath, keys: BowlKeys) -> dict[KeyPath, Floats]:
        radii = {"surface": keys.surface.radius, "hole": keys.hole.radius}
        return {(*path, name): radius * _UNIT_CIRCLE for name, radius in radii.items()}

    def section(self, path: KeyPath, keys: BowlKeys, version: Version) -> Section | None:
        """Points that make no profile are joined by straight lines."""
        surface, block = keys.surface, (*path, "surface")
        is_guessed = any(version.is_guessed((*block, n)) for n in ("radius", "slope", "profile"))
        if is_guessed or (surface.slope is None and surface.profile is None):
            return None
        points = _as_points(surface)
        if version.is_faulty((*block, "profile")):
            return Section(points, points, surface.radius, keys.hole.radius, is_sound=False)
        radii = np.linspace(min(keys.hole.radius, surface.radius), surface.radius, 64)
        heights = surface_profile(surface).height(radii)
        curve = list(zip(radii.tolist(), heights.tolist(), strict=True))
        return Section(curve, points, surface.radius, keys.hole.radius)

    def section_handles(
        self, path: KeyPath, keys: BowlKeys, version: Version, gap: float
    ) -> list[Handle]:
        surface, block = keys.surface, (*path, "surface")
        points = _as_points(surface)[:_MOST_HANDLES]
        own = [_point_handle(block, *each) for each in enumerate(points)] if surface.profile else []
        gaps = [i for i, (a, b) in enumerate(pairwise(points)) if abs(a[0] - b[0]) > gap]
        adders = [] if version.is_faulty(block) else [_add_handle(block, surface, i) for i in gaps]
        return [*(own or [_slope_handle(block, surface)]), *adders]

    def patterns(self, keys: BowlKeys) -> dict[str, Pattern]:
        def round_the_hole(middle: Point, count: int) -> list[Motion]:
            return [Motion(degrees=360 * i / count) for i in range(1, count)]

        return {"Round the hole": round_the_hole}


def as_curve(block: KeyPath, surface: Surface) -> Edit:
    return replacing(block, "slope", "profile", _as_points(surface))


def as_cone(block: KeyPath, surface: Surface, *, is_sound: bool) -> Edit:
    """Of the curve's mean slope."""
    slope = _USUAL_SLOPE
    if is_sound:
        low, high = surface_profile(surface).height([0, surface.radius])
        slope = round(max(float(high - low) / surface.radius, 0), 3)
    return replacing(block, "profile", "slope", slope)


def _as_points(surface: Surface) -> list[Point]:
    """A profile's points, or a cone's two ends."""
    if surface.profile:
        return list(surface.profile)
    return [(0, 0), (surface.radius, round((surface.slope or 0) * surface.radius, 4))]


def _rim_handle(path: KeyPath, name: str, radius: float, degrees: float) -> Handle:
    block = (*path, "surface")

    def move(to: Point, grid: Grid) -> Edit:
        return changing(block, radius=grid.extent(math.hypot(*to)))

    return Handle(block, name, polar_point(radius, degrees), move, "size")


def _snapped(point: Point, grid: Grid) -> Point:
    """Heights are small beside radii, so they snap to a finer step."""
    return max(grid.place(point[0]), 0), to_multiple(point[1], grid.size(0))


def _point_handle(block: KeyPath, index: int, at: Point) -> Handle:
    path, name = (*block, "profile", index), "Radius {:g}, height {:g}".format(*at)
    return Handle(block, name, at, lambda to, grid: setting({path: _snapped(to, grid)}), point=path)


def _slope_handle(block: KeyPath, surface: Surface) -> Handle:
    def move(to: Point, grid: Grid) -> Edit:
        return changing(block, slope=grid.slope(to[1] / surface.radius))

    return Handle(block, f"Slope {surface.slope:g}", _as_points(surface)[-1], move, "size")


def _add_handle(block: KeyPath, surface: Surface, after: int) -> Handle:
    """On a cone, it turns the slope into a profile."""
    points, profile = _as_points(surface), (*block, "profile")
    radius = (points[after][0] + points[after + 1][0]) / 2

    def move(to: Point, grid: Grid) -> Edit:
        if surface.profile:
            return adding(profile, _snapped(to, grid), after + 1)
        return replacing(block, "slope", "profile", [points[0], _snapped(to, grid), points[1]])

    at = radius, float(surface_profile(surface).height(radius))
    return Handle(block, "Drag out a new point", at, move, "add", (*profile, after + 1))

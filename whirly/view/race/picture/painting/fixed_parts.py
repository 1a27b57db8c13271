"""All of a course that never moves, on its table."""

from collections.abc import Hashable
from functools import lru_cache
from itertools import count

import numpy as np

from whirly.track.course import Course, Stage
from whirly.track.figures import Area, Body, Figure, Mark, still_figures
from whirly.track.stages.floor import Bounds
from whirly.view.kit.canvas import Canvas
from whirly.view.race.picture.painting import level
from whirly.view.race.picture.painting.barriers import SHADOW_REACH, shade_barriers
from whirly.view.race.picture.painting.chutes import ChutePainter
from whirly.view.race.picture.painting.extent import around, overlap, stage_extent, window
from whirly.view.race.picture.painting.floors import Ending, FloorPainter, floor_painter
from whirly.view.race.picture.painting.inks import halo, ink, inside
from whirly.view.race.picture.painting.markings import shade_markings
from whirly.view.race.picture.painting.styles import STYLES
from whirly.view.race.picture.shading import Plane, cover, doubled, paint

_EVERYWHERE = Bounds(-np.inf, -np.inf, np.inf, np.inf)


class FixedParts:
    """Coordinates come as a row of x values and a column of y values, in millimetres.

    They are the table's or, with `only` one stage, that stage's own. `size` is a marble's radius.
    """

    def __init__(self, course: Course, size: float, only: int | None = None) -> None:
        self.course, self.size, self.style = course, size, STYLES[course.theme]
        self._shown = range(len(course.stages)) if only is None else range(only, only + 1)
        self.stages = [course.stages[i] for i in self._shown]
        self.origin = (0.0, 0.0) if only is None else self.stages[0].origin
        pairs = [
            (
                stage,
                floor_painter(stage.floor, self.style, size, _ending(course, stage)),
            )
            for stage in course.stages
        ]
        self._floors = [pairs[i][1] for i in self._shown]
        self._extents = [stage_extent(course, i) for i in self._shown]
        # A stage that is shown alone keeps its own chutes, which run off across the table.
        self._chutes = [
            ChutePainter(chute, pairs[i], pairs[(i + 1) % len(pairs)], is_lift=chute is course.lift)
            for i, chute in enumerate(course.chutes)
            if i in self._shown or (i + 1) % len(pairs) in self._shown
        ]
        self._lit = around(np.reshape(self._extents, (-1, 2)), 0)
        self._unit = _unit(course)

    def shade(self, x: Plane, y: Plane, scale: float) -> Plane:
        x, y = x + self.origin[0], y + self.origin[1]
        seen, picture = window(x, y), None
        near = [
            (stage, floor, x - stage.origin[0], y - stage.origin[1])
            for stage, floor, extent in zip(self.stages, self._floors, self._extents, strict=True)
            if overlap(around(np.reshape(extent, (2, 2)), 4 * floor.rim + 5 * self.size), seen)
        ]
        for stage, floor, across, up in near:
            if floor.outside(across[:, [0, -1]], up[[0, -1]]).max() < -1 / scale:
                picture = _stage(stage, floor, across, up, scale)
        if picture is None:
            picture = self._table(x, y, scale, [(stage, floor) for stage, floor, _, _ in near])
            for stage, floor, across, up in near:
                outside = floor.outside(across, up)
                if outside.min() < 1 / scale:
                    cover(picture, _stage(stage, floor, across, up, scale), inside(-outside, scale))
            self._level(picture, x, y, scale)
        for stage, floor, across, up in near:
            shade_barriers(picture, stage, floor, across, up, scale)
        for chute in self._chutes:
            chute.shade(picture, x, y, scale)
        return picture

    def silhouette(self, x: Plane, y: Plane, scale: float) -> Plane:
        """How much of each pixel the stages and chutes cover."""
        x, y = x + self.origin[0], y + self.origin[1]
        covered = np.zeros((y.size, x.size), dtype=np.float32)
        for stage, floor in zip(self.stages, self._floors, strict=True):
            outside = floor.outside(x - stage.origin[0], y - stage.origin[1])
            np.maximum(covered, inside(-outside, scale), out=covered)
        for chute in self._chutes:
            np.maximum(covered, chute.silhouette(x, y, scale), out=covered)
        return covered

    def features(self) -> set[tuple[Hashable, Bounds]]:
        """What the picture hangs on, and where each thing shows. Compare two to find a change."""
        course = self.course
        whole = course.theme, course.lean, self.size, self.origin, self._lit, self._unit
        found: set[tuple[Hashable, Bounds]] = {(whole, _EVERYWHERE)}
        for stage, floor in zip(self.stages, self._floors, strict=True):
            found.add(((_shape_of(stage), stage.origin, floor.ending), _EVERYWHERE))
            # Of two patches the later shows, so their order counts too.
            patches = count()
            for figure in still_figures(stage, self.size):
                is_patch = isinstance(figure, Area) and figure.paint != "sweep"
                found.add(self._feature(stage, figure, next(patches) if is_patch else 0))
        for chute in self._chutes:
            corners = np.reshape(chute.bounds, (2, 2)) - self.origin
            found.add((chute.points.tobytes(), around(corners, 0)))
        return found

    def _feature(self, stage: Stage, figure: Figure, layer: int) -> tuple[Hashable, Bounds]:
        points = figure.points + stage.origin - self.origin
        look = figure.paint, layer, figure.reach, points.tobytes()
        return look, around(points, figure.reach + SHADOW_REACH * self.size)

    def _table(
        self, x: Plane, y: Plane, scale: float, near: list[tuple[Stage, FloorPainter]]
    ) -> Plane:
        """Shaded at half the detail, which is quick, and leaves it a little out of focus."""
        if Canvas.key_colour:
            return np.tile(paint(Canvas.key_colour), (1, y.size, x.size))
        x = x[:, :1] + (2 * np.arange(x.size // 2 + 2, dtype=np.float32)[None, :] - 1.5) / scale
        y = y[:1] - (2 * np.arange(y.size // 2 + 2, dtype=np.float32)[:, None] - 1.5) / scale
        unit, palette = self._unit, self.style.palette
        picture = self.style.table(x / unit, y / unit, scale * unit / 2, palette)
        # The lamp hangs a little up and to the left of the middle.
        left, bottom, right, top = self._lit
        u, v = (2 * x - left - right) / (right - left), (2 * y - bottom - top) / (top - bottom)
        picture *= 0.42 + 0.8 / (1 + 0.42 * ((u + 0.45) ** 2 + (v - 0.4) ** 2))
        for stage, floor in near:
            across, up = x - stage.origin[0], y - stage.origin[1]
            picture *= 1 - 0.66 * floor.shadow(across, up)
            if self.style.glows:
                glow = halo(floor.outside(across, up), 3 * floor.rim)
                cover(picture, ink(palette.rim), 0.4 * glow)
        return doubled(picture)

    def _level(self, picture: Plane, x: Plane, y: Plane, scale: float) -> None:
        at, radius = np.multiply([level.PLACE], self._unit), level.RADIUS * self._unit
        is_there = any(self.course.lean) and 0 in self._shown
        if is_there and overlap(around(at, 1.5 * radius), window(x, y)):
            (right, up), case = at[0].tolist(), ink(self.style.palette.trim)
            x, y = (x - right) / radius, (y - up) / radius
            level.shade_level(picture, self.course.lean, case, x, y, scale * radius)


def _stage(stage: Stage, floor: FloorPainter, x: Plane, y: Plane, scale: float) -> Plane:
    ground = floor.ground(x, y, scale)
    picture = floor.style.floor(ground, floor.style.palette)
    seen, margin = window(x, y), floor.size + 2 / scale
    seen = around(np.reshape(seen, (2, 2)), margin)
    flat = [figure for figure, bounds in _flat(stage, floor.size) if overlap(bounds, seen)]
    shade_markings(picture, flat, floor, ground, x, y)
    floor.shade_exit(picture, x, y, scale)
    floor.shade_rim(picture, x, y, scale)
    return picture


@lru_cache(maxsize=64)
def _flat(stage: Stage, size: float) -> list[tuple[Area | Mark, Bounds]]:
    figures = (each for each in still_figures(stage, size) if not isinstance(each, Body))
    return [(figure, around(figure.points, figure.reach)) for figure in figures]


def _unit(course: Course) -> float:
    """The size of the table's grain goes with that of the first stage."""
    left, bottom, right, top = stage_extent(course, 0)
    return max(right - left, (top - bottom) / 2) / 2


def _ending(course: Course, stage: Stage) -> Ending:
    return "chute" if stage is not course.stages[-1] else "lift" if course.lift else "finish"


def _shape_of(stage: Stage) -> Hashable:
    """Floors are never equal as objects, so they are compared by their heights."""
    floor = stage.floor
    line = np.linspace(floor.bounds.bottom, floor.bounds.top, 512)
    heights, way = floor.height(0 * line, line), floor.way_to_go(0 * line, line)
    return floor.bounds, floor.rolling_resistance, heights.tobytes(), way.tobytes()

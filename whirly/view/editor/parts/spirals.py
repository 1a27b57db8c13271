"""Editing spirals. One is bound to the stage's origin, so it turns where other parts slide."""

import math
from collections.abc import Callable, Iterator, Sequence

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Point, polar_point
from whirly.track.parts.spirals import Spiral
from whirly.view.editor.edits import Edit, Keys, changing
from whirly.view.editor.glyphs import line
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import Handle
from whirly.view.editor.motion import Motion, bearing, within_half_turn
from whirly.view.editor.parts.part import PartEditor, Site, Tool

# A new spiral makes one turn, and leaves a channel this many Thunderball radii wide.
_CHANNEL = 3
_GLYPH = (line([polar_point(0.88 - i / 80, 12 * i) for i in range(58)], 0.18),)


def _new(points: Sequence[Point], site: Site) -> Keys:
    grid = site.grid
    radius = grid.extent(math.hypot(*points[0]))
    end = grid.extent(max(radius - _CHANNEL * site.track.thunderball.radius, radius / 2))
    angle = grid.angle(bearing(points[0]))
    return {"start_radius": radius, "end_radius": end, "turns": 1, "start_angle": angle}


class SpiralEditor(PartEditor[Spiral]):
    tools = (Tool("Spiral", "S", "Click where the spiral starts", _GLYPH, _new),)
    place_keys = ("start_radius", "end_radius", "turns")
    carried_keys = ("thickness",)
    is_centred = True

    def moved(self, part: Spiral, motion: Motion) -> Keys:
        return {
            "start_angle": motion.angle(part.start_angle),
            "turns": motion.sense(part.turns),
            "start_radius": motion.length(part.start_radius),
            "end_radius": motion.length(part.end_radius),
        }

    def anchor(self, part: Spiral) -> Point:
        return polar_point(part.start_radius, part.start_angle)

    def dragged(self, part: Spiral, grabbed: Point, to: Point, grid: Grid) -> Motion:
        angle = grid.angle(part.start_angle + bearing(to) - bearing(grabbed))
        return Motion(degrees=angle - part.start_angle)

    def aside(self, distance: float) -> Motion:
        return Motion(degrees=180)

    def handles(self, path: KeyPath, part: Spiral, gap: float) -> Iterator[Handle]:
        """Either end winds round as far as it is dragged, while the other stays."""
        first, last = part.start_angle, part.start_angle + 360 * part.turns
        start_winding, end_winding = _winding(first), _winding(last)

        def move_start(to: Point, grid: Grid) -> Edit:
            angle = grid.angle(start_winding(to))
            return changing(
                path,
                start_radius=grid.extent(math.hypot(*to)),
                start_angle=round(within_half_turn(angle), 6) if angle != first else first,
                turns=round((last - angle) / 360, 4),
            )

        def move_end(to: Point, grid: Grid) -> Edit:
            turns = round((grid.angle(end_winding(to)) - first) / 360, 4)
            return changing(path, end_radius=grid.extent(math.hypot(*to)), turns=turns)

        yield Handle(path, "Start", self.anchor(part), move_start)
        yield Handle(path, "End", polar_point(part.end_radius, last), move_end)


def _winding(degrees: float) -> Callable[[Point], float]:
    """Follows a point's angle past any number of whole turns."""

    def follow(point: Point) -> float:
        nonlocal degrees
        degrees += within_half_turn(bearing(point) - degrees)
        return degrees

    return follow

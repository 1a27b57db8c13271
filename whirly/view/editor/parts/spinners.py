"""Editing spinners."""

import math
from collections.abc import Iterator, Sequence

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Point, polar_point
from whirly.track.parts.spinners import ArmedPart, Spinner
from whirly.view.editor.edits import Edit, Keys, changing
from whirly.view.editor.glyphs import dot, line
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import Handle, beside
from whirly.view.editor.motion import Motion, bearing
from whirly.view.editor.parts.part import PartEditor, Site, Tool

_GLYPH = (*(line([(0, 0), polar_point(0.8, a)], 0.26) for a in (70, 190, 310)), dot((0, 0), 0.6))


def _new(points: Sequence[Point], site: Site) -> Keys:
    return {"at": site.grid.point(points[0])}


class SpinnerEditor(PartEditor[Spinner]):
    tools = (Tool("Spinner", "R", "Click where the spinner's axle stands", _GLYPH, _new),)
    place_keys = ("at",)
    carried_keys = ("arms", "length", "speed")

    def moved(self, part: Spinner, motion: Motion) -> Keys:
        return {
            "at": motion.point(part.at),
            "start_angle": motion.angle(part.start_angle),
            "length": motion.length(part.length),
            "speed": motion.sense(part.speed),
        }

    def anchor(self, part: Spinner) -> Point:
        return part.at

    def handles(self, path: KeyPath, part: Spinner, gap: float) -> Iterator[Handle]:
        yield arm_handle(path, part)


def arm_handle(path: KeyPath, part: ArmedPart) -> Handle:
    def move(to: Point, grid: Grid) -> Edit:
        length, angle = grid.size(math.dist(to, part.at)), grid.angle(bearing(to, part.at))
        return changing(path, length=length, start_angle=angle)

    return Handle(path, "Arm", beside(part.at, part.length, part.start_angle), move, "size")

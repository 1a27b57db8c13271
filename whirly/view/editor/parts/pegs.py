"""Editing pegs."""

from collections.abc import Iterator, Sequence

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Point
from whirly.track.parts.pegs import Peg
from whirly.view.editor.edits import Keys
from whirly.view.editor.glyphs import dot
from whirly.view.editor.handles import Handle, radius_handle
from whirly.view.editor.motion import Motion
from whirly.view.editor.parts.part import PartEditor, Site, Tool


def _new(points: Sequence[Point], site: Site) -> Keys:
    return {"at": site.grid.point(points[0])}


class PegEditor(PartEditor[Peg]):
    tools = (Tool("Peg", "P", "Click to put a peg down", (dot((0, 0), 0.95),), _new, stays=True),)
    place_keys = ("at",)
    carried_keys = ("radius", "kick")

    def moved(self, part: Peg, motion: Motion) -> Keys:
        return {"at": motion.point(part.at)}

    def anchor(self, part: Peg) -> Point:
        return part.at

    def handles(self, path: KeyPath, part: Peg, gap: float) -> Iterator[Handle]:
        yield radius_handle(path, "Peg size", part.radius, 0, gap, part.at)

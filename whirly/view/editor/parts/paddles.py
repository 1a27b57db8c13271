"""Editing paddles and see-saws."""

from collections.abc import Iterator, Sequence

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Point, polar_point
from whirly.track.parts.paddles import Paddle
from whirly.view.editor.edits import Edit, Keys, changing
from whirly.view.editor.glyphs import dot, line
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import Handle, beside
from whirly.view.editor.motion import Motion, bearing, within_half_turn
from whirly.view.editor.parts.part import PartEditor, Site, Tool
from whirly.view.editor.parts.spinners import arm_handle

_PADDLE = (
    *(line([polar_point(0.85, a), polar_point(-0.85, a)], 0.16) for a in (25, 115)),
    *(dot(polar_point(0.75, 25 + 90 * i), 0.4) for i in range(4)),
)
_SEE_SAW = (
    line([(-0.9, -0.1), (0.9, 0.5)], 0.24),
    line([(0, 0.1), (-0.35, -0.6), (0.35, -0.6), (0, 0.1)], 0.16),
)
# A stop's handle stands this share of the way along the arm, clear of the arm's own.
_STOP = 0.65


def _paddle(points: Sequence[Point], site: Site) -> Keys:
    return {"at": site.grid.point(points[0]), "arms": 4}


def _see_saw(points: Sequence[Point], site: Site) -> Keys:
    return {"at": site.grid.point(points[0]), "swing": (-25, 25)}


class PaddleEditor(PartEditor[Paddle]):
    tools = (
        Tool("Paddle", "A", "Click where the paddle's axle stands", _PADDLE, _paddle),
        Tool("See-saw", "E", "Click where the see-saw's axle stands", _SEE_SAW, _see_saw),
    )
    place_keys = ("at",)
    carried_keys = ("length", "mass")

    def moved(self, part: Paddle, motion: Motion) -> Keys:
        angle = motion.angle(part.start_angle)
        keys: Keys = {"at": motion.point(part.at), "start_angle": angle}
        keys["length"] = motion.length(part.length)
        if part.swing:
            stops = (round(angle + motion.sense(a - part.start_angle), 6) for a in part.swing)
            keys["swing"] = tuple(sorted(stops))
        return keys

    def anchor(self, part: Paddle) -> Point:
        return part.at

    def handles(self, path: KeyPath, part: Paddle, gap: float) -> Iterator[Handle]:
        if part.swing is None:
            yield arm_handle(path, part)
            return
        low, high = part.swing

        def aimed(to: Point, grid: Grid, near: float) -> float:
            return round(near + within_half_turn(grid.angle(bearing(to, part.at)) - near), 6)

        def arm(to: Point, grid: Grid) -> Edit:
            """The stops turn with it."""
            angle = aimed(to, grid, part.start_angle)
            swing = [round(stop + angle - part.start_angle, 6) for stop in (low, high)]
            length = grid.size(abs(complex(*to) - complex(*part.at)))
            return changing(path, length=length, start_angle=angle, swing=swing)

        def lower(to: Point, grid: Grid) -> Edit:
            return changing(path, swing=[min(aimed(to, grid, low), part.start_angle), high])

        def upper(to: Point, grid: Grid) -> Edit:
            return changing(path, swing=[low, max(aimed(to, grid, high), part.start_angle)])

        yield Handle(path, "Arm", beside(part.at, part.length, part.start_angle), arm, "size")
        for name, stop, move in (("Low stop", low, lower), ("High stop", high, upper)):
            yield Handle(path, name, beside(part.at, _STOP * part.length, stop), move, "size")

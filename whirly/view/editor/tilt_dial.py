"""The table's tilt as a ball in a dish: the further it is dragged from the middle, the steeper."""

import math

from whirly.track.geometry import Point, polar_point
from whirly.track.model import Tilt
from whirly.view.editor import markers
from whirly.view.editor.edits import Edit, changing
from whirly.view.editor.grid import Grid, to_multiple
from whirly.view.editor.handles import Handle
from whirly.view.editor.motion import bearing
from whirly.view.kit import Box, Ui, theme

_USUAL_DEGREES, _MOST_DEGREES = 3, 30


class TiltDial:
    """Its world is in degrees, pointing downhill."""

    def __init__(self) -> None:
        self._box, self._reach = Box(0, 0, 2, 2), float(_USUAL_DEGREES)

    def to_screen(self, point: Point) -> Point:
        (x, y), scale = self._box.centre, self._box.w / 2 / self._reach
        return x + point[0] * scale, y - point[1] * scale

    def to_world(self, point: Point) -> Point:
        (x, y), scale = self._box.centre, self._box.w / 2 / self._reach
        return (point[0] - x) / scale, (y - point[1]) / scale

    def handle(self, tilt: Tilt) -> Handle:
        def move(to: Point, grid: Grid) -> Edit:
            angle = min(to_multiple(math.hypot(*to), 0.5 if grid.snap else 0.1), _MOST_DEGREES)
            toward = round(grid.angle(bearing(to))) if angle else 0
            return changing(("tilt",), angle=angle, toward=toward)

        return Handle((), "Drag it downhill", polar_point(tilt.angle, tilt.toward), move)

    def draw(self, ui: Ui, box: Box, tilt: Tilt, *, hold: bool) -> None:
        self._box = box.place(box.h, box.h, "right")
        if not hold:
            self._reach = _USUAL_DEGREES * max(math.ceil(tilt.angle / _USUAL_DEGREES), 1)
        centre, radius = self._box.centre, box.h / 2
        ui.circle(centre, radius, theme.PAPER_SHADE)
        for ring in (1, 2, 3):
            ui.circle(centre, radius * ring / 3, theme.EDGE, width=1)
        ui.rect(Box.at(centre, 2 * radius, 1), theme.EDGE)
        ui.rect(Box.at(centre, 1, 2 * radius), theme.EDGE)
        tip = self.to_screen(polar_point(tilt.angle, tilt.toward))
        if math.dist(tip, centre) > 16:
            markers.draw_arrow(ui, centre, tip)
        state = f"{tilt.angle:g}° off level" if tilt.angle else "Level"
        value, advice = box._replace(w=box.w - box.h - 6).cut_top(28)[1].cut_top(20, 2)
        ui.text(state, value, theme.STRONG)
        ui.paragraph("Drag the dot downhill.", advice, theme.SMALL, theme.INK_SOFT)

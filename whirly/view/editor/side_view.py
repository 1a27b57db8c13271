"""The open stage from the side, with its points to drag. For the track itself, the table's tilt."""

from dataclasses import dataclass

import numpy as np

from whirly.track.geometry import Point
from whirly.view.editor import markers
from whirly.view.editor.drag import Drag, nearest
from whirly.view.editor.grid import Grid, round_step, to_multiple
from whirly.view.editor.handles import Handle
from whirly.view.editor.notices import Notices
from whirly.view.editor.stages.stage import Section
from whirly.view.editor.state import EditorState
from whirly.view.editor.tilt_dial import TiltDial
from whirly.view.kit import Box, Colour, Ui, theme

_STEEL: Colour = (196, 205, 218)
_ROOM_FOR_A_POINT = 26  # layout units between two points, for a handle that adds a third


@dataclass(frozen=True)
class _Axes:
    box: Box
    reach: float
    low: float
    high: float

    def to_screen(self, point: Point) -> Point:
        up = (point[1] - self.low) / (self.high - self.low)
        return self.box.x + self.box.w * point[0] / self.reach, self.box.bottom - self.box.h * up

    def to_world(self, point: Point) -> Point:
        up = (self.box.bottom - point[1]) / self.box.h
        return (point[0] - self.box.x) / self.box.w * self.reach, self.low + up * (
            self.high - self.low
        )


class SideView:
    def __init__(self, state: EditorState, notices: Notices) -> None:
        self.drag: Drag | None = None
        self.box = Box(0, 0, 0, 0)
        self.axes = _Axes(Box(0, 0, 1, 1), 1, 0, 1)
        self._dial = TiltDial()
        self._state, self._notices = state, notices

    @property
    def chart(self) -> _Axes | TiltDial:
        return self._dial if self._state.block == () else self.axes

    @property
    def handles(self) -> list[Handle]:
        state = self._state
        if state.is_locked:
            return []
        if self.chart is self._dial:
            return [self._dial.handle(state.sketch.tilt)]
        gap = _ROOM_FOR_A_POINT * self.axes.reach / self.axes.box.w
        stage = state.stage_path, state.stage_keys, state.shown
        return state.stage_editor.section_handles(*stage, gap) if self._section() else []

    def press(self, mouse: Point) -> None:
        state, chart = self._state, self.chart
        if handle := nearest(self.handles, mouse, chart.to_screen):
            grid = Grid(self.axes.box.w / self.axes.reach, state.snap)
            self.drag = Drag(state, handle, mouse, chart.to_world, grid)
        elif chart is self.axes:
            state.open_stage(state.stage)

    def let_go(self) -> None:
        drag, self.drag = self.drag, None
        if drag:
            drag.finish()

    def draw(self, ui: Ui, box: Box) -> None:
        self.box = box
        ui.panel(box)
        title, chart = box.inset(12, 8).cut_top(20, 4)
        if self.chart is self._dial:
            ui.text("Table tilt", title, theme.LABEL)
            self._dial.draw(ui, box.inset(12, 10), self._state.sketch.tilt, hold=bool(self.drag))
        else:
            ui.text("Height profile", title, theme.LABEL)
            ui.text("mm", title, theme.SMALL, theme.INK_SOFT, "right")
            self._draw_section(ui, chart)
        with ui.clipped(box.inset(2)):
            self._draw_handles(ui)

    def _section(self) -> Section | None:
        state = self._state
        return state.stage_editor.section(state.stage_path, state.stage_keys, state.shown)

    def _draw_section(self, ui: Ui, chart: Box) -> None:
        if (section := self._section()) is None:
            ui.paragraph(
                "Mend the floor's faults to see it", chart, theme.SMALL, theme.BAD, "centre"
            )
            return
        if self.drag is None:
            self._fit(Box(chart.x + 26, chart.y, chart.w - 28, chart.h - 15), section)
        self._draw_ticks(ui)
        with ui.clipped(self.axes.box.inset(-1)):
            self._draw_floor(ui, section)

    def _fit(self, box: Box, section: Section) -> None:
        """With room above to drag into."""
        distances, heights = zip(*section.curve, *section.points, (section.edge, 0), strict=True)
        span = max(max(heights) - min(heights), 0.05 * section.edge)
        low = min(heights) - 0.12 * span
        self.axes = _Axes(box, 1.05 * max(distances), low, low + 1.45 * span)

    def _draw_ticks(self, ui: Ui) -> None:
        axes, box = self.axes, self.axes.box
        step = round_step(axes.reach * 36 / box.w)
        for radius in np.arange(0, axes.reach, step).tolist():
            x = axes.to_screen((radius, 0))[0]
            ui.rect(Box(x, box.y, 1, box.h), theme.PAPER_SHADE)
            ui.text(f"{radius:g}", (x, box.bottom + 2), theme.TAG, theme.INK_SOFT, "top")
        step = round_step((axes.high - axes.low) * 20 / box.h)
        for height in np.arange(np.ceil(axes.low / step) * step, axes.high, step).tolist():
            y = axes.to_screen((0, height))[1]
            ui.rect(Box(box.x, y, box.w, 1), theme.PAPER_SHADE)
            label = f"{to_multiple(height, step):g}"
            ui.text(label, (box.x - 7, y), theme.TAG, theme.INK_SOFT, "right")

    def _draw_floor(self, ui: Ui, section: Section) -> None:
        box, is_faulty = self.axes.box, not section.is_sound
        line = np.array([self.axes.to_screen(point) for point in section.curve]).clip(-5000, 5000)
        hole, rim = (self.axes.to_screen((r, 0))[0] for r in (section.hole, section.edge))
        if not is_faulty:
            ui.polygon(
                [*map(tuple, line), (line[-1, 0], box.bottom), (line[0, 0], box.bottom)], _STEEL
            )
            lip = Box(box.x, line[0, 1], hole - box.x, box.bottom - line[0, 1])
            ui.rect(lip.overlap(box), theme.INK)
            kerb = Box(rim, line[-1, 1] - 10, 4, box.bottom - line[-1, 1] + 10)
            ui.rect(kerb.overlap(box), theme.TOMATO)
        markers.stroke(ui, line * ui.scale, markers.FAULT if is_faulty else theme.INK, 1.8)
        for notice in self._notices.listed:
            is_ring = notice.position is None and notice.stage == self._state.stage
            if is_ring and notice.radius is not None:
                x = self.axes.to_screen((min(notice.radius, self.axes.reach), 0))[0]
                ui.rect(Box(x - 1, box.y, 2, box.h), markers.WARNING)
                markers.draw_marker(ui, (x, box.y + 8), is_fault=False, radius=6)

    def _draw_handles(self, ui: Ui) -> None:
        handles, to_screen = self.handles, self.chart.to_screen
        hot = None if self.drag else nearest(handles, ui.mouse, to_screen)
        for handle in handles:
            chosen = handle.shape == "place" and handle.point == self._state.point != ()
            markers.draw_handle(ui, handle, to_screen(handle.at), hot=handle is hot, chosen=chosen)
        if hot:
            markers.draw_label(ui, hot.name, to_screen(hot.at), self.box)

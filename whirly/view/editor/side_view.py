"""The bowl's height from the hole to the rim, with its points to drag."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from whirly.track.model import Point
from whirly.track.stages.bowl import Surface, surface_profile
from whirly.view.editor import markers
from whirly.view.editor.drag import Drag, nearest
from whirly.view.editor.edits import PROFILE, Edit, adding, as_points, setting, shaping
from whirly.view.editor.grid import Grid, round_step, to_multiple
from whirly.view.editor.handles import Handle
from whirly.view.editor.notices import Notices
from whirly.view.editor.state import EditorState
from whirly.view.kit import Box, Colour, Ui, theme

_PART = ("surface",)
_STEEL: Colour = (196, 205, 218)
_MOST_HANDLES = 100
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
        self._state, self._notices = state, notices

    @property
    def handles(self) -> list[Handle]:
        state = self._state
        if state.is_locked or not self._is_known:
            return []
        surface = state.sketch.surface
        points = as_points(surface)[:_MOST_HANDLES]
        own = [_point_handle(points, i) for i in range(len(points))] if surface.profile else []
        least = _ROOM_FOR_A_POINT * self.axes.reach / self.axes.box.w
        gaps = [i for i, (a, b) in enumerate(pairwise(points)) if abs(a[0] - b[0]) > least]
        adders = [] if state.now.is_faulty(_PART) else [_add_handle(surface, i) for i in gaps]
        return [*(own or [_slope_handle(surface)]), *adders]

    @property
    def _is_known(self) -> bool:
        shown, surface = self._state.shown, self._state.sketch.surface
        is_guessed = any(
            shown.is_guessed((*_PART, name)) for name in ("radius", "slope", "profile")
        )
        return not is_guessed and (surface.slope is not None or surface.profile is not None)

    def press(self, mouse: Point) -> None:
        self._state.select(_PART)
        if handle := nearest(self.handles, mouse, self.axes.to_screen):
            grid = Grid(self.axes.box.w / self.axes.reach, self._state.snap)
            self.drag = Drag(self._state, handle, mouse, self.axes.to_world, grid)

    def let_go(self) -> None:
        drag, self.drag = self.drag, None
        if drag:
            drag.finish()

    def draw(self, ui: Ui, box: Box) -> None:
        self.box = box
        ui.panel(box)
        title, chart = box.inset(12, 8).cut_top(20, 6)
        ui.text("Height profile", title, theme.LABEL)
        ui.text("mm", title, theme.SMALL, theme.INK_SOFT, "right")
        if not self._is_known:
            ui.paragraph(
                "Mend the bowl's faults to see it", chart, theme.SMALL, theme.BAD, "centre"
            )
            return
        curve = self._curve()
        if self.drag is None:
            self._fit(Box(chart.x + 26, chart.y, chart.w - 28, chart.h - 16), curve)
        self._draw_ticks(ui)
        with ui.clipped(self.axes.box.inset(-1)):
            self._draw_bowl(ui, curve)
        with ui.clipped(box.inset(2)):
            self._draw_handles(ui)

    def _curve(self) -> list[Point]:
        """Points that make no profile are joined by straight lines."""
        surface = self._state.sketch.surface
        if self._state.shown.is_faulty(PROFILE):
            return as_points(surface)
        radii = np.linspace(min(self._state.sketch.hole.radius, surface.radius), surface.radius, 64)
        heights = surface_profile(surface).height(radii)
        return list(zip(radii.tolist(), heights.tolist(), strict=True))

    def _fit(self, box: Box, curve: list[Point]) -> None:
        """With room above to drag into."""
        surface = self._state.sketch.surface
        radii, heights = zip(*curve, *as_points(surface), (surface.radius, 0), strict=True)
        span = max(max(heights) - min(heights), 0.05 * surface.radius)
        low = min(heights) - 0.12 * span
        self.axes = _Axes(box, 1.05 * max(radii), low, low + 1.45 * span)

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

    def _draw_bowl(self, ui: Ui, curve: list[Point]) -> None:
        track, box = self._state.sketch, self.axes.box
        line = np.array([self.axes.to_screen(point) for point in curve]).clip(-5000, 5000)
        hole, rim = (
            self.axes.to_screen((r, 0))[0] for r in (track.hole.radius, track.surface.radius)
        )
        is_faulty = self._state.shown.is_faulty(PROFILE)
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
            if notice.radius is not None and notice.position is None:
                x = self.axes.to_screen((min(notice.radius, self.axes.reach), 0))[0]
                ui.rect(Box(x - 1, box.y, 2, box.h), markers.WARNING)
                markers.draw_marker(ui, (x, box.y + 8), is_fault=False, radius=6)

    def _draw_handles(self, ui: Ui) -> None:
        handles = self.handles
        hot = None if self.drag else nearest(handles, ui.mouse, self.axes.to_screen)
        for handle in handles:
            chosen = handle.shape == "place" and handle.point == self._state.point != ()
            markers.draw_handle(
                ui, handle, self.axes.to_screen(handle.at), hot=handle is hot, chosen=chosen
            )
        if hot:
            markers.draw_label(ui, hot.name, self.axes.to_screen(hot.at), self.box)


def _snapped(point: Point, grid: Grid) -> Point:
    """Heights are small beside radii, so they snap to a finer step."""
    return max(grid.place(point[0]), 0), to_multiple(point[1], grid.size(0))


def _point_handle(points: list[Point], index: int) -> Handle:
    path = (*PROFILE, index)
    name = "Radius {:g}, height {:g}".format(*points[index])
    return Handle(
        _PART, name, points[index], lambda to, grid: setting({path: _snapped(to, grid)}), point=path
    )


def _slope_handle(surface: Surface) -> Handle:
    def move(to: Point, grid: Grid) -> Edit:
        slope = to_multiple(max(to[1], 0) / surface.radius, 0.01 if grid.snap else 0.001)
        return setting({(*_PART, "slope"): slope})

    return Handle(_PART, f"Slope {surface.slope:g}", as_points(surface)[-1], move, "size")


def _add_handle(surface: Surface, after: int) -> Handle:
    """On a cone, it turns the slope into a profile."""
    points = as_points(surface)
    radius = (points[after][0] + points[after + 1][0]) / 2

    def move(to: Point, grid: Grid) -> Edit:
        if surface.profile:
            return adding(PROFILE, _snapped(to, grid), after + 1)
        return shaping("profile", [points[0], _snapped(to, grid), points[1]])

    at = radius, float(surface_profile(surface).height(radius))
    return Handle(_PART, "Drag out a new point", at, move, "add", (*PROFILE, after + 1))

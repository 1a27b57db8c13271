"""The plan's camera: one stage in its own coordinates, or the whole course in the table's."""

from dataclasses import replace

import numpy as np
import pygame

from whirly.track.geometry import Point
from whirly.track.stages.floor import Bounds
from whirly.view.editor.grid import Grid
from whirly.view.editor.state import EditorState
from whirly.view.kit import Box, Canvas, ease
from whirly.view.race.picture.camera import ZOOM_STEP, Camera
from whirly.view.race.picture.painting.extent import course_extent, stage_extent

_ZOOM_STEPS = -2, 10
_MARGIN = 1.045


class PlanView:
    """Points on screen are in layout units, and points on the track in millimetres."""

    def __init__(self, state: EditorState) -> None:
        self.state = state
        self.box = Box(0, 0, 1, 1)
        self.camera = Camera(pygame.Rect(0, 0, 1, 1))
        self._pixels_per_unit = 1.0
        self._subject: object = None
        self._fitted = Bounds(-1, -1, 1, 1)
        self._zoom_steps = 0
        self._centre: Point | None = None  # None follows the middle of what is shown

    @property
    def grid(self) -> Grid:
        return Grid(self.camera.scale / self._pixels_per_unit, self.state.snap)

    @property
    def table_camera(self) -> Camera:
        """The same view, for what is drawn in the table's coordinates."""
        (x, y), (across, up) = self.camera.centre, self.origin
        return replace(self.camera, centre=(x + across, y + up))

    @property
    def origin(self) -> Point:
        """Where on the table the plan's coordinates start."""
        state = self.state
        return (0, 0) if state.overview else state.course.stages[state.stage].origin

    def place(self, canvas: Canvas, box: Box, *, hold: bool) -> None:
        """The view fits the floor, but will `hold` still while that may be being dragged."""
        state = self.state
        self.box, self._pixels_per_unit = box, canvas.scale
        subject = None if state.overview else state.stage
        if subject != self._subject:
            self._subject, hold = subject, False
            self.fit()
        if not hold:
            course = state.course
            extent = course_extent(course) if state.overview else stage_extent(course, state.stage)
            self._fitted = Bounds(*np.subtract(extent, self.origin * 2).round(6).tolist())
        self._aim(canvas.pixels(box))

    def to_world(self, point: Point) -> Point:
        return self.camera.to_world([along * self._pixels_per_unit for along in point])

    def to_screen(self, point: Point) -> Point:
        x, y = self.camera.to_screen(point)
        return x / self._pixels_per_unit, y / self._pixels_per_unit

    def stage_at(self, mouse: Point) -> int | None:
        """In the overview."""
        x, y = self.to_world(mouse)
        for index, stage in enumerate(self.state.course.stages):
            left, bottom, right, top = stage.bounds
            if left <= x <= right and bottom <= y <= top:
                return index
        return None

    def zoom(self, steps: int, about: Point | None = None) -> None:
        steps = int(ease.clamp(self._zoom_steps + steps, *_ZOOM_STEPS)) - self._zoom_steps
        pixel = about and [along * self._pixels_per_unit for along in about]
        self._centre = self.camera.zoomed(ZOOM_STEP**steps, pixel).centre
        self._zoom_steps += steps
        self._aim(self.camera.rect)

    def fit(self) -> None:
        self._zoom_steps, self._centre = 0, None

    def pan(self, right: float, down: float) -> None:
        scale = self._pixels_per_unit
        self._centre = self.camera.panned(right * scale, down * scale).centre
        self._aim(self.camera.rect)

    def _aim(self, rect: pygame.Rect) -> None:
        left, bottom, right, top = self._fitted
        w, h = right - left, top - bottom
        x, y = centre = (left + right) / 2, (bottom + top) / 2
        if self._centre:
            centre = self._centre = (
                ease.clamp(self._centre[0], x - w, x + w),
                ease.clamp(self._centre[1], y - h, y + h),
            )
        scale = min(max(rect.w, 1) / w, max(rect.h, 1) / h) / _MARGIN
        self.camera = Camera(rect, centre, scale * ZOOM_STEP**self._zoom_steps)

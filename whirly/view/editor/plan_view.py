"""The track from above: its view, and what the mouse does in it."""

import pygame

from whirly.track.model import Point, Track
from whirly.view.editor.drag import REACH, Drag, nearest
from whirly.view.editor.grid import Grid
from whirly.view.editor.handles import Handle, body_handle, plan_handles
from whirly.view.editor.outlines import outline, part_at
from whirly.view.editor.state import EditorState
from whirly.view.editor.tools import NewWall, Tool, new_peg, new_spiral
from whirly.view.kit import Box, Canvas, ease
from whirly.view.race.camera import ZOOM_STEP, Camera, whole_track

_ZOOM_STEPS = -2, 10
_CLICK = 3  # layout units: any further is a drag


class PlanView:
    """Points on screen are in layout units, and points on the track in millimetres."""

    def __init__(self, state: EditorState) -> None:
        self.state = state
        self.tool: Tool = "Select"
        self.drag: Drag | None = None
        self.new_wall: NewWall | None = None
        self.box = Box(0, 0, 1, 1)
        self.camera = Camera(pygame.Rect(0, 0, 1, 1))
        self._pixels_per_unit = 1.0
        self._fitted: Track = state.sketch
        self._zoom_steps = 0
        self._centre: Point = (0.0, 0.0)
        self._panning_from: Point | None = None
        self._is_first_press = False

    @property
    def grid(self) -> Grid:
        return Grid(self.camera.scale / self._pixels_per_unit, self.state.snap)

    @property
    def handles(self) -> list[Handle]:
        state = self.state
        if state.is_locked:
            return []
        is_drawn = outline(state.shown, state.part) is not None
        return plan_handles(state.sketch, state.part if is_drawn else (), REACH / self.grid.scale)

    def place(self, canvas: Canvas, box: Box) -> None:
        """The view fits the rim, but not while that is being dragged."""
        self.box, self._pixels_per_unit = box, canvas.scale
        if self.drag is None and not self.state.shown.is_guessed(("surface", "radius")):
            self._fitted = self.state.sketch
        self._aim(canvas.pixels(box))

    def to_world(self, point: Point) -> Point:
        return self.camera.to_world([along * self._pixels_per_unit for along in point])

    def to_screen(self, point: Point) -> Point:
        x, y = self.camera.to_screen(point)
        return x / self._pixels_per_unit, y / self._pixels_per_unit

    def zoom(self, steps: int, about: Point | None = None) -> None:
        steps = int(ease.clamp(self._zoom_steps + steps, *_ZOOM_STEPS)) - self._zoom_steps
        pixel = about and [along * self._pixels_per_unit for along in about]
        self._centre = self.camera.zoomed(ZOOM_STEP**steps, pixel).centre
        self._zoom_steps += steps
        self._aim(self.camera.rect)

    def fit(self) -> None:
        self._zoom_steps, self._centre = 0, (0.0, 0.0)

    def pan(self, right: float, down: float) -> None:
        scale = self._pixels_per_unit
        self._centre = self.camera.panned(right * scale, down * scale).centre
        self._aim(self.camera.rect)

    def choose(self, tool: Tool) -> None:
        self.tool, self.new_wall = tool, None

    def target(self, mouse: Point) -> Handle | None:
        """What a press here would take hold of."""
        if self.state.is_locked or self.tool in ("Wall", "Spiral"):
            return None
        point, shown = self.to_world(mouse), self.state.shown
        handle = nearest(self.handles, mouse, self.to_screen)
        if handle is None and (part := part_at(shown, point, REACH / 2 / self.grid.scale)):
            handle = body_handle(self.state.sketch, part, point)
        return handle if self.tool == "Select" or (handle and handle.part[0] == "pegs") else None

    def press(self, mouse: Point, button: int, *, editing: bool) -> None:
        if button != pygame.BUTTON_LEFT or not editing or self.state.is_locked:
            self._panning_from = mouse
            if self.new_wall and button == pygame.BUTTON_RIGHT:
                self.choose("Select")
        elif self.tool == "Wall":
            self._press_for_wall(mouse)
        elif handle := self.target(mouse) or self._new_part(self.to_world(mouse)):
            self.drag = Drag(self.state, handle, mouse, self.to_world, self.grid)
        else:
            self.state.select(())
            self._panning_from = mouse

    def move(self, mouse: Point) -> None:
        if self.drag:
            self.drag.move(mouse)
        elif self._panning_from:
            self.pan(mouse[0] - self._panning_from[0], mouse[1] - self._panning_from[1])
            self._panning_from = mouse

    def release(self, mouse: Point) -> None:
        was_first, self._is_first_press = self._is_first_press, False
        self.move(mouse)
        self.let_go()
        if was_first and self.new_wall and self._extend_wall(self.new_wall, mouse):
            self.choose("Select")

    def let_go(self) -> None:
        drag, self.drag, self._panning_from = self.drag, None, None
        if drag:
            drag.finish()
            if self.tool == "Spiral":
                self.choose("Select")

    def _press_for_wall(self, mouse: Point) -> None:
        """A second click on the last point ends the wall."""
        if self.new_wall is None:
            self.new_wall = NewWall(self.state, self.grid.point(self.to_world(mouse)))
            self._is_first_press = True
        elif not self._extend_wall(self.new_wall, mouse) and len(self.new_wall.points) > 1:
            self.choose("Select")

    def _extend_wall(self, wall: NewWall, mouse: Point) -> bool:
        return wall.extend(self.grid.point(self.to_world(mouse)), _CLICK / self.grid.scale)

    def _new_part(self, at: Point) -> Handle | None:
        make = {"Peg": new_peg, "Spiral": new_spiral}.get(self.tool)
        return make(self.state, at) if make else None

    def _aim(self, rect: pygame.Rect) -> None:
        reach = 2 * self._fitted.surface.radius
        x, y = (ease.clamp(along, -reach, reach) for along in self._centre)
        scale = whole_track(self._fitted, rect).scale * ZOOM_STEP**self._zoom_steps
        self._centre = x, y
        self.camera = Camera(rect, self._centre, scale)

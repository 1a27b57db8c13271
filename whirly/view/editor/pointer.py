"""What the mouse does in the plan: it selects, drags, pans and puts new parts down."""

import math

import pygame

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Point
from whirly.view.editor.addresses import kind_of
from whirly.view.editor.drag import REACH, SLACK, Drag, nearest
from whirly.view.editor.handles import Handle
from whirly.view.editor.parts import PART_EDITORS
from whirly.view.editor.parts.part import Tool
from whirly.view.editor.plan_view import PlanView
from whirly.view.editor.selection import body_handle, held
from whirly.view.editor.stages.starts import inlet_handles, launcher_handles
from whirly.view.editor.tools import TOOLS, Placing
from whirly.view.editor.turning import frame_handles
from whirly.view.kit.controls import COMMAND


class Pointer:
    def __init__(self, plan: PlanView) -> None:
        self.tool: Tool | None = None
        self.drag: Drag | None = None
        self.band: tuple[Point, Point] | None = None  # a rectangle being dragged round parts
        self._plan, self._state = plan, plan.state
        self._panning_from: Point | None = None
        self._pressed_at: Point | None = None
        self._is_adding = False
        self._placing: Placing | None = None

    @property
    def placing(self) -> Placing | None:
        """A line whose points are being given."""
        return self._placing if self._placing and self._placing.is_current else None

    @property
    def handles(self) -> list[Handle]:
        """A lone selected part's, the floor's, those of the way in, and the selection's frame's."""
        state, gap = self._state, REACH / self._plan.grid.scale
        if state.is_locked or state.overview:
            return []
        handles = [*state.stage_editor.handles(state.stage_path, state.stage_keys, gap)]
        if state.stage_path and (arrival := state.course.stages[state.stage].arrival):
            handles += inlet_handles(state.stage_path, arrival, state.sketch.marble.radius)
        elif not state.stage_path:
            handles += launcher_handles(state.sketch)
        if len(state.parts) == 1:
            for path, part in held(state).items():
                handles[:0] = PART_EDITORS[kind_of(path)].handles(path, part, gap)
        return handles if self.tool else [*handles, *frame_handles(state, gap)]

    def choose(self, tool: Tool | None) -> None:
        self.tool, self._placing = tool, None

    def target(self, mouse: Point) -> Handle | None:
        """What a press here would take hold of. A tool that stays in hand can move its own kind."""
        state, tool = self._state, self.tool
        if state.is_locked or state.overview or (tool and not tool.stays):
            return None
        handle = self._under(mouse)
        if tool and handle and handle.part[:-1] != (*state.stage_path, TOOLS[tool]):
            return None
        return handle

    def press(self, mouse: Point, button: int, *, editing: bool) -> None:
        state, plan = self._state, self._plan
        self._is_adding = bool(pygame.key.get_mods() & (pygame.KMOD_SHIFT | COMMAND))
        self._pressed_at = mouse if button == pygame.BUTTON_LEFT else None
        if button != pygame.BUTTON_LEFT or not editing or state.is_locked or state.overview:
            self._panning_from = mouse
            if self.placing and button == pygame.BUTTON_RIGHT:
                self.choose(None)
        elif handle := self.target(mouse):
            self._take_hold(handle, mouse)
        elif self.tool is None:
            self.band = (plan.to_world(mouse),) * 2
        elif self.tool.fewest == 1:
            handle = Placing(state, self.tool).handle(plan.to_world(mouse))
            self.drag = Drag(state, handle, mouse, plan.to_world, plan.grid)
        else:
            self._placing = self.placing or Placing(state, self.tool)
            if self._placing.press(plan.to_world(mouse), plan.grid):
                self.choose(None)

    def move(self, mouse: Point) -> None:
        if self.drag:
            self.drag.move(mouse)
        elif self.band:
            self.band = self.band[0], self._plan.to_world(mouse)
        elif self._panning_from:
            self._plan.pan(mouse[0] - self._panning_from[0], mouse[1] - self._panning_from[1])
            self._panning_from = mouse
        elif self.placing:
            self.placing.follow(self._plan.to_world(mouse))

    def release(self, mouse: Point) -> None:
        state = self._state
        self.move(mouse)
        is_click = self._pressed_at and math.dist(mouse, self._pressed_at) <= SLACK
        if self.band:
            self._select_band(mouse, is_click=bool(is_click))
        elif self.drag and self.drag.handle.shape == "body" and not self.drag.has_moved:
            state.select(self.drag.handle.part)
        elif is_click and state.overview and (index := self._plan.stage_at(mouse)) is not None:
            state.open_stage(index)
        self.let_go()

    def let_go(self) -> None:
        drag, self.drag = self.drag, None
        self.band = self._panning_from = self._pressed_at = None
        if drag:
            drag.finish()
        is_made = drag or (self.placing and self.placing.release(self._plan.grid))
        if is_made and self.tool:
            self.choose(self.tool if self.tool.stays else None)

    def _under(self, mouse: Point) -> Handle | None:
        """A handle, else a part's line, else the floor's edge, else a selected part's inside."""
        state, plan = self._state, self._plan
        point, reach = plan.to_world(mouse), REACH / 2 / plan.grid.scale
        handle = nearest(self.handles, mouse, plan.to_screen)
        part = state.outlines.line_at(point, reach)
        # A small part's size handle must not keep its middle from being grabbed.
        if handle and not (part and self._is_nearer(part, handle, point)):
            return handle
        if part is None:
            if edge := state.stage_editor.edge_at(state.stage_path, state.stage_keys, point, reach):
                return edge
            # A drag within an area that is not selected draws a band, to reach the parts on it.
            inside = state.outlines.area_at(point)
            part = inside if inside in state.selection else None
        return body_handle(state, part, point) if part else None

    def _is_nearer(self, part: KeyPath, handle: Handle, point: Point) -> bool:
        anchor = PART_EDITORS[kind_of(part)].anchor(self._state.outlines.parts[part])
        return handle.shape == "size" and math.dist(anchor, point) < math.dist(handle.at, point)

    def _take_hold(self, handle: Handle, mouse: Point) -> None:
        state, plan, part = self._state, self._plan, handle.part
        is_frame = handle.shape in ("turn", "scale")
        if self._is_adding and part in state.outlines.parts and not is_frame:
            others = [each for each in state.parts if each != part]
            state.select_parts(others if part in state.parts else [*others, part])
            return
        if handle.shape == "body" and (part not in state.selection or state.point):
            state.select(part)
        self.drag = Drag(state, handle, mouse, plan.to_world, plan.grid)

    def _select_band(self, mouse: Point, *, is_click: bool) -> None:
        assert self.band
        state = self._state
        inside = state.outlines.area_at(self._plan.to_world(mouse))
        found = [*filter(None, [inside])] if is_click else state.outlines.within(*self.band)
        state.select_parts([*state.parts, *found] if self._is_adding else found)

"""Drawing over the plan: the selection, the notices, the handles, and what is being drawn."""

import math
from itertools import islice

import numpy as np
import pygame

from whirly.formats.faults import KeyPath
from whirly.track.geometry import Point, circle, polar_point
from whirly.track.themes import PALETTES
from whirly.view.editor import markers
from whirly.view.editor.addresses import block_of
from whirly.view.editor.drag import REACH
from whirly.view.editor.handles import Handle
from whirly.view.editor.notices import Notice, Notices
from whirly.view.editor.plan_view import PlanView
from whirly.view.editor.pointer import Pointer
from whirly.view.editor.turning import frame
from whirly.view.kit import Colour, Ui, theme

_MOST_MARKED = 30
_MOST_POINTS = 1500
_RING_MARKER_DEGREES = 225


class PlanMarks:
    def __init__(self, plan: PlanView, pointer: Pointer, notices: Notices) -> None:
        self._plan, self._state, self._pointer, self._notices = plan, plan.state, pointer, notices
        self._crowd: tuple[object, list[list[Point]]] = None, []

    def draw(self, ui: Ui) -> None:
        plan, state, pointer = self._plan, self._state, self._pointer
        is_over = plan.box.contains(ui.mouse) and ui.controls.hovered is None
        if state.overview:
            self._draw_stage_numbers(ui, plan.stage_at(ui.mouse) if is_over else None)
            if pointed := self._draw_notices(ui):
                markers.draw_label(ui, pointed.text, ui.mouse, plan.box)
            return
        is_free = is_over and not pointer.band
        hot = pointer.drag.handle if pointer.drag else pointer.target(ui.mouse) if is_free else None
        self._draw_outlines(ui, hot)
        pointed = self._draw_notices(ui)
        self._draw_handles(ui, hot)
        self._draw_gesture(ui, is_over=is_over)
        if pointer.drag or pointer.band:
            return
        if pointed:
            markers.draw_label(ui, pointed.text, ui.mouse, plan.box)
        elif hot and hot.name:
            markers.draw_label(ui, hot.name, plan.to_screen(hot.at), plan.box)

    def _draw_stage_numbers(self, ui: Ui, pointed: int | None) -> None:
        plan = self._plan
        for index, stage in enumerate(self._state.course.stages):
            if index == pointed:
                edge = plan.camera.all_to_screen(stage.floor.outline + stage.origin)
                markers.stroke(ui, edge, markers.SELECTED)
            x, y = plan.to_screen((stage.origin[0], stage.bounds.top))
            at = x, max(y - 8, plan.box.y + 12) if y > plan.box.y else y
            if plan.box.contains(at):
                ui.circle(at, 10, theme.PAPER)
                ui.circle(at, 8.5, theme.TEAL if index == pointed else theme.INK)
                ui.text(str(index + 1), at, theme.TAG, theme.WHITE, "centre")

    def _draw_outlines(self, ui: Ui, hot: Handle | None) -> None:
        state = self._state
        if hot and hot.part not in state.selection:
            self._outline(ui, hot.part, theme.WHITE, 1.5)
        if len(state.selection) > _MOST_MARKED:
            self._outline_crowd(ui)
        else:
            for block in state.selection:
                self._outline(ui, block, theme.INK, 3.5)
                self._outline(ui, block, markers.SELECTED, 2)
        blamed = (key for fault in state.now.faults for key in (fault.path, *fault.involves[:1]))
        blocks = dict.fromkeys(block_of(state.sketch, key) for key in blamed)
        for block in islice(blocks, _MOST_MARKED):
            self._outline(ui, block, markers.FAULT, 2.5)

    def _draw_handles(self, ui: Ui, hot: Handle | None) -> None:
        plan, drag = self._plan, self._pointer.drag
        corners = None if self._pointer.tool else frame(self._state, REACH / plan.grid.scale)
        if corners is not None:
            edge = plan.camera.all_to_screen(np.vstack([corners, corners[:1]]))
            markers.stroke(ui, edge, markers.SELECTED, 1)
        for handle in reversed(self._pointer.handles):
            if handle.tail:
                markers.draw_arrow(ui, plan.to_screen(handle.tail), plan.to_screen(handle.at))
            is_hot = hot is not None and _identity(hot) == _identity(handle)
            chosen = handle.shape == "place" and handle.point == self._state.point != ()
            markers.draw_handle(ui, handle, plan.to_screen(handle.at), hot=is_hot, chosen=chosen)
        if drag and not drag.is_live:
            ui.circle(plan.to_screen(drag.at), 7, markers.SELECTED, width=2)

    def _draw_gesture(self, ui: Ui, *, is_over: bool) -> None:
        plan, band, placing = self._plan, self._pointer.band, self._pointer.placing
        if band:
            (left, right), (top, bottom) = np.sort([plan.to_screen(at) for at in band], axis=0).T
            corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            markers.stroke(ui, np.array(corners) * ui.scale, theme.WHITE, 1.2)
        elif placing and placing.points:
            line = placing.preview(plan.to_world(ui.mouse) if is_over else None, plan.grid)
            if len(line) > 1:
                markers.stroke(ui, plan.camera.all_to_screen(np.array(line)), markers.SELECTED)
            ui.circle(plan.to_screen(placing.points[0]), 3.5, markers.SELECTED)

    def _draw_notices(self, ui: Ui) -> Notice | None:
        """Returns the one under the mouse."""
        plan, state, chosen, pointed = self._plan, self._state, self._notices.chosen, None
        stages = state.course.stages
        shown = range(len(stages)) if state.overview else [state.stage]
        listed = [notice for notice in self._notices.listed if notice.stage in shown]
        for notice in dict.fromkeys([*listed[:_MOST_MARKED], *(n for n in listed if n == chosen)]):
            origin: Point = stages[notice.stage].origin if state.overview else (0, 0)
            place = notice.position
            if place is None and notice.radius is not None:
                place = polar_point(notice.radius, _RING_MARKER_DEGREES)
                ring = plan.camera.all_to_screen(circle(notice.radius) + origin)
                markers.stroke(ui, ring, markers.WARNING, 1.5)
            if place is None:
                continue
            at = plan.to_screen((place[0] + origin[0], place[1] + origin[1]))
            if plan.box.inset(-30).contains(at):
                # The badge stands to one side, so that it hides nothing.
                badge, radius = (at[0] - 13, at[1] - 13), 8 if notice == chosen else 6
                ui.circle(at, 11, markers.FAULT if notice.is_fault else markers.WARNING, width=2)
                markers.draw_marker(ui, badge, is_fault=notice.is_fault, radius=radius)
                pointed = notice if math.dist(badge, ui.mouse) < 10 else pointed
        return pointed

    def _outline_crowd(self, ui: Ui) -> None:
        """Thinly, and with the lines kept from frame to frame."""
        state, camera = self._state, self._plan.camera
        if (source := (state.shown, state.selection, camera)) != self._crowd[0]:
            lines = (line for block in state.selection for line in state.outlines.lines(block))
            self._crowd = (
                source,
                [camera.all_to_screen(line).clip(-1e6, 1e6).tolist() for line in lines],
            )
        floor = pygame.Color(PALETTES[state.sketch.theme].floor)
        ink = theme.ink_on((floor.r, floor.g, floor.b))
        for line in self._crowd[1]:
            pygame.draw.aalines(ui.surface, ink, False, line)

    def _outline(self, ui: Ui, block: KeyPath, colour: Colour, width: float) -> None:
        for line in self._state.outlines.lines(block):
            thinned = np.vstack([line[:: 1 + len(line) // _MOST_POINTS], line[-1:]])
            markers.stroke(ui, self._plan.camera.all_to_screen(thinned), colour, width)


def _identity(handle: Handle) -> object:
    return handle.part, handle.name, handle.point

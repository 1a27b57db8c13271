"""Drawing the plan: the speedway, the grid, the launcher, the notices and the handles."""

import math
from contextlib import suppress
from itertools import islice

import numpy as np
import pygame

from whirly.errors import WhirlyError
from whirly.files.faults import KeyPath
from whirly.physics.engine.state import NOBODY
from whirly.racing.launcher import Berth, berths
from whirly.track.geometry import polar_point
from whirly.track.model import Point, Track, lane_radii
from whirly.view.editor import markers
from whirly.view.editor.handles import Handle, arrow_tip
from whirly.view.editor.notices import Notice, Notices
from whirly.view.editor.outlines import circle, drawable, outline
from whirly.view.editor.overlays import Overlay
from whirly.view.editor.plan_view import PlanView
from whirly.view.editor.race_stats import RaceStats
from whirly.view.editor.state import part_of
from whirly.view.editor.version import Version
from whirly.view.kit import Colour, Ui, theme
from whirly.view.race.speedway import Speedway

_PAINTING_SECONDS = 0.006
_MOST_MARKED = 30
_MOST_MARBLES_SHOWN = 40
_MARBLE: Colour = (64, 150, 255)
_RING_MARKER_DEGREES = 225


class PlanPicture:
    def __init__(self, plan: PlanView, notices: Notices) -> None:
        self.speedway: Speedway | None = None
        self._plan, self._state, self._notices = plan, plan.state, notices
        self._overlay = Overlay()
        self._painted: Version | None = None
        self._start: tuple[object, list[Berth]] = None, []

    def draw(self, ui: Ui, study: RaceStats | None) -> None:
        plan, state = self._plan, self._state
        self._follow(state.shown)
        if self.speedway:
            self.speedway.draw(ui.surface, plan.camera, _PAINTING_SECONDS)
        else:
            ui.rect(plan.box, theme.WOOD_DARK)
            for part in self._all_parts():
                self._outline(ui, part, theme.CREAM_SOFT)
        if study:
            self._overlay.draw(ui.surface, plan.camera, study, state.layers)
        if state.snap:
            self._draw_grid(ui)
        if state.is_locked:
            ui.rect(plan.box, theme.faded(theme.SMOKE, 0.7))
            return
        self._draw_launcher(ui)
        self._draw_marks(ui)

    def _follow(self, version: Version) -> None:
        """A bowl with faults cannot be painted, so the last sound one stands in for it."""
        if version is self._painted:
            return
        self._painted, track = version, drawable(version)[0]
        if version.is_faulty(("surface",)) or version.is_faulty(("hole",)):
            if self.speedway is None:
                return
            sound = self.speedway.track
            track = track.model_copy(update={"surface": sound.surface, "hole": sound.hole})
        self.speedway = self.speedway or Speedway(track)
        self.speedway.set_track(track)

    def _all_parts(self) -> list[KeyPath]:
        kept = drawable(self._state.shown)[1]
        barriers = ((kind, index) for kind in kept for index in kept[kind])
        return [("surface",), ("hole",), *islice(barriers, _MOST_MARKED)]

    def _draw_marks(self, ui: Ui) -> None:
        plan, state = self._plan, self._state
        is_over = plan.box.contains(ui.mouse) and ui.controls.hovered is None
        hot = plan.drag.handle if plan.drag else plan.target(ui.mouse) if is_over else None
        if hot and hot.part != state.part:
            self._outline(ui, hot.part, theme.WHITE, 1.5)
        self._outline(ui, state.part, markers.SELECTED)
        blamed = (key for fault in state.now.faults for key in (fault.path, *fault.involves[:1]))
        for part in islice(dict.fromkeys(map(part_of, blamed)), _MOST_MARKED):
            self._outline(ui, part, markers.FAULT, 2.5)
        pointed = self._draw_notices(ui)
        self._draw_handles(ui, hot)
        if plan.new_wall and is_over:
            ends = plan.new_wall.points[-1], plan.grid.point(plan.to_world(ui.mouse))
            markers.stroke(ui, plan.camera.all_to_screen(np.array(ends)), markers.SELECTED)
        if plan.drag:
            return
        if pointed:
            markers.draw_label(ui, pointed.text, ui.mouse, plan.box)
        elif hot and hot.name and hot.shape != "body":
            markers.draw_label(ui, hot.name, plan.to_screen(hot.at), plan.box)

    def _draw_handles(self, ui: Ui, hot: Handle | None) -> None:
        plan = self._plan
        for handle in plan.handles:
            is_hot = hot is not None and (hot.part, hot.name, hot.point) == (
                handle.part,
                handle.name,
                handle.point,
            )
            chosen = handle.shape == "place" and handle.point == self._state.point != ()
            markers.draw_handle(ui, handle, plan.to_screen(handle.at), hot=is_hot, chosen=chosen)
        if plan.drag and not plan.drag.is_live:
            ui.circle(plan.to_screen(plan.drag.at), 7, markers.SELECTED, width=2)

    def _draw_notices(self, ui: Ui) -> Notice | None:
        """Returns the one under the mouse."""
        plan, chosen, pointed = self._plan, self._notices.chosen, None
        for notice in dict.fromkeys(
            [*self._notices.listed[:_MOST_MARKED], *filter(None, [chosen])]
        ):
            place = notice.position
            if place is None and notice.radius is not None:
                place = polar_point(notice.radius, _RING_MARKER_DEGREES)
                markers.stroke(
                    ui, plan.camera.all_to_screen(circle(notice.radius)), markers.WARNING, 1.5
                )
            if place is None or not plan.box.inset(-30).contains(at := plan.to_screen(place)):
                continue
            # The badge stands to one side, so that it hides nothing.
            badge = at[0] - 13, at[1] - 13
            ui.circle(at, 11, markers.FAULT if notice.is_fault else markers.WARNING, width=2)
            markers.draw_marker(
                ui, badge, is_fault=notice.is_fault, radius=8 if notice == chosen else 6
            )
            pointed = notice if math.dist(badge, ui.mouse) < 10 else pointed
        return pointed

    def _draw_launcher(self, ui: Ui) -> None:
        plan, track = self._plan, self._state.sketch
        radius = min(max(track.marble.radius * plan.grid.scale, 2), 150)
        for slot, berth in enumerate(self._berths(track), start=1):
            at = plan.to_screen(polar_point(berth.radius, berth.degrees))
            if plan.box.inset(-radius).contains(at):
                ui.circle(at, radius, theme.WHITE)
                ui.circle(at, radius - 1, _MARBLE)
                if radius > 8:
                    ui.text(str(slot), at, theme.TAG, theme.WHITE, "centre")
        front = complex(*polar_point(track.launcher.radius, track.launcher.angle))
        tip = complex(*arrow_tip(track))
        unit = (tip - front) / abs(tip - front) / plan.grid.scale
        head = tip - 6 * unit
        line = front + (tip - front) * track.marble.radius / abs(tip - front), head
        barbs = head - (7 + 5j) * unit, head, head - (7 - 5j) * unit
        for colour, width in ((theme.INK, 4), (theme.GOLD, 2)):
            for points in (line, barbs):
                pixels = plan.camera.all_to_screen(np.array([(z.real, z.imag) for z in points]))
                markers.stroke(ui, pixels, colour, width)

    def _berths(self, track: Track) -> list[Berth]:
        """Where the marbles start or, if they cannot, where the front row would."""
        key = self._state.shown, self._state.marbles
        if key != self._start[0]:
            found = [Berth(lane, track.launcher.angle, 0) for lane in lane_radii(track)]
            drag = self._plan.drag
            if self._state.shown.track and (drag is None or drag.is_live):
                with suppress(WhirlyError):
                    found = list(
                        berths(track, min(self._state.marbles, _MOST_MARBLES_SHOWN), NOBODY)
                    )
            first_at_each_place = {(b.radius, b.degrees): b for b in found[:_MOST_MARBLES_SHOWN]}
            self._start = key, list(first_at_each_place.values())
        return self._start[1]

    def _draw_grid(self, ui: Ui) -> None:
        plan = self._plan
        step, rect = plan.grid.step, plan.camera.rect
        film = pygame.Surface(rect.size, pygame.SRCALPHA)
        origin: Point = plan.camera.origin[0] - rect.x, plan.camera.origin[1] - rect.y
        gap = step * plan.camera.scale
        for axis in (0, 1):
            first = math.ceil(-origin[axis] / gap)
            for line in range(first, first + int(rect.size[axis] / gap) + 1):
                at = round(origin[axis] + line * gap)
                band = (0, at, rect.w, 1) if axis else (at, 0, 1, rect.h)
                film.fill((*markers.SELECTED[:3], 52 if line % 5 else 125), band)
        ui.surface.blit(film, rect)

    def _outline(self, ui: Ui, part: KeyPath, colour: Colour, width: float = 2) -> None:
        line = outline(self._state.shown, part)
        if line is not None:
            thinned = line[:: 1 + len(line) // 1500] if part[0] == "spirals" else line
            markers.stroke(ui, self._plan.camera.all_to_screen(thinned), colour, width)

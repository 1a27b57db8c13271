"""Drawing what is in the plan: the track itself, the heatmaps, the grid and the marbles' start."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pygame

from whirly.errors import WhirlyError
from whirly.physics.engine.state import NOBODY
from whirly.racing.launcher import berths
from whirly.track.geometry import Point, polar_point
from whirly.track.model import Track, lane_radii, stage_keys
from whirly.view.editor import markers
from whirly.view.editor.addresses import keys_of, stage_count
from whirly.view.editor.outlines import drawable
from whirly.view.editor.overlays import Overlay
from whirly.view.editor.plan_view import PlanView
from whirly.view.editor.race_stats import RaceStats
from whirly.view.editor.stages import stage_editor
from whirly.view.editor.version import Version, with_value
from whirly.view.kit import Colour, Ui, theme
from whirly.view.race.picture.course_tiles import Speedway

_PAINTING_SECONDS = 0.006
_MOST_OUTLINED = 30
_MOST_MARBLES_SHOWN = 40
_MARBLE: Colour = (64, 150, 255)


class PlanPicture:
    def __init__(self, plan: PlanView) -> None:
        self.speedway: Speedway | None = None
        self.is_held = False  # the track stays as it was last painted
        self._plan, self._state = plan, plan.state
        self._overlays: dict[int, Overlay] = {}
        self._painted: tuple[Version | None, Track | None] = None, None
        self._start: tuple[object, list[Point]] = None, []

    def draw(self, ui: Ui, stats: RaceStats | None) -> None:
        plan, state = self._plan, self._state
        if track := self._paintable():
            only = None if state.overview or not state.last_stage else state.stage
            self.speedway = self.speedway or Speedway(track, only)
            self.speedway.set_track(track, only)
            self.speedway.draw(ui.surface, plan.camera, _PAINTING_SECONDS)
        else:
            self._draw_skeleton(ui)
        if stats:
            self._draw_overlays(ui, stats)
        if state.is_locked:
            ui.rect(plan.box, theme.faded(theme.SMOKE, 0.7))
        elif not state.overview:
            if state.snap:
                self._draw_grid(ui)
            self._draw_marbles(ui)

    def _paintable(self) -> Track | None:
        """A floor whose keys do not fit together cannot be painted, so its last sound one is."""
        version = self._state.shown
        if version is not self._painted[0] and not self.is_held:
            track: Track | None = drawable(version)
            earlier = self.speedway.track if self.speedway else None
            for index, (path, keys) in enumerate(stage_keys(drawable(version))):
                if track and any(keys.floor_faults(path)):
                    sound = (
                        keys_of(earlier, index)
                        if earlier and index < stage_count(earlier)
                        else None
                    )
                    if type(sound) is not type(keys):
                        track = None
                    for name in stage_editor(keys).floor_keys if track else ():
                        track = with_value(track, (*path, name), getattr(sound, name))
            self._painted = version, track
        return self._painted[1]

    def _draw_skeleton(self, ui: Ui) -> None:
        plan, outlines = self._plan, self._state.outlines
        ui.rect(plan.box, theme.WOOD_DARK)
        for block in [*outlines.blocks, *outlines.parts][:_MOST_OUTLINED]:
            for line in () if self._state.overview else outlines.lines(block):
                markers.stroke(ui, plan.camera.all_to_screen(line), theme.CREAM_SOFT)

    def _draw_overlays(self, ui: Ui, stats: RaceStats) -> None:
        state, camera = self._state, self._plan.camera
        for index, stage in enumerate(state.course.stages):
            if state.overview or index == state.stage:
                x, y = np.subtract(camera.centre, stage.origin).tolist()
                own = replace(camera, centre=(x, y)) if state.overview else camera
                overlay = self._overlays.setdefault(index, Overlay(index))
                overlay.draw(ui.surface, own, stats, state.layers)

    def _draw_marbles(self, ui: Ui) -> None:
        plan, state = self._plan, self._state
        arrival = state.course.stages[state.stage].arrival
        radius = min(max(state.sketch.marble.radius * plan.grid.scale, 2), 150)
        for slot, place in enumerate(
            [arrival.at] if arrival and state.stage else self._berths(), start=1
        ):
            at = plan.to_screen(place)
            if plan.box.inset(-radius).contains(at):
                ui.circle(at, radius, theme.WHITE)
                ui.circle(at, radius - 1, _MARBLE)
                if radius > 8 and slot > 1:
                    ui.text(str(slot), at, theme.TAG, theme.WHITE, "centre")

    def _berths(self) -> list[Point]:
        """Where the marbles start or, if they cannot, where the front row would."""
        state, track = self._state, self._state.sketch
        key = state.shown, state.marbles
        if key != self._start[0]:
            found = [polar_point(lane, track.launcher.angle) for lane in lane_radii(track)]
            if state.shown.track:
                with suppress(WhirlyError):
                    count = min(state.marbles, _MOST_MARBLES_SHOWN)
                    found = [each.at for each in berths(track, count, NOBODY)]
            self._start = (
                key,
                list(dict.fromkeys(found[:_MOST_MARBLES_SHOWN])),
            )
        return self._start[1]

    def _draw_grid(self, ui: Ui) -> None:
        camera = self._plan.camera
        origin = camera.origin[0] - camera.rect.x, camera.origin[1] - camera.rect.y
        gap = self._plan.grid.step * camera.scale
        ui.surface.blit(_grid_sheet(camera.rect.size, origin, gap), camera.rect)


@lru_cache(maxsize=1)
def _grid_sheet(size: tuple[int, int], origin: tuple[int, int], gap: float) -> pygame.Surface:
    sheet = pygame.Surface(size, pygame.SRCALPHA)
    for axis in (0, 1):
        first = math.ceil(-origin[axis] / gap)
        for line in range(first, first + int(size[axis] / gap) + 1):
            at = round(origin[axis] + line * gap)
            band = (0, at, size[0], 1) if axis else (at, 0, 1, size[1])
            sheet.fill((*markers.SELECTED[:3], 52 if line % 5 else 125), band)
    return sheet

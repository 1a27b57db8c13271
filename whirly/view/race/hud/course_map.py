"""A small map of a course: a dot for each marble, and a frame round what the camera shows."""

from collections.abc import Sequence

import numpy as np
import pygame

from whirly.track.course import compile_course
from whirly.view.kit import sprites, theme
from whirly.view.kit.box import Box
from whirly.view.kit.canvas import Canvas
from whirly.view.race.picture.camera import Camera
from whirly.view.race.picture.miniature import course_picture, fit_course
from whirly.view.race.picture.painting.extent import course_extent
from whirly.view.race.picture.scene import Scene

_DOT, _CHIEF_DOT, _BORDER = 4, 9, 6


class CourseMap:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        left, bottom, right, top = course_extent(compile_course(scene.race.track))
        self._size = right - left, top - bottom
        self._prepared_for: object = None
        self._course_size: object = None

    def prepare(self, canvas: Canvas, spaces: Sequence[Box]) -> Box:
        """Paint it as large as any of `spaces` allows, and return what it will cover."""
        if self._prepared_for != (spaces, canvas.scale):
            self._prepared_for, scene = (spaces, canvas.scale), self._scene
            self._box = box = max(map(self._fitted, spaces), key=lambda box: box.w)
            pane, rect = canvas.pixels(box), canvas.pixels(box.inset(_BORDER))
            side = max(canvas.px(_DOT), 2)
            self._dots = [sprites.rounded((side, side), side, look.colour) for look in scene.looks]
            self._camera = fit_course(scene.race.track, rect)
            if rect.size != self._course_size:
                self._course_size = rect.size
                self._course = course_picture(scene.race.track, rect.size)
            self._picture = sprites.rounded(pane.size, canvas.px(10), theme.SMOKE).copy()
            self._picture.blit(self._course, rect.move(-pane.x, -pane.y))
        return self._box

    def draw(
        self, canvas: Canvas, spaces: Sequence[Box], seen: Camera, time: float, chief: int | None
    ) -> Box:
        """With `chief` picked out. Returns what it covers."""
        box = self.prepare(canvas, spaces)
        scene, side = self._scene, self._dots[0].get_width()
        canvas.surface.blit(self._picture, canvas.pixels(box))
        centres = self._camera.all_to_screen(scene.motion.positions_at(max(time, 0)))
        balls = np.flatnonzero(np.isfinite(centres[:, 0])).tolist()
        dots = [self._dots[ball] for ball in balls]
        corners = np.rint(centres[balls] - side / 2).astype(np.intp).tolist()
        canvas.surface.blits([*zip(dots, corners, strict=True)], doreturn=False)
        if chief in balls:
            x, y = centres[chief] / canvas.scale
            canvas.circle((x, y), _CHIEF_DOT / 2, theme.WHITE)
            canvas.circle((x, y), _CHIEF_DOT / 2 - 1.5, scene.looks[chief].colour)
        ends = (
            self._camera.to_screen(seen.to_world(at))
            for at in (seen.rect.topleft, seen.rect.bottomright)
        )
        (left, top), (right, bottom) = ends
        frame = pygame.Rect(left, top, right - left, bottom - top).clip(canvas.pixels(box.inset(2)))
        pygame.draw.rect(canvas.surface, theme.GOLD, frame, max(canvas.px(1.2), 1), canvas.px(3))
        return box

    def _fitted(self, space: Box) -> Box:
        room = space.inset(_BORDER)
        shrink = min(room.w / self._size[0], room.h / self._size[1])
        width, height = (side * shrink + 2 * _BORDER for side in self._size)
        return space.place(width, height, "topright")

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
        self._rect = pygame.Rect(0, 0, 0, 0)

    def prepare(self, canvas: Canvas, spaces: Sequence[Box]) -> Box:
        """Paint it as large as any of `spaces` allows, and return what it will cover."""
        box = max(map(self._fitted, spaces), key=lambda box: box.w)
        scene, rect = self._scene, canvas.pixels(box.inset(_BORDER))
        if rect != self._rect:
            side = max(canvas.px(_DOT), 2)
            self._dots = [sprites.rounded((side, side), side, look.colour) for look in scene.looks]
            self._rect, self._camera = rect, fit_course(scene.race.track, rect)
            self._picture = course_picture(scene.race.track, rect.size)
        return box

    def draw(
        self, canvas: Canvas, spaces: Sequence[Box], seen: Camera, time: float, chief: int | None
    ) -> Box:
        """With `chief` picked out. Returns what it covers."""
        box = self.prepare(canvas, spaces)
        scene, rect, side = self._scene, self._rect, self._dots[0].get_width()
        canvas.rect(box, theme.SMOKE, 10)
        canvas.surface.blit(self._picture, rect)
        centres = self._camera.all_to_screen(scene.motion.positions(max(time, 0))[0])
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

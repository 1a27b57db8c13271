"""What shows for a moment over a race: a bumper's flash, and a cross where a marble went out."""

import numpy as np
import pygame

from whirly.track.course import Course
from whirly.track.geometry import Point
from whirly.track.primitives import Post
from whirly.view.kit import ease, sprites, theme
from whirly.view.race.picture.camera import Camera
from whirly.view.race.picture.motion import Motion

_FLASH_SECONDS, _CROSS_SECONDS, _MOST_CROSSES = 0.25, 1.2, 6
_SIDE = 128


class Signs:
    def __init__(self, course: Course, motion: Motion) -> None:
        self._motion, self._size = motion, course.size
        self._bumpers = {
            post.key: ((post.at[0] + stage.origin[0], post.at[1] + stage.origin[1]), post.reach)
            for stage in course.stages
            for post in stage.all(Post)
            if post.kick
        }

    def draw_flashes(self, surface: pygame.Surface, camera: Camera, time: float) -> None:
        latest = {
            kick.part: kick for kick in self._motion.recent("kick", time - _FLASH_SECONDS, time)
        }
        for key, kick in latest.items():
            (at, reach), age = self._bumpers[key or ""], (time - kick.time) / _FLASH_SECONDS
            radius = reach + self._size * (0.8 + 1.2 * ease.out(age))
            _put(surface, camera, _flash(), at, radius, 1 - age * age)

    def draw_crosses(self, surface: pygame.Surface, camera: Camera, time: float) -> None:
        exits = self._motion.exits(time - _CROSS_SECONDS, time)
        out = [left for left in exits if self._motion.knocked_out[left.ball] == left.time]
        for left in out[-_MOST_CROSSES:]:
            age, (x, y) = (time - left.time) / _CROSS_SECONDS, left.place.tolist()
            radius = 2 * self._size * ease.out(6 * age)
            _put(surface, camera, _cross(), (x, y), radius, ease.in_out(3 * (1 - age)))


def _put(
    surface: pygame.Surface,
    camera: Camera,
    picture: pygame.Surface,
    at: Point,
    radius: float,
    opacity: float,
) -> None:
    (x, y), half = camera.to_screen(at), round(radius * camera.scale)
    box = pygame.Rect(round(x) - half, round(y) - half, 2 * half, 2 * half)
    if 0 < half < max(camera.rect.size) and box.colliderect(camera.area):
        surface.blit(pygame.transform.smoothscale(sprites.faded(picture, opacity), box.size), box)


def _plane() -> tuple[np.ndarray, np.ndarray]:
    steps = (np.arange(_SIDE) + 0.5) * 2 / _SIDE - 1
    return steps[:, None], steps[None, :]


@sprites.cached
def _flash() -> pygame.Surface:
    """A star of light."""
    x, y = _plane()
    out = np.hypot(x, y) / (0.82 + 0.18 * np.cos(10 * np.arctan2(y, x)))
    star = sprites.stencil((5 * (1 - out)).clip(0, 0.9), theme.GOLD)
    star.blit(sprites.stencil((5 * (0.72 - out)).clip(0, 0.9), theme.WHITE), (0, 0))
    return star


@sprites.cached
def _cross() -> pygame.Surface:
    x, y = np.abs(_plane()[0]), np.abs(_plane()[1])
    along = ((x + y) / 2).clip(0, 0.6)
    away = np.hypot(x - along, y - along)
    cross = sprites.stencil(((0.3 - away) * _SIDE / 2).clip(0, 1), theme.WHITE)
    cross.blit(sprites.stencil(((0.2 - away) * _SIDE / 2).clip(0, 1), theme.TOMATO), (0, 0))
    return cross

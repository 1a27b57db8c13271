"""A standing start: the marbles are set down on the grid, and a chequered bar holds them."""

import numpy as np
import pygame

from whirly.track.course import Stage
from whirly.track.geometry import Floats
from whirly.view.kit import ease
from whirly.view.race.picture.camera import Camera
from whirly.view.race.picture.cup import GATE_OPENING, poured
from whirly.view.race.picture.motion import Motion

_DARK, _LIGHT, _SHADOW = (20, 22, 30), (250, 250, 250), (0, 0, 0, 70)


class Grid:
    def __init__(self, ramp: Stage, motion: Motion) -> None:
        self._motion, self._half = motion, ramp.floor.bounds.right
        self._square = 0.45 * float(motion.radii.min())
        self._front = float((motion.starts[:, 1] - motion.radii).min())
        slots = np.array([ball.slot or len(motion.radii) for ball in motion.timeline.balls])
        self._turns = (slots - 1) / len(slots)

    def place(self, time: float, positions: Floats, sizes: Floats) -> None:
        """Fill in the balls that stand on the grid. Those that find room only later stay NaN."""
        if time < 0:
            landed = np.clip(2 * poured(time) - self._turns, 0, 1)
            shown = (landed > 0) & (self._motion.launched <= 0)
            positions[:] = np.where(shown[:, None], self._motion.starts, np.nan)
            sizes *= 1 + 1.2 * (1 - landed) ** 2

    def draw(self, surface: pygame.Surface, camera: Camera, time: float) -> None:
        """The bar sinks just before the green light, so that no marble passes through it."""
        left, top = camera.to_screen((-self._half, self._front))
        bar = pygame.Rect(left, top, 2 * self._half * camera.scale, 2 * self._square * camera.scale)
        seen, opened = bar.inflate(0, bar.h).clip(camera.area), ease.in_out(1 + time / GATE_OPENING)
        if opened >= 1 or not seen:
            return
        picture = pygame.Surface(seen.size, pygame.SRCALPHA)
        bar.move_ip(-seen.x, -seen.y)
        picture.fill(_SHADOW, bar.move(0, bar.h // 2).clip(picture.get_rect()))
        picture.fill(_DARK, bar.clip(picture.get_rect()))
        count = max(min(round(2 * self._half / self._square), bar.w // 2), 1)
        for i in range(count):
            start, end = (bar.x + bar.w * each // count for each in (i, i + 1))
            square = pygame.Rect(start, bar.y + i % 2 * (bar.h // 2), end - start, (bar.h + 1) // 2)
            picture.fill(_LIGHT, square.clip(picture.get_rect()))
        picture.set_alpha(round(255 * (1 - opened)))
        surface.blit(picture, seen)

"""The launcher: a cup that tips its marbles out against a gate, or a ring that sets them down."""

import math
from functools import lru_cache

import numpy as np
import pygame

from whirly.track.geometry import Floats
from whirly.track.model import LAUNCHER_GAP, Track, lane_radii
from whirly.view.kit import ease, sprites
from whirly.view.race.picture.camera import Camera
from whirly.view.race.picture.motion import Motion
from whirly.view.race.picture.shading import (
    SHADOW,
    Plane,
    cover,
    glossy,
    paint,
    ramp,
    soft,
    to_surface,
)

# Race time starts at the green light. The marbles are poured, and then wait out the countdown.
POUR_START, POUR_END = -4.3, -3.02
_TIPPING = 0.55
_LEAVING = 0.7
GATE_OPENING = 0.12
_TILT_STEP = 0.05  # radians; the cup is shaded afresh at each
_LENGTH = 2.7  # in radii of the mouth
_PLASTIC, _LIP = paint((70, 190, 255)), paint((240, 250, 255))


class Launcher:
    def __init__(self, track: Track, motion: Motion) -> None:
        self._motion = motion
        self._is_cup = track.launcher.kind == "cup"
        self._speed = max(track.launcher.speed / 2, 60.0)
        self._pitch = (2 + LAUNCHER_GAP) * track.marble.largest_radius
        self._front = math.radians(track.launcher.angle)
        lanes = lane_radii(track)
        self._middle, self._lanes = (lanes[0] + lanes[-1]) / 2, len(lanes)
        self._span = max(self._lanes * self._pitch / 2, float(motion.radii.max()))
        self._mouth = 1.5 * self._span
        x, y = motion.starts.T
        self._lane = np.hypot(x, y)
        self._behind = (self._front - np.arctan2(y, x) + 1e-6) % math.tau
        self._lip = float(self._behind.max()) + 0.8 * self._span / self._middle
        self._laid_out = motion.launched <= 0
        self._loading = np.argsort([ball.slot or math.inf for ball in motion.timeline.balls])

    def place(self, time: float, positions: Floats, sizes: Floats) -> None:
        """Fill in the balls that are not racing yet. Those out of sight stay NaN."""
        waiting = self._motion.launched > time
        if not waiting.any():
            return
        if not self._is_cup:
            landed = np.clip(2 * poured(time) - self._behind / math.tau, 0, 1)
            positions[:] = np.where(landed[:, None] > 0, self._motion.starts, np.nan)
            sizes *= 1 + 1.2 * (1 - landed) ** 2
            return
        # Distance past the lip along the track. A ball still in the cup has a negative one.
        past = (self._lip - self._behind) * self._middle
        queue = self._loading[(waiting & ~self._laid_out)[self._loading]]
        past[queue] -= self._pitch * (1 + np.arange(len(queue)) // self._lanes)
        due = np.minimum(self._motion.launched[queue] - time, 1e3) * self._speed
        past[queue] = np.maximum(past[queue], 0.8 * self._span - due)
        past -= (1 - poured(time)) * (self._lip * self._middle + self._span)
        angles = self._front - self._lip + np.maximum(past, 0) / self._middle
        inside = np.minimum(past, 0)
        along = inside * math.sin(_tilt(time))
        across = self._middle + (self._lane - self._middle) * (1 + 0.07 * inside / self._mouth)
        points = (across + 1j * along) * np.exp(1j * angles)
        points[inside < self._span - _LENGTH * self._mouth] = complex(np.nan, np.nan)
        positions[waiting] = np.column_stack([points.real, points.imag])[waiting]

    def draw(self, surface: pygame.Surface, camera: Camera, time: float) -> None:
        if self._is_cup:
            self._draw_gate(surface, camera, time)
            self._draw_cup(surface, camera, time)

    def _draw_cup(self, surface: pygame.Surface, camera: Camera, time: float) -> None:
        gone = ease.in_out((time - float(self._motion.launched.max()) - 0.1) / _LEAVING)
        if gone >= 1:
            return
        angle = self._front - self._lip
        back = (_LENGTH / 2 + 1.5 * gone) * self._mouth
        middle = complex(self._middle + 2 * gone * self._mouth, -back) * np.exp(1j * angle)
        side = 2 * 2.3 * self._mouth * camera.scale
        box = pygame.Rect(0, 0, side, side)
        x, y = camera.to_screen((middle.real, middle.imag))
        box.center = round(x), round(y)
        if 4 < side < 4 * max(camera.rect.size) and box.colliderect(camera.area):
            picture = _sized_cup(box.w, angle, round(_tilt(time) / _TILT_STEP) * _TILT_STEP)
            surface.blit(sprites.faded(picture, 1 - gone) if gone else picture, box)

    def _draw_gate(self, surface: pygame.Surface, camera: Camera, time: float) -> None:
        """It swings open just before the green light, so that no marble passes through it."""
        opened = ease.in_out(1 + time / GATE_OPENING)
        if opened >= 1:
            return
        first = int(np.argmin(self._behind))
        ahead = float(self._motion.radii[first]) + 0.16 * self._span
        middle = complex(self._middle + 2 * opened * self._span, ahead) * np.exp(1j * self._front)
        scale = 2.5 * self._span * camera.scale / _gate().get_width()
        if scale < 4:
            picture = pygame.transform.rotozoom(_gate(), math.degrees(self._front), scale)
            picture.set_alpha(round(255 * (1 - opened)))
            x, y = camera.to_screen((middle.real, middle.imag))
            surface.blit(picture, picture.get_rect(center=(round(x), round(y))))


def poured(time: float) -> float:
    """How far the setting out of the marbles has got, from 0 to 1."""
    return ease.in_out((time - POUR_START - 0.25) / (POUR_END - POUR_START - 0.25))


def _tilt(time: float) -> float:
    return 0.35 + 0.9 * ease.in_out((time - POUR_START) / _TIPPING)


@lru_cache(maxsize=1)
def _sized_cup(side: int, angle: float, tilt: float) -> pygame.Surface:
    detail = min(64 * math.ceil(side / 64), 256)
    return pygame.transform.smoothscale(_cup(detail, angle, tilt), (side, side))


@lru_cache(maxsize=4)
def _cup(side: int, angle: float, tilt: float) -> pygame.Surface:
    """A clear beaker on its side, measured in radii of its mouth, which faces along the track."""
    steps = np.linspace(-2.3, 2.3, side, dtype=np.float32)
    x, y, pixel = steps[None, :], -steps[:, None], 4.6 / side
    cos, sin, squash = math.cos(angle), math.sin(angle), math.cos(tilt)
    length = _LENGTH * math.sin(tilt)

    def outline(x: Plane, y: Plane) -> tuple[Plane, ...]:
        across, along = x * cos + y * sin, y * cos - x * sin - _LENGTH / 2
        depth = ramp(-along / length)
        radius = 1 - 0.27 * depth
        beyond = np.hypot((along + depth * length) / squash, across) - radius
        return beyond, np.clip(across / radius, -1, 1), along, across

    beyond, lean, along, across = outline(x, y)
    picture = glossy(_PLASTIC, lean * cos, lean * sin)
    depth = -(along + squash * np.sqrt(1 - lean * lean)) / length
    ribs = soft(1.6 - np.abs(np.abs(depth - 0.2) - 0.05) / 0.011)
    cover(picture, _LIP, 0.6 * ribs)
    solid = 0.3 + 0.55 * lean**4 + 0.3 * ribs + 0.7 * soft((depth - 0.5) / 0.3)
    opacity = ramp(np.where(depth < 0, 0.16, solid)) * ramp(0.5 - beyond / pixel)
    oval = np.hypot(along / squash, across) + 1e-6
    to_lip = np.abs(oval - 1) * oval / (np.hypot(along / squash**2, across) + 1e-6)
    lip = ramp((0.055 - to_lip) / pixel + 0.5) * (oval > 0.3)
    cover(picture, _LIP, lip)
    opacity = np.maximum(opacity, lip)
    cast = outline(x - 0.35 * SHADOW[0], y - 0.35 * SHADOW[1])[0]
    together = opacity + (1 - opacity) * 0.26 * soft(0.5 - cast / 0.35)
    return to_surface(picture * (opacity / (together + 1e-6)), together)


@lru_cache(maxsize=1)
def _gate() -> pygame.Surface:
    """A chequered bar."""
    gate = pygame.Surface((200, 40), pygame.SRCALPHA)
    gate.fill((20, 22, 30), (4, 8, 192, 24))
    for square in range(16):
        gate.fill((250, 250, 250), (4 + 12 * square, 8 + 12 * (square % 2), 12, 12))
    return gate

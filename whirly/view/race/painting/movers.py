"""What moves on a course: rotors, shutters and lids, each drawn as a function of time."""

import math
from itertools import pairwise

import numpy as np
import pygame

from whirly.track.course import Stage
from whirly.track.geometry import Point
from whirly.track.primitives import Rotor, Shutter
from whirly.track.stages.bowl import Bowl
from whirly.view.kit import ease
from whirly.view.race.camera import Camera
from whirly.view.race.painting import mover_sprites as sprites
from whirly.view.race.painting.floors import COLLAR
from whirly.view.race.painting.styles import Style
from whirly.view.race.shading import SHADOW

LID_SECONDS = 0.3  # it has finished opening when balls may first drop
_WARNING_SECONDS = 0.8
# A long bar is turned in pieces, since the cost goes with the square of a piece's length.
_PIECE_PIXELS = 360


def wait_left(shutter: Shutter, time: float) -> tuple[float, float]:
    """Seconds until it is next down, and how long that wait is in all. Both are 0 if it is down."""
    if not shutter.is_up(time):
        return 0.0, 0.0
    if time < shutter.opens:
        return shutter.opens - max(time, 0), shutter.opens
    shut_for = shutter.period - shutter.open_for
    return shutter.period - (time - shutter.opens) % shutter.period, shut_for


class Movers:
    """One stage's, in one frame. `origin` is where the camera has the stage."""

    def __init__(
        self, surface: pygame.Surface, camera: Camera, origin: Point, style: Style, size: float
    ) -> None:
        self._surface, self._scale, self._area = surface, camera.scale, camera.area
        self._origin = complex(*camera.to_screen(origin))
        self._style, self._size = style, size * camera.scale

    def draw(self, stage: Stage, time: float) -> None:
        if isinstance(stage.floor, Bowl) and stage.floor.opens > max(time, 0):
            self._lid(stage.floor, time)
        for shutter in stage.shutters:
            self._shutter(shutter, time)
        for rotor in stage.rotors:
            self._rotor(rotor, time)

    def _lid(self, bowl: Bowl, time: float) -> None:
        radius, left = bowl.hole_radius * self._scale, bowl.opens - max(time, 0)
        opened = ease.in_out(1 - (bowl.opens - time) / LID_SECONDS)
        if self._shows(self._origin, radius * 2):
            self._put(sprites.iris(radius, self._style.palette.mover, opened), self._origin)
            self._dial(self._origin, radius * (1 + COLLAR), left, bowl.opens, 0.2)

    def _shutter(self, shutter: Shutter, time: float) -> None:
        height, reach = ease.in_out(shutter.height(time)), shutter.reach * self._scale
        points = [self._pixel(point) for point in shutter.points.tolist()]
        if height > 0:
            self._bars(list(pairwise(points)), reach, height, striped=True)
        left, wait = wait_left(shutter, time)
        if wait:
            for end in (points[0], points[-1]):
                self._dial(end, max(0.8 * self._size, 1.3 * reach), left, wait, 0.5, height)

    def _rotor(self, rotor: Rotor, time: float) -> None:
        height, axle = ease.in_out(rotor.height(time)), self._pixel(rotor.at)
        reach = rotor.reach * self._scale
        if height <= 0 or not self._shows(axle, rotor.sweep.reach * self._scale + self._size):
            return
        arms = [(axle, self._pixel(tip)) for tip in rotor.tips(time).tolist()]
        self._bars(arms, reach, height, striped=False)
        hub = 1.5 * reach + 0.5
        if self._shows(axle, hub):
            self._put(sprites.hub(hub, self._style.palette.trim), axle, height)
        if 0 < rotor.until < math.inf:
            left = rotor.until - max(time, 0)
            self._dial(axle, max(hub, 0.7 * self._size), left, rotor.until, 0.5, height)

    def _bars(
        self, bars: list[tuple[complex, complex]], reach: float, height: float, *, striped: bool
    ) -> None:
        """As they sink their shadows shorten, and they fade into the floor."""
        reach, colour = max(reach, 0.6), self._style.palette.mover
        throw = 0.5 * self._size * height * complex(SHADOW[0], -SHADOW[1])
        blur = max(0.3 * self._size, 1.0)
        for start, end in bars:
            length = abs(end - start)
            shadow = sprites.bar_shadow(length, reach, blur, colour if self._style.glows else None)
            shift = 0 if self._style.glows else throw
            self._turned(shadow, start + shift, end + shift, height, smooth=False)
        for start, end in bars:
            bar = sprites.bar(abs(end - start), reach, colour, striped=striped)
            self._turned(bar, start, end, height, smooth=True)

    def _turned(
        self, bar: sprites.Bar, start: complex, end: complex, opacity: float, *, smooth: bool
    ) -> None:
        picture, zoom = bar
        angle = math.atan2((start - end).imag, (end - start).real)
        step = zoom * complex(math.cos(angle), -math.sin(angle))
        width, depth = picture.get_size()
        pieces = math.ceil(width * zoom / _PIECE_PIXELS) if smooth else 1
        edges = np.linspace(0, width, min(pieces, width) + 1).astype(int).tolist()
        for left, right in pairwise(edges):
            # Pieces overlap, so that no seam opens between them.
            piece = pygame.Rect(left - 2, 0, right - left + 4, depth).clip(picture.get_rect())
            middle = (start + end) / 2 + step * (piece.x + piece.w / 2 - width / 2)
            if self._shows(middle, zoom * math.hypot(*piece.size) / 2):
                turned = pygame.transform.rotozoom(
                    picture.subsurface(piece), math.degrees(angle), zoom
                )
                self._put(turned, middle, opacity)

    def _dial(
        self, at: complex, radius: float, left: float, wait: float, band: float, opacity: float = 1
    ) -> None:
        """It runs down as the wait does, and blinks just before the end."""
        if radius > 2 and self._shows(at, radius):
            blink = left < min(_WARNING_SECONDS, wait / 2) and left % 0.2 < 0.1
            self._put(sprites.dial(radius, left / wait, band, lit=blink), at, opacity)

    def _pixel(self, point: Point) -> complex:
        return self._origin + complex(point[0], -point[1]) * self._scale

    def _shows(self, at: complex, radius: float) -> bool:
        area = self._area
        across, down = abs(at.real - area.centerx), abs(at.imag - area.centery)
        return across < area.w / 2 + radius and down < area.h / 2 + radius

    def _put(self, picture: pygame.Surface, at: complex, opacity: float = 1) -> None:
        width, height = picture.get_size()
        picture.set_alpha(round(255 * opacity))
        self._surface.blit(picture, (round(at.real - width / 2), round(at.imag - height / 2)))

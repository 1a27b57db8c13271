"""What moves on a course: rotors, shutters and lids, each drawn as a function of time."""

import cmath
import math
from itertools import pairwise

import numpy as np
import pygame

from whirly.track.course import Stage
from whirly.track.geometry import Point
from whirly.track.primitives import Rotor, Shutter
from whirly.track.stages.bowl import Bowl
from whirly.view.kit import ease
from whirly.view.race.picture.camera import Camera
from whirly.view.race.picture.painting import mover_sprites as sprites
from whirly.view.race.picture.painting.floors import COLLAR
from whirly.view.race.picture.painting.mover_sprites import Sprite
from whirly.view.race.picture.painting.styles import Style
from whirly.view.race.picture.shading import SHADOW

LID_SECONDS = 0.3  # it has finished opening when balls may first drop
_WARNING_SECONDS = 0.8
# A long, slanting bar is turned in pieces, since the cost goes with the square of a piece's length.
_PIECE_PIXELS = 360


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
            self._disc(sprites.iris(radius, self._style.palette.mover, opened), self._origin)
            self._dial(self._origin, radius * (1 + COLLAR), left, bowl.opens, 0.2)

    def _shutter(self, shutter: Shutter, time: float) -> None:
        height, reach = ease.in_out(shutter.height(time)), shutter.reach * self._scale
        points = [self._pixel(point) for point in shutter.points.tolist()]
        if height > 0:
            self._bars(list(pairwise(points)), reach, height, striped=True)
        left, wait = shutter.wait_left(time)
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
            self._disc(sprites.hub(hub, self._style.palette.trim), axle, height)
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
        glow = blur if self._style.glows else 0
        lines = [((start + end) / 2, end - start) for start, end in bars]
        lines = [
            line for line in lines if self._shows(line[0], abs(line[1]) / 2 + reach + 3 * blur)
        ]
        for middle, span in () if glow else lines:
            shadow = sprites.bar_shadow(abs(span), reach, blur)
            self._turned(shadow, middle + throw, span, height, overlap=0)
        for middle, span in lines:
            bar = sprites.bar(abs(span), reach, glow, colour, striped=striped)
            self._turned(bar, middle, span, height)

    def _turned(
        self, sprite: Sprite, middle: complex, span: complex, opacity: float, overlap: int = 2
    ) -> None:
        """Only what is in view, and in pieces. They overlap, so that no seam opens."""
        (picture, zoom), area, angle = sprite, self._area, cmath.phase(span)
        step, whole = cmath.rect(zoom, angle), picture.get_rect()
        centre, seen = complex(*whole.size) / 2, whole
        if whole.w * zoom > _PIECE_PIXELS:
            corners = area.topleft, area.topright, area.bottomleft, area.bottomright
            view = np.array([(complex(*corner) - middle) / step + centre for corner in corners])
            left, top = view.real.min() - 2, view.imag.min() - 2
            seen = whole.clip(left, top, np.ptp(view.real) + 5, np.ptp(view.imag) + 5)
        slant = abs(math.sin(2 * angle))
        pieces = min(math.ceil(seen.w * zoom * slant / _PIECE_PIXELS + 1e-9), seen.w)
        for left, right in pairwise(
            seen.x + seen.w * i // max(pieces, 1) for i in range(pieces + 1)
        ):
            piece = pygame.Rect(left, seen.y, right - left, seen.h).inflate(2 * overlap, 0)
            piece = piece.clip(whole)
            at = middle + step * (complex(piece.x + piece.w / 2, piece.y + piece.h / 2) - centre)
            turned = pygame.transform.rotozoom(
                picture.subsurface(piece), -math.degrees(angle), zoom
            )
            self._put(turned, at, opacity)

    def _disc(self, sprite: Sprite, at: complex, opacity: float = 1) -> None:
        side = round(sprite.picture.get_width() * sprite.zoom)
        if side > _PIECE_PIXELS:
            self._turned(sprite, at, 1, opacity)
        else:
            self._put(sprites.resized(sprite.picture, side), at, opacity)

    def _dial(
        self, at: complex, radius: float, left: float, wait: float, band: float, opacity: float = 1
    ) -> None:
        """It runs down as the wait does, and blinks just before the end."""
        if radius > 2 and self._shows(at, radius):
            blink = left < min(_WARNING_SECONDS, wait / 2) and left % 0.2 < 0.1
            self._disc(sprites.dial(radius, left / wait, band, lit=blink), at, opacity)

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

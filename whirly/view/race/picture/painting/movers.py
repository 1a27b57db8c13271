"""What moves on a course: wheels, gates and lids, each drawn in its pose at one moment."""

import cmath
import math
from itertools import pairwise

import numpy as np
import pygame

from whirly.racing.timeline import Pose, Timeline
from whirly.track.course import Stage
from whirly.track.figures import Body, moving_figures
from whirly.track.geometry import Point
from whirly.track.primitives import Paddle, Rotor, Shutter, Wheel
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
# From so many degrees a second, nobody sees that an arm's angle is rounded to so many degrees.
_UNSEEN_STEPS = ((60, 2), (30, 1))
_STILL_STEP = 1 / 64


class Movers:
    """One stage's, in one frame. `origin` is where the camera has the stage.

    With `reuse`, spinners' arms and closed gates are drawn from pictures kept for each angle.
    """

    def __init__(
        self,
        surface: pygame.Surface,
        camera: Camera,
        origin: Point,
        style: Style,
        size: float,
        *,
        reuse: bool,
    ) -> None:
        self._surface, self._scale, self._area = surface, camera.scale, camera.area
        self._origin = complex(*camera.to_screen(origin))
        self._style, self._size, self._reuse = style, size * camera.scale, reuse

    def draw(self, stage: Stage, timeline: Timeline, time: float) -> None:
        if isinstance(stage.floor, Bowl) and stage.floor.opens > max(time, 0):
            self._lid(stage.floor, time)
        for shutter in stage.shutters:
            self._shutter(shutter, timeline.pose(shutter, time), time)
        for wheel in stage.movers:
            if isinstance(wheel, Wheel) and self._shows(
                self._pixel(wheel.at), wheel.span * self._scale + self._size
            ):
                self._wheel(wheel, timeline.pose(wheel, time), time)

    def _lid(self, bowl: Bowl, time: float) -> None:
        radius, left = bowl.hole_radius * self._scale, bowl.opens - max(time, 0)
        opened = ease.in_out(1 - (bowl.opens - time) / LID_SECONDS)
        if self._shows(self._origin, radius * 2):
            self._disc(sprites.iris(radius, self._style.palette.mover, opened), self._origin)
            self._dial(self._origin, radius * (1 + COLLAR), left, bowl.opens, 0.2)

    def _shutter(self, shutter: Shutter, pose: Pose, time: float) -> None:
        height, reach = ease.in_out(pose.height), shutter.reach * self._scale
        points = [self._pixel(point) for point in shutter.points.tolist()]
        span = sum(abs(end - start) for start, end in pairwise(points))
        if not self._shows(points[0], span + 2 * (reach + self._size)):
            return
        if height > 0:
            is_small = np.ptp(shutter.points, axis=0).sum() * self._scale < _PIECE_PIXELS
            is_kept = self._reuse and height == 1 and is_small
            self._bodies(moving_figures(shutter, pose.angle), height, _STILL_STEP * is_kept)
        left, wait = shutter.wait_left(time)
        if wait:
            for end in (points[0], points[-1]):
                self._dial(end, max(0.8 * self._size, 1.3 * reach), left, wait, 0.5, height)

    def _wheel(self, wheel: Rotor | Paddle, pose: Pose, time: float) -> None:
        height, axle = ease.in_out(pose.height), self._pixel(wheel.at)
        if height <= 0:
            return
        speed = abs(wheel.speed) if isinstance(wheel, Rotor) else 0
        step = next((step for least, step in _UNSEEN_STEPS if speed >= least), 0)
        is_kept = self._reuse and height == 1 and wheel.span * self._scale < _PIECE_PIXELS
        self._bodies(moving_figures(wheel, pose.angle), height, step * is_kept)
        hub = 1.5 * wheel.reach * self._scale + 0.5
        if self._shows(axle, hub):
            self._disc(sprites.hub(hub, self._style.palette.trim), axle, height)
        if isinstance(wheel, Rotor) and 0 < wheel.until < math.inf:
            left = wheel.until - max(time, 0)
            self._dial(axle, max(hub, 0.7 * self._size), left, wheel.until, 0.5, height)

    def _bodies(self, bodies: list[Body], height: float, step: float) -> None:
        """They share a paint and a reach. Sinking, they fade, and their shadows shorten.

        With a `step`, their angles are rounded to it and their pictures are kept.
        """
        paint, palette = bodies[0].paint, self._style.palette
        reach = max(bodies[0].reach * self._scale, 0.6)
        colour = palette.wall if paint == "paddle" else palette.mover
        bars = [bar for body in bodies for bar in pairwise(map(self._pixel, body.points.tolist()))]
        throw = 0.5 * self._size * height * complex(SHADOW[0], -SHADOW[1])
        blur = max(0.3 * self._size, 1.0)
        glow = blur if self._style.glows else 0
        lines = [((start + end) / 2, end - start) for start, end in bars]
        lines = [
            line for line in lines if self._shows(line[0], abs(line[1]) / 2 + reach + 3 * blur)
        ]
        for is_shadow in (False,) if glow else (True, False):
            length = math.nan
            for middle, span in lines:
                if not math.isclose(abs(span), length):  # a wheel's arms are all alike
                    length = abs(span)
                    sprite = (
                        sprites.bar_shadow(length, reach, blur)
                        if is_shadow
                        else sprites.bar(length, reach, glow, colour, paint)
                    )
                at = middle + throw * is_shadow
                if step:
                    picture = sprites.turned(sprite, math.degrees(cmath.phase(span)), step)
                    self._surface.blit(picture, _corner(picture, at))
                else:
                    self._turned(sprite, at, span, height, 0 if is_shadow else 2)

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
        picture.set_alpha(round(255 * opacity))
        self._surface.blit(picture, _corner(picture, at))


def _corner(picture: pygame.Surface, middle: complex) -> tuple[int, int]:
    width, height = picture.get_size()
    return round(middle.real - width / 2), round(middle.imag - height / 2)

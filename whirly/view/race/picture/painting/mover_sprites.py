"""Pictures of the things that move. Sizes are in pixels.

Each is shaded at a few sizes only and scaled from the nearest, so that a zoom stays cheap.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from whirly.view.kit.sprites import cached, packed
from whirly.view.race.picture.painting.inks import (
    BLACK,
    PIT,
    WHITE,
    blend,
    ink,
    inside,
    line,
    repeat,
)
from whirly.view.race.picture.shading import Plane, cover, glossy, paint, ramp, soft, to_surface

_LONGEST, _WIDEST = 2048, 256
_IRIS_STEPS, _DIAL_STEPS, _BLADES = 12, 36, 6
_AMBER, _GREEN = paint((255, 196, 40)), paint((70, 230, 110))


class Sprite(NamedTuple):
    """It must be enlarged by `zoom`. A bar lies left to right."""

    picture: pygame.Surface
    zoom: float


def bar(length: float, reach: float, glow: float, colour: str, paint: str) -> Sprite:
    """It sheds light as far as `glow`."""
    zoom = _zoom(length, reach + glow)
    sizes = round(length / zoom), round(reach / zoom, 1), round(glow / zoom, 1)
    return Sprite(_bar(*sizes, colour, paint), zoom)


def bar_shadow(length: float, reach: float, blur: float) -> Sprite:
    zoom = _zoom(length, reach + blur)
    sizes = round(length / zoom), round(reach / zoom, 1), round(blur / zoom, 1)
    return Sprite(_bar_shadow(*sizes), zoom)


def hub(radius: float, colour: str) -> Sprite:
    return _fitted(_hub(_detail(radius), colour), radius)


def iris(radius: float, colour: str, opened: float) -> Sprite:
    step = round(opened * _IRIS_STEPS)
    return _fitted(_iris(_detail(radius), colour, step / _IRIS_STEPS), 1.02 * radius + 0.5)


def dial(radius: float, left: float, band: float, *, lit: bool) -> Sprite:
    """A ring, `band` of its radius wide, of which the share `left` is still alight."""
    step = math.ceil(left * _DIAL_STEPS)
    return _fitted(_dial(_detail(radius), step / _DIAL_STEPS, band, lit), radius)


def turned(sprite: Sprite, degrees: float, step: float) -> pygame.Surface:
    """Clockwise, to the nearest `step` of degrees."""
    return _turned(sprite.picture, round(sprite.zoom, 3), round(degrees / step) * step % 360)


def forget_turned() -> None:
    _turned.cache_clear()


@lru_cache(maxsize=768)
def _turned(picture: pygame.Surface, zoom: float, degrees: float) -> pygame.Surface:
    """Most of it is clear, so packing makes it several times smaller and quicker to draw."""
    return packed(pygame.transform.rotozoom(picture, -degrees, zoom))


@cached
def resized(picture: pygame.Surface, side: int) -> pygame.Surface:
    return pygame.transform.smoothscale(picture, (max(side, 1),) * 2)


def _zoom(length: float, reach: float) -> float:
    """From the next size up of a ladder, so that the same picture serves a range of scales."""
    whole = length + 2 * reach
    rung = min(2 ** (math.ceil(2 * math.log2(whole)) / 2), _LONGEST, whole * _WIDEST / (2 * reach))
    return float(whole / rung)


def _detail(radius: float) -> int:
    return min(max(32 * math.ceil(radius / 16), 32), _WIDEST)


def _fitted(picture: pygame.Surface, radius: float) -> Sprite:
    return Sprite(picture, 2 * radius / picture.get_width())


def _capsule(length: int, margin: float) -> tuple[Plane, Plane, Plane]:
    """Each pixel's place along a line and across it, and its distance from it."""
    pad = math.ceil(margin) + 2
    x = np.arange(length + 2 * pad, dtype=np.float32)[None, :] + 0.5 - pad
    y = np.arange(2 * pad, dtype=np.float32)[:, None] + 0.5 - pad
    return x, y, np.hypot(x - x.clip(0, length), y)


@cached
def _bar(length: int, reach: float, glow: float, colour: str, paint: str) -> pygame.Surface:
    """Lit from straight above, so that it looks right at any angle."""
    x, y, distance = _capsule(length, reach + glow)
    reach, body = max(reach, 0.5), ink(colour)
    if paint == "gate":
        pitch = max(7 * reach, 10)
        mark, share = BLACK, line(repeat(x + y, pitch), pitch / 4, 0.7)
    elif paint == "paddle":  # a row of holes, as in a toy's light arm
        pitch = max(length / max(round(length / (4 * reach)), 1), 6)
        mark, share = PIT, 0.75 * inside(0.42 * reach - np.hypot(repeat(x, pitch), y), 1)
    else:
        mark, share = WHITE if body.mean() < 200 else BLACK, line(x - 0.8 * length, length / 14, 1)
    outward = ramp(distance / (reach + 0.5))
    picture = blend(body, mark, share) * (0.5 + 0.52 * np.sqrt(1 - outward * outward))
    cover(picture, WHITE, 0.3 * soft(1 - outward / 0.45))
    solid = inside(reach + 0.3 - distance, 1)
    if not glow:
        return to_surface(picture, solid)
    shed = 0.4 * soft((reach + glow - distance) / (1.5 * glow))
    return to_surface(blend(body, picture, solid), np.maximum(solid, shed))


@cached
def _bar_shadow(length: int, reach: float, blur: float) -> pygame.Surface:
    blur = max(blur, 0.5)
    depth = soft((reach + blur - _capsule(length, reach + blur)[2]) / (1.5 * blur))
    return to_surface(PIT, 0.4 * depth)


def _disc(side: int) -> tuple[Plane, Plane, Plane]:
    steps = (np.arange(side, dtype=np.float32) + 0.5) * (2 / side) - 1
    x, y = steps[None, :], -steps[:, None]
    return x, y, np.hypot(x, y)


@cached
def _hub(side: int, colour: str) -> pygame.Surface:
    x, y, r = _disc(side)
    picture = glossy(ink(colour), 0.7 * x * r, 0.7 * y * r)
    picture *= 1 - 0.55 * inside(0.28 - r, side / 2)
    return to_surface(picture, inside(0.97 - r, side / 2))


@cached
def _iris(side: int, colour: str, opened: float) -> pygame.Surface:
    """Blades, as in a camera. Each covers what is past its own edge and short of the next one's."""
    x, y, r = _disc(side)
    angles = [math.tau * i / _BLADES + 0.7 * opened for i in range(_BLADES)]
    past = [x * math.cos(angle) + y * math.sin(angle) - opened for angle in angles]
    tone = np.full_like(r, 0.3)
    for i, angle in enumerate(angles):
        depth = np.minimum(past[i], -past[i - 1])
        shine = 0.86 + 0.14 * math.sin(angle + 0.6) - 0.3 * soft(1 + past[i - 1] / 0.25)
        tone = blend(tone, shine, inside(depth - 0.012, side / 2))
    tone *= 1 - 0.35 * soft(5 * r - 4)
    opacity = inside(np.max(past, axis=0) + 0.02, side / 2) * inside(0.98 - r, side / 2)
    return to_surface(ink(colour) * tone, opacity)


@cached
def _dial(side: int, left: float, band: float, lit: bool) -> pygame.Surface:
    x, y, r = _disc(side)
    pixels, turn = side / 2, np.arctan2(-x, y) / math.tau % 1
    arc = line(r - 0.97 + band / 2, 0.32 * band, pixels)
    alight = inside((left - turn) * math.tau * r, pixels)
    picture = blend(BLACK, blend(_GREEN if lit else 3 * BLACK, _AMBER, alight), arc)
    hollow = inside(r - 0.97 + band, pixels) if band < 0.4 else 1
    return to_surface(picture, inside(0.97 - r, pixels) * hollow)

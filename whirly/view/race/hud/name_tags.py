"""Name tags that travel with their marbles and keep out of each other's way."""

import cmath
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pygame

from whirly.track.geometry import Floats
from whirly.view.kit import ease, fonts, sprites, theme
from whirly.view.kit.canvas import Canvas
from whirly.view.kit.theme import Colour
from whirly.view.race.picture.camera import Camera

_WIDEST = 120
_TIER = 17
# A spot is a turn away from straight from the middle, and a number of tiers further off.
_SPOTS = sorted(
    ((turn * math.pi / 6, tier) for turn in range(-5, 7) for tier in range(8)),
    key=lambda spot: spot[1] + 0.45 * abs(math.sin(spot[0])) + 0.1 * abs(spot[0]),
)
# A tag keeps its spot for this long before it looks for a nearer one.
_PATIENCE = 0.5


@dataclass
class _Tag:
    spot: int | None = None
    offset: complex | None = None
    waited: float = math.inf

    @property
    def is_restless(self) -> bool:
        return self.waited > _PATIENCE and (self.spot is None or _SPOTS[self.spot][1] > 0)

    def spots(self, dt: float) -> list[int]:
        """Those worth trying now, in order."""
        restless = self.is_restless
        self.waited = 0 if restless else self.waited + dt
        if restless:
            return list(range(len(_SPOTS)))
        return [] if self.spot is None else [self.spot, *range(len(_SPOTS))]

    def move(self, spot: int, offset: complex, dt: float) -> complex:
        if self.offset is not None:
            offset += (self.offset - offset) * ease.approach(1, 0, dt, 35)
        self.spot, self.offset = spot, offset
        return offset


class Labels:
    def __init__(self, names: Sequence[str]) -> None:
        # The marbles of a counted field are called "marble 1" and so on.
        self._texts = tuple(
            str(number) if name == f"marble {number}" else name
            for number, name in enumerate(names, start=1)
        )
        self._tags: dict[int, _Tag] = {}
        self.shown: dict[int, pygame.Rect] = {}

    def draw(
        self,
        canvas: Canvas,
        camera: Camera,
        wanted: Mapping[int, Colour],
        centres: Floats,
        radii: Floats,
        dt: float | None,
        keep_clear: Sequence[pygame.Rect] = (),
    ) -> None:
        """Earlier tags in `wanted` choose first. Without `dt` they are placed afresh."""
        points = (centres @ np.array([1, 1j])).tolist()
        seen = [
            ball
            for ball in wanted
            if cmath.isfinite(point := points[ball])
            and camera.rect.collidepoint(point.real, point.imag)
        ]
        self._tags = {b: self._tags.get(b, _Tag()) if dt is not None else _Tag() for b in seen}
        sides = (1.6 * radii).tolist()
        taken = [*keep_clear, *(_around(points[b], sides[b], sides[b]) for b in seen)]
        self.shown, pictures = {}, []
        texts = canvas.shorten_names(self._texts, _WIDEST, theme.TAG)
        # Tags that are content keep their spots, and only then do the others look for one.
        for ball, tag in sorted(self._tags.items(), key=lambda item: item[1].is_restless):
            picture = _picture(texts[self._texts[ball]], wanted[ball], canvas.scale)
            point, radius, (w, h) = points[ball], float(radii[ball]), picture.get_size()
            outward = cmath.phase(point - complex(*camera.rect.center))
            for spot in tag.spots(dt or 0):
                offset = _offset(spot, outward, radius, w, h, canvas.scale)
                box = _around(point + offset, w + 2, h + 2)
                if box.collidelist(taken) < 0 and camera.rect.contains(box):
                    taken.append(box)
                    self.shown[ball] = _around(point + tag.move(spot, offset, dt or 0), w, h)
                    pictures.append((picture, self.shown[ball]))
                    _draw_thread(canvas.surface, point, radius, self.shown[ball])
                    break
            else:
                tag.spot = tag.offset = None
        canvas.surface.blits(pictures, doreturn=False)


def _offset(spot: int, outward: float, radius: float, w: int, h: int, scale: float) -> complex:
    """The way from a marble's middle to that of its tag, which is `w` by `h`."""
    turn, tier = _SPOTS[spot]
    cos, sin = math.cos(outward + turn), math.sin(outward + turn)
    gap = radius + (2 + tier * _TIER) * scale
    across, down = ease.clamp(1.5 * cos, -1, 1), ease.clamp(1.5 * sin, -1, 1)
    return complex(gap * cos + across * w / 2, gap * sin + down * h / 2)


def _around(point: complex, width: float, height: float) -> pygame.Rect:
    return pygame.Rect(round(point.real - width / 2), round(point.imag - height / 2), width, height)


def _draw_thread(surface: pygame.Surface, point: complex, radius: float, box: pygame.Rect) -> None:
    core = box.inflate(-box.h / 2, -box.h / 2)
    x, y = (
        ease.clamp(point.real, core.left, core.right),
        ease.clamp(point.imag, core.top, core.bottom),
    )
    way = complex(x, y) - point
    if abs(way) > radius:
        start = point + way * radius / abs(way)
        pygame.draw.aaline(surface, theme.PAPER, (start.real, start.imag), (x, y))


@sprites.cached
def _picture(text: str, colour: Colour, scale: float) -> pygame.Surface:
    face, size = theme.TAG.face, round(theme.TAG.size * scale)
    words = fonts.render(text, face, size, theme.ink_on(colour))
    height = max(round(15 * scale), 1)
    shape = max(words.get_width() + round(9 * scale), height), height
    picture = sprites.rounded(shape, height / 2, colour).copy()
    picture.blit(words, words.get_rect(center=picture.get_rect().center))
    return picture

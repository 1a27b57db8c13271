"""Smooth-edged pictures of simple shapes, in pixels, and the cache that keeps them."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import numpy as np
import pygame
from numpy.typing import NDArray

from whirly.view.kit import theme
from whirly.view.kit.theme import Colour

# A larger window needs a larger budget, so it gains this many of itself or of the largest picture.
_BUDGET_BYTES, _SCREENFULS_KEPT = 12 * 2**20, 3
_ENTRY_BYTES = 1024  # what a surface and its key cost beyond their pixels
_Arguments = ParamSpec("_Arguments")
_Picture = TypeVar("_Picture")


class _Cache:
    def __init__(self) -> None:
        self._pictures: OrderedDict[Hashable, Any] = OrderedDict()
        self._bytes = self._largest = 0

    def find(self, key: Hashable) -> Any:
        picture = self._pictures.get(key)
        if picture is not None:
            self._pictures.move_to_end(key)
        return picture

    def keep(self, key: Hashable, picture: object) -> None:
        self._pictures[key], window = picture, _cost(pygame.display.get_surface())
        self._bytes += _cost(picture)
        self._largest = max(self._largest, _cost(picture))
        while self._bytes > _BUDGET_BYTES + _SCREENFULS_KEPT * max(self._largest, window):
            self._bytes -= (freed := _cost(self._pictures.popitem(last=False)[1]))
            if freed == self._largest:
                self._largest = max(map(_cost, self._pictures.values()))


def _cost(picture: object) -> int:
    if isinstance(picture, pygame.Surface):
        return picture.get_pitch() * picture.get_height() + _ENTRY_BYTES
    return sum(map(_cost, picture)) if isinstance(picture, tuple) else np.asarray(picture).nbytes


_cache = _Cache()


def cached(paint: Callable[_Arguments, _Picture]) -> Callable[_Arguments, _Picture]:
    """Keep surfaces, arrays or tuples of them within one shared budget. Never draw on a result."""

    @wraps(paint)
    def lookup(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Picture:
        key = (paint, args, *kwargs.items())
        picture: _Picture | None = _cache.find(key)
        if picture is None:
            picture = paint(*args, **kwargs)
            _cache.keep(key, picture)
        return picture

    return lookup


def blank(size: tuple[int, int], tint: Colour = (0, 0, 0)) -> pygame.Surface:
    """A clear surface. `tint` is the colour that edges blend towards when it is scaled."""
    surface = pygame.Surface((max(size[0], 1), max(size[1], 1)), pygame.SRCALPHA)
    surface.fill((*tint[:3], 0))
    return surface


def packed(picture: pygame.Surface) -> pygame.Surface:
    """The same picture, run-length coded: its solid and clear parts then need no blending."""
    picture.set_alpha(255, pygame.RLEACCEL)
    return picture


def faded(picture: pygame.Surface, opacity: float) -> pygame.Surface:
    """A copy. pygame blends this four times as fast as a picture with `set_alpha`."""
    veil = pygame.Surface(picture.get_size(), pygame.SRCALPHA)
    veil.fill((255, 255, 255, round(255 * min(max(opacity, 0), 1))))
    veil.blit(picture, (0, 0), None, pygame.BLEND_RGBA_MULT)
    return veil


def stencil(coverage: NDArray[np.floating], colour: Colour) -> pygame.Surface:
    """`colour` wherever `coverage`, indexed by x and y, is 1."""
    surface = blank((coverage.shape[0], coverage.shape[1]), colour)
    alpha = colour[3] if len(colour) == 4 else 255
    pygame.surfarray.pixels_alpha(surface)[:] = coverage * alpha + 0.5
    return surface


@cached
def rounded(
    size: tuple[int, int], radius: float, colour: Colour, width: float = 0
) -> pygame.Surface:
    """A rounded rectangle, filled or outlined. A large enough radius makes a pill or a disc."""
    radius = min(radius, size[0] / 2, size[1] / 2)
    distance = _corner_distance(size, radius, reach=max(radius, width))
    coverage = np.clip(0.5 - distance, 0, 1)
    if width:
        coverage *= np.clip(0.5 + distance + width, 0, 1)
    return _stretched(stencil(coverage, colour), size)


@cached
def shadow(size: tuple[int, int], radius: float, blur: int, opacity: int) -> pygame.Surface:
    """The soft shadow of a rounded rectangle; it is `blur` larger on every side."""
    outer = (size[0] + 2 * blur, size[1] + 2 * blur)
    radius = min(radius + blur, outer[0] / 2, outer[1] / 2)
    distance = _corner_distance(outer, radius, reach=max(radius, 2 * blur))
    depth = np.clip(-distance / (2 * blur), 0, 1)
    return _stretched(stencil(depth * depth * (3 - 2 * depth), (20, 8, 4, opacity)), outer)


@cached
def table(size: tuple[int, int]) -> pygame.Surface:
    """Wooden planks under a lamp. The grain runs across, so few columns need computing."""
    x = np.linspace(0, 1, 96, dtype=np.float32)[:, None]
    y = np.linspace(0, 1, size[1], dtype=np.float32)[None, :]
    planks = y * 4.6 * max(1.0, size[1] / size[0]) + 0.3
    plank, within = np.floor(planks), planks % 1
    sway = 0.06 * np.sin(5 * x + 2.4 * plank + 5 * within) + 0.012 * np.sin(13 * x + 5 * plank)
    fibres = np.random.default_rng(5).normal(size=2048)
    along = (planks + sway + 1) * 12
    grain = sum(
        weight * np.interp(along * pitch, np.arange(len(fibres)), fibres)
        for pitch, weight in ((0.4, 0.07), (1.6, 0.05), (5, 0.04))
    )
    seam = np.exp(-((np.minimum(within, 1 - within) / 0.007) ** 2))
    lamp = 0.88 - 1.25 * (x - 0.45) ** 2 - 1.05 * (y - 0.4) ** 2
    tone = (lamp + grain + 0.05 * np.sin(2.2 * plank) - 0.5 * seam)[..., None]
    dark, light = np.array(theme.WOOD_DARK), np.array(theme.WOOD_LIGHT)
    strip = pygame.Surface((len(x), size[1]), depth=32)
    pygame.surfarray.blit_array(strip, (dark + (light - dark) * tone).astype(np.uint8))
    return pygame.transform.smoothscale(strip, size)


def _corner_distance(size: tuple[int, int], radius: float, reach: float) -> NDArray[np.float64]:
    """Signed distance to a rounded rectangle with its featureless middle left out."""
    w, h = (max(min(side, 2 * int(reach) + 5), 1) for side in size)
    x = np.abs(np.arange(w) + 0.5 - w / 2)[:, None] - (w / 2 - radius)
    y = np.abs(np.arange(h) + 0.5 - h / 2)[None, :] - (h / 2 - radius)
    outside = np.hypot(np.maximum(x, 0), np.maximum(y, 0))
    return np.asarray(outside + np.minimum(np.maximum(x, y), 0) - radius)


def _stretched(tile: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    """Grow a tile to `size` by repeating its middle row and column."""
    pixels = pygame.surfarray.array2d(tile)
    for axis in (0, 1):
        repeats = np.ones(pixels.shape[axis], dtype=int)
        repeats[len(repeats) // 2] += max(size[axis] - len(repeats), 0)
        pixels = pixels.repeat(repeats, axis)
    surface = pygame.Surface(pixels.shape, pygame.SRCALPHA)
    pygame.surfarray.pixels2d(surface)[:] = pixels
    return surface

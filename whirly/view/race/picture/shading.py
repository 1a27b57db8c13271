"""The lamp over the table, and the arithmetic that everything painted under it shares.

Pictures are arrays indexed by channel, row and column, with values from 0 to 255.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pygame
from numpy.typing import NDArray

# Held as float32 for speed. numpy's stubs widen that at every sum with a Python float.
Plane = NDArray[np.floating]

# Unit vectors with y up and z toward the viewer: to the lamp, and halfway from there to the eye.
LAMP = (-0.46, 0.56, 0.689)
HALFWAY = (-0.25, 0.305, 0.919)
# The way that shadows fall on the table.
SHADOW = (0.635, -0.773)

_NOISE_SIZE = 256


def paint(colour: Sequence[float]) -> Plane:
    return np.array(colour[:3], dtype=np.float32).reshape(3, 1, 1)


def ramp(value: Plane) -> Plane:
    """`value` held between 0 and 1."""
    return np.asarray(value.clip(0, 1), dtype=np.float32)


def soft(value: Plane) -> Plane:
    """A ramp without corners."""
    share = ramp(value)
    return np.asarray(share * share * (3 - 2 * share), dtype=np.float32)


def cover(picture: Plane, colour: Plane, share: Plane) -> None:
    picture += (colour - picture) * share


def glossy(colour: Plane, across: Plane, up: Plane) -> Plane:
    """Shiny plastic whose normal leans by these two amounts."""
    facing = np.sqrt(np.maximum(1 - across * across - up * up, 0))
    lit = np.maximum(across * LAMP[0] + up * LAMP[1] + facing * LAMP[2], 0)
    glint = ramp(across * HALFWAY[0] + up * HALFWAY[1] + facing * HALFWAY[2])
    shine = 0.2 * ramp(8 * glint - 7) ** 2 + 0.62 * soft(34 * glint - 33)
    body = colour * (0.42 + 0.66 * lit)
    return np.asarray(body + (255 - body) * shine, dtype=np.float32)


def line_noise(along: Plane, strand: int) -> Plane:
    """Smooth noise from -1 to 1 that changes about once in each unit of `along`."""
    cell = np.floor(along)
    index = cell.astype(np.intp)
    index &= _NOISE_SIZE**2 // 2 - 1
    values = _noise().ravel()[strand * 2903 :]
    low, high = values.take(index, mode="clip"), values[1:].take(index, mode="clip")
    return np.asarray(low + (high - low) * (along - cell), dtype=np.float32)


def grid_noise(columns: Plane, rows: Plane) -> Plane:
    """The same in two dimensions, over a row of x values and a column of y values."""
    column, row = np.floor(columns[0]), np.floor(rows[:, 0])
    x, y = column.astype(np.intp), row.astype(np.intp)
    first = int(y.min())
    y = (y - first) % _NOISE_SIZE
    band = _noise().take(np.arange(first, first + y.max() + 2), axis=0, mode="wrap")
    left, right = (band.take((x + step) % _NOISE_SIZE, axis=1) for step in (0, 1))
    lines = left + (right - left) * soft(columns - column)
    low = lines.take(y, axis=0)
    low += np.diff(lines, axis=0).take(y, axis=0) * soft(rows - row[:, None])
    return np.asarray(low, dtype=np.float32)


def doubled(picture: Plane) -> Plane:
    """Twice the size, smoothly, after one pixel is lost from each side."""
    near, far = 0.75 * picture[..., 1:-1], 0.25 * picture
    wide = np.stack([near + far[..., :-2], near + far[..., 2:]], axis=3)
    wide = wide.reshape(3, picture.shape[1], -1)
    near, far = 0.75 * wide[:, 1:-1], 0.25 * wide
    tall = np.empty((3, 2 * near.shape[1], near.shape[2]), dtype=np.float32)
    np.add(near, far[:, :-2], out=tall[:, ::2])
    np.add(near, far[:, 2:], out=tall[:, 1::2])
    return tall


def pixel_grid(corner: Sequence[int], size: Sequence[int], scale: float) -> tuple[Plane, Plane]:
    """The row of x values and the column of y values of a picture whose top left is `corner`.

    That is in pixels, right and down from the origin.
    """
    x, y = ((corner[i] + np.arange(size[i]) + 0.5) / scale for i in (0, 1))
    return x.astype(np.float32)[None, :], -y.astype(np.float32)[:, None]


def to_surface(picture: Plane, opacity: Plane | None = None) -> pygame.Surface:
    """`opacity` runs from 0 to 1."""
    height, width = picture.shape[1:] if opacity is None else opacity.shape
    pixels = np.empty((height, width, 4), dtype=np.uint8)
    for byte, channel in enumerate(np.clip(picture[::-1], 0, 255)):
        pixels[..., byte] = channel
    pixels[..., 3] = 255 if opacity is None else opacity * 255
    translucent = pygame.image.frombuffer(pixels.tobytes(), (width, height), "BGRA")
    if opacity is not None:
        return translucent
    opaque = pygame.Surface((width, height), 0, 32)
    opaque.blit(translucent, (0, 0))
    return opaque


@cache
def _noise() -> Plane:
    values = np.random.default_rng(1).uniform(-1, 1, (_NOISE_SIZE, _NOISE_SIZE))
    return values.astype(np.float32)

"""Glass marbles, shaded as they move: they roll, and stand between pixels.

A pixel's colour is looked up by team, by what of the pattern lies under it, and by its light.
An emoji or a picture stays upright while the glass rolls round it, or nobody could make it out.
The marbles of a cast have a painter of their own.
"""

import math
import threading
from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from whirly.track.geometry import Floats
from whirly.view.kit import sprites, theme
from whirly.view.kit.glass import painter
from whirly.view.kit.glass.designs import Design
from whirly.view.kit.glass.maps import design_map
from whirly.view.kit.icons import icon
from whirly.view.kit.teams import Look
from whirly.view.race.picture.shading import HALFWAY, SHADOW, Plane, ramp, soft

THUNDERBALL = Look((40, 42, 62), "bolt")
# A pattern's value runs from the swirl, through the plain glass, to the symbol.
_MIXES, _PLAIN = 24, 10
_LIGHTS = 96
_FULL_COLOUR = 0.5
_BATCH_PIXELS = 24_000
# In a hurry so many marbles are shaded in a frame, and one with a design counts as several.
_SHADED_IN_A_HURRY, _DESIGN_COST = 50, 8
# A picture that waits its turn may be this share too large or too small.
_SIZE_SLACK = 0.06
# Until its turn, a design is stretched from its last painting, by up to these factors.
_LEAST_STRETCH, _MOST_STRETCH = 0.6, 1.25
# With fewer turns than this there is time to paint each one properly.
_TURNS_OF_A_CROWD = 4
# With this many, no eye can follow a design from one turn to the next. It then takes the nearest
# of a few poses, each of which is painted once.
_TURNS_OF_A_THRONG = 16
_POSES = np.array([painter.showing_off(0.87 * pose) for pose in range(8)])

Indices = NDArray[np.intp]
Pixels = NDArray[np.uint32]
Sprite = tuple[pygame.Surface, tuple[int, int]]


class _Lens(NamedTuple):
    """One size of marble at each of its offsets within a pixel."""

    side: int
    steps: int
    normals: Plane
    light: NDArray[np.int32]
    opacity: NDArray[np.uint32]


class _Painting(NamedTuple):
    """A design in full light. `middle` is the ball's, within the picture."""

    picture: pygame.Surface
    radius: float
    middle: Floats


class _Patterns:
    """Seen along the ball's own axis: a symbol at each pole, and blades swirling round it."""

    def __init__(self, symbols: Sequence[str], detail: int) -> None:
        line = np.linspace(-1, 1, detail, dtype=np.float32)
        out, angle = np.hypot(line[:, None], line), np.arctan2(line[:, None], line)
        blades = np.sin(3 * angle + 4 * out) - 1 + 0.8 * soft((out - 0.5) / 0.4)
        self._swirl = _PLAIN * (1 - soft(blades * min(detail / 16, 12)))
        self._to_make = dict(enumerate(symbols))
        self._cells = np.zeros((len(symbols), detail, detail), np.int16)

    def of(self, symbols: NDArray[np.int32]) -> NDArray[np.int16]:
        """The cells of every symbol. A fine one is slow to make, so only these are sure to be."""
        for number in self._to_make.keys() & symbols.tolist():
            mix, detail = self._swirl.copy(), len(self._swirl)
            if symbol := self._to_make.pop(number):
                margin = round(detail * 0.2)
                mask = pygame.surfarray.array_alpha(icon(symbol, detail - 2 * margin, theme.WHITE))
                middle = mix[margin:-margin, margin:-margin]
                middle += (_MIXES - 1 - middle) * (mask / 255)
            self._cells[number] = np.rint(mix) * _LIGHTS
        return self._cells


class Glass:
    """Paints balls by their index in `looks`."""

    def __init__(self, looks: Sequence[Look]) -> None:
        colours = {look.colour: look for look in looks}
        self._decals = {ball: look for ball, look in enumerate(looks) if look.has_decal}
        symbols = ["" if ball in self._decals else look.symbol for ball, look in enumerate(looks)]
        self._symbols = tuple(sorted(set(symbols)))
        self._patterns = cache(partial(_Patterns, self._symbols))
        self._symbol = np.array([self._symbols.index(symbol) for symbol in symbols], np.int32)
        self._colour = np.array([list(colours).index(look.colour) for look in looks], np.int32)
        self._palette = np.concatenate([_palette(look) for look in colours.values()])
        # Each ball's last picture, its middle within that, and its radius if the picture will keep.
        self._pictures: dict[int, pygame.Surface] = {}
        self._insets, self._sizes = np.zeros((len(looks), 2)), np.zeros(len(looks))
        self._paintings: dict[int, _Painting] = {}
        self._posed = lru_cache(maxsize=512)(_posed)
        self._frame = 0
        self._designs = {ball: look.design for ball, look in enumerate(looks) if look.design}
        self._has_design = np.array([look.design is not None for look in looks])
        self._map_sides = dict.fromkeys(self._designs, painter.map_side(1))
        self._mappers: dict[tuple[Design, int], threading.Thread] = {}

    def sprites(
        self,
        balls: Indices,
        centres: Floats,
        radii: Floats,
        axes: Plane,
        lights: Floats,
        *,
        hurried: bool = False,
    ) -> list[Sprite]:
        """Pictures and where to put them, in the order given. `lights` dims them from 1.

        In a `hurried` crowd, marbles take turns to be shaded, and the rest keep their last look.
        """
        sizes = _round_radii(radii)
        work = np.where(self._has_design[balls], _DESIGN_COST, 1).sum()
        turns = max(math.ceil(work / _SHADED_IN_A_HURRY), 1) if hurried else 1
        self._frame += 1
        due = np.abs(self._sizes[balls] / sizes - 1) > _SIZE_SLACK
        has_turn = balls % turns == self._frame % turns
        due |= (lights < 1) | has_turn
        kept = np.where(lights < 1, 0, np.where(due, sizes, self._sizes[balls]))
        is_crowd = turns >= _TURNS_OF_A_CROWD
        for i in np.flatnonzero(due & self._has_design[balls]).tolist():
            ball, radius, light = int(balls[i]), float(sizes[i]), float(lights[i])
            last = self._paintings.get(ball) if is_crowd and not has_turn[i] else None
            if last and _LEAST_STRETCH < radius / last.radius < _MOST_STRETCH:
                self._show_design(ball, radius, light, lasts=False)
                continue
            side = painter.map_side(radius)
            if not hurried or side <= self._map_sides[ball] or self._has_map(ball, side):
                self._map_sides[ball] = side
            if turns < _TURNS_OF_A_THRONG:
                self._paint_design(ball, radius, centres[i], axes[i])
            else:
                pose = int((axes[i] * _POSES).sum(axis=(1, 2)).argmax())
                side = self._map_sides[ball]
                self._paintings[ball] = self._posed(self._designs[ball], radius, side, pose)
            self._show_design(ball, radius, light, lasts=is_crowd)
        due &= ~self._has_design[balls]
        for radius in np.unique(sizes[due]).tolist():
            same = np.flatnonzero(due & (sizes == radius))
            for some in np.array_split(same, math.ceil(len(same) / _batch_size(radius))):
                self._shade(radius, balls[some], centres[some], axes[some], lights[some])
        self._sizes[:] = 0
        self._sizes[balls] = kept
        corners = np.rint(centres - self._insets[balls]).astype(np.intp).tolist()
        pairs = zip(balls.tolist(), corners, strict=True)
        return [(self._pictures[ball], (x, y)) for ball, (x, y) in pairs]

    def _has_map(self, ball: int, side: int) -> bool:
        """A finer map takes most of a frame to make, so they are made aside, one at a time."""
        wanted, last = (self._designs[ball], side), next(reversed(self._mappers.values()), None)
        if wanted not in self._mappers and not (last and last.is_alive()):
            self._mappers[wanted] = threading.Thread(target=design_map, args=wanted)
            self._mappers[wanted].start()
        return wanted in self._mappers and not self._mappers[wanted].is_alive()

    def _paint_design(self, ball: int, radius: float, centre: Floats, axes: Plane) -> None:
        steps = 2 if radius < 30 else 1
        x, y = (round(along * steps) / steps for along in centre.tolist())
        design, side = self._designs[ball], self._map_sides[ball]
        picture = painter.paint(design, radius, axes, (x % 1, y % 1), side=side)
        middle = centre - (x // 1, y // 1) + picture.get_width() // 2
        self._paintings[ball] = _Painting(picture, radius, middle)

    def _show_design(self, ball: int, radius: float, light: float, *, lasts: bool) -> None:
        """A picture that `lasts` for many frames is worth packing. A dimmed one never does."""
        picture, painted, middle = self._paintings[ball]
        width = picture.get_width()
        # Enlarging spreads the span from the first pixel's middle to the last's over the picture.
        if (side := round((width - 1) * radius / painted)) > width:
            picture = pygame.transform.smoothscale(picture, (side, side))
            middle = (middle - 0.5) * (side / (width - 1)) + 0.5
        elif (side := round(width * radius / painted)) < width:
            picture = pygame.transform.smoothscale(picture, (side, side))
            middle = middle * (side / width)
        if light < 1:
            picture = picture.copy()
            picture.fill([max(round(255 * light), 0)] * 3, special_flags=pygame.BLEND_RGB_MULT)
        elif lasts:
            picture = sprites.packed(picture.copy())
        self._pictures[ball], self._insets[ball] = picture, middle

    def _shade(
        self, radius: float, balls: Indices, centres: Floats, axes: Plane, lights: Floats
    ) -> None:
        lens = _lens(radius)
        corners, offsets = np.divmod(np.rint(centres * lens.steps).astype(np.intp), lens.steps)
        offset = offsets[:, 1] * lens.steps + offsets[:, 0]
        detail = min(max(2 ** math.ceil(math.log2(radius * 4)), 32), 512)
        middle = np.full((len(balls), 2, 1), detail / 2, dtype=np.float32)
        to_cells = np.concatenate([axes * np.float32(detail / 2 - 0.5), middle], axis=2)
        cells = (to_cells @ lens.normals[offset]).astype(np.int32)
        cell = cells[:, 0] * detail
        cell += cells[:, 1]
        cell += self._symbol[balls, None] * detail**2
        shade = lens.light[offset]
        if (dim := lights < 1).any():
            shade[dim] = shade[dim] * lights[dim, None]
        shade += self._patterns(detail).of(self._symbol[balls]).take(cell, mode="clip")
        shade += self._colour[balls, None] * (_MIXES * _LIGHTS)
        pixels = self._palette.take(shade, mode="clip")
        if self._decals:
            self._lay_decals(pixels, radius, balls, offset, lights)
        pixels |= lens.opacity[offset]
        size = lens.side, lens.side
        self._insets[balls] = centres - (corners - lens.side // 2)
        for ball, picture in zip(balls.tolist(), pixels, strict=True):
            self._pictures[ball] = pygame.image.frombuffer(picture.data, size, "BGRA")

    def _lay_decals(
        self, pixels: Pixels, radius: float, balls: Indices, offset: Indices, lights: Floats
    ) -> None:
        rows = [row for row, ball in enumerate(balls.tolist()) if ball in self._decals]
        if not rows:
            return
        side, cells, gain, gloss = _decal_lens(radius)
        at = offset[rows]
        pairs = zip(balls[rows].tolist(), at.tolist(), strict=True)
        art = np.stack([_texture(self._decals[ball], side).take(cells[n]) for ball, n in pairs])
        dim = lights[rows, None].astype(np.float32)
        lit, shine = (gain[at] * dim).astype(np.uint32), (gloss[at] * dim).astype(np.uint32)
        cover = (art >> 24) + (art >> 31)
        # Red and blue are worked on together, and then green, each with a spare byte above it.
        glass, mixed = pixels[rows], np.zeros_like(art)
        for mask, ones in ((0xFF00FF, 0x010001), (0x00FF00, 0x000100)):
            shaded = (((art & mask) * lit >> 8) & mask) + shine * ones
            mixed |= ((shaded * cover + (glass & mask) * (256 - cover)) >> 8) & mask
        pixels[rows] = mixed


def _posed(design: Design, radius: float, side: int, pose: int) -> _Painting:
    picture = painter.paint(design, radius, _POSES[pose], side=side)
    return _Painting(picture, radius, np.full(2, picture.get_width() / 2))


def _batch_size(radius: float) -> int:
    """Few enough marbles for their working arrays to stay in the processor's cache."""
    return max(int(_BATCH_PIXELS / (2 * radius + 3) ** 2), 1)


def _round_radii(radii: Floats) -> Floats:
    """To steps too small to see, so that marbles of nearly one size are shaded together."""
    return np.asarray(2 ** (np.rint(np.log2(np.maximum(radii, 1)) * 28) / 28))


@sprites.cached
def _lens(radius: float) -> _Lens:
    steps = 4 if radius < 14 else 2 if radius < 60 else 1
    side = 2 * math.ceil(radius + 0.5) + 1
    pixels = np.arange(side) + 0.5 - side // 2 - np.arange(steps)[:, None] / steps
    line = (pixels / radius).astype(np.float32)
    across, up = np.broadcast_arrays(line[None, :, None, :], -line[:, None, :, None])
    across, up = across.reshape(steps**2, -1), up.reshape(steps**2, -1)
    out = np.sqrt(across * across + up * up)
    across, up = across / np.maximum(out, 1), up / np.maximum(out, 1)
    facing = np.sqrt(ramp(1 - out * out))
    # The lamp shines through the glass and gathers on the far side.
    far = across * SHADOW[0] + up * SHADOW[1]
    light = 0.25 + 0.22 * facing + 0.27 * soft((far + 0.15) / 0.8) * np.sqrt(facing)
    glint = across * HALFWAY[0] * 1.45 + up * HALFWAY[1] * 1.45 + facing * 0.82
    light += 0.16 * soft((glint - 0.72) / 0.28)
    spot = np.hypot(across - 1.45 * HALFWAY[0], up - 1.45 * HALFWAY[1])
    light += (1 - light) * soft((0.17 - spot) / (0.06 + 1.2 / radius) + 0.6)
    opacity = (ramp((1 - out) * radius + 0.5) * 255).astype(np.uint32) << np.uint32(24)
    levels = (ramp(light) * (_LIGHTS - 1)).astype(np.int32)
    return _Lens(
        side, steps, np.stack([across, up, facing, np.ones_like(up)], axis=1), levels, opacity
    )


@sprites.cached
def _decal_lens(radius: float) -> tuple[int, Indices, Plane, Plane]:
    """A decal's side, then for each pixel its cell, its light out of 256 and the white added."""
    lens = _lens(radius)
    side = min(round(2 ** (math.ceil(2 * math.log2(2 * radius + 1)) / 2)), 512)
    cells = side * _fineness(side)
    across, down = (1 + lens.normals[:, 0]) / 2, (1 - lens.normals[:, 1]) / 2
    x, y = (np.minimum(share * cells, cells - 1).astype(np.intp) for share in (across, down))
    light = lens.light.astype(np.float32) / (_LIGHTS - 1)
    gloss = 0.5 * ramp((light - 0.7) / 0.3)
    return side, x * cells + y, ramp(0.3 + 1.5 * light) * (1 - gloss) * 256, gloss * 255


@lru_cache(maxsize=512)
def _texture(look: Look, side: int) -> Pixels:
    cells = side * _fineness(side)
    art = pygame.transform.smoothscale(look.decal(side), (cells, cells))
    return np.asarray(pygame.surfarray.array2d(art).ravel().view(np.uint32))


def _fineness(side: int) -> int:
    """Cells to a pixel: a small decal needs several, or it would shimmer as it moves."""
    return 3 if side < 48 else 2 if side < 100 else 1


def _palette(look: Look) -> NDArray[np.uint32]:
    pale = look.ink != theme.WHITE
    swirl = theme.darken(look.colour, 0.22) if pale else theme.lighten(look.colour, 0.42)
    ink = look.ink
    if look == THUNDERBALL:
        swirl, ink = theme.mix(look.colour, theme.GOLD, 0.6), theme.GOLD
    stops = np.array([swirl[:3], look.colour[:3], ink[:3]]).T / 255
    mixes = np.array([np.interp(np.arange(_MIXES), [0, _PLAIN, _MIXES - 1], row) for row in stops])
    light = np.linspace(0, 1, _LIGHTS)
    shade = np.minimum(light / _FULL_COLOUR, 1)
    glow = np.maximum(light - _FULL_COLOUR, 0) / (1 - _FULL_COLOUR)
    # Thick glass is a deeper colour, not a greyer one.
    body = np.minimum(shade * mixes[..., None] ** (1.9 - 0.9 * shade) * (1 + 0.7 * glow), 1)
    red, green, blue = ((body + (1 - body) * glow**1.7) * 255).astype(np.uint32)
    return np.asarray((red << 16 | green << 8 | blue).ravel(), dtype=np.uint32)

"""A die as a solid: a rounded cube, turned in space and seen from above."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np
import pygame
from numpy.typing import NDArray

from whirly.games.polar.state import SKATE
from whirly.view.games.polar.looks import NIGHT
from whirly.view.kit import Colour, Look, Point, icons, sprites, theme

Matrix = NDArray[np.float64]

# A picture is this many edges wide, which leaves room for the cube on a corner.
SPAN = 1.75
_OVERSAMPLE = 3
_ROUNDING = 0.24
_IVORY: Colour = (252, 250, 242)
_LIGHT = np.array([-0.25, -0.4, 0.88])
_X, _Y, _Z = np.eye(3)
# Each face's right, down and outward directions. The first is on top.
_FRAMES = np.array(
    [(_X, _Y, _Z), (_X, -_Z, _Y), (-_Z, _Y, _X), (_X, _Z, -_Y), (_Z, _Y, -_X), (-_X, _Y, -_Z)]
)
_CORNERS = np.array(list(product((-1, 1), repeat=3))) * (1 - _ROUNDING)
_SKATE_BOOT = [
    (-0.62, -0.8), (-0.02, -0.72), (0, -0.25), (0.25, -0.08), (0.66, 0.04), (0.74, 0.3),
    (-0.66, 0.3), (-0.7, 0), (-0.58, -0.3),
]  # fmt: skip
_SKATE = [
    (_SKATE_BOOT, True, 0.12),
    ([(-0.85, 0.7), (0.65, 0.7), (0.84, 0.62), (0.92, 0.45)], False, 0.17),
    *(([(x, 0.3), (x, 0.7)], False, 0.15) for x in (-0.4, 0.42)),
]


def turned(axis: Sequence[float], angle: float) -> Matrix:
    cross = np.cross(np.eye(3), np.array(axis) / np.linalg.norm(axis))
    return np.asarray(np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross)


# Leaning back a little shows that it is a cube, yet leaves no doubt which face is up.
_LEAN = turned((1, 0, 0), 0.3)


@sprites.cached
def resting_die(faces: tuple[Look, ...], twist: float, edge: int) -> pygame.Surface:
    return die_picture(faces, turned((0, 0, 1), twist), edge)


def die_picture(faces: Sequence[Look], attitude: Matrix, edge: int) -> pygame.Surface:
    """`faces` start with the top one, and repeat if there are not six. `edge` is in pixels."""
    size = max(round(edge * SPAN), 1)
    large = sprites.blank((size * _OVERSAMPLE, size * _OVERSAMPLE), _shaded(_IVORY, 0))
    half, view = edge * _OVERSAMPLE / 2, _LEAN @ attitude

    def project(points: Matrix) -> list[Point]:
        return [(x, y) for x, y, _ in (points @ view.T * half + size * _OVERSAMPLE / 2).tolist()]

    for pair in combinations(project(_CORNERS), 2):
        icons.stroke(large, pair, _shaded(_IVORY, 0.35), 2 * _ROUNDING * half)
    for index in np.argsort((_FRAMES[:, 2] @ view.T)[:, 2])[3:]:
        right, down, out = _FRAMES[index]
        look, normal = faces[index % len(faces)], view @ out
        parts: list[tuple[Matrix, bool, float, Colour]] = [
            (_rounded_square(0.95), True, 0, _IVORY),
            (_rounded_square(0.8), True, 0, theme.mix(look.colour, NIGHT, 0.3)),
            (_rounded_square(0.76), True, 0, look.colour),
        ]
        for outline, filled, width in _SKATE if look.symbol == SKATE else icons.ICONS[look.symbol]:
            parts.append((np.array(outline) * 0.58, filled, width * 0.58, look.ink))
        for flat, filled, width, colour in parts:
            points = project(flat @ np.array([right, down]) + out * 0.97)
            paint = _shaded(colour, float(normal @ _LIGHT))
            if filled:
                pygame.draw.polygon(large, paint, points)
            if width:
                closed = points + points[:1] * filled
                icons.stroke(large, closed, paint, width * half * max(normal[2], 0))
    return pygame.transform.smoothscale(large, (size, size))


def _rounded_square(half: float) -> Matrix:
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.asarray(half * np.sign(circle) * np.abs(circle) ** 0.36)


def _shaded(colour: Colour, light: float) -> Colour:
    return theme.mix(colour, NIGHT, 0.5 * min(max(0.9 - light, 0), 1))

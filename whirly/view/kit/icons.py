"""Icons for controls and symbols for teams, as outlines in a square from -1 to 1, y down."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import pygame

from whirly.view.kit.box import Point
from whirly.view.kit.sprites import blank, cached
from whirly.view.kit.theme import Colour

_OVERSAMPLE = 4


class Outline(NamedTuple):
    points: Sequence[Point]
    filled: bool
    stroke: float


def _pairs(numbers: Sequence[float]) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _line(*numbers: float, stroke: float = 0.26) -> Outline:
    return Outline(_pairs(numbers), False, stroke)


def _solid(*numbers: float) -> Outline:
    return Outline(_pairs(numbers), True, 0.16)


def _arc(x: float, y: float, radius: float, start: float, end: float) -> list[float]:
    angles = (math.radians(start + (end - start) * step / 24) for step in range(25))
    return [n for a in angles for n in (x + radius * math.cos(a), y + radius * math.sin(a))]


def _star(points: int, inner: float, outer: float) -> Outline:
    corners = [(inner if i % 2 else outer, math.pi * i / points) for i in range(2 * points)]
    return Outline([(r * math.sin(a), -r * math.cos(a)) for r, a in corners], True, 0.12)


def _turned(parts: list[Outline], *, across: int = 1, swap: bool = False) -> list[Outline]:
    def turn(x: float, y: float) -> Point:
        return (y, x * across) if swap else (x * across, y)

    return [part._replace(points=[turn(*point) for point in part.points]) for part in parts]


_CHEVRON = [_line(-0.25, -0.6, 0.35, 0, -0.25, 0.6)]
_PLAY = [_solid(-0.45, -0.65, 0.65, 0, -0.45, 0.65)]
_STEP = [_solid(-0.6, -0.55, 0.2, 0, -0.6, 0.55), _line(0.55, -0.55, 0.55, 0.55)]
_FASTER = [_solid(-0.75, -0.5, -0.1, 0, -0.75, 0.5), _solid(0.1, -0.5, 0.75, 0, 0.1, 0.5)]
_UNDO = [
    _line(-0.6, -0.25, *_arc(0.25, 0.2, 0.45, -90, 90), -0.2, 0.65),
    _line(-0.3, -0.65, -0.7, -0.25, -0.3, 0.15),
]
_SPEAKER = _solid(-0.8, -0.22, -0.5, -0.22, -0.1, -0.6, -0.1, 0.6, -0.5, 0.22, -0.8, 0.22)

ICONS: dict[str, list[Outline]] = {
    "right": _CHEVRON,
    "left": _turned(_CHEVRON, across=-1),
    "down": _turned(_CHEVRON, swap=True),
    "up": _turned(_CHEVRON, across=-1, swap=True),
    "play": _PLAY,
    "pause": [_line(x, -0.5, x, 0.5, stroke=0.38) for x in (-0.35, 0.35)],
    "step": _STEP,
    "step_back": _turned(_STEP, across=-1),
    "faster": _FASTER,
    "slower": _turned(_FASTER, across=-1),
    "undo": _UNDO,
    "redo": _turned(_UNDO, across=-1),
    "again": [_line(*_arc(0, 0.05, 0.62, 20, 310)), _solid(0.7, -0.7, 0.7, -0.2, 0.2, -0.2)],
    "close": [_line(-0.5, -0.5, 0.5, 0.5), _line(-0.5, 0.5, 0.5, -0.5)],
    "check": [_line(-0.6, 0.05, -0.2, 0.5, 0.65, -0.5)],
    "plus": [_line(-0.6, 0, 0.6, 0), _line(0, -0.6, 0, 0.6)],
    "minus": [_line(-0.6, 0, 0.6, 0)],
    "help": [_line(*_arc(0, -0.35, 0.38, 190, 420), 0, 0.2), _line(0, 0.7, 0, 0.71, stroke=0.32)],
    "alert": [_line(0, -0.65, 0, 0.15, stroke=0.32), _line(0, 0.65, 0, 0.66, stroke=0.34)],
    "sound": [_SPEAKER, *(_line(*_arc(0, 0, r, -42, 42), stroke=0.18) for r in (0.42, 0.8))],
    "mute": [_SPEAKER, *(_line(0.3, -y, 0.85, y, stroke=0.18) for y in (-0.28, 0.28))],
    "expand": [
        _line(0.28 * x, 0.68 * y, 0.68 * x, 0.68 * y, 0.68 * x, 0.28 * y, stroke=0.22)
        for x in (-1, 1)
        for y in (-1, 1)
    ],
    "copy": [
        _solid(-0.2, -0.25, 0.65, -0.25, 0.65, 0.72, -0.2, 0.72),
        _line(-0.62, 0.3, -0.62, -0.68, 0.25, -0.68, stroke=0.2),
    ],
    "save": [
        _line(0, -0.7, 0, 0.2),
        _line(-0.4, -0.15, 0, 0.25, 0.4, -0.15),
        _line(-0.65, 0.7, 0.65, 0.7),
    ],
    "folder": [
        _solid(-0.75, -0.55, -0.25, -0.55, -0.05, -0.3, 0.75, -0.3, 0.75, 0.55, -0.75, 0.55)
    ],
    "pencil": [
        _solid(-0.72, 0.72, -0.62, 0.32, 0.12, -0.42, 0.42, -0.12, -0.32, 0.62),
        _solid(0.32, -0.62, 0.44, -0.74, 0.74, -0.44, 0.62, -0.32),
    ],
    "trash": [
        _solid(-0.45, -0.15, 0.45, -0.15, 0.35, 0.7, -0.35, 0.7),
        _line(-0.6, -0.52, 0.6, -0.52, stroke=0.2),
        _line(-0.15, -0.68, 0.15, -0.68),
    ],
    "flag": [
        _line(-0.55, -0.7, -0.55, 0.75, stroke=0.2),
        _solid(-0.5, -0.65, 0.7, -0.25, -0.5, 0.15),
    ],
    "clock": [
        _line(*_arc(0, 0, 0.74, 0, 360), stroke=0.2),
        _line(0, -0.38, 0, 0, 0.3, 0.2, stroke=0.2),
    ],
    "search": [
        _line(*_arc(-0.15, -0.15, 0.48, 0, 360), stroke=0.22),
        _line(0.25, 0.25, 0.68, 0.68),
    ],
    "star": [_star(5, 0.42, 0.92)],
    "dot": [_solid(*_arc(0, 0, 0.55, 0, 360))],
    "triangle": [_solid(0, -0.78, 0.74, 0.52, -0.74, 0.52)],
    "square": [_solid(-0.55, -0.55, 0.55, -0.55, 0.55, 0.55, -0.55, 0.55)],
    "heart": [
        _solid(*_arc(-0.36, -0.25, 0.38, 140, 350), *_arc(0.36, -0.25, 0.38, 190, 400), 0, 0.75)
    ],
    "diamond": [_solid(0, -0.85, 0.62, 0, 0, 0.85, -0.62, 0)],
    "ring": [_line(*_arc(0, 0, 0.6, 0, 360), stroke=0.34)],
    "cross": [_line(-0.62, 0, 0.62, 0, stroke=0.44), _line(0, -0.62, 0, 0.62, stroke=0.44)],
    "moon": [_solid(*_arc(0, 0, 0.74, 20, 270), *_arc(0.38, -0.27, 0.58, 228, 62))],
    "bolt": [_solid(0.25, -0.85, -0.52, 0.12, -0.05, 0.12, -0.25, 0.85, 0.52, -0.12, 0.05, -0.12)],
    "bow": [_solid(0, 0, 0.7 * x, -0.5, 0.7 * x, 0.5) for x in (-1, 1)],
    "bars": [_line(-0.55, y, 0.55, y, stroke=0.36) for y in (-0.36, 0.36)],
    "drop": [_solid(0, -0.85, *_arc(0, 0.24, 0.52, -30, 210))],
    "sun": [_star(8, 0.5, 0.88)],
}


def stroke(surface: pygame.Surface, points: Sequence[Point], colour: Colour, width: float) -> None:
    """A thick line with round ends and joints. Its edges are hard: draw large and scale down."""
    for start, end in pairwise(points):
        side = pygame.Vector2(end) - start
        if side:
            side = side.rotate(90).normalize() * width / 2
            corners = [start + side, end + side, end - side, start - side]
            pygame.draw.polygon(surface, colour, corners)
    for point in points:
        pygame.draw.circle(surface, colour, point, width / 2)


@cached
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    return paint(ICONS[name], size, colour)


def paint(parts: Sequence[Outline], size: int, colour: Colour) -> pygame.Surface:
    size = max(size, 1)
    large = blank((size * _OVERSAMPLE, size * _OVERSAMPLE), colour)
    half = size * _OVERSAMPLE / 2
    for part in parts:
        points = [(half + x * half, half + y * half) for x, y in part.points]
        if part.filled:
            pygame.draw.polygon(large, colour, points)
            points.append(points[0])
        stroke(large, points, colour, part.stroke * half)
    return pygame.transform.smoothscale(large, (size, size))

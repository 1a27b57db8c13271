"""Reading a look, such as "glass #cdeff5 0.6, ribbons #ff7a1a 3 0.5 2": a body, then its layers."""

from functools import lru_cache
from typing import NamedTuple

import pygame

from whirly.view.kit.glass.shapes import SHAPES

Rgba = tuple[int, int, int, int]

# What each body's number may be: nothing, the width of the core inside it, and its facets.
_BODIES = {"stone": (1.0, 1.0), "glass": (0.2, 1.0), "gem": (6.0, 120.0)}
_MOST_LAYERS, _LARGEST_NUMBER = 10, 200


class Layer(NamedTuple):
    shape: str
    colour: Rgba
    number: float = 1.0
    size: float = 0.5
    bend: float = 0.0
    shift: float = 0.0


class Design(NamedTuple):
    body: str
    colour: Rgba
    number: float
    layers: tuple[Layer, ...]


@lru_cache(maxsize=512)
def read_design(look: str) -> Design | None:
    """None for a look that this version cannot paint, which a record may hold."""
    try:
        body, *layers = map(_read_layer, look.split(",", _MOST_LAYERS))
    except (ValueError, TypeError):
        return None
    if body.shape not in _BODIES or any(layer.shape not in SHAPES for layer in layers):
        return None
    least, most = _BODIES[body.shape]
    return Design(body.shape, body.colour, min(max(body.number, least), most), tuple(layers))


def _read_layer(words: str) -> Layer:
    shape, colour, *numbers = words.split()
    red, green, blue, alpha = pygame.Color(colour)
    layer = Layer(shape, (red, green, blue, alpha), *map(float, numbers))
    is_bounded = all(abs(float(number)) <= _LARGEST_NUMBER for number in numbers)
    if not (is_bounded and min(layer.number, layer.size) >= 0.001):
        raise ValueError(words)
    return layer

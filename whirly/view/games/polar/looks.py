"""How the bears' colours are drawn. Each also has a symbol of its own."""

import math
from functools import lru_cache

from pygame.colordict import THECOLORS

from whirly.games.polar.state import SKATE
from whirly.view.kit import Colour, Look
from whirly.view.kit.teams import COLOURS

NIGHT: Colour = (36, 58, 96)
ICE_LINE: Colour = (150, 192, 220)
FREE_SKATE = Look(NIGHT, SKATE)

_SYMBOLS = (
    "triangle", "drop", "star", "heart", "square", "moon", "diamond", "bolt", "cross", "ring",
)  # fmt: skip


@lru_cache(maxsize=8)
def face_looks(colors: tuple[str, ...]) -> dict[str, Look]:
    """A name that is no known colour gets the paint least like those in use."""
    paints = {color: paint for color in colors if (paint := _paint(color))}
    for color in colors:
        if color not in paints:
            used = [NIGHT, *paints.values()]
            paints[color] = max(COLOURS.values(), key=lambda p: min(math.dist(p, u) for u in used))
    looks = {color: Look(paints[color], _SYMBOLS[index]) for index, color in enumerate(colors)}
    return looks | {SKATE: FREE_SKATE}


def face_name(face: str) -> str:
    return "Free Skate" if face == SKATE else face


def _paint(name: str) -> Colour | None:
    word = "".join(filter(str.isalnum, name))
    known = COLOURS.get(word) or THECOLORS.get(word)
    return (known[0], known[1], known[2]) if known else None

"""How the bears' colours are drawn. Each also has a symbol of its own."""

from functools import lru_cache

from pygame.colordict import THECOLORS

from whirly.games.polar.state import SKATE
from whirly.view.kit import Colour, Look, team_looks
from whirly.view.kit.teams import COLOURS

NIGHT: Colour = (36, 58, 96)
ICE_LINE: Colour = (150, 192, 220)
FREE_SKATE = Look(NIGHT, SKATE)

_SYMBOLS = (
    "triangle", "drop", "star", "heart", "square", "moon", "diamond", "bolt", "cross", "ring",
)  # fmt: skip


@lru_cache(maxsize=8)
def face_looks(colors: tuple[str, ...]) -> dict[str, Look]:
    """A name that is no known colour gets one that is spare."""
    spare = team_looks(colors)
    looks = {
        color: Look(_paint(color) or spare[color].colour, symbol)
        for color, symbol in zip(colors, _SYMBOLS, strict=False)
    }
    return looks | {SKATE: FREE_SKATE}


def face_name(face: str) -> str:
    return "Free Skate" if face == SKATE else face


def _paint(name: str) -> Colour | None:
    word = "".join(filter(str.isalnum, name))
    known = COLOURS.get(word) or THECOLORS.get(word)
    return (known[0], known[1], known[2]) if known else None

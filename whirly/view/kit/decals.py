"""The emoji or picture that a marble carries, as a square to lay over it."""

import math
import warnings
from functools import lru_cache
from pathlib import Path

import numpy as np
import pygame

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.files.pictures import square_picture
from whirly.view.kit import fonts
from whirly.view.kit.sprites import blank, cached, stencil
from whirly.view.kit.theme import INK

_KEPT_SIDE = 192
# Shares of the marble's width. Both leave a ring of its colour, which tells the team.
_PICTURE, _EMOJI = 0.86, 0.72

_unsaid: list[str] = []


def can_show(emoji: str | None, picture: str | None) -> bool:
    return bool((picture and _picture(picture)) or (emoji and fonts.can_draw(emoji)))


@cached
def decal(emoji: str | None, picture: str | None, side: int) -> pygame.Surface:
    """For a marble `side` pixels across."""
    square = blank((side, side))
    if picture and (whole := _picture(picture)):
        across = max(side - 2 * round(side * (1 - _PICTURE) / 2), 1)
        art = pygame.transform.smoothscale(whole, (across, across))
        axis = np.arange(across) + 0.5 - across / 2
        inside = np.clip(across / 2 - np.hypot(axis[:, None], axis) + 0.5, 0, 1)
        art.blit(stencil(inside, (255, 255, 255)), (0, 0), None, pygame.BLEND_RGBA_MULT)
    else:
        art = fonts.render(fonts.letters(emoji or " ")[0], "regular", max(side, 16), INK)
        art = art.subsurface(art.get_bounding_rect(8))
        shrink = side * _EMOJI / max(*art.get_size(), 1)
        art = pygame.transform.smoothscale(art, [round(n * shrink) for n in art.get_size()])
        _outline(square, art)
    square.blit(art, art.get_rect(center=square.get_rect().center))
    return square


def _outline(square: pygame.Surface, art: pygame.Surface) -> None:
    """A white edge like a sticker's, so that a red fox shows on a red marble."""
    white, reach = art.copy(), max(square.get_width() * 0.035, 1)
    white.fill((255, 255, 255, 0), None, pygame.BLEND_RGBA_MAX)
    place = art.get_rect(center=square.get_rect().center)
    for angle in (step * math.tau / 12 for step in range(12)):
        square.blit(
            white, place.move(round(reach * math.cos(angle)), round(reach * math.sin(angle)))
        )


def take_complaint() -> str:
    """What the user has not yet been told of pictures that could not be shown."""
    said = _unsaid[0] + f" (and {len(_unsaid) - 1} more)" * (len(_unsaid) > 1) if _unsaid else ""
    _unsaid.clear()
    return said


@lru_cache(maxsize=512)
def _picture(path: str) -> pygame.Surface | None:
    try:
        pixels = square_picture(Path(path), _KEPT_SIDE)
    except WhirlyError as error:
        _unsaid.append(f"The picture {Path(path).name!r} is not shown: it {error}")
        warnings.warn(_unsaid[-1], WhirlyWarning, stacklevel=2)
        return None
    return pygame.image.frombytes(pixels, (_KEPT_SIDE, _KEPT_SIDE), "RGBA")

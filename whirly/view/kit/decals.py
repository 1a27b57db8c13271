"""The emoji or picture that a marble carries, as a square to lay over it."""

import warnings
from functools import lru_cache
from pathlib import Path

import pygame

from whirly.errors import WhirlyError, WhirlyWarning
from whirly.formats.names.pictures import square_picture
from whirly.view.kit import fonts
from whirly.view.kit.sprites import blank, cached, rounded
from whirly.view.kit.theme import INK, WHITE

# The sizes in pixels at which they are kept, and from which every other is scaled.
_PICTURE_SIDE, _EMOJI_SIZE = 160, 84
# Shares of the marble's width. Both leave a ring of its colour, which tells the team.
_PICTURE, _EMOJI = 0.86, 0.72

_unsaid: list[str] = []


def can_show(emoji: str | None, picture: str | None) -> bool:
    return bool((picture and _picture(picture)) or (emoji and fonts.can_draw(emoji)))


@cached
def decal(emoji: str | None, picture: str | None, side: int) -> pygame.Surface:
    """For a marble `side` pixels across."""
    whole = (picture and _picture(picture)) or _sticker(emoji or " ")
    return pygame.transform.smoothscale(whole, (side, side))


def take_complaint() -> str:
    """What the user has not yet been told of pictures that could not be shown."""
    said = _unsaid[0] + f" (and {len(_unsaid) - 1} more)" * (len(_unsaid) > 1) if _unsaid else ""
    _unsaid.clear()
    return said


@lru_cache(maxsize=512)
def _sticker(emoji: str) -> pygame.Surface:
    """With a white edge, so that a red fox shows on a red marble."""
    art = fonts.render(fonts.letters(emoji)[0], "regular", _EMOJI_SIZE, INK)
    art = art.subsurface(art.get_bounding_rect(8))
    side = round(max(*art.get_size(), 1) / _EMOJI)
    square = blank((side, side), WHITE)
    place, white = art.get_rect(center=square.get_rect().center), art.copy()
    white.fill((*WHITE, 0), None, pygame.BLEND_RGBA_MAX)
    for angle in range(0, 360, 45):
        square.blit(white, place.move(pygame.Vector2(side * 0.03, 0).rotate(angle)))
    square.blit(art, place)
    return square


@lru_cache(maxsize=512)
def _picture(path: str) -> pygame.Surface | None:
    try:
        pixels = square_picture(Path(path), _PICTURE_SIDE)
    except WhirlyError as error:
        _unsaid.append(f"The picture {Path(path).name!r} is not shown: it {error}")
        warnings.warn(_unsaid[-1], WhirlyWarning, stacklevel=2)
        return None
    art = pygame.image.frombytes(pixels, (_PICTURE_SIDE, _PICTURE_SIDE), "RGBA")
    disc = rounded(art.get_size(), _PICTURE_SIDE, WHITE)
    art.blit(disc, (0, 0), None, pygame.BLEND_RGBA_MULT)
    side = 2 * round(_PICTURE_SIDE / _PICTURE / 2)
    square = blank((side, side), WHITE)
    square.blit(art, art.get_rect(center=square.get_rect().center))
    return square

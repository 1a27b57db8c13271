"""How teams are told apart: by a colour, and always by a symbol too."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pygame

from whirly.formats.names.looks import is_emoji
from whirly.view.kit import decals, theme
from whirly.view.kit.glass.designs import Design, read_design
from whirly.view.kit.glass.painter import portrait
from whirly.view.kit.icons import icon
from whirly.view.kit.sprites import cached, stencil
from whirly.view.kit.theme import Colour

if TYPE_CHECKING:
    from whirly.formats.names.entries import Entry
    from whirly.racing.field import Entrant

# Seventeen colours and thirteen symbols share no factor, so 221 teams all differ.
COLOURS: dict[str, Colour] = {
    "red": (226, 48, 52),
    "blue": (42, 108, 228),
    "yellow": (252, 210, 44),
    "green": (48, 168, 76),
    "purple": (142, 72, 204),
    "orange": (250, 136, 30),
    "pink": (250, 134, 186),
    "cyan": (70, 208, 232),
    "white": (244, 243, 238),
    "black": (44, 44, 54),
    "lime": (170, 222, 60),
    "brown": (146, 92, 52),
    "teal": (16, 142, 140),
    "magenta": (210, 44, 160),
    "navy": (34, 52, 128),
    "grey": (138, 144, 154),
    "maroon": (132, 28, 56),
}
# No team has the bolt, which marks the Thunderball.
SYMBOLS = (
    "star", "dot", "triangle", "square", "diamond", "ring", "heart", "cross", "moon", "bow",
    "bars", "drop", "sun",
)  # fmt: skip
_NAMED = {**COLOURS, "gray": COLOURS["grey"], "gold": theme.GOLD, "silver": theme.SILVER}


class Look(NamedTuple):
    """A picture, or else an emoji, takes the symbol's place if it can be drawn.

    A marble of a cast has a `design`, which is painted instead of all those.
    """

    colour: Colour
    symbol: str
    emoji: str | None = None
    picture: str | None = None
    design: Design | None = None

    @property
    def ink(self) -> Colour:
        """The colour of the symbol, or of text on the team's colour."""
        return theme.ink_on(self.colour)

    @property
    def has_decal(self) -> bool:
        return decals.can_show(self.emoji, self.picture)

    def decal(self, side: int) -> pygame.Surface:
        return decals.decal(self.emoji, self.picture, side)


def team_looks(teams: Iterable[str], paints: Mapping[str, int] | None = None) -> dict[str, Look]:
    """A team named after a colour gets that colour; the rest take what is left, in order."""
    names, palette = list(dict.fromkeys(teams)), list(COLOURS.values())
    plain = {
        name: Look(palette[paint % len(palette)], SYMBOLS[paint % len(SYMBOLS)])
        for name, paint in team_paints(names, paints).items()
    }
    return {name: _named_look(name) or plain[name] for name in names}


def team_paints(teams: Iterable[str], given: Mapping[str, int] | None = None) -> dict[str, int]:
    """Numbers the looks of the teams that are not named after a colour. Those `given` stay."""
    named, given = {name: _named_look(name) for name in teams}, given or {}
    colours = {look.colour for look in named.values() if look}
    taken = {i for i, colour in enumerate(COLOURS.values()) if colour in colours}
    taken.update(given.values())
    spare = (i for i in count() if i not in taken)
    return {n: given[n] if n in given else next(spare) for n, look in named.items() if not look}


def plain_looks(entrants: Sequence["Entrant | Entry"]) -> dict[str, Look]:
    """Each team's look, with nothing that its marbles bring of their own."""
    paints = {each.team or each.name: each.paint for each in entrants if each.paint is not None}
    return team_looks((each.team or each.name for each in entrants), paints)


def entrant_looks(entrants: Sequence["Entrant | Entry"]) -> list[Look]:
    """Each one's team's look, with whatever it brings of its own. A name may be its emoji."""
    teams = plain_looks(entrants)
    looks = []
    for entrant in entrants:
        look = teams[entrant.team or entrant.name]
        emoji = entrant.emoji or next(filter(is_emoji, entrant.name.split()), None)
        colour = _colour_called(entrant.colour or "") or look.colour
        design = read_design(entrant.look) if entrant.look else None
        looks.append(Look(colour, look.symbol, emoji, entrant.picture, design))
    return looks


def _colour_called(name: str) -> Colour | None:
    if not name or name in _NAMED:
        return _NAMED.get(name)
    try:
        colour = pygame.Color(name)
    except ValueError:
        return None
    return colour.r, colour.g, colour.b


def _named_look(name: str) -> Look | None:
    word = name.strip().casefold()
    if word not in _NAMED:
        return None
    return Look(_NAMED[word], SYMBOLS[list(_NAMED).index(word) % len(SYMBOLS)])


@cached
def badge(look: Look, size: int) -> pygame.Surface:
    """A glass marble bearing its symbol, emoji or picture, `size` pixels across."""
    size = max(size, 2)
    if look.design:
        return portrait(look.design, size)
    axis = (np.arange(size) + 0.5) * 2 / size - 1
    x, y = axis[:, None], axis[None, :]
    distance = np.hypot(x, y)
    inside = np.clip((1 - distance) * size / 2 + 0.5, 0, 1)
    marble = stencil(inside, look.colour)
    glow = np.exp(-((x - 0.3) ** 2 + (y - 0.5) ** 2) / 0.2)
    marble.blit(stencil(inside * glow * 0.6, theme.lighten(look.colour, 0.45)), (0, 0))
    if look.has_decal:
        symbol = look.decal(size)
    else:
        symbol = icon(look.symbol, size - 2 * round(size * 0.21), look.ink)
    marble.blit(symbol, symbol.get_rect(center=marble.get_rect().center))
    marble.blit(stencil(inside * distance**5 * 0.6, theme.darken(look.colour, 0.7)), (0, 0))
    glint = np.exp(-((x + 0.4) ** 2 + (y + 0.52) ** 2) / 0.035)
    marble.blit(stencil(inside * glint * (0.45 if look.has_decal else 0.9), theme.WHITE), (0, 0))
    return marble
